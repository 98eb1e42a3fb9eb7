"""Banks written anew, in a format that they did not come in."""

import hashlib
import mimetypes
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from lxml import etree
from lxml.builder import ElementMaker  # type: ignore[import-not-found]

from scorer.bank.pictures import embedded, media_type
from scorer.bank.xml_file import Element
from scorer.saving.exported import Exported
from scorer.saving.html_writing import relinked


class Writer(NamedTuple):
    write: Callable[[Sequence[Exported], str], bytes]  # given the bank's title
    lacks: Callable[[Exported], set[str]]  # those of a question's features that it does not carry
    needs_distractors: bool = False
    shuffles_all_or_none: bool = False


class Maker(Protocol):
    """`maker.name(*children, **attributes)` is an element."""

    def __call__(self, name: str, *children: object, **attributes: str) -> Element: ...

    def __getattr__(self, name: str) -> Callable[..., Element]: ...


def maker(namespace: str | None = None) -> Maker:
    made: Maker = ElementMaker(namespace=namespace, nsmap=namespace and {None: namespace})
    return made


def document(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def with_files(source: str, files: dict[str, bytes], link_to: Callable[[str], str]) -> str:
    """HTML whose data URIs have moved into `files`, each under a name of its own."""

    def move(link: str) -> str | None:
        if not link.startswith("data:") or not (data := embedded(link, {})):
            return None
        given = re.search(r";name=([^;,]+)", link[: link.find(",")])
        name = re.sub(r"[^\w.-]|\.\.", "_", unquote(given[1]))[-100:] if given else ""
        if not name or files.get(name, data) != data:
            suffix = name or f"picture{mimetypes.guess_extension(media_type(data) or '') or ''}"
            name = f"{hashlib.sha256(data).hexdigest()[:10]}-{suffix}"
        files[name] = data
        return link_to(name)

    return relinked(source, move)
