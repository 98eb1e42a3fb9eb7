"""Edits saved in Blackboard's tab-separated text, or in a spreadsheet laid out like it."""

from collections.abc import Sequence

from kb.errors import FoilscoreError
from scorer.bank import blackboard
from scorer.bank.marked_question import Parts
from scorer.bank.markup import Marked
from scorer.question import Question
from scorer.saving.edit import Change
from scorer.saving.marked_saver import MarkedSaver, Revision, place_of
from scorer.saving.rows import rewrite_rows
from scorer.saving.text_file import TextFile


class BlackboardSaver(MarkedSaver):
    def parts(self, question: Question) -> Parts:
        return blackboard.parts_of(place_of(question)[1])

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        file = None if self.data.startswith(b"PK") else TextFile(self.data, self.name)
        first = place_of(changes[0].question)[1]
        if file and not file.lines[first.number - 1].lstrip().startswith(f"{first.cells[0]}\t"):
            file = None
        rows = {}
        for question, edit in changes:
            sheet, row = place_of(question)
            cells = file.lines[row.number - 1].strip().split("\t") if file else row.cells
            new = [] if edit.dropped else [_cells(cells, self.revision(question, edit))]
            rows[sheet, row.number] = new
        if file is None:
            return rewrite_rows(self.data, self.name, rows)
        return file.edited(_line(file, number, new) for (_, number), new in rows.items())


def _line(file: TextFile, number: int, new: list[list[str]]) -> tuple[int, int, str]:
    """A line that is dropped takes its end with it."""
    end = min(file.starts[number] - bool(new), len(file.text))
    return file.starts[number - 1], end, "".join(map("\t".join, new))


def _cells(old: list[str], revision: Revision) -> list[str]:
    if any(option.feedback for option in revision.edit.options):
        raise FoilscoreError(
            f"{revision.question.where}: Blackboard's upload has no place for feedback. "
            "Leave it out, or save the bank in another format."
        )
    stem = _cell(new.marked) if (new := revision.stem()) else old[1]
    was_statement = old[0].strip().upper() == "TF"
    if was_statement and revision.is_statement:
        return [old[0], stem, _like(old[2], str(revision.edit.options[0].right))]
    cells = ["MA" if revision.several else "MC" if was_statement else old[0], stem]
    for number, option in enumerate(revision.edit.options):
        at = 2 + 2 * revision.model(number)
        verdict = "correct" if option.right else "incorrect"
        cells.append(_cell(new.marked) if (new := revision.option(number)) else old[at])
        cells.append(_like(old[2 if was_statement else at + 1], verdict))
    return cells


def _cell(marked: Marked) -> str:
    """A tab would end it, and quotation marks round it would pass for a spreadsheet's."""
    source = marked.source.replace("\t", " ").replace("\n", "<br/>")
    return f"&quot;{source[1:]}" if source.startswith('"') else source


def _like(old: str, word: str) -> str:
    return word.upper() if old.isupper() else word.title() if old.istitle() else word.lower()
