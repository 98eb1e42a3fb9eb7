"""A package's files put together again."""

import io
import posixpath
import zipfile
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import unquote

from scorer.bank.archive import Archive
from scorer.bank.package import MANIFEST
from scorer.bank.xml_file import Element
from scorer.saving.splices import Splices
from scorer.saving.xml_patch import Span, XmlFile, cut

_ITEM_REFERENCES = ("assessmentItemRef", "qti-assessment-item-ref")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, content in files.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def rezipped(original: bytes, changed: Mapping[str, bytes], name: str = "the file") -> bytes:
    """A zip with some members changed, and those that are now empty removed."""
    data, old = io.BytesIO(), Archive(original, name)
    with zipfile.ZipFile(data, "w") as new:
        for path, member in old.listing.items():
            if changed.get(path) != b"":
                copy = zipfile.ZipInfo(path, member.date_time)
                copy.create_system, copy.external_attr = member.create_system, member.external_attr
                new.writestr(copy, changed.get(path) or old.get(path, b""), member.compress_type)
    return data.getvalue()


def unlisted(files: Mapping[str, bytes], removed: Collection[str], name: str) -> dict[str, bytes]:
    """The manifests and tests that name removed files, without those entries."""
    changed = {}
    for path in files:
        if (
            path not in removed
            and path.lower().endswith(".xml")
            and _lists_files(path, files[path])
        ):
            file = XmlFile(files[path], f"{name}/{path}")
            splices = Splices(file.text)
            for span in _entries(file, posixpath.dirname(path), set(removed)):
                cut(splices, span)
            if splices.text() != file.text:
                changed[path] = file.encoded(splices)
    return changed


def _lists_files(path: str, data: bytes) -> bool:
    is_test = any(f"{reference} ".encode() in data for reference in _ITEM_REFERENCES)
    return is_test or posixpath.basename(path) == MANIFEST


def _entries(file: XmlFile, folder: str, removed: set[str]) -> Iterator[Span]:
    def is_removed(element: Element) -> bool:
        link = unquote(element.get("href", "")).replace("\\", "/")
        return posixpath.normpath(posixpath.join(folder, link)) in removed

    gone = set()
    for resource, span in file.find_all("resource"):
        main = resource if "href" in resource.attrib else resource.find("{*}file")
        if main is not None and is_removed(main):
            gone.add(resource.get("identifier"))
            yield span
    for tag in ("file", *_ITEM_REFERENCES):
        yield from (span for element, span in file.find_all(tag) if is_removed(element))
    for tag in ("dependency", "item"):
        yield from (
            span for one, span in file.find_all(tag) if one.get("identifierref", "") in gone
        )
