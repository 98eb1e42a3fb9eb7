"""One JSON object as questions: our own fields, and those of SciQ, ARC, MMLU and RACE."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import zip_longest
from string import ascii_uppercase

from scorer.bank.entry import (
    Entry,
    Malformed,
    answer_question,
    choice_question,
    excerpt,
    is_choice_type,
    malformed,
    other_type,
    position_of_letter,
    resolve_key,
    without_labels,
)

Record = Mapping[str, object]

_STEM = ("stem", "question", "question_stem", "input")
_OPTIONS = ("options", "choices")
_ANSWER = ("answer", "correct_answer", "correctAnswer")
_KEY = ("key", "answerKey", *_ANSWER, "target")
_DOCUMENT = ("document", "support", "article", "passage", "context")
_NUMBERED_DISTRACTOR = re.compile(r"distractor_?\d+")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_record(record: object, where: str, document: str | None = None) -> Iterator[Entry]:
    """The questions of one object; `document` serves those that have none."""
    if not isinstance(record, Mapping):
        yield malformed(where, 'not a question: write {"stem": ..., "answer": ..., ...}')
        return
    for question in _race_questions(record) or [record]:
        try:
            yield _question(question, where, document)
        except Malformed as error:
            yield error.at(where)


def is_race_passage(record: Record) -> bool:
    return all(isinstance(record.get(name), list) for name in ("questions", "options", "answers"))


def document_of(record: Record) -> str | None:
    """Only our own field must be text: "context" may mean anything in a stranger's file."""
    others = (record.get(name) for name in _DOCUMENT[1:])
    found = record.get("document") or next((o for o in others if o and isinstance(o, str)), None)
    return _text(found, "document") or None


def _race_questions(record: Record) -> list[Record]:
    """RACE keeps a passage's stems, options and keys in parallel lists."""
    if not is_race_passage(record):
        return []
    name, article = record.get("id"), record.get("article")
    columns = (_list(record[field], field) for field in ("questions", "options", "answers"))
    return [
        {
            "id": name and f"{name}-{n}",
            "article": article,
            "stem": stem,
            "options": options,
            "answerKey": key,
        }
        for n, (stem, options, key) in enumerate(zip_longest(*columns), 1)
    ]


def _question(record: Record, where: str, document: str | None) -> Entry:
    if isinstance(inner := record.get("question"), Mapping):  # ARC's original files
        record = {**record, **inner, "question": None}
    stem = _text(_first(record, _STEM), "stem")
    name = _text(record.get("id"), "id")
    document = document_of(record) or document
    options, labels = _options(record)
    answer = _first(record, _ANSWER)
    if options:
        keys = _keys(record, options, labels)
        if record.get("key") is not None and answer in options and len(keys) == 1:
            _check_agreement(options[min(keys)], str(answer))
        options = without_labels(options)
        several = isinstance(_first(record, _KEY), list) or None
        return choice_question(
            where, stem, options, keys, several=several, id=name, document=document
        )
    distractors, kind = _distractors(record), record.get("type")
    if not distractors and isinstance(kind, str) and not is_choice_type(kind, default=True):
        return other_type(where, kind)
    if answer is None:
        raise Malformed(
            'no answer: give "answer" and "distractors", or "options" and "key"'
            if stem
            else 'no stem: give the question as "stem"'
        )
    answers = _texts(answer if isinstance(answer, list) else [answer], "answer")
    return answer_question(where, stem, answers, distractors, id=name, document=document)


def _check_agreement(keyed: str, answer: str) -> None:
    if keyed != answer:
        raise Malformed(
            f"the key names {excerpt(keyed)}, but the answer is {excerpt(answer)}: count from 0"
        )


def _options(record: Record) -> tuple[list[str], list[str]]:
    """The options' texts, and their labels where the file gives any."""
    options = _first(record, _OPTIONS)
    if options is None:
        is_lettered = "A" in record and "distractors" not in record
        labels = [letter for letter in ascii_uppercase[:10] if is_lettered and letter in record]
        return _texts([record[label] for label in labels], "options"), labels
    if isinstance(options, Mapping):
        if "text" in options:
            return _texts(options["text"], "text"), _texts(options.get("label", []), "label")
        return _texts(list(options.values()), "options"), _texts(list(options), "options")
    entries = _list(options, "options")
    objects = [entry for entry in entries if isinstance(entry, Mapping) and "text" in entry]
    if len(objects) == len(entries):
        texts, names = ([entry.get(field) for entry in objects] for field in ("text", "label"))
        return _texts(texts, "text"), _texts(names, "label")
    return _texts(entries, "options"), []


def _distractors(record: Record) -> list[str]:
    listed = _first(record, ("distractors", "incorrect_answers"))
    if listed is None:
        listed = [text for name, text in record.items() if _NUMBERED_DISTRACTOR.fullmatch(name)]
    return _texts(listed, "distractors")


def _keys(record: Record, options: list[str], labels: list[str]) -> set[int]:
    key = _first(record, _KEY)
    if key is None or key == "":
        entries = _first(record, _OPTIONS)
        flags = map(_is_flagged, entries) if isinstance(entries, list) else ()
        return {place for place, is_right in enumerate(flags) if is_right}
    may_be_text = "options" in record and record.get("key") is None
    if type(key) is int and may_be_text and str(key) in options:
        return {resolve_key(str(key), options, key)}  # "answer": 4 beside the option 4
    # These data sets always give a label, even where some option reads "A".
    is_label = "answerKey" in record or "example_id" in record or "target" in record
    keys = key if isinstance(key, list) else [key]
    return {_position(one, options, labels[: len(options)], is_label) for one in keys}


def _is_flagged(option: object) -> bool:
    names = ("correct", "is_correct", "isCorrect")
    return isinstance(option, Mapping) and _first(option, names) is True


def _position(key: object, options: list[str], labels: list[str], is_label: bool) -> int:
    if isinstance(key, int | float | Decimal) and not isinstance(key, bool):
        if key not in range(len(options)):
            raise Malformed(
                f"the key {key} is no position among {len(options)} options: count from 0, "
                "or give the answer's text in quotes"
            )
        return int(key)
    text = _text(key, "key")
    position = labels.index(text) if text in labels else position_of_letter(text)
    if is_label and position is not None and position < len(options):
        return position
    try:
        return resolve_key(text, options, position)
    except Malformed as error:
        raise Malformed(f"{error}; give its position, counted from 0, as a number") from error


def _first(record: Record, names: tuple[str, ...]) -> object:
    for name in names:
        if (value := record.get(name)) is not None:
            return value
    return None


def _list(value: object, field: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise Malformed(f'"{field}" must be a list')
    return list(value)


def _texts(value: object, field: str) -> list[str]:
    return [_text(entry, field) for entry in _list(value, field)]


def _text(value: object, field: str) -> str:
    if isinstance(value, str):
        # JSON can spell half an emoji, which no report could write.
        return (value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)).strip()
    if value is None:
        return ""
    if isinstance(value, int | float | Decimal):
        return str(value)
    raise Malformed(f'"{field}" must hold text, not a list or an object')
