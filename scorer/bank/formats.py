"""Tells a file's format by its content. A reader is imported only once it is needed."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from kb.decoding import decode
from kb.errors import FoilscoreError
from scorer.bank import json_file
from scorer.bank.columns import Headers
from scorer.bank.entry import Entry, visible
from scorer.question import Question
from scorer.runtime.files import STDIN, display_name, read_bytes

if TYPE_CHECKING:
    from scorer.bank.sheets import Sheet
    from scorer.bank.shown import ShownLine

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_UNREAD = {
    b"%PDF-": "is a PDF. Give the Word or text file that it was made from",
    b"{\\rtf": "is RTF. Save it as .docx or as plain text",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .docx or .xlsx",
}
_XML_READERS = {
    "quiz": "moodle_xml",
    "questestinterop": "qti1",
    "assessmentItem": "qti2",
    "qti-assessment-item": "qti2",
    "test-set": "qa4mre",
}
_XML = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(?:\?xml|!--|!DOCTYPE (?!html)|(?:\w+:)?(?:%b)\b)"
    % "|".join([*_XML_READERS, "manifest"]).encode()
)
_FENCE = re.compile(r"^```(\w*) *$", re.MULTILINE)
_JSON = re.compile(
    r"""\s*+(?://[^\n]*+\s++)*+(?:\[\s*+(?:[\[{"\]]|\d+\s*,|$)|\{\s*+(?:["']|\}\s*$|\w+:|$))"""
)
_BLACKBOARD = re.compile(
    r"^M[CA]\t[^\n]*\t(?:in)?correct\b|\A(?:TF|ESS|FIB|MAT|NUM)\t[^\t]", re.I | re.M
)
_GIFT = re.compile(r"(?<![\\^_])\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[#}]|\}$)|^\$CATEGORY:", re.M)
_AIKEN = re.compile(r"^[B-Z][.)][^\n]*+\nANSWER: ?[A-Z] *+$", re.I | re.M)
_FIRST_OPTION = re.compile(r"^[^\w\n]{0,9}A[.)\t]|\(a\) ", re.I | re.M)
_TYPED = re.compile(
    r"(?:^|[\s*])[(\[]?B\**(?:[.)\]:\t]| - )|"
    r"^[^\w\n]{0,9}(?:correct )?ans(?:wers?)?\b|\[[x*]\] |[✓✔✅☑☒]",
    re.I | re.M,
)
_PIPE_TABLE = re.compile(r"^[ :|]*+-[- :]*+\|[- :|]*+$", re.MULTILINE)
_SAMPLE = 1 << 18


def read_path(path: str | Path, headers: Headers) -> Iterator[Entry]:
    name = display_name(path)
    if str(path) != STDIN and Path(path).name == "imsmanifest.xml" and Path(path).is_file():
        path, name = Path(path).parent, str(Path(path).parent)
    if str(path) != STDIN and Path(path).is_dir():
        from scorer.bank.package import Folder

        return read_folder(Folder(Path(path)), name, headers)
    return read_data(read_bytes(path), name, headers)


def read_folder(files: Mapping[str, bytes], name: str, headers: Headers) -> Iterator[Entry]:
    from scorer.bank import package

    read_any = partial(read_data, headers=headers)
    return _at_least_one(package.read(files, name.rstrip("/"), read_any, _read_packaged), name)


def read_data(data: bytes, name: str, headers: Headers, *, zipped: bool = False) -> Iterator[Entry]:
    if data.startswith(_ZIP):
        if zipped:
            raise FoilscoreError(f"{name}: is a zip, workbook or Word file in a zip. Unpack it.")
        entries = _read_zip(data, name, headers)
    elif _is_xml(data):
        entries = _read_xml(data, name)
    else:
        entries = _read_text(_decoded(data, name), name, headers)
    return _at_least_one(entries, name)


def read_sheets(path: str | Path) -> list["Sheet"]:
    """The sheets of a workbook, or the one of a CSV file."""
    from scorer.bank.sheets import csv_sheet

    data, name = read_bytes(path), display_name(path)
    if not data.startswith(_ZIP):
        return [csv_sheet(visible(_unfenced(_decoded(data, name))), name)]
    from scorer.bank.archive import Archive

    return _workbook(Archive(data, name), data, name)


def _at_least_one(entries: Iterator[Entry], name: str) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        raise FoilscoreError(f"{name}: holds no questions. Add some, or export it again.")
    yield first
    yield from entries


def _decoded(data: bytes, name: str) -> str:
    for signature, message in _UNREAD.items():
        if data.startswith(signature):
            raise FoilscoreError(f"{name}: {message}.")
    return decode(data, name)


