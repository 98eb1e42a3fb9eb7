"""A file of questions, with the labels that a bank's reader passes over."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kb.decoding import decode
from kb.errors import FoilscoreError
from scorer.bank.columns import parse_mapping
from scorer.bank.entry import Entry, malformed
from scorer.bank.formats import read_data, read_path
from scorer.question import Question, Skipped
from scorer.runtime.files import display_name, read_bytes

_JSON_NAME = re.compile(r"[^.].*\.jsonl?(?:\.gz)?", re.IGNORECASE)
_GAP = re.compile(r"[\s,]*")


@dataclass
class Corpus:
    name: str
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    labels: list[Any] = field(default_factory=list)  # each question's, if the file has any


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder of JSON files stands for each of them. Any other folder is one bank."""
    for path in paths:
        inside = sorted(path.iterdir()) if path.is_dir() else []
        files = [file for file in inside if _JSON_NAME.fullmatch(file.name)]
        others = [file for file in inside if file not in files and file.suffix.lower() != ".md"]
        yield from files if files and all(file.name[0] == "." for file in others) else [path]


def read_corpus(
    path: Path, label: str = "", *, document: str | None = None, columns: str | None = None
) -> Corpus:
    """`label` names a JSON field that holds a list, which all questions have or none does."""
    corpus, headers = Corpus(display_name(path)), parse_mapping(columns)
    data = b"" if path.is_dir() else read_bytes(path)
    read = read_path(path, headers) if path.is_dir() else read_data(data, corpus.name, headers)
    items: list[Entry] = list(read)
    labels = _labels(data, label, corpus.name) if label else []
    if labels and len(labels) != len(items):
        raise FoilscoreError(
            f'{corpus.name}: {len(labels):,} of {len(items):,} questions have "{label}". '
            "Give it to each, or split the file."
        )
    documents: dict[str | None, str | None] = {None: document or None}  # each is held once
    for place, item in enumerate(items):
        if isinstance(item, Question) and labels and (fault := _FAULTS[label](item, labels[place])):
            item = malformed(item.where, fault)
        if isinstance(item, Skipped):
            corpus.skipped.append(item)
        else:
            shared = documents.setdefault(item.document, item.document)
            corpus.questions.append(replace(item, document=shared))
            corpus.labels += labels[place : place + 1]
    return corpus


def _labels(data: bytes, label: str, name: str) -> list[Any]:
    """The field's values, in the file's order, whichever JSON shape it has."""
    if f'"{label}"'.encode() not in data.replace(b"\0", b""):
        return []
    found: list[Any] = []

    def note(record: dict[str, Any]) -> None:
        if isinstance(record.get(label), list):
            found.append(record[label])

    text, decoder = decode(data, name), json.JSONDecoder(object_hook=note, strict=False)
    if not re.search(rf'"{label}"\s*:\s*\[', text):  # a mere word, as in a spreadsheet's cell
        return []
    end = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        try:
            _, end = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, gap.end()) + 1
            raise FoilscoreError(f"{name}:{line}: not valid JSON. Mend that line.") from error
    return found


def _gold_fault(question: Question, gold: list[Any]) -> str | None:
    size = len(question.distractors)
    are_positions = all(type(place) is int and 0 <= place < size for place in gold)
    if are_positions and 0 < len(set(gold)) == len(gold) < size:
        return None
    return '"gold" must list some, but not all, positions in "distractors", counted from 0'


def _chosen_fault(question: Question, chosen: list[Any]) -> str | None:
    are_shares = all(type(share) in (int, float) and 0 <= share <= 1 for share in chosen)
    if are_shares and len(chosen) == len(question.options):
        return None
    return '"chosen" must give a share between 0 and 1 for each option, the answer included'


_FAULTS = {"gold": _gold_fault, "chosen": _chosen_fault}
