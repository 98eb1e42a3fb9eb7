"""Bytes that a user saved, as text."""

import codecs
import json
import math
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kb.errors import FoilscoreError

BYTE_ORDER_MARK = "\ufeff"


class Decoded(NamedTuple):
    text: str  # with the file's own line ends
    encoding: str  # the name of a codec
    mark: bytes  # the byte order mark, if any: the file is `mark + text.encode(encoding)`


def decoded(data: bytes, name: str) -> Decoded:
    """The text of UTF-8, UTF-16 or Windows-1252, and what it takes to save it the same way."""
    from charset_normalizer import from_bytes

    # With a sample too small to judge, the first encoding that fits wins. On a larger one, valid
    # UTF-8 that is rich in symbols (H₂O) can lose to its own mojibake.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
    ).best()
    text = str(match)
    if match is None or text.count("\0") > 1 + len(text) // 100:
        raise FoilscoreError(f"{name}: is not text in a known encoding. Save it as UTF-8.")
    encoding = {b"\xff\xfe": "utf_16_le", b"\xfe\xff": "utf_16_be"}.get(data[:2], match.encoding)
    return Decoded(text, encoding, BYTE_ORDER_MARK.encode(encoding) if match.bom else b"")


def decode(data: bytes, name: str) -> str:
    """The text, every line ending in a line feed."""
    return decoded(data, name).text.replace("\r\n", "\n").replace("\r", "\n")


def is_utf8(start: bytes) -> bool:
    """Of a dump, which is too long to decode whole: else it is UTF-16 or UTF-32."""
    return "utf-8" in json.detect_encoding(start)


def as_utf8(steps: Iterator[bytes]) -> Iterator[bytes]:
    """A dump, a step at a time, without its byte order mark."""
    first = next(steps, b"")
    if is_utf8(first):
        return chain([first.removeprefix(codecs.BOM_UTF8)], steps)
    return map(str.encode, codecs.iterdecode(chain([first], steps), json.detect_encoding(first)))
