"""The rows that are not learners of this test: keys, totals, absences and other versions."""

import re
from collections import defaultdict
from collections.abc import Hashable
from statistics import multimode

from kb.errors import FoilscoreError
from scorer.bank.columns import plain_header
from scorer.bank.sheets import Row, Sheet
from scorer.responses.cells import is_blank
from scorer.responses.finder import Finder
from scorer.responses.marking import disagreement
from scorer.responses.matching import Matching
from scorer.responses.options import Naming

KEY = "a key"
_KEY_LABEL = re.compile(r"((answer )?key|correct( answer)?|answer)s?( (version |form )?\w)?")
_SUM_LABEL = re.compile(r"(total|mean|average|(n |number )?correct)s?")
_UNFINISHED = {"In progress", "Never submitted", "Overdue", "Overall average"}  # Moodle's words
_UNFINISHED |= {"Survey Preview"}  # and Qualtrics's
_VERSION = re.compile(r"(\w+ )?(version|variant|booklet)|(test|exam|quiz) form")
_MAYBE_VERSION = {"form", "test", "exam", "paper", "key"}  # if its cells are as short as A and B
_ABSENT_AFTER = 5  # on a shorter test, a row of blanks may well be omissions
_REKEYED = 0.2  # of the keys; if more differ, the options stood in another order

Causes = dict[int, str]  # why a row is left out, by its number


def not_learners(matching: Matching, finder: Finder) -> Causes:
    rows, version = matching.layout.rows, _version_column(matching)
    places = {column.slot.answer for column in matching.columns}
    width = max(multimode(len(row.cells) for row in rows), default=0)
    is_long_test = len(places) >= _ABSENT_AFTER
    is_at_top = len(places) > 1
    causes = {}
    for row in rows:
        others = [c for p, c in enumerate(row.cells) if c and p not in places and p != version]
        answers = [cell for place in places if not is_blank(cell := row.cell(place))]
        is_foreign = len(answers) == len(places) and not any(map(finder.may_be_answer, answers))
        is_at_top &= is_foreign
        label = plain_header(others[0]) if len(others) == 1 else ""
        if _UNFINISHED.intersection(others):
            causes[row.number] = "no finished attempt"
        elif _SUM_LABEL.fullmatch(label) and (label != "correct" or _are_figures(answers)):
            causes[row.number] = "a summary"
        elif _KEY_LABEL.fullmatch(label):
            causes[row.number] = KEY
        elif is_long_test and not answers:
            causes[row.number] = "no answer at all"
        elif is_at_top or (is_long_test and is_foreign):
            causes[row.number] = "a heading or a summary"
        elif len(row.cells) > width > max(places, default=width):
            first = row.cell(min(places))
            if not (is_blank(first) or finder.may_be_answer(first)):
                causes[row.number] = "its cells are shifted, perhaps by a comma in a name"
    return causes


def _are_figures(cells: list[str]) -> bool:
    """A row called "Correct" holds the keys, or counts the learners who gave them."""
    return not any(map(str.isalpha, "".join(cells)))


def other_versions(
    sheet: Sheet, matching: Matching, finder: Finder, naming: Naming | None, causes: Causes
) -> Causes:
    """The rows of versions whose keys are not the bank's: their letters mean other options."""
    columns, place = matching.columns, _version_column(matching)
    if naming == "text" or any(column.slot.stem is not None for column in columns):
        return {}
    keyed = [column.slot.key for column in columns if column.slot.key is not None]
    is_marked = bool(keyed) or any(column.slot.points is not None for column in columns)
    rows = [row for row in matching.layout.rows if causes.get(row.number, KEY) == KEY]
    has_versions = len({row.cell(place) for row in rows} - {""}) > 1
    if not is_marked and KEY not in causes.values():
        if has_versions:
            raise FoilscoreError(
                f"{sheet.name}: column {(place or 0) + 1} names several versions of the test, in "
                "which a letter may mean different options. Keep the rows of the version that the "
                "bank shows, or delete that column if all had the same order."
            )
        return {}
    versions: dict[Hashable, list[Row]] = defaultdict(list)
    for row in rows:
        versions[has_versions and row.cell(place), *map(row.cell, keyed)].append(row)

    def faults(rows: list[Row]) -> int:
        keys = [row for row in rows if row.number in causes]
        learners = [row for row in rows if row.number not in causes]
        if not (keys or is_marked):
            return len(columns)
        return sum(
            bool(
                disagreement([c._replace(rows=learners)], finder.options(c.question), naming, keys)
            )
            for c in columns
        )

    counts = [(faults(rows), rows) for rows in versions.values()]
    fewest = min((count for count, _ in counts), default=0)
    if fewest > max(_REKEYED * len(columns), len(counts) == 1):
        raise FoilscoreError(
            f"{sheet.name}: its marking differs from the bank's key in {fewest} of {len(columns)} "
            "questions, so the questions or their options stood in another order. Give the bank "
            "as the learners saw it."
        )
    cause = "another version of the test, with other keys"
    return {row.number: cause for count, rows in counts if count > fewest for row in rows}


def _version_column(matching: Matching) -> int | None:
    layout, answers = matching.layout, {column.slot.answer for column in matching.columns}
    for place, name in enumerate(map(plain_header, layout.header.cells)):
        is_lettered = name in _MAYBE_VERSION and all(len(r.cell(place)) < 2 for r in layout.rows)
        if (is_lettered or _VERSION.fullmatch(name)) and place not in answers:
            return place
    return None
