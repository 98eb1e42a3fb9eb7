"""The paragraphs of a text, Markdown, Word, PowerPoint or PDF file, each with its place."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from kb.decoding import decode
from kb.errors import FoilscoreError

SUFFIXES = (".txt", ".text", ".md", ".markdown", ".rst", ".docx", ".pptx", ".pdf")
MAX_BYTES = 500_000_000  # of a file, and of what it unpacks to
MAX_XML_BYTES = 100_000_000  # its tree takes ten times as much memory
MAX_CHARACTERS = 50_000_000
MAX_PAGES = 20_000

_OLD_FORMATS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")  # the first is also that of a locked .docx
_BULLET = re.compile(r"\s*(?:[•▪◦●■‣·*–\uf000-\uf0ff-]|\d{1,2}[.)])\s")
_WRAPPED = range(50, 141)  # the lengths at which lines are broken to fit a page
_FULL_LINE = 0.75  # of the longest
_FEWEST_WORDS = 12  # on a page that a picture fills; a scanner's stamp has fewer
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys(map(ord, "\x02\xad\ufffe\u200b"))  # PDFium's and Word's soft hyphens
_PDFIUM = Lock()  # it cannot serve two threads, even with two files


class Paragraph(NamedTuple):
    text: str  # on one line; empty for a page that is only a picture
    place: str  # "page 3", "slide 2" or "line 40"; empty where the file does not tell


_Extract = Callable[[bytes, str], Iterator[Paragraph]]


def read_document(path: str | Path, data: bytes | None = None) -> list[Paragraph]:
    """The content tells the format. `data` is that content, if the caller has read it."""
    name = str(path)
    if data is None:
        _within(Path(path).stat().st_size, MAX_BYTES, name, "bytes")
        data = Path(path).read_bytes()
    paragraphs, size = [], 0
    for text, place in _reader_of(data, name)(data, name):
        _within(size := size + len(text), MAX_CHARACTERS, name, "characters")
        if not text.isascii() or "\x02" in text:
            text = unicodedata.normalize("NFC", text.translate(_LIGATURES | _INVISIBLE))
        paragraphs.append(Paragraph(" ".join(text.split()), place))
    return paragraphs


def _within(size: int, limit: int, name: str, unit: str) -> None:
    if size > limit:
        raise FoilscoreError(f"{name}: holds over {limit:,} {unit}. Split it into smaller files.")


def _reader_of(data: bytes, name: str) -> _Extract:
    suffix = Path(name).suffix.lower()
    if re.search(rb"^\W{0,9}%PDF-\d", data[:1024], re.MULTILINE) or suffix == ".pdf":
        return _pdf
    if data.startswith(_OLD_FORMATS):
        raise FoilscoreError(
            f"{name}: is in an older Office format, or has a password. "
            "Save it as .docx, .pptx or PDF, with no password."
        )
    if data.startswith(b"PK\3\4") or suffix in (".docx", ".pptx"):
        return _office
    return _markdown if suffix in (".md", ".markdown") else _text


def _text(data: bytes, name: str) -> Iterator[Paragraph]:
    pages = decode(data, name).split("\f") if data else []
    for number, page in enumerate(pages, 1):
        for line, text in _unwrapped(page.split("\n")):
            yield Paragraph(text, f"page {number}" if len(pages) > 1 else f"line {line}")


def _unwrapped(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Lines that were broken only to fit are joined again. Each comes with its number."""
    width = max((len(line) for line in lines if len(line) in _WRAPPED), default=0)
    start, held = 0, list[str]()
    for number, line in enumerate([*lines, ""], 1):
        if held:
            was_full = width and _FULL_LINE * width <= len(held[-1]) <= width
            goes_on = line.lstrip()[:1].islower() or (was_full and not held[-1].endswith("."))
            if not (goes_on and line.strip()) or _BULLET.match(line):
                yield start, " ".join(held)
                held = []
        if line.strip():
            start = start if held else number
            held.append(line.rstrip())


def _markdown(data: bytes, name: str) -> Iterator[Paragraph]:
    from markdown_it import MarkdownIt

    source = decode(data, name) if data else ""
    _within(len(source), MAX_CHARACTERS, name, "characters")
    row: list[str] = []
    for block in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        if block.type in ("fence", "code_block", "html_block"):
            is_html = block.type == "html_block"
            row.append(re.sub(r"<[^<>]*>", " ", block.content) if is_html else block.content)
        elif block.children:
            shown = (span for span in block.children if span.type != "html_inline")
            row.append("".join(" " if "break" in span.type else span.content for span in shown))
        if block.map:
            line = block.map[0] + 1
        if row and block.type != "inline" and block.tag not in ("td", "th"):
            yield from _if_any(" | ".join(row), f"line {line}")
            row = []


