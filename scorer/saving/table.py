"""Edits to a spreadsheet that has a question a row."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from kb.errors import FoilscoreError
from scorer.bank.columns import plain_header
from scorer.bank.readings import Options
from scorer.bank.sheets import Row, guarded, unguarded
from scorer.bank.table import TablePlace, is_list_literal, listed, separator_of
from scorer.question import Question
from scorer.saving.edit import Change, Edit
from scorer.saving.named_extras import extras_of
from scorer.saving.restating import (
    check_several,
    dressed,
    keeps_order,
    labels_like,
    model_of,
    restated,
)
from scorer.saving.rows import Cell, NewRows, Restyled, rewrite_rows
from scorer.saving.saver import Extras, Saver

_FEEDBACK = re.compile(r"(?:feedback|explanation|rationale)(?: for)?(?: option)? ?([a-z]|\d\d?)")
_LAST_LABEL = re.compile(r"(?:\b|(?<=_))[A-Za-z]\b(?=\W*$)|\d+")


class TableSaver(Saver):
    def extras(self, question: Question) -> Extras:
        return row_extras(question)

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        rows = changed_rows(changes, is_csv=not self.data.startswith(b"PK"))
        return rewrite_rows(self.data, self.name, rows)


def row_extras(question: Question) -> Extras:
    _, (columns, header), row, draft = _place(question)
    row = Row(row.number, list(map(unguarded, row.cells)))
    feedback = _feedback_columns(header)
    read = {*columns.single.values(), *columns.keys, *columns.options, *columns.distractors}
    read |= {*columns.flags, *feedback.values()}
    names = [*(header.cells if header else ()), *["cells without a header"] * len(row.cells)]
    slots = draft.options.slots or range(len(question.options))
    extras = extras_of(
        ((names[place], cell) for place, cell in enumerate(row.cells) if place not in read),
        {place: row.cell(feedback.get(slot)) for place, slot in enumerate(slots)},
    )
    is_titled = "id" in columns.single and plain_header(names[columns.single["id"]]) == "title"
    title = (question.id or "") if is_titled else extras.title
    return replace(extras, title=title, several=bool(draft.several))


def changed_rows(changes: Sequence[Change], *, is_csv: bool) -> dict[tuple[str, int], NewRows]:
    rows: dict[tuple[str, int], NewRows] = {}
    headers: dict[tuple[str, int], dict[int, str | Restyled]] = {}
    for question, edit in changes:
        sheet, (_, header), row, _ = _place(question)
        if edit.dropped:
            rows[sheet, row.number] = []
            continue
        editor = _RowEditor(question, edit, is_csv)
        rows[sheet, row.number] = [_cells(editor.cells, len(row.cells))]
        if header and editor.headers:
            added = headers[sheet, header.number] = (
                headers.get((sheet, header.number), {}) | editor.headers
            )
            rows[sheet, header.number] = [_cells(added, len(header.cells))]
    return rows


def _cells(changed: dict[int, str | Restyled], width: int) -> list[Cell]:
    return [changed.get(place) for place in range(max([width, *(n + 1 for n in changed)]))]


def _place(question: Question) -> TablePlace:
    assert question.origin
    place: TablePlace = question.origin.place
    return place


def _feedback_columns(header: Row | None) -> dict[int, int]:
    """By the position of the option that each is for."""
    found = (_FEEDBACK.fullmatch(plain_header(cell)) for cell in (header.cells if header else ()))
    return {
        int(one[1]) - 1 if one[1].isdecimal() else ord(one[1]) - ord("a"): place
        for place, one in enumerate(found)
        if one
    }


def _next_header(header: str) -> str:
    labels = list(_LAST_LABEL.finditer(header.partition(" - ")[0]))
    if not labels:
        return f"{header} 2"
    label = labels[-1]
    following = str(int(label[0]) + 1) if label[0].isdecimal() else chr(ord(label[0]) + 1)
    return header[: label.start()] + following + header[label.end() :]


class _RowEditor:
    """Works out the `cells` that change, and the `headers` of any columns that must be added."""

    def __init__(self, question: Question, edit: Edit, is_csv: bool) -> None:
        self._question, self._edit, self._is_csv = question, edit, is_csv
        _, (self._columns, self._header), row, self._draft = _place(question)
        self._row = Row(row.number, list(map(unguarded, row.cells))) if is_csv else row
        self._feedback = _feedback_columns(self._header)
        slots = range(len(self._columns.options))
        self._has_feedback = bool(slots) and all(slot in self._feedback for slot in slots)
        self.cells: dict[int, str | Restyled] = {}
        self.headers: dict[int, str | Restyled] = {}
        self._set(self._columns.single["stem"], edit.stem)
        if self._draft.is_ordered:
            self._set_keys(self._set_options())
        else:
            self._set_answer_and_distractors()

    def _set(self, column: int | None, text: str, like: int | None = None) -> None:
        if column is not None and (text != self._row.cell(column) or like not in (None, column)):
            text = guarded(text) if self._is_csv else text
            self.cells[column] = text if like is None else Restyled(text, like)

    def _refuse(self, why: str) -> FoilscoreError:
        return FoilscoreError(f"{self._question.where}: {why}. Save in another format.")

    def _widened(self, columns: list[int], count: int, first: str, offset: int = 0) -> list[int]:
        """With new ones after the sheet's last, headed as the others are.

        Where options have feedback, each new option's column has another beside it, at `offset` 1.
        """
        if count <= len(columns):
            return columns
        if not self._header or self._columns.flags:
            raise self._refuse("the sheet has no column for another option")
        last = self._header.cell(columns[-1]) if columns else first
        stride, widened = 1 + self._has_feedback, list(columns)
        for step in range(count - len(columns)):
            widened.append(len(self._header.cells) + step * stride + offset)
            self.headers[widened[-1]] = last = _next_header(last)
        return widened

    def _set_list(self, column: int, texts: list[str]) -> None:
        old = self._row.cell(column)
        if is_list_literal(old):
            self._set(
                column, repr(texts) if old[1] == "'" else json.dumps(texts, ensure_ascii=False)
            )
        else:
            separator = separator_of(old)
            self._set(column, (separator + " " * (f"{separator} " in old)).join(texts))

    def _set_answer_and_distractors(self) -> None:
        edit, columns = self._edit, self._columns
        if len(edit.keys) > 1:
            raise self._refuse("the sheet has a column for only one answer")
        key = next(column for column in columns.keys if self._row.cell(column))
        self._set(key, edit.options[edit.keys[0]].text)
        wrong = [option.text for option in edit.options if not option.right]
        if len(columns.distractors) == 1:
            return self._set_list(columns.distractors[0], wrong)
        filled = [column for column in columns.distractors if self._row.cell(column)]
        own = filled if len(filled) == len(wrong) else columns.distractors
        for place, column in enumerate(self._widened(own, len(wrong), "Distractor 0")):
            self._set(column, wrong[place] if place < len(wrong) else "")
        return None

    def _set_options(self) -> Options:
        question, edit, columns, old = (
            self._question,
            self._edit,
            self._columns,
            self._draft.options,
        )
        texts = [option.text for option in edit.options]
        cells = listed(self._row, columns.options)
        if not old.slots and texts == list(old.texts):  # true or false, with no options listed
            return old
        if old.slots:
            is_starred = not columns.keys and not columns.flags
            texts = dressed([cells[n] for n in old.slots], question, edit, are_marked=is_starred)
        slots = old.slots if keeps_order(question, edit) and old.slots else range(len(texts))
        if len(columns.options) == 1:
            self._set_list(columns.options[0], texts)
            return Options([option.text for option in edit.options])
        own = self._widened(columns.options, len(texts), "Option 0")
        if self._has_feedback:
            feedback = [self._feedback[slot] for slot in range(len(columns.options))]
            self._feedback = dict(enumerate(self._widened(feedback, len(texts), "", offset=1)))
        for slot, column in enumerate(own):
            if slot not in slots:
                for emptied in (column, *columns.flags[slot : slot + 1], self._feedback.get(slot)):
                    self._set(emptied, "")
        for place, slot in enumerate(slots):
            self._set_option(place, slot, own[slot], texts[place])
        labels = columns.labels and [
            *columns.labels,
            *labels_like(columns.labels[0], len(own))[len(columns.labels) :],
        ]
        return Options(
            [option.text for option in edit.options], [labels[n] for n in slots if labels], slots
        )

    def _set_option(self, place: int, slot: int, column: int, text: str) -> None:
        """Its feedback goes with it, and its flag and its formatting with whether it is right."""
        option, columns = self._edit.options[place], self._columns
        slots = self._draft.options.slots or range(len(self._question.options))
        model = slots[model_of(self._question, self._edit, place)]
        self._set(column, text, columns.options[model] if len(set(self._draft.looks)) > 1 else None)
        if columns.flags:
            self._set(columns.flags[slot], self._row.cell(columns.flags[model]))
        own = None if option.place is None else self._feedback.get(slots[option.place])
        feedback = self._row.cell(own) if option.feedback is None else option.feedback
        if feedback and slot not in self._feedback:
            raise self._refuse("the sheet has no column for that option's feedback")
        self._set(self._feedback.get(slot), feedback)

    def _set_keys(self, options: Options) -> None:
        draft, keys, kind = self._draft, self._edit.keys, self._columns.single.get("type")
        if len(keys) > 1 and not draft.several:
            if kind is not None:
                self._set(kind, "MR" if self._row.cell(kind) == "MC" else "select all")
            else:
                check_several(self._question, self._edit, is_explicit=bool(draft.statements))
        for statement in draft.statements:
            self._set(statement.place, restated(statement, draft.options, options, keys)[0])
