"""Spreadsheets with a question a row: our own headers, Kahoot's template, MMLU and Respondus."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.columns import (
    EXAMPLE,
    STEM_HEADER,
    Columns,
    Headers,
    columns_of,
    missed_option,
    named_source,
    plain_header,
)
from scorer.bank.entry import (
    Malformed,
    excerpt,
    is_choice_type,
    is_flag_set,
    is_select_all_type,
    is_true_false_type,
    other_type,
    truth_of,
    without_labels,
)
from scorer.bank.keys import TRUTH, Statement, Unsettled
from scorer.bank.readings import Options, is_label
from scorer.bank.sheets import HEADER_SEARCH, Row, Sheet, unguarded
from scorer.bank.shown import are_told_apart, whole_looks
from scorer.question import TRUE_FALSE, Origin, Skipped

_RESPONDUS_TYPES = {"MC", "MR", "TF", "FB", "ES"}
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_BEFORE_LETTER = re.compile(r"(?<=\S)(?:,| ,)? {1,9}(?=\(?[B-Jb-j][.)] )")
_GUIDANCE = re.compile(r"\((?:required|optional)\b", re.IGNORECASE)
_STARRED = re.compile(r"\*\s*([^*]+)|([^*]+?)\s*(?:\*|[✓✔✅]\ufe0f?|\(correct\))", re.IGNORECASE)


class TableShape(NamedTuple):
    columns: Columns
    header: Row | None  # two rows are given as one, under the number of the second


class TablePlace(NamedTuple):
    sheet: str
    layout: TableShape
    row: Row
    draft: Unsettled


def layout_of(sheet: Sheet, mapping: Headers) -> TableShape | None:
    for place in range(min(len(sheet.rows), HEADER_SEARCH)):
        if layout := _layout_at(sheet.rows, place, mapping):
            columns = layout.columns
            if not mapping and _may_be_first_option(sheet.rows[place + 1 : HEADER_SEARCH], columns):
                columns.keys = {
                    n: key._replace(ways=key.ways & {"text"} or key.ways)
                    for n, key in columns.keys.items()
                }
            is_bare = not (columns.options or columns.distractors or columns.flags)
            return None if is_bare and _hides_options(sheet, columns) else layout
    return None if mapping else _headless_layout(sheet.rows[:HEADER_SEARCH])


def _layout_at(rows: list[Row], place: int, mapping: Headers) -> TableShape | None:
    header = rows[place]
    columns = columns_of(header.cells, mapping)
    stem = columns.single.get("stem") if columns else None
    for below in rows[place + 1 : place + 2] if stem is not None else ():
        width = range(max(len(header.cells), len(below.cells)))
        both = Row(below.number, [below.cell(n) or header.cell(n) for n in width])
        merged = None if below.cell(stem) else columns_of(both.cells, mapping)
        if merged and columns and len(merged.options) > len(columns.options):
            header, columns = both, merged  # "Options" stands over A, B and C
    if not columns or columns.missing():
        return None
    by_number = any(name.startswith("#") for names in mapping.values() for name in names)
    own = columns_of(header.cells, {}) if by_number else columns
    return TableShape(columns, header if own and (own.single or own.keys) else None)


def asks_questions(sheet: Sheet, layout: TableShape) -> bool:
    """Whether a table among typed questions has questions of its own, and not just their keys."""
    columns = layout.columns
    if len(columns.options) == 1 and is_label(sheet.rows[-1].cell(columns.options[0])):
        return False  # a row for each option of one question
    stems = (row.cell(columns.single["stem"]) for row in sheet.rows)
    return bool(columns.options or columns.distractors or columns.flags) and not any(
        re.fullmatch(r"(?i)q?\d+\.?|answers?|key", one) for one in stems
    )


def unknown_headers(sheet: Sheet, mapping: Headers) -> FoilscoreError:
    rows = sheet.rows[:HEADER_SEARCH]
    header = max(rows, key=lambda row: sum(map(bool, row.cells)))
    columns = columns_of(header.cells, mapping)
    missing = " or the ".join(columns.missing()) or "options" if columns else "headers given"
    return FoilscoreError(
        f"{sheet.where(header)}: found no column for the {missing} among "
        f"{', '.join(excerpt(cell) for cell in header.cells[:12] if cell)}. "
        f"Name the columns, as in {EXAMPLE}; or, if these are learners' answers, use --responses"
    )


def drafts(
    sheet: Sheet, layout: TableShape, mapping: Headers, saver: str | None = "table"
) -> Iterator[Unsettled | Skipped]:
    """A later header takes over from the first, since its columns may come in another order."""
    spare = _spare_column(sheet, layout, mapping)
    for place, row in enumerate(sheet.rows):
        columns, header = layout
        if header and (row.number <= header.number or row.cells == header.cells):
            continue
        if later := _later_layout(sheet.rows, place, mapping):
            layout, spare = later, _spare_column(sheet, later, mapping)
            continue
        used = (columns.single["stem"], *columns.keys, *columns.options, *columns.distractors)
        if not any(map(row.cell, used)):  # a template numbers its empty rows
            continue
        try:
            if header and row.cell(len(header.cells)) and sheet.is_csv:
                raise Malformed("more cells than headers: put quotes around text that has commas")
            if row.cell(spare):
                raise Malformed(f"{excerpt(row.cell(spare))} has no header: head it as an option")
            is_first = header and sheet.rows[place - 1].number == header.number
            if is_first and sum(bool(_GUIDANCE.search(cell)) for cell in row.cells) > 1:
                yield Skipped(sheet.where(row), "the template's guidance")
                continue
            found = _draft(sheet, row, columns)
            if saver and isinstance(found, Unsettled):
                found.origin = Origin(saver, TablePlace(sheet.name, layout, row, replace(found)))
            yield found
        except Malformed as error:
            yield error.at(sheet.where(row), row.cell(columns.single["stem"]))


def _later_layout(rows: list[Row], place: int, mapping: Headers) -> TableShape | None:
    """A question's own cells may say "Question" or "Correct", so most must be known headers."""
    cells = rows[place].cells
    layout = _layout_at(rows, place, mapping) if any(map(STEM_HEADER.fullmatch, cells)) else None
    if not layout or not layout.header:
        return None
    options = len(layout.columns.options) + len(layout.columns.distractors)
    known = options + len(layout.columns.single) + len(layout.columns.keys)
    return layout if options > 1 and 2 * known > sum(map(bool, cells)) else None


