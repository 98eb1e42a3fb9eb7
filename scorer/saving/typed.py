"""Edits to Aiken, typed text and Markdown, made in the very lines that they were read from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from string import ascii_uppercase

from kb.errors import FoilscoreError
from scorer.bank.keys import Statement
from scorer.bank.markdown import cell_spans
from scorer.bank.readings import Options
from scorer.bank.shown import Spot
from scorer.bank.table import TablePlace
from scorer.bank.typed_blocks import WrittenKey
from scorer.bank.typed_lines import Line
from scorer.bank.typed_question import TypedOption, TypedPart, TypedPlace
from scorer.question import Question
from scorer.saving.edit import Change, Edit
from scorer.saving.json_text import relaid
from scorer.saving.named_extras import extras_of
from scorer.saving.restating import check_several, keeps_order, labels_like, model_of, restated
from scorer.saving.rows import NewRows, Restyled, text_of_cell
from scorer.saving.saver import Extras, Saver
from scorer.saving.table import changed_rows, row_extras
from scorer.saving.typed_text import TypedText, escaped

Replacement = tuple[int, int, str]

_NOTE_LABEL = re.compile(r"[@~] |\.\.\. |\W{0,4}([\w' ]{1,30}):\s*")
_AFTER_QUESTION = re.compile(r"(?:[ \t>]*(?:</details>|[-*_=]{3,})?[ \t]*(?:\n|\Z))*")
_TABLE_RULE = re.compile(r"[ :|]*-[- :|]*")
_AFTER_PAIR = re.compile(r"[ \t,;]*(?:\| (?=Q?\d))?")
_LINE_BREAK = re.compile(r"[ \t]*(?:<br ?/?>)?[ \t]*(?=\n|\Z)")


class TypedSaver(Saver):
    @cached_property
    def _file(self) -> TypedText:
        return TypedText(self.data, self.name)

    def extras(self, question: Question) -> Extras:
        place = _place(question)
        if isinstance(place, TablePlace):
            return row_extras(question)
        feedback = (" ".join(text for _, text in _notes(one.notes)) for one in place.options)
        notes = _notes([*place.block.heading, *place.block.notes])
        return extras_of(notes, dict(enumerate(feedback)))

    def losses(self, question: Question, edit: Edit) -> list[str]:
        place = _place(question)
        if isinstance(place, TablePlace) or edit.dropped:
            return []
        parts = [("the stem", place.stem, edit.stem)] * (edit.stem != question.stem)
        parts += [
            (f"option {number}", place.options[option.place].passage, option.text)
            for number, option in enumerate(edit.options, 1)
            if place.options and option.place is not None
            if option.text != question.options[option.place]
        ]
        lost = ((name, self._file.retyped(passage, text).lost) for name, passage, text in parts)
        return [f"{markup} in {name}" for name, own in lost for markup in dict.fromkeys(own)]

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        in_tables = [change for change in changes if isinstance(_place(change[0]), TablePlace)]
        replacements: list[Replacement] = []
        for (_, number), rows in changed_rows(in_tables, is_csv=False).items():
            replacements += self._table_row(number, rows)
        for question, edit in changes:
            if isinstance(place := _place(question), TypedPlace):
                editor = _QuestionEditor(self._file, place, question, edit)
                replacements += editor.removal() if edit.dropped else editor.changes()
        return self._file.edited(replacements)

    def _table_row(self, number: int, rows: NewRows) -> Iterator[Replacement]:
        line, start = self._file.lines[number - 1], self._file.starts[number - 1]
        if not rows:
            yield start, min(self._file.starts[number], len(self._file.text)), ""
            return
        spans, added = cell_spans(line), {}
        for column, cell in enumerate(rows[0]):
            if cell is None:
                continue
            text = text_of_cell(cell).replace("|", "\\|").replace("\n", "<br>")
            if isinstance(cell, Restyled):
                model = line[slice(*spans[cell.like])].strip()
                signs = model[: len(model) - len(model.lstrip("*_"))]
                text = signs + text + signs[::-1]
            if column < len(spans):
                yield start + spans[column][0], start + spans[column][1], f" {text} "
            else:
                added[column] = text
        if added:
            yield from self._appended(
                number, [added.get(n, "") for n in range(len(spans), max(added) + 1)]
            )
            if _TABLE_RULE.fullmatch("".join(self._file.lines[number : number + 1])):
                yield from self._appended(number + 1, ["---"] * len(added))

    def _appended(self, number: int, cells: list[str]) -> Iterator[Replacement]:
        end = self._file.starts[number - 1] + cell_spans(self._file.lines[number - 1])[-1][1]
        yield end, end, "".join(f"| {cell} " for cell in cells)


def _place(question: Question) -> TypedPlace | TablePlace:
    assert question.origin
    place: TypedPlace | TablePlace = question.origin.place
    return place


def _notes(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """Each under its label. A line that has none goes on from the one before."""
    notes: list[tuple[str, str]] = []
    for line in lines:
        label = _NOTE_LABEL.match(line.whole.text) if line.kind in ("note", "key") else None
        text = line.whole.text[label.end() :] if label else line.whole.text
        if label or not notes:
            notes.append(((label and label[1]) or "feedback", text))
        else:
            notes[-1] = notes[-1][0], f"{notes[-1][1]}\n{text}".strip()
    return notes


class _QuestionEditor:
    def __init__(self, file: TypedText, place: TypedPlace, question: Question, edit: Edit) -> None:
        if not place.draft.is_ordered:  # the answer stands before its distractors
            edit = replace(edit, options=tuple(sorted(edit.options, key=lambda one: not one.right)))
        self._file, self._place, self._question, self._edit = file, place, question, edit
        self._options, self._draft = place.options, place.draft

    def removal(self) -> Iterator[Replacement]:
        """The other questions keep their numbers, and so their lines in a closing list."""
        file, block = self._file, self._place.block
        start = file.starts[(*block.heading, block.first)[0].shown.number - 1]
        after = _AFTER_QUESTION.match(file.text, min(file.starts[block.last], len(file.text)))
        yield start, after.end() if after else len(file.text), ""
        for spot in (spot for key in block.keys for spot in key.extent):
            number, (start, end) = spot.line.number, file.span(spot)
            if spot.text == spot.line.text.strip():
                yield file.starts[number - 1], min(file.starts[number], len(file.text)), ""
            else:
                is_cell = "\t" in spot.line.text and " " not in spot.text
                gap = None if is_cell else _AFTER_PAIR.match(file.text, file.closed(end))
                yield file.opened(start), gap.end() if gap else file.closed(end), ""

    def changes(self) -> Iterator[Replacement]:
        question, edit, draft = self._question, self._edit, self._draft
        check_several(question, edit, is_explicit=bool(draft.statements) or draft.may_be_several)
        if edit.stem != question.stem:
            yield self._stem()
        texts, labels = [option.text for option in edit.options], draft.options.labels
        if labels and not keeps_order(question, edit):
            labels = labels_like(labels[0], len(texts))
        if self._options:
            yield self._relaid_options(labels)
        elif texts != list(question.options):  # no longer just true or false
            end = self._file.line_end(self._place.stem.pieces[-1][1].line.number)
            yield end, end, "".join(map("\n{}) {}".format, ascii_uppercase, texts))
        for statement in draft.statements:
            yield from self._key(statement, Options(texts, labels))

    def _stem(self) -> Replacement:
        """Bold type around a whole stem cannot go over a line's end, so it closes there."""
        file, passage = self._file, self._place.stem
        start, end = file.outer_span(passage)
        first, *rest = escaped(self._edit.stem).split("\n")
        if rest and len(passage.pieces) == 1 and file.closed(end) > end:
            closing = file.text[end : file.closed(end)]
            return start, file.closed(end), "\n".join([first + closing, *rest])
        return file.retyped(passage, self._edit.stem)[:3]

    def _key(self, statement: Statement, after: Options) -> Iterator[Replacement]:
        written: WrittenKey = statement.place
        parts = restated(statement, self._draft.options, after, self._edit.keys)
        if parts == list(statement.parts):
            return
        if written.letter:
            raise FoilscoreError(
                f"{self._question.where}: its key is marked in a grid. Change it there, "
                "or save in another format."
            )
        file = self._file
        spans = [file.outer_span(TypedPart([("", spot)])) for spot in written.parts]
        if len(spans) == 1:
            yield file.retyped(TypedPart([("", written.parts[0])]), parts[0])[:3]
        else:
            yield spans[0][0], spans[-1][1], relaid(file.text, spans, parts, "")

    def _extent(self, option: TypedOption) -> tuple[int, int]:
        """From its bullet or label to the end of its feedback."""
        file, whole = self._file, option.line.whole
        number = whole.line.number
        start, end = file.span(whole)
        if whole.line.text[: whole.start].strip():
            start = file.opened(start)
        else:
            start = file.line_end(number) - len(file.lines[number - 1].lstrip(" \t>"))
        is_last = option.last > number or not whole.line.text[whole.end :].strip()
        if is_last and whole.line.role != "row":
            return start, file.line_end(option.last)
        return start, file.closed(end)

    def _relaid_options(self, labels: Sequence[str]) -> Replacement:
        spans = [self._extent(option) for option in self._options]
        pieces = [self._option(place, labels) for place in range(len(self._edit.options))]
        if len(pieces) == len(spans):  # in columns, their order is not that of their letters
            pieces = [piece for _, piece in sorted(zip(spans, pieces, strict=True))]
        spans.sort()
        return spans[0][0], spans[-1][1], relaid(self._file.text, spans, pieces, "\n")

    def _option(self, place: int, labels: Sequence[str]) -> str:
        """Its own text and feedback, with the label of its place and the marks that it earns."""
        file, option, draft = self._file, self._edit.options[place], self._draft
        model = self._options[model_of(self._question, self._edit, place)]
        own = model if option.place is None else self._options[option.place]
        if not draft.marked and len(set(draft.looks)) < 2:
            model = own
        start, end = file.outer_span(own.passage)
        body = file.text[start:end]
        if option.place is None:
            body = escaped(option.text)
        elif option.text != self._question.options[option.place]:
            change = file.retyped(own.passage, option.text)
            body = file.text[start : change.start] + change.text + file.text[change.end : end]
        first, (start, end) = self._extent(model)[0], file.outer_span(model.passage)
        head, line = file.text[first:start], model.line
        if labels:
            at = file.at(line.whole, line.label_at) - first
            head = head[:at] + labels[place] + head[at + len(line.label) :]
        tail = file.text[end : self._mark_end(model)]
        return head + body + tail + self._feedback(own, option.feedback, option.place is None)

    def _mark_end(self, option: TypedOption) -> int:
        file, spot = self._file, option.passage.pieces[-1][1]
        end = file.span(Spot(spot.line, spot.start, max(option.mark_end, spot.end)))[1]
        return max(file.closed(end), file.outer_span(option.passage)[1])

    def _feedback(self, option: TypedOption, new: str | None, is_added: bool) -> str:
        old = self._file.text[self._mark_end(option) : self._extent(option)[1]]
        if new is None and not is_added:
            return old
        ending = found[0] if (found := _LINE_BREAK.match(old)) else ""
        notes = [line for one in self._options for line in one.notes[:1]]
        lead = "Feedback: "
        if notes and (label := _NOTE_LABEL.match(notes[0].whole.text)):
            lead = " " * notes[0].indent + label[0]
        return ending + (f"\n{lead}{new}" if new else "")
