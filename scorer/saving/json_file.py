"""Edits to JSON and JSON Lines: each record is changed as a value, and written over its text."""

import html
from collections.abc import Sequence
from copy import deepcopy
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import Any

from scorer.bank.entry import truth_of
from scorer.bank.json_fields import fields_of, plain_name
from scorer.bank.json_file import DECODER, Member
from scorer.bank.json_options import FieldPath, OptionField, option_text, text_at, value_at
from scorer.bank.json_records import JsonPlace, is_race_passage
from scorer.bank.keys import Statement
from scorer.bank.readings import Options
from scorer.question import Question
from scorer.saving.edit import Change, Edit
from scorer.saving.json_text import JsonText
from scorer.saving.named_extras import extras_of
from scorer.saving.restating import dressed, keeps_order, labels_like, model_of, restated
from scorer.saving.saver import Extras, Saver
from scorer.saving.text_file import TextFile

_FEEDBACK = ("feedback", "explanation", "rationale", "comment")  # within an option
_FEEDBACK_LIST = "option_feedback"


class JsonSaver(Saver):
    @cached_property
    def _file(self) -> TextFile:
        return TextFile(self.data, self.name)

    def _record(self, offset: int) -> Member:
        value, end = DECODER.raw_decode(self._file.text, offset)
        return Member(None, value, offset, offset, end)

    def extras(self, question: Question) -> Extras:
        place = _place(question)
        record = self._record(place.offset).value
        paths = [place.stem, *(option.entry for option in place.options)]
        paths += [option.flag or option.entry for option in place.options]
        paths += [statement.place for statement in place.statements if statement.reading]
        roles = fields_of(tuple(record)).by_role
        read = {_FEEDBACK_LIST, *(path[0] for path in paths), *roles["type"], *roles["id"][:1]}
        read |= {*roles["document"][:1], *roles["distractors"]}
        feedback = (_feedback_path(record, place, n) for n in range(len(place.options)))
        return extras_of(
            ((name, value) for name, value in record.items() if name not in read),
            {number: text_at(record, path) for number, path in enumerate(feedback)},
        )

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        text, edits, dropped = JsonText(self._file.text), [], []
        for offset, group in groupby(changes, lambda change: _place(change.question).offset):
            old = self._record(offset)
            record, is_kept = deepcopy(old.value), True
            for question, edit in reversed(list(group)):
                if not edit.dropped:
                    _RecordEditor(record, question, edit).apply()
                elif is_kept := is_race_passage(record) and len(record["questions"]) > 1:
                    for name in ("questions", "options", "answers"):
                        del record[name][_place(question).stem[-1]]
            if is_kept:
                edits.append((offset, old.end, text.reprinted(old, record)))
            else:
                dropped.append((offset, old.end))
        return self._file.edited([*edits, *text.without(dropped)])


def _place(question: Question) -> JsonPlace:
    assert question.origin
    place: JsonPlace = question.origin.place
    return place


def _feedback_path(record: dict[str, Any], place: JsonPlace, number: int) -> FieldPath | None:
    entry = place.options[number].entry
    option = value_at(record, entry)
    for name in option if isinstance(option, dict) else ():
        if plain_name(name) in _FEEDBACK and isinstance(option[name], str):
            return *entry, name
    return (_FEEDBACK_LIST, number) if isinstance(record.get(_FEEDBACK_LIST), list) else None


def _like(old: object, text: str) -> object:
    """A number or a truth value stays one, if it can."""
    if isinstance(old, bool):
        return text if truth_of(text) is None else truth_of(text)
    is_number = isinstance(old, int | Decimal) and text.isascii() and text.isdecimal()
    return int(text) if is_number and len(text) < 20 and str(int(text)) == text else text


