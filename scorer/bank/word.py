"""Word files as they show, a line for each paragraph or soft break, and for each simple table row.

python-docx and docx2python drop the numbers and letters that list styles supply, and with them
the only sign of what is a question and what an option; so the XML is read here.
"""

import mimetypes
import posixpath
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.entry import visible
from scorer.bank.html_text import MAX_DEPTH
from scorer.bank.notation import formula, subscript, superscript
from scorer.bank.sheets import Row, Sheet, filled_row
from scorer.bank.shown import Role, ShownLine, StyledText
from scorer.bank.word_styles import Lists, Styles, attribute, looks_of, value_of
from scorer.bank.xml_file import Element, local_name, whole
from scorer.question import PICTURE, Picture

_SYMBOLS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MEDIA = ("drawing", "pict", "object", "AlternateContent")
_GONE = ("del", "moveFrom")
_AS_MATHML = {"f": "mfrac", "sSup": "msup", "sSub": "msub", "sSubSup": "msubsup", "d": "mfenced"}
_SHIFTS = {"superscript": superscript, "subscript": subscript}
# Insert > Symbol stores a place in a font, and not the character.
_FONTS = {
    "Symbol": dict(
        zip(
            "abcdefghijklmnopqrstuwxyzDFGLPQSWY-£¥«¬®°±³´¸¹»ÖÛÞ",
            "αβχδεφγηιϕκλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ−≤∞↔←→°±≥×÷≠≈√⇔⇒",
            strict=True,
        )
    ),
    "Wingdings": dict(zip("üûþý¨oà", "✓✗☑☒☐☐→", strict=True)),
}
Looks = dict[str, str | None]


class _Piece(NamedTuple):
    text: str
    looks: frozenset[str]
    shift: str = ""
    picture: Picture | None = None


def part_named(parts: Mapping[str, bytes], kind: str) -> str | None:
    """Word Online numbers its parts: word/document2.xml."""
    return min(
        (path for path in parts if re.fullmatch(rf"word/{kind}\d*\.xml", path)), default=None
    )


def read(parts: Mapping[str, bytes], name: str) -> tuple[list[ShownLine], list[Sheet]]:
    """The lines, and each table once more as a sheet, whose rows are numbered by their lines."""
    document = _Document(parts, name)
    return document.lines, document.sheets