def _unfenced(text: str) -> str:
    """Less the fence of a file that was copied from a chat. Every line keeps its number."""
    before, *rest = _FENCE.split(text, maxsplit=3) if "```" in text else [text]
    if len(rest) != 4:
        return text
    language, content, _, after = rest
    is_data = language in ("json", "jsonl", "csv", "gift") and not _TYPED.search(before + after)
    return "\n" * before.count("\n") + content if is_data or not (before + after).strip() else text


def _is_xml(data: bytes) -> bool:
    return bool(_XML.match(data[:400].replace(b"\0", b"")))


def _read_xml(data: bytes, name: str, *, must_be_bank: bool = True) -> Iterator[Entry]:
    from scorer.bank.xml_file import root_name

    root = root_name(data, name)
    if root in _XML_READERS:
        yield from import_module(f"scorer.bank.{_XML_READERS[root]}").read(data, name)
    elif must_be_bank:
        raise FoilscoreError(
            f"{name}: is XML of <{root[:40]}>, not Moodle XML, QTI questions or QA4MRE. "
            "If it is part of an export, give the whole zip or folder."
        )


def _read_packaged(data: bytes, name: str) -> Iterator[Entry]:
    return _read_xml(data, name, must_be_bank=False) if _is_xml(data) else iter(())


def _read_zip(data: bytes, name: str, headers: Headers) -> Iterator[Entry]:
    from scorer.bank import package, sheet_formats, word
    from scorer.bank.archive import Archive

    archive = Archive(data, name)
    if word.part_named(archive, "document"):
        return _read_word(*word.read(archive, name), name, headers)
    if "[Content_Types].xml" in archive or "content.xml" in archive:
        return sheet_formats.read(_workbook(archive, data, name), headers)
    read_any = partial(read_data, headers=headers, zipped=True)
    return package.read(archive, name, read_any, _read_packaged)


def _read_word(
    lines: list["ShownLine"], tables: list["Sheet"], name: str, headers: Headers
) -> Iterator[Entry]:
    """Teachers paste any format into Word. Nothing can be saved there."""
    from scorer.bank import table, typed

    text = "\n".join(line.text for line in lines if line.role != "struck")
    as_typed = partial(typed.read_lines, lines, tables, name, headers, None)
    if any(table.layout_of(sheet, headers) for sheet in tables):
        return as_typed()
    entries = _read_text(text, name, headers, as_typed)
    return (replace(one, origin=None) if isinstance(one, Question) else one for one in entries)


def _workbook(archive: Mapping[str, bytes], data: bytes, name: str) -> list["Sheet"]:
    if "xl/workbook.xml" not in archive:
        raise FoilscoreError(f"{name}: is not an Excel or Word file. Save it as .xlsx or .docx.")
    from scorer.bank.xlsx import xlsx_sheets

    return xlsx_sheets(archive, data, name)


def _read_typed(text: str, name: str, headers: Headers) -> Iterator[Entry]:
    from scorer.bank import typed

    return typed.read(text, name, headers)


def _read_text(
    whole: str, name: str, headers: Headers, as_typed: Callable[[], Iterator[Entry]] | None = None
) -> Iterator[Entry]:
    text = _unfenced(whole)
    is_aiken = bool(_AIKEN.search(text, 0, _SAMPLE))  # whose stems may look like anything
    if not text or (_JSON.match(text) and not is_aiken):
        start = whole.find(text.lstrip())  # a program's strings come back as it gave them
        return json_file.read(whole, name, headers, (start, start + len(text.strip())))
    text = visible(text)
    head = text[:_SAMPLE]
    from scorer.bank import blackboard, sheet_formats, table
    from scorer.bank.sheets import csv_preview, csv_sheet

    as_typed = as_typed or partial(_read_typed, text, name, headers)
    if _BLACKBOARD.search(head):
        return blackboard.read(blackboard.as_sheet(text, name))
    if _PIPE_TABLE.search(head) and not _GIFT.search(head):
        return as_typed()
    preview = csv_preview(text, name)
    has_options = bool(_FIRST_OPTION.search(head))
    layout = table.layout_of(preview, headers)
    lists_keys = layout and has_options and not table.asks_questions(preview, layout)
    if sheet_formats.reader_of(preview, headers) and not (
        lists_keys and not sheet_formats.is_table(preview)
    ):
        return sheet_formats.read([csv_sheet(text, name)], headers)
    gift_signs = 0 if is_aiken or "{" not in head else len(_GIFT.findall(head))
    if gift_signs and gift_signs >= len(_TYPED.findall(head)) / 2:
        from scorer.bank import gift

        return gift.read(text, name)
    if sheet_formats.is_table(preview) and not has_options:
        raise table.unknown_headers(preview, headers)
    entries = list(as_typed())
    if any(isinstance(entry, Question) for entry in entries) or _TYPED.search(head):
        return iter(entries)
    raise FoilscoreError(
        f"{name}: found no questions in a known format. Letter each question's options "
        '"A)", "B)", and give its key as "Answer: B"; or export the bank as Moodle XML, QTI or CSV.'
    )