def _spare_column(sheet: Sheet, layout: TableShape, mapping: Headers) -> int | None:
    """A column with no header, just after the options. A mistyped header stops the run."""
    columns, header = layout
    if not header or mapping.keys() & {"options", "distractors"}:
        return None
    if (missed := missed_option(list(map(plain_header, header.cells)), columns)) is not None:
        raise FoilscoreError(
            f"{sheet.where(header)}: {excerpt(header.cells[missed])} may head an option. "
            f"Head it as the others are, or name the columns, as in {EXAMPLE}"
        )
    after = max(columns.distractors or columns.options, default=len(header.cells)) + 1
    return None if header.cell(after) else after


def _may_be_first_option(rows: list[Row], columns: Columns) -> bool:
    """Whether a number that stands before three others may be the answer, and not a position."""
    if len(columns.options) != 3 or list(columns.keys) != [columns.options[0] - 1]:
        return False
    cells = [[row.cell(place) for place in (*columns.keys, *columns.options)] for row in rows]
    return all(len(set(own)) == 4 and all(map(str.isdecimal, own)) for own in cells)


def _hides_options(sheet: Sheet, columns: Columns) -> bool:
    """Whether the keys point at other columns, and so are not answers awaiting suggestions."""
    keys = [(row.cell(next(iter(columns.keys))), row.cells) for row in sheet.rows[:HEADER_SEARCH]]
    pointing = sum(
        len(cells) > 3 and ((len(key) == 1 and key not in "TF") or cells.count(key) > 1)
        for key, cells in keys
    )
    return 2 * pointing >= len(keys)


def _headless_layout(rows: list[Row]) -> TableShape | None:
    if not rows:
        return None
    key = named_source("position", "the key")
    if all(row.cells[0].upper() in _RESPONDUS_TYPES for row in rows) and len(rows[0].cells) > 4:
        columns = Columns({"type": 0, "id": 1, "stem": 3}, list(range(5, 15)), keys={4: key})
        return TableShape(columns, None)
    width = len(rows[0].cells)  # MMLU: the stem, four options and a letter
    alike = sum(len(row.cells) == width and row.cells[-1] in list("ABCDE") for row in rows)
    lone = sum(len(cell) <= 2 and cell.isupper() for row in rows for cell in row.cells[1:-1])
    if 2 * lone > len(rows) * (width - 2):  # learners' answers, given by mistake
        return None
    if width >= 5 and alike > 0.8 * len(rows) and not rows[0].cells[0].isdecimal():
        return TableShape(
            Columns({"stem": 0}, list(range(1, width - 1)), keys={width - 1: key}), None
        )
    return None