def _names_like(names: list[str], count: int) -> list[str]:
    """As many as are needed of a series such as option_a, option_b."""
    first, last = names[0], names[-1]
    differs = (n for n, pair in enumerate(zip(first, last, strict=False)) if pair[0] != pair[1])
    at = next(differs, len(last) - 1)
    while len(names) < count:
        last = names[-1]
        label = str(int(last[at:]) + 1) if last[at:].isdecimal() else chr(ord(last[at]) + 1)
        names = [*names, last[:at] + label + last[at + len(label) :]]
    return names[:count]


class _RecordEditor:
    def __init__(self, record: dict[str, Any], question: Question, edit: Edit) -> None:
        self._record, self._old = record, deepcopy(record)
        self._question, self._edit, self._place = question, edit, _place(question)

    def apply(self) -> None:
        place, edit = self._place, self._edit
        if edit.stem != self._question.stem:
            self._put(place.stem, self._escaped(edit.stem))
        if place.answer:
            return self._set_answer_and_distractors(place.answer)
        texts = [option.text for option in edit.options]
        labels = [option.label for option in place.options]
        labels = labels if all(labels) else []
        after = Options(texts, self._labels(labels))
        if place.options:
            self._set_options(after.labels)
        elif texts != list(self._question.options):  # no longer just true or false
            self._record["options"] = texts
        for statement in place.statements:
            self._set_key(statement, Options(self._question.options, labels), after)
        return None

    def _escaped(self, text: str) -> str:
        return html.escape(text) if self._place.is_escaped else text

    def _put(self, path: FieldPath, value: object) -> None:
        value_at(self._record, path[:-1])[path[-1]] = value

    def _put_all(
        self, paths: list[FieldPath], values: list[Any], names: Sequence[str] = ()
    ) -> None:
        """In the list, or the series of fields, that has the values at these paths."""
        parent = value_at(self._record, paths[0][:-1])
        if isinstance(parent, list):
            parent[:] = values
            return
        old = [str(path[-1]) for path in paths]
        new = dict(zip(names or _names_like(old, len(values)), values, strict=True))
        added = {name: value for name, value in new.items() if name not in parent}
        fields = list(parent.items())
        parent.clear()
        for name, value in fields:
            if name in new or name not in old:
                parent[name] = new.get(name, value)
            parent.update(added if name == old[-1] else {})
        if names and [name for name in parent if name in new] != list(names):  # the options' order
            parent.update({name: parent.pop(name) for name in names})

    def _labels(self, old: list[str]) -> list[str]:
        """Letters and numbers go by position, and ids with their options."""
        if not old or keeps_order(self._question, self._edit):
            return old
        is_named = self._place.options[0].label_path is None  # by the names of fields
        if old == labels_like(old[0], len(old)) and (len(old[0]) == 1 or is_named):
            return labels_like(old[0], len(self._edit.options))
        if is_named and len(self._place.options[0].entry) == 1:
            return _names_like(old, len(self._edit.options))
        highest = max((int(label) for label in old if label.isdecimal()), default=None)
        return [
            old[option.place]
            if option.place is not None
            else f"{old[0]}-{count}"
            if highest is None
            else str(highest + count)
            for count, option in enumerate(self._edit.options, 1)
        ]

    def _set_options(self, labels: Sequence[str]) -> None:
        old, fields, edit = self._old, self._place.options, self._edit
        texts = dressed([option_text(old, field) for field in fields], self._question, edit)
        models = [fields[model_of(self._question, edit, n)] for n in range(len(texts))]
        first, entries = fields[0], [field.entry for field in fields]
        if (
            first.flag
            and value_at(old, first.flag[:-1]) is not None
            and not _is_within(first, first.flag)
        ):
            flags = [value_at(old, model.flag) for model in models]
            self._put_all([field.flag for field in fields if field.flag], flags)
        if labels and first.label_path and not _is_within(first, first.label_path):
            own = [_like(value_at(old, first.label_path), label) for label in labels]
            self._put_all([field.label_path for field in fields if field.label_path], own)
        if isinstance(old.get(_FEEDBACK_LIST), list) or any(self._listed_feedback()):
            self._record[_FEEDBACK_LIST] = self._listed_feedback()
        values = [self._option(n, text, models[n], labels) for n, text in enumerate(texts)]
        is_named = bool(labels) and first.entry[-1] == first.label and len(first.entry) > 1
        self._put_all(entries, values, texts if first.text is None else labels if is_named else ())

    def _listed_feedback(self) -> list[str]:
        """That of options which are not objects."""
        are_objects = isinstance(value_at(self._old, self._place.options[0].entry), dict)
        return [
            text_at(self._old, None if option.place is None else (_FEEDBACK_LIST, option.place))
            if option.feedback is None or are_objects
            else option.feedback
            for option in self._edit.options
        ]

    def _option(self, number: int, text: str, model: OptionField, labels: Sequence[str]) -> Any:
        option = self._edit.options[number]
        own = model if option.place is None else self._place.options[option.place]
        if own.text is None:
            return value_at(self._old, model.flag)
        old_text = value_at(self._old, own.text)
        new_text = old_text if option_text(self._old, own) == text else _like(old_text, text)
        if own.text == own.entry:
            return new_text
        value = deepcopy(value_at(self._old, own.entry))
        if option.place is None:  # what else the model said is its own
            value = {name: "" if isinstance(one, str) else one for name, one in value.items()}
        if own.label == own.text[-1]:  # [{"A": "Rome"}, ...]
            return {labels[number]: new_text}
        value[own.text[-1]] = new_text
        if own.label_path and labels:
            value[own.label_path[-1]] = _like(value_at(self._old, own.label_path), labels[number])
        if own.flag and model.flag and (flag := value_at(self._old, model.flag)) is not None:
            value[own.flag[-1]] = flag
        elif own.flag:
            value.pop(own.flag[-1], None)
        name = next((name for name in value if plain_name(name) in _FEEDBACK), _FEEDBACK[0])
        if option.feedback or (option.feedback is not None and name in value):
            value[name] = option.feedback
        return value

    def _set_key(self, statement: Statement, before: Options, after: Options) -> None:
        old, keys = value_at(self._old, statement.place), self._edit.keys
        if statement.reading is None:
            return
        olds = old if isinstance(old, list) else [old]
        single = Statement(statement.parts[:1], statement.source, reading=statement.reading)
        values = []
        for key in keys:
            (text,) = restated(single, before, after, [key])
            is_same = text in statement.parts
            values.append(olds[statement.parts.index(text)] if is_same else _like(olds[0], text))
        is_list = isinstance(old, list) or len(keys) > 1
        if keys != self._question.keys or after != before._replace(texts=list(before.texts)):
            self._put(statement.place, values if is_list else values[0])

    def _set_answer_and_distractors(self, answer: FieldPath) -> None:
        place, count = self._place, len(self._question.answers)
        old = [value_at(self._old, field.text) for field in place.options]
        values: dict[bool, list[object]] = {True: [], False: []}
        for number, option in enumerate(self._edit.options):
            was = old[option.place or 0]
            is_same = (
                option.place is not None and self._question.options[option.place] == option.text
            )
            value = was if is_same else _like(was, self._escaped(option.text))
            own = place.options[model_of(self._question, self._edit, number)]
            own = own if option.place is None else place.options[option.place]
            if own.text and own.text != own.entry:  # an object, whose other fields go with it
                others = {} if option.place is None else value_at(self._old, own.entry)
                value = {**others, own.text[-1]: value}
            values[option.right].append(value)
        is_list = isinstance(value_at(self._old, answer), list) or len(values[True]) > 1
        self._put(answer, values[True] if is_list else values[True][0])
        if paths := [field.entry for field in place.options[count:]]:
            self._put_all(paths, values[False])
        elif values[False]:
            self._put(place.distractors or ("distractors",), values[False])


def _is_within(option: OptionField, path: FieldPath) -> bool:
    return path[: len(option.entry)] == option.entry
