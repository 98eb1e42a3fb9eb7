"""Many files as one bank: a QTI package or a course cartridge, zipped or not, or a mere folder."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

from kb.errors import FoilscoreError
from scorer.bank.entry import Entry, malformed
from scorer.bank.marked_question import Place
from scorer.bank.pictures import Attachments
from scorer.bank.xml_file import elements
from scorer.question import Question, Skipped
from scorer.runtime.files import read_bytes

MANIFEST = "imsmanifest.xml"
COPY = "a copy of the question at"
Reader = Callable[[bytes, str], Iterator[Entry]]

_CLUTTER = re.compile(
    r"(^|/)(\.|__MACOSX|~\$)|(thumbs\.db|\.(png|jpe?g|gif|svg|bmp|webp|mp[34]|wav|ogg|css|js|xsd))$",
    re.IGNORECASE,
)
_PACKAGED = (".xml", ".qti", ".dat")
_CARTRIDGE_COPY = "assessment_qti.xml"


class Folder(Mapping[str, bytes]):
    def __init__(self, root: Path) -> None:
        files = (path for path in root.rglob("*") if path.is_file())
        self._paths = {path.relative_to(root).as_posix(): path for path in files}

    def __getitem__(self, path: str) -> bytes:
        return read_bytes(self._paths[path])

    def __contains__(self, path: object) -> bool:
        return path in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def read(
    files: Mapping[str, bytes], name: str, read_any: Reader, read_xml: Reader
) -> Iterator[Entry]:
    """A package's settings and pages are passed over. Any other file must be a bank."""
    paths = sorted((path for path in files if not _CLUTTER.search(path)), key=_natural_order)
    manifests = [path for path in paths if posixpath.basename(path) == MANIFEST]
    packages: dict[str, list[str]] = {posixpath.dirname(path): [] for path in manifests}
    attachments = Attachments(files)
    for path in paths:
        root = posixpath.dirname(path)
        while root.strip("/") and root not in packages:
            root = posixpath.dirname(root)
        if root not in packages:
            yield from _read_member(files, path, name, read_any, attachments)
        elif path.lower().endswith(_PACKAGED):
            packages[root].append(path)
    for manifest, members in zip(manifests, packages.values(), strict=True):
        listed = _listed(files[manifest], manifest, f"{name}/{manifest}")
        for path, where in listed.items():
            if path not in files:
                yield malformed(where, f"{path} is missing from the package: export it again")
        order = {path: place for place, path in enumerate(listed)}
        members.sort(key=lambda path: (path.endswith(_CARTRIDGE_COPY), order.get(path, len(order))))
        yield from _read_package(files, members, name, read_xml, attachments)


def _read_package(
    files: Mapping[str, bytes], members: list[str], name: str, read_xml: Reader, held: Attachments
) -> Iterator[Entry]:
    """Canvas writes each quiz twice, the second time for other systems."""
    originals: dict[tuple[str | None, ...], Question] = {}
    for path in members:
        for entry in _read_member(files, path, name, read_xml, held):
            if isinstance(entry, Question):
                content = (entry.stem, *entry.options)
                if not path.endswith(_CARTRIDGE_COPY):
                    originals.setdefault((entry.id, *content), entry)
                    originals.setdefault((None, *content), entry)
                elif first := originals.get((None, *content)):
                    original = originals.get((entry.id, *content), first)
                    if original.origin and isinstance(original.origin.place, Place):
                        original.origin.place.copies.append(entry)
                    entry = Skipped(entry.where, f"{COPY} {original.where}")
            yield entry


def _read_member(
    files: Mapping[str, bytes], path: str, name: str, reader: Reader, held: Attachments
) -> Iterator[Entry]:
    where = f"{name}/{path}"
    try:
        for entry in reader(files[path], where):
            yield _as_member(entry, path, held) if isinstance(entry, Question) else entry
    except FoilscoreError as error:
        line, _, why = str(error).removeprefix(where).partition(": ")
        yield malformed(where + line, why.removesuffix("."))


def _as_member(question: Question, path: str, held: Attachments) -> Question:
    """The question with its file's path, and the pictures that the package holds for it."""
    if (origin := question.origin) is None:
        return question
    links = origin.place.links if isinstance(origin.place, Place) else ()
    pairs = zip_longest(question.pictures, links)
    pictures = tuple(own or held.picture(link or "", path) for own, link in pairs)
    pictures = pictures if any(pictures) else ()
    return replace(question, origin=replace(origin, member=path), pictures=pictures)


def _listed(manifest: bytes, path: str, name: str) -> dict[str, str]:
    """The files of questions that a manifest names, in its order, each with its place there."""
    listed = {}
    for resource in elements(manifest, name, "resource"):
        if re.match("imsqti_(item|xml)", resource.get("type", "")):
            links = (element.get("href") for element in resource.iter("{*}resource", "{*}file"))
            if link := next(filter(None, links), None):
                target = posixpath.join(posixpath.dirname(path), unquote(link).replace("\\", "/"))
                listed[posixpath.normpath(target)] = f"{name}:{resource.sourceline}"
    return listed


def _natural_order(path: str) -> str:
    """Puts item2 before item10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path)
