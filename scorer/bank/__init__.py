"""Question banks, from whatever file a teacher or a researcher has."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from scorer.bank.columns import parse_mapping
from scorer.bank.entry import Entry, malformed
from scorer.bank.formats import read_data, read_folder, read_path
from scorer.bank.frames import plain_records
from scorer.bank.json_records import read_record
from scorer.bank.keys import Unsettled, settle
from scorer.question import Bank, Question, Skipped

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
    spreadsheet's headers or JSON's fields, as in "stem=Frage,key=Lösung,options=A1+A2+A3".
    """
    if isinstance(paths, str | Path):
        paths = [paths]
    headers = parse_mapping(columns)
    entries = (entry for path in paths for entry in read_path(path, headers))
    return _collect(entries, document, need_distractors)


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
    records: Iterable[object],
    *,
    document: str | None = None,
    columns: str | None = None,
    need_distractors: bool = True,
) -> Bank:
    """A bank from dictionaries in any JSON shape, a data frame, a data set, or questions."""
    headers = parse_mapping(columns)
    found: list[Unsettled | Entry] = []
    for number, record in enumerate(plain_records(records), 1):
        where = f"question {number}"
        found += [record] if isinstance(record, Question) else read_record(record, where, headers)
    return _collect(settle(found), document, need_distractors)


def _collect(entries: Iterable[Entry], document: str | None, need_distractors: bool) -> Bank:
    bank = Bank()
    documents: dict[str, str] = {}  # a passage that many questions repeat is held once
    for entry in entries:
        if isinstance(entry, Skipped):
            bank.skipped.append(entry)
        elif need_distractors and not entry.distractors and entry.more_answers:
            bank.skipped.append(Skipped(entry.where, "every option is right", name=entry.id))
        elif need_distractors and not entry.distractors:
            why = "no distractors: add some, or ask for them with --suggest"
            bank.skipped.append(malformed(entry.where, why, entry.id or entry.stem))
        else:
            bank.places.append(len(bank.questions) + len(bank.skipped))
            text = entry.document or document
            shared = documents.setdefault(text, text) if text else None
            bank.questions.append(
                entry if shared is entry.document else replace(entry, document=shared)
            )
    return bank