class _Document:
    def __init__(self, parts: Mapping[str, bytes], name: str) -> None:
        main, numbering, styles = (
            part_named(parts, k) or "" for k in ("document", "numbering", "styles")
        )
        body, lists, looks, links = (
            whole(parts.get(path, b"<none/>"), name)
            for path in (main, numbering, styles, f"word/_rels/{posixpath.basename(main)}.rels")
        )
        self._parts, self._name, self._styles = parts, name, Styles(looks)
        self._lists = Lists(lists, self._styles)
        self._links = {link.get("Id"): link.get("Target", "") for link in links}
        self._pictures: dict[str, Picture] = {}
        self.sheets: list[Sheet] = []
        self.lines: list[ShownLine] = []
        self._read(body, {}, 0)

    def _check(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise FoilscoreError(f"{self._name}: is nested over {MAX_DEPTH} deep. Save it as text.")

    def _read(self, parent: Element, looks: Looks, depth: int) -> None:
        self._check(depth)
        carried: list[_Piece] = []  # from a paragraph whose end was deleted
        for child in parent:
            name = local_name(child)
            if name == "p":
                settings = child.find("{*}pPr")
                own = looks | self._styles.looks(value_of(settings, "pStyle")) | looks_of(settings)
                carried += self._pieces(child, own, depth + 1)
                mark = None if settings is None else settings.find("{*}rPr")
                if mark is None or not any(local_name(one) in _GONE for one in mark):
                    label = _Piece(self._lists.label(settings), _shown(own | looks_of(mark)))
                    is_heading = value_of(settings, "pStyle").startswith(("Heading", "Title"))
                    self._add(label, carried, "heading" if is_heading else "text")
                    carried = []
            elif name == "tbl":
                self._table(child, depth + 1)
            elif name not in _GONE:
                self._read(child, looks, depth + 1)
        if carried:
            self._add(_Piece("", frozenset()), carried, "text")

    def _add(self, label: _Piece, pieces: list[_Piece], role: Role) -> None:
        lines: list[list[_Piece]] = [[]]
        for piece in pieces:
            if piece.text == "\n":
                lines.append([])
            else:
                lines[-1].append(piece)
        for count, line in enumerate(lines):
            kept = [piece for piece in line if "struck" not in piece.looks]
            text = "".join(piece.text for piece in kept).strip()
            is_struck = len(kept) < len(line) and re.fullmatch(r"(\(?\w{1,3}[.)])?", text)
            runs = [StyledText(label.text, label.looks)] * (not count) + _runs(
                line if is_struck else kept
            )
            shown = ShownLine.of_runs(len(self.lines) + 1, runs, "struck" if is_struck else role)
            pictures = [piece.picture for piece in kept if piece.text.strip() == PICTURE]
            self.lines.append(shown._replace(pictures=pictures))

    def _table(self, table: Element, depth: int) -> None:
        rows: list[Row] = []
        formatted: dict[tuple[int, int], ShownLine] = {}
        for row in _children(table, "tr"):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            first, cells, sizes = len(self.lines), [], []
            for cell in _children(row, "tc"):
                start = len(self.lines)
                self._read(cell, looks_of(cell.find("{*}tcPr")), depth + 1)
                lines = [
                    one for one in self.lines[start:] if one.text.strip() and one.role != "struck"
                ]
                cells.append(_joined(first + 1, lines, "\n"))
                sizes.append(len(lines))
            if max(sizes, default=0) <= 1:
                self.lines[first:] = [_joined(first + 1, cells, "\t")._replace(role="row")]
            rows += filled_row(first + 1, [cell.text for cell in cells])
            formatted |= {(first + 1, column): cell for column, cell in enumerate(cells)}
        self.sheets.append(Sheet(self._name, rows, False, formatted, end=len(self.lines)))

    def _pieces(self, parent: Element, looks: Looks, depth: int) -> Iterator[_Piece]:
        self._check(depth)
        for child in parent:
            name = local_name(child)
            if name == "r":
                yield from self._run(child, looks)
            elif name == "oMath":
                first = next(child.iter("{*}rPr"), None)
                yield _Piece(
                    self._formula(child, depth), _shown(looks | looks_of(first)) - {"italic"}
                )
            elif name not in _GONE and not name.endswith("Pr"):
                yield from self._pieces(child, looks, depth + 1)

    def _run(self, run: Element, looks: Looks) -> Iterator[_Piece]:
        shift = ""
        if (settings := run.find("{*}rPr")) is not None and len(settings):
            looks = looks | self._styles.looks(value_of(settings, "rStyle")) | looks_of(settings)
            shift = value_of(settings, "vertAlign")
        shown = _shown(looks)
        for child in run if "hidden" not in shown else ():
            name = local_name(child)
            if name in _MEDIA:
                yield _Piece(f" {PICTURE} ", shown, picture=self._picture(child))
            elif name == "t":
                yield _Piece(visible(child.text or "").replace("\n", " "), shown, shift)
            elif name == "sym" or name in _SYMBOLS:
                yield _Piece(_SYMBOLS.get(name) or _symbol(child), shown)

    def _formula(self, element: Element, depth: int) -> str:
        self._check(depth)
        if (name := local_name(element)) == "t":
            return visible(element.text or "")
        children = (child for child in element if not local_name(child).endswith(("Pr", *_GONE)))
        parts = [self._formula(child, depth + 1) for child in children]
        if name == "rad":  # its degree comes first, and is empty for a square root
            name, parts = "mroot", parts[::-1]
        return formula(_AS_MATHML.get(name, name), element, parts) or "".join(parts)

    def _picture(self, drawing: Element) -> Picture | None:
        for image in drawing.iter("{*}blip", "{*}imagedata"):
            target = self._links.get(attribute(image, "embed") or attribute(image, "id"), "")
            path = posixpath.normpath(posixpath.join("/word", target)).lstrip("/")
            media_type = mimetypes.guess_type(path)[0] or ""
            if path in self._parts and media_type.startswith("image/"):
                if path not in self._pictures:
                    self._pictures[path] = Picture(media_type, self._parts[path])
                return self._pictures[path]
        return None


def _children(parent: Element, name: str) -> list[Element]:
    """Also those in a content control."""
    return parent.xpath(  # type: ignore[return-value]
        "(. | *[local-name()='sdt']/*)/*[local-name()=$name]", name=name
    )


def _shown(looks: Looks) -> frozenset[str]:
    return frozenset(filter(None, looks.values()))


def _runs(pieces: list[_Piece]) -> list[StyledText]:
    """Word splits a word into runs at will, also within an exponent."""
    runs = []
    for (shift, looks), group in groupby(pieces, lambda piece: (piece.shift, piece.looks)):
        runs.append(
            StyledText(_SHIFTS.get(shift, str)("".join(piece.text for piece in group)), looks)
        )
    return runs


def _joined(number: int, lines: list[ShownLine], separator: str) -> ShownLine:
    runs = [run for line in lines for run in (StyledText(separator), *line.runs)][1:]
    pictures = [picture for line in lines for picture in line.pictures]
    return ShownLine.of_runs(number, runs)._replace(pictures=pictures)


def _symbol(element: Element) -> str:
    code = attribute(element, "char")[-2:]
    place = chr(int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{2}", code) else ""
    return _FONTS.get(attribute(element, "font"), {}).get(place, PICTURE)
