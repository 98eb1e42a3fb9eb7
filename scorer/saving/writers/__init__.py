"""Banks written anew, in a format that they did not come in."""

import hashlib
import mimetypes
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from scorer.bank.pictures import embedded, media_type
from scorer.saving.exported import Exported
from scorer.saving.html_writing import relinked


class Writer(NamedTuple):
    write: Callable[[Sequence[Exported], str], bytes]  # given the bank's title
    lacks: Callable[[Exported], set[str]]  # those of a question's features that it does not carry
    needs_distractors: bool = False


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