def _if_any(text: str, place: str) -> Iterator[Paragraph]:
    if text.strip(" |\n\t"):
        yield Paragraph(text, place)


def _pdf(data: bytes, name: str) -> Iterator[Paragraph]:
    import pypdfium2

    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
            _within(len(pdf), MAX_PAGES, name, "pages")
            pages, size = [], 0
            for page in pdf:
                pages.append(_text_of_page(page))
                page.close()
                _within(size := size + len(pages[-1] or ""), MAX_CHARACTERS, name, "characters")
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise FoilscoreError(f"{name}: has a password. Save a copy without one.") from error
        raise FoilscoreError(f"{name}: is not a whole PDF. Export or copy it again.") from error
    if not any(pages) or 2 * pages.count(None) > len(pages):
        raise FoilscoreError(
            f"{name}: is scanned, so its pages are pictures and not text. "
            "Run text recognition (OCR) on it, or give the file that it was printed from."
        )
    for number, text in enumerate(pages, 1):
        paragraphs = [(0, "")] if text is None else _unwrapped(text.splitlines())
        yield from (Paragraph(paragraph, f"page {number}") for _, paragraph in paragraphs)


def _text_of_page(page: Any) -> str | None:
    """None if the page is a scan."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    text: str = page.get_textpage().get_text_range().strip()
    if len(text.split()) < _FEWEST_WORDS:
        boxes = (image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
        if 2 * covered > page.get_width() * page.get_height():
            return None
    return text


def _office(data: bytes, name: str) -> Iterator[Paragraph]:
    damage = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
    # What the libraries raise for a part that is missing, or is not what it should be.
    misfits = (LookupError, ValueError, SyntaxError, AttributeError, TypeError)
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        _within(sum(member.file_size for member in members), MAX_BYTES, name, "bytes")
        xml = sum(member.file_size for member in members if member.filename.endswith(".xml"))
        _within(xml, MAX_XML_BYTES, name, "bytes of XML")
        folders = {member.filename.partition("/")[0] for member in members}
        if "word" in folders:
            yield from _word(data)
        elif "ppt" in folders:
            yield from _slides(data)
        else:
            raise FoilscoreError(
                f"{name}: is not text, Markdown, Word, PowerPoint or PDF. "
                "Save it as one of those or, if it is a zip of them, unpack it."
            )
    except (*damage, *misfits) as error:
        raise FoilscoreError(f"{name}: is damaged. Save it again, as .docx or .pptx.") from error


def _word(data: bytes) -> Iterator[Paragraph]:
    """The library's own `text` leaves out tracked insertions, content controls and text boxes."""
    from docx import Document
    from docx.oxml.ns import qn

    body = Document(io.BytesIO(data)).element.body
    for unseen in body.xpath(".//w:del | .//w:moveFrom | .//*[local-name() = 'Fallback']"):
        unseen.clear()
    # Word records where its pages ended. Other programs leave only the breaks that were typed.
    turns = set(body.xpath(".//w:lastRenderedPageBreak") or body.xpath(".//w:br[@w:type='page']"))
    signs = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
    signs[qn("w:p")] = " "
    words, row = {qn("w:t"), qn("m:t")}, qn("w:tr")
    page = 1
    for block in body.xpath(".//*[self::w:p or self::w:tr][not(ancestor::w:p or ancestor::w:tr)]"):
        start, cells = 0, []
        for cell in block if block.tag == row else [block]:
            parts = []
            for node in cell.iter():
                page += node in turns
                if node.tag in words:
                    start = start or page
                parts.append(node.text or "" if node.tag in words else signs.get(node.tag, ""))
            cells.append("".join(parts).strip())
        yield from _if_any(" | ".join(filter(None, cells)), f"page {start}" if turns else "")


def _slides(data: bytes) -> Iterator[Paragraph]:
    from pptx import Presentation

    for number, slide in enumerate(Presentation(io.BytesIO(data)).slides, 1):
        texts = list(_texts_of_shapes(slide.shapes))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            texts += notes.text.split("\n")
        for text in texts:
            yield from _if_any(text, f"slide {number}")


def _texts_of_shapes(shapes: Any) -> Iterator[str]:
    for shape in shapes:
        if shape.has_text_frame:
            yield from shape.text_frame.text.split("\n")
        elif getattr(shape, "has_table", False):
            yield from (" | ".join(cell.text for cell in row.cells) for row in shape.table.rows)
        else:
            yield from _texts_of_shapes(getattr(shape, "shapes", ()))
