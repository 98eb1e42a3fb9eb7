"""The options of a JSON question, in whichever shape they come, and where each one stands."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from scorer.bank.entry import Malformed, truth_of
from scorer.bank.json_fields import OPTION_FLAG, OPTION_LABEL, OPTION_TEXT, plain_name
from scorer.bank.readings import is_label

Record = dict[str, Any]
FieldPath = tuple[str | int, ...]  # from a record down to one of its values

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class OptionField(NamedTuple):
    entry: FieldPath  # the list's entry or the object's member that is this option
    text: FieldPath | None  # None where the member's name is the text
    label: str = ""
    label_path: FieldPath | None = None
    flag: FieldPath | None = None  # of the value that says whether it is right


def value_at(record: object, path: FieldPath | None) -> Any:
    if path is None:
        return None
    for step in path:
        if isinstance(record, dict):
            record = record.get(step)
        elif isinstance(record, list) and isinstance(step, int) and step < len(record):
            record = record[step]
        else:
            return None
    return record


def has_half_emoji(text: str) -> bool:
    """JSON can spell one, and no report could write it."""
    return not text.isascii() and bool(_LONE_SURROGATE.search(text))


def text_at(record: Record, path: FieldPath | None) -> str:
    value = value_at(record, path)
    if isinstance(value, str):
        return (_LONE_SURROGATE.sub("\ufffd", value) if has_half_emoji(value) else value).strip()
    if value is None:
        return ""
    if isinstance(value, int | float | Decimal):
        return str(value)
    name = next(step for step in reversed(path or ()) if isinstance(step, str))
    raise Malformed(f'"{name}" must hold text, not a list or an object')


def inner_path(record: Record, path: FieldPath, names: Sequence[str]) -> FieldPath:
    """Where the value is an object, that of its first field among these."""
    if not isinstance(value := value_at(record, path), dict):
        return path
    own = {plain_name(name): name for name in value}
    return next(((*path, own[name]) for name in names if name in own), path)


def option_text(record: Record, option: OptionField) -> str:
    return text_at(record, option.text) if option.text else str(option.entry[-1]).strip()


def entries_at(record: Record, path: FieldPath) -> list[FieldPath]:
    if not isinstance(entries := value_at(record, path), list):
        raise Malformed(f'"{path[-1]}" must be a list')
    return [(*path, place) for place in range(len(entries))]


def listed_options(record: Record, path: FieldPath) -> list[OptionField]:
    """The options of a list or an object."""
    options = value_at(record, path)
    if isinstance(options, dict):
        return _of_object(record, path, options)
    if isinstance(options, list) and not (options and all(type(one) is dict for one in options)):
        return list(_plain_list(path, len(options)))
    entries = entries_at(record, path)
    names = {plain_name(name): name for option in options for name in option}
    flag = next((names[n] for n in OPTION_FLAG if n in names and _are_flags(options, names[n])), "")
    named = [names[name] for name in OPTION_LABEL if name in names and names[name] != flag]
    texts = [names[name] for name in OPTION_TEXT if name in names and names[name] != flag]
    if not texts and all(len(option) == 1 for option in options):  # [{"A": "Rome"}, ...]
        labels = (next(iter(option)) for option in options)
        return [OptionField(e, (*e, one), one) for e, one in zip(entries, labels, strict=True)]
    if not texts:
        raise Malformed(f'each of the "{path[-1]}" needs a "text"')
    # Of {"label": "A", "value": "Rome"}, the text is the one that does not count the options.
    text = min(texts, key=lambda name: _are_labels([one.get(name) for one in options]))
    label = next((name for name in named if name != text), None)
    return [
        OptionField(
            entry,
            (*entry, text),
            text_at(record, (*entry, label)) if label else "",
            (*entry, label) if label else None,
            (*entry, flag) if flag else None,
        )
        for entry in entries
    ]


@lru_cache(maxsize=64)
def _plain_list(path: FieldPath, count: int) -> tuple[OptionField, ...]:
    """Most questions of a file can share these."""
    return tuple(OptionField((*path, place), (*path, place)) for place in range(count))


def _of_object(record: Record, path: FieldPath, options: Record) -> list[OptionField]:
    texts = next((name for name in ("text", "choices") if name in options), None)
    if texts:  # lists side by side: ARC's labels, or TruthfulQA's ones and noughts
        fields = []
        for entry in entries_at(record, (*path, texts)):
            label, flag = (*path, "label", entry[-1]), (*path, "labels", entry[-1])
            fields.append(OptionField(entry, entry, text_at(record, label), label, flag))
        return fields
    values = list(options.values())
    if not _are_labels(list(options)) and all(is_flag(one) for one in values):
        return [OptionField((*path, name), None, flag=(*path, name)) for name in options]
    inner = ("text",) if all(isinstance(value, dict) for value in values) else ()
    return [
        OptionField((*path, name), (*path, name, *inner), str(name))
        for name, value in options.items()
        if value is not None
    ]


def _are_labels(values: Sequence[object]) -> bool:
    texts = [str(value) for value in values]
    return all(map(is_label, texts)) and any(text.rstrip(".)")[-1] in "Aa01" for text in texts)


def is_flag(value: object) -> bool:
    return truth_of(value) is not None if isinstance(value, str) else value in (0, 1)


def _are_flags(options: Sequence[Record], name: str) -> bool:
    values = [option[name] for option in options if option.get(name) is not None]
    if plain_name(name) == "answer":  # which more often holds the text
        return all(isinstance(value, bool) for value in values) and len(options[0]) > 1
    return all(is_flag(value) or isinstance(value, int | float | Decimal) for value in values)


def flagged(values: Sequence[object]) -> tuple[int, ...]:
    """The places of the flags that are set, or of the highest marks."""
    marks = [truth_of(value) if isinstance(value, str) else value for value in values]
    numbers = [mark if isinstance(mark, int | float | Decimal) else 0 for mark in marks]
    best = max(numbers, default=0)
    return tuple(place for place, number in enumerate(numbers) if 0 < number == best)
