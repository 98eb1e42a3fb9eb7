"""Question banks, from whatever file a teacher or a researcher has."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from scorer.bank.columns import parse_mapping
from scorer.bank.entry import Entry, malformed
from scorer.bank.formats import read_data, read_folder, read_path
from scorer.bank.json_records import read_record
from scorer.question import Bank, Skipped

__all__ = ["bank_of_data", "bank_of_records", "read_bank"]


def read_bank(
    paths: str | Path | Iterable[str | Path],
    *,
    document: str | None = None,
    columns: str | None = None,
    need_distractors: bool = True,
) -> Bank:
    """Read files, unpacked packages, or "-" for standard input, each recognised by its content.

    `document` is the reference text of the questions that bring none. `columns` names a
    spreadsheet's headers, as in "stem=Frage,key=Lösung,options=A1+A2+A3".
    """
    if isinstance(paths, str | Path):
        paths = [paths]
    headers = parse_mapping(columns)
    items = (item for path in paths for item in read_path(path, headers))
    return _collect(items, document, need_distractors)


def bank_of_data(
    data: bytes | Mapping[str, bytes],
    name: str,
    *,
    columns: str | None = None,
    need_distractors: bool = True,
) -> Bank:
    """A bank from the content of a file, or from that of a folder's files, by their paths."""
    headers = parse_mapping(columns)
    if isinstance(data, bytes):
        return _collect(read_data(data, name, headers), None, need_distractors)
    return _collect(read_folder(data, name, headers), None, need_distractors)


def bank_of_records(
    records: Iterable[object], *, document: str | None = None, need_distractors: bool = True
) -> Bank:
    """A bank from dictionaries in any of the JSON shapes."""
    items = (
        item
        for number, record in enumerate(records, 1)
        for item in read_record(record, f"question {number}")
    )
    return _collect(items, document, need_distractors)


def _collect(items: Iterable[Entry], document: str | None, need_distractors: bool) -> Bank:
    bank = Bank()
    documents: dict[str, str] = {}  # a passage that many questions repeat is held once
    for item in items:
        if isinstance(item, Skipped):
            bank.skipped.append(item)
        elif need_distractors and not item.distractors:
            why = "no distractors: add some, or ask for them with --suggest"
            bank.skipped.append(malformed(item.where, why, item.id or item.stem))
        else:
            bank.places.append(len(bank.questions) + len(bank.skipped))
            text = item.document or document
            shared = documents.setdefault(text, text) if text else None
            bank.questions.append(
                item if shared is item.document else replace(item, document=shared)
            )
    return bank
