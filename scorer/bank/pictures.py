"""The images that a bank itself holds. A link never leads outside the bank."""

import binascii
import posixpath
import re
from collections.abc import Mapping
from functools import cached_property
from urllib.parse import unquote, unquote_to_bytes

from scorer.bank.xml_file import Element
from scorer.question import Picture

MAX_PICTURE_BYTES = 10_000_000
MAX_PACKAGE_PICTURE_BYTES = 200_000_000
MOODLE_FILES = "@@PLUGINFILE@@"

_SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "image/bmp": re.compile(rb"BM"),
    "image/svg+xml": re.compile(rb".{0,2000}?<svg\b", re.DOTALL),
}
_PLACEHOLDER = re.compile(r"^(?:\$[\w-]+\$|@@\w+@@|@X@[\w.]+@X@)/?")  # for the LMS's own folder
_BLACKBOARD_ID = re.compile(r"xid-\d+_\d+")
_ELSEWHERE = re.compile(r"[a-z][\w+.-]*:|//|#|$", re.IGNORECASE)


def link_of(media: Element) -> str:
    return media.get("src") or media.get("data") or ""


def is_local(link: str) -> bool:
    return not _ELSEWHERE.match(link)


def path_of(link: str) -> str:
    path = unquote(link.partition("?")[0]).replace("\\", "/")
    return _PLACEHOLDER.sub("", path).lstrip("/")


def embedded(link: str, files: Mapping[str, str]) -> bytes | None:
    """What a data URI holds, or the one of these files in Base64 that the link names."""
    if link.startswith("data:"):
        kind, _, encoded = link.partition(",")
        if not kind.endswith(";base64"):
            return unquote_to_bytes(encoded)
    else:
        encoded = files.get(path_of(link), "")
    try:
        return binascii.a2b_base64(encoded) or None
    except ValueError:
        return None


def media_type(data: bytes) -> str | None:
    """The kind of image that the content is, whatever its file is called."""
    return next((kind for kind, start in _SIGNATURES.items() if start.match(data)), None)


def picture_of(data: bytes | None) -> Picture | None:
    kind = data and len(data) <= MAX_PICTURE_BYTES and media_type(data)
    return Picture(kind, data) if data and kind else None


class Attachments:
    """The files of a package, found by the links in its questions."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._pictures: dict[str, Picture | None] = {}
        self._room = MAX_PACKAGE_PICTURE_BYTES

    def find(self, link: str, member: str) -> str | None:
        """The path that a link in `member` means. Exporters leave out its first folders."""
        if not is_local(link):
            return None
        path = path_of(link)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(member), path))
        if beside in self._files:
            return beside
        path = posixpath.normpath(path).removeprefix("../")
        known = _BLACKBOARD_ID.search(path)
        return self._by_ending.get(known[0] if known else path.casefold())

    def picture(self, link: str, member: str) -> Picture | None:
        """Each is held once, however many questions show it."""
        if (path := self.find(link, member)) is None:
            return None
        if path not in self._pictures:
            picture = picture_of(self._files[path]) if self._room > 0 else None
            self._room -= len(picture.data) if picture else 0
            self._pictures[path] = picture
        return self._pictures[path]

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        endings: dict[str, str] = {}
        for path in sorted(self._files, key=len):
            folders = path.casefold().split("/")[-10:]
            for start in range(len(folders)):
                endings.setdefault("/".join(folders[start:]), path)
            if not path.endswith(".xml"):  # Blackboard describes each file in another
                for known in _BLACKBOARD_ID.findall(path):
                    endings.setdefault(known, path)
        return endings
