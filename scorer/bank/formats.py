"""Tells a file's format by its content. A reader is imported only once it is needed."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from kb.decoding import decode
from kb.errors import FoilscoreError
from scorer.bank import json_file, table
from scorer.bank.entry import Entry, visible
from scorer.bank.sheets import Sheet, csv_preview, csv_sheet
from scorer.question import Skipped
from scorer.runtime.files import STDIN, display_name, read_bytes

Headers = dict[str, list[str]]  # what --columns says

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
_FENCE = re.compile(r"\A(\s*+)```\w*\n(.*)```\s*+\Z", re.DOTALL)
_JSON = re.compile(
    r"""\s*+(?://[^\n]*+\s++)*+(?:\[\s*+(?:[\[{"\]]|\d+\s*,|$)|\{\s*+(?:["']|\}\s*$|\w+:|$))"""
)
_BLACKBOARD = re.compile(
    r"^M[CA]\t[^\n]*\t(?:in)?correct\b|\A(?:TF|ESS|FIB|MAT|NUM)\t[^\t]", re.I | re.M
)
_GIFT = re.compile(r"(?<![\\^_])\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[#}]|\}$)|^\$CATEGORY:", re.M)
_AIKEN = re.compile(r"^[B-Z][.)][^\n]*+\nANSWER: ?[A-Z] *+$", re.I | re.M)
_FIRST_OPTION = re.compile(r"^[^\w\n]{0,9}A[.)]|\(a\) ", re.I | re.M)
_TYPED = re.compile(
    r"(?:^|[\s*])[(\[]?B(?:[.)\]:\t]| - )|^[^\w\n]{0,4}(?:correct )?ans(?:wer)?\b|\[x\] |[✓✔✅]",
    re.I | re.M,
)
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
        items = _read_zip(data, name, headers)
    elif _is_xml(data):
        items = _read_xml(data, name)
    else:
        items = _read_text(_decoded(data, name), name, headers)
    return _at_least_one(items, name)


def read_sheets(path: str | Path) -> list[Sheet]:
    """The sheets of a workbook, or the one of a CSV file."""
    data, name = read_bytes(path), display_name(path)
    if not data.startswith(_ZIP):
        return [csv_sheet(visible(_decoded(data, name)), name)]
    from scorer.bank.archive import Archive

    return _workbook(Archive(data, name), data, name)


def _at_least_one(items: Iterator[Entry], name: str) -> Iterator[Entry]:
    if (first := next(items, None)) is None:
        raise FoilscoreError(f"{name}: holds no questions. Add some, or export it again.")
    yield first
    yield from items


def _decoded(data: bytes, name: str) -> str:
    for signature, message in _UNREAD.items():
        if data.startswith(signature):
            raise FoilscoreError(f"{name}: {message}.")
    text = decode(data, name)
    fenced = _FENCE.match(text)  # copied from a chat
    return f"{fenced[1]}\n{fenced[2]}" if fenced else text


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
    from scorer.bank import package, word
    from scorer.bank.archive import Archive

    archive = Archive(data, name)
    if word.PARTS[0] in archive:
        text, emphasised = word.read_lines(archive, name)
        return _read_text(text, name, headers, emphasised)
    if "[Content_Types].xml" in archive or "content.xml" in archive:
        return _read_sheets(_workbook(archive, data, name), headers)
    read_any = partial(read_data, headers=headers, zipped=True)
    return package.read(archive, name, read_any, _read_packaged)


def _workbook(archive: Mapping[str, bytes], data: bytes, name: str) -> list[Sheet]:
    if "xl/workbook.xml" not in archive:
        raise FoilscoreError(f"{name}: is not an Excel or Word file. Save it as .xlsx or .docx.")
    from scorer.bank.xlsx import xlsx_sheets

    return xlsx_sheets(archive, data, name)


def _read_sheets(sheets: list[Sheet], headers: Headers) -> Iterator[Entry]:
    readers = [_sheet_reader(sheet, headers) for sheet in sheets]
    if not any(readers) and any(sheet.rows for sheet in sheets):
        raise table.unknown_headers(max(sheets, key=lambda sheet: len(sheet.rows)), headers)
    for sheet, items in zip(sheets, readers, strict=True):
        if items:
            yield from items
        elif _is_table(sheet):
            yield Skipped(sheet.name, "a sheet with no column for the stem or the key")


def _sheet_reader(sheet: Sheet, headers: Headers) -> Iterator[Entry] | None:
    from scorer.bank import blackboard, brightspace

    if blackboard.recognises(sheet):
        return blackboard.read(sheet)
    if layout := table.layout_of(sheet, headers):
        return table.read(sheet, layout, headers)
    return brightspace.read(sheet) if brightspace.recognises(sheet) else None


def _is_table(sheet: Sheet) -> bool:
    wide = sum(len(row.cells) > 2 for row in islice(sheet.rows, 100))
    return wide > 0.6 * min(100, len(sheet.rows))


def _read_text(
    text: str, name: str, headers: Headers, emphasised: Container[int] = ()
) -> Iterator[Entry]:
    is_aiken = bool(_AIKEN.search(text, 0, _SAMPLE))  # whose stems may look like anything
    if not text or (_JSON.match(text) and not is_aiken):
        return json_file.read(text, name)  # a program's strings come back as it gave them
    text = visible(text)
    head = text[:_SAMPLE]
    from scorer.bank import blackboard, gift, typed

    if _BLACKBOARD.search(head):
        return blackboard.read(blackboard.as_sheet(text, name))
    preview = csv_preview(text, name)
    gift_signs, typed_signs = len(_GIFT.findall(head)), len(_TYPED.findall(head))
    if _sheet_reader(preview, headers):
        return _read_sheets([csv_sheet(text, name)], headers)
    if gift_signs and gift_signs >= typed_signs / 2 and not is_aiken:
        return gift.read(text, name)
    if _is_table(preview) and not _FIRST_OPTION.search(head):
        raise table.unknown_headers(preview, headers)
    if typed_signs:
        return typed.read(text, name, emphasised)
    raise FoilscoreError(
        f"{name}: found no questions in a known format. Letter each question's options "
        '"A)", "B)", and give its key as "Answer: B"; or export the bank as Moodle XML, QTI or CSV.'
    )
