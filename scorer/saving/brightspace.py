"""Edits saved in Brightspace's question CSV."""

from collections.abc import Mapping, Sequence

from scorer.bank import brightspace
from scorer.bank.brightspace import field, image_tag, marked, options_of, type_of
from scorer.bank.marked_question import Parts
from scorer.bank.markup import Marked
from scorer.bank.sheets import Row, guarded
from scorer.question import Question
from scorer.saving.edit import Change
from scorer.saving.html_writing import to_html
from scorer.saving.marked_saver import (
    MarkedSaver,
    Revision,
    number_in,
    partial_credit,
    percent,
    place_of,
    rich,
)
from scorer.saving.rows import rewrite_rows
from scorer.saving.saver import Extras

_OTHERS = {"hint": "hints", "difficulty": "difficulty"}
Replacements = dict[int, list[list[str]]]  # by the number of the row that they replace


class BrightspaceSaver(MarkedSaver):
    def parts(self, question: Question) -> Parts:
        return brightspace.parts_of(place_of(question)[1])

    def option_feedback(self, question: Question) -> Mapping[int, Marked]:
        rows = place_of(question)[1]
        return {n: marked(row, _feedback_column(rows)) for n, row in enumerate(options_of(rows))}

    def details(self, question: Question) -> Extras:
        rows, parts = place_of(question)[1], self.parts(question)
        return Extras(
            title=field(rows, "title").cell(1),
            marks=number_in(field(rows, "points").cell(1)),
            weights={} if parts.several else partial_credit(question, parts.weights),
            feedback=rich(marked(field(rows, "feedback"), 1)),
            others=tuple(what for name, what in _OTHERS.items() if field(rows, name).cell(1)),
        )

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        replacements: dict[tuple[str, int], list[list[str]]] = {}
        for question, edit in changes:
            sheet, rows = place_of(question)
            if edit.dropped:  # a comment may be about the next question
                new: Replacements = {r.number: [] for r in rows if not r.cells[0].startswith("//")}
            else:
                revision = self.revision(question, edit)
                new = _stem(rows, revision) | _options(rows, revision)
            replacements |= {(sheet, number): cells for number, cells in new.items()}
        return rewrite_rows(self.data, self.name, replacements)


def _feedback_column(rows: list[Row]) -> int:
    return 2 if type_of(rows) == "TF" else 4


def _stem(rows: list[Row], revision: Revision) -> Replacements:
    if not (stem := revision.stem()):
        return {}
    row, new, image = field(rows, "questiontext"), stem.marked, image_tag(rows)
    if not new.source.endswith(image):  # the picture no longer follows the text
        return {row.number: [_with(row.cells, 1, new)], field(rows, "image").number: []}
    new = new._replace(source=new.source.removesuffix(image))
    if marked(row, 1).format == "plain" and new.read().tree is None:
        new = Marked(new.read().text, "plain")
    return {row.number: [_with(row.cells, 1, new)]}


def _options(rows: list[Row], revision: Revision) -> Replacements:
    slots, kind, written = options_of(rows), type_of(rows), []
    new_kind = "MS" if revision.several else kind if revision.is_statement else "MC"
    for number, weight in enumerate(revision.weights()):
        row = slots[revision.model(number)]
        cells = [
            row.cell(0) or ("TRUE", "FALSE")[revision.model(number)],
            row.cell(1),
            *row.cells[2:],
        ]
        if kind == "TF" != new_kind:
            cells = ["Option", row.cell(1), "", "", *row.cells[2:]]
        weight = revision.edit.options[number].right if revision.several else weight
        if weight != revision.parts.weights[revision.model(number)] or not cells[1]:
            cells[1] = percent(weight)
        if text := revision.option(number):
            cells = _with(cells, 2, text.marked)
        if feedback := revision.feedback(number, marked(row, _feedback_column(rows))):
            cells = _with(cells, 2 if new_kind == "TF" else 4, feedback)
        written.append(cells)
    numbers = [row.number for row in slots if row.cells]
    new = {number: written[n : n + 1] for n, number in enumerate(numbers)}
    new[numbers[-1]] += written[len(numbers) :]
    return new | {rows[0].number: [[rows[0].cells[0], new_kind, *rows[0].cells[2:]]]}


def _with(cells: list[str], column: int, text: Marked) -> list[str]:
    """The next cell says whether a text is HTML."""
    cells = cells + [""] * (column + 2 - len(cells))
    if guarded(text.source) != text.source:  # a spreadsheet would run it; an apostrophe would show
        source = to_html(text.source) if text.format == "plain" else text.source
        text = Marked(f"&#{ord(source[0])};{source[1:]}")
    is_html = text.format != "plain" and (text.source != text.read().text)
    cells[column : column + 2] = [text.source, "HTML" if is_html else cells[column + 1]]
    return cells