def _draft(sheet: Sheet, row: Row, columns: Columns) -> Unsettled | Skipped:
    if sheet.is_csv:
        row = Row(row.number, list(map(unguarded, row.cells)))
    stem, name, document, kind = (
        row.cell(columns.single.get(role)) for role in ("stem", "id", "document", "type")
    )
    draft = Unsettled(sheet.where(row), stem, Options(()), id=name, document=document)
    keys = [
        Statement([row.cell(n)], source, n) for n, source in columns.keys.items() if row.cell(n)
    ]
    if columns.flags and not columns.options:
        draft.options, draft.marked = Options(TRUE_FALSE), _flagged(row, columns.flags)
        return draft
    cells, wrong = listed(row, columns.options), listed(row, columns.distractors)
    _check_commas(row, columns, keys)
    has_options, is_statement = any(cells) or any(wrong), bool(kind) and is_true_false_type(kind)
    if kind and not is_statement and not is_choice_type(kind, default=has_options):
        return other_type(draft.where, kind, name or stem)
    if not keys and not has_options and not is_statement:
        return other_type(draft.where, "free-response", name or stem)
    truths = [key for key in keys if truth_of(key.parts[0]) is not None]
    for key in truths if not has_options or is_statement else ():
        key.source = TRUTH
    if any(cells) and not any(wrong):
        _take_options(draft, sheet, row, columns, cells)
        for key in keys if is_list_literal(row.cell(columns.options[0])) else ():
            key.source = key.source._replace(usual=frozenset())  # a program's may count from 0
        draft.statements, draft.several = keys, (bool(kind) and is_select_all_type(kind)) or None
    elif not has_options and (truths or is_statement):
        draft.options, draft.statements = Options(TRUE_FALSE), keys
    elif not keys:
        raise Malformed("no key: write the answer")
    elif not has_options and "text" not in keys[0].source.ways:
        raise Malformed(f"no options: fill them in, or name their columns, as in {EXAMPLE}")
    else:
        draft.options = Options([*keys[0].parts, *filter(None, wrong)])
        draft.marked, draft.is_ordered = (0,), False
    shown = (
        sheet.formatted.get((row.number, n)) for n in (columns.single["stem"], *columns.options)
    )
    draft.pictures = [picture for cell in shown if cell for picture in cell.pictures]
    return draft


def _check_commas(row: Row, columns: Columns, keys: list[Statement]) -> None:
    """An answer that has a comma shows that commas need not part the options."""
    places = columns.distractors or columns.options
    if len(places) != 1 or not keys or ", " not in (key := keys[0].parts[0]):
        return
    cell = row.cell(places[0])
    is_parted = separator_of(cell) == "," and not is_list_literal(cell)
    if is_parted and (columns.distractors or key in cell):
        raise Malformed(f'{excerpt(cell)} may be parted at any comma: put "|" between the options')


def _take_options(
    draft: Unsettled, sheet: Sheet, row: Row, columns: Columns, cells: list[str]
) -> None:
    slots = [place for place, cell in enumerate(cells) if cell]
    texts = [cells[slot] for slot in slots]
    if columns.flags:
        draft.marked = _flagged(row, [columns.flags[slot] for slot in slots])
    elif not columns.keys:
        stars = [_STARRED.fullmatch(text) for text in texts]
        draft.marked = tuple(place for place, star in enumerate(stars) if star)
        texts = [s[1] or s[2] if s else text for s, text in zip(stars, texts, strict=True)]
    if sheet.formatted and len(columns.options) > 1:
        shown = [sheet.formatted.get((row.number, columns.options[slot])) for slot in slots]
        pairs = list(zip(shown, texts, strict=True))
        spelt = [one.with_signs(0, len(one.text)).strip() if one else text for one, text in pairs]
        if are_told_apart(texts, spelt):
            texts = spelt
        else:
            draft.looks = whole_looks(
                [one.shares(0, len(one.text)) if one else {} for one in shown]
            )
    labels = [columns.labels[slot] for slot in slots] if columns.labels else []
    draft.options = Options(without_labels(texts), labels, slots)


def _flagged(row: Row, flags: list[int]) -> tuple[int, ...]:
    return tuple(place for place, flag in enumerate(flags) if is_flag_set(row.cell(flag)))


def listed(row: Row, places: list[int]) -> list[str]:
    """The cells at `places`, or the entries of a lone cell that lists them."""
    if len(places) != 1:
        return [row.cell(place) for place in places]
    cell = row.cell(places[0])
    if is_list_literal(cell):
        return [re.sub(r"""\\(['"\\])""", r"\1", text[1:-1]) for text in _QUOTED.findall(cell)]
    lettered = _BEFORE_LETTER.split(cell)
    if not {*"\n|;"} & {*cell} and without_labels(lettered) != lettered:
        return lettered
    parts = cell.split(", " if (separator := separator_of(cell)) == "," else separator)
    return [entry.strip() for entry in parts]


def is_list_literal(cell: str) -> bool:
    """As a data frame writes a list."""
    return cell.startswith(("['", '["')) and cell.endswith("]")


def separator_of(cell: str) -> str:
    """Commas part only a list of short entries, and not the clauses of a sentence."""
    parts = cell.split(", ")
    are_short = all(part.count(" ") < 4 and not part.startswith(("and ", "or ")) for part in parts)
    are_short &= not cell.startswith(("{", "[", "("))
    return next((mark for mark in "\n|;" if mark in cell), "," if parts[2:] and are_short else "\n")
