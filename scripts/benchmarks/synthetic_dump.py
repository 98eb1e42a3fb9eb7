"""Makes large synthetic dumps from a real one, the same on every run.

python scripts/benchmarks/synthetic_dump.py REAL OUT --megabytes 1000 [--single-stream]
python scripts/benchmarks/synthetic_dump.py REAL OUT --articles 7000000

With --megabytes, OUT holds copies of the real pages, in which rare words and titles are respelled
so that both keep growing in number. With --articles, it holds short articles, with redirects and
links in English Wikipedia's proportions. OUT is compressed if its name ends in .bz2.
"""

import argparse
import bz2
import re
from collections.abc import Iterator
from html import escape
from itertools import chain, count
from pathlib import Path

import numpy as np

from builder.arrays import Array
from builder.pieces import InputFile
from builder.sources.mediawiki.namespaces import Namespaces
from builder.sources.mediawiki.pages import pages
from builder.sources.mediawiki.wikitext import extract

HEAPS = 0.7  # distinct titles and words grow as size ** HEAPS
RARE = 3  # uses in the real dump; what is commoner keeps its spelling
PAGES_PER_STREAM = 100
REDIRECTS_PER_ARTICLE, LINKS_PER_ARTICLE = 11 / 7, 22
_NAMED = re.compile(
    r"(?<=<title>)[^<]+|(?<=\[\[)[^\[\]|#:&<\n]+(?=[\]|#])|(?<![&\w])[A-Za-z]{5,}(?!\w)", re.ASCII
)
_LETTERS = re.compile(r".*?([a-z]).*?([a-z]).*?([a-z])")
_STEP = 20_000

Fields = list[bytes | Array]


def copies(body: bytes, random: np.random.Generator) -> Iterator[bytes]:
    """Respelling shifts three letters in place, which keeps the markup and costs little."""
    text = body.decode("latin-1")
    found = [m for m in _NAMED.finditer(text) if "&" not in m[0]]
    numbers: dict[str, int] = {}
    items = np.array([numbers.setdefault(match[0], len(numbers)) for match in found])
    spellings = list(numbers)
    starts = np.array([match.start() for match in found])
    letters = [_LETTERS.match(spelling, 1) for spelling in spellings]
    offsets = np.array([[m.start(n) if m else 0 for n in (1, 2, 3)] for m in letters])
    is_title = np.array([text.startswith("<title>", start - 7) for start in starts.tolist()])
    is_rare = np.bincount(items) <= RARE
    moves = (is_rare[items] | is_title) & (offsets[items, 0] > 0)
    items, is_title = items[moves], is_title[moves]
    places = starts[moves, None] + offsets[items]
    data = np.frombuffer(body, np.uint8).copy()
    original = data[places] - ord("a")
    history = np.zeros((1, len(spellings)), np.uint16)
    yield body
    for copy in count(1):
        growth = ((copy + 1) ** HEAPS - copy**HEAPS) / is_rare.mean()
        earlier = history[random.integers(copy, size=len(spellings)), np.arange(len(spellings))]
        variants = np.where(random.random(len(spellings)) < growth, copy, earlier)
        history = np.vstack([history, variants.astype(np.uint16)])
        shifts = np.where(is_title, copy, variants[items])[:, None] // 26 ** np.arange(3)
        data[places] = (original + shifts) % 26 + ord("a")
        yield data.tobytes()


def first_pages(parts: Iterator[bytes], size: int) -> Iterator[bytes]:
    """Groups of whole pages, to about `size` bytes."""
    for part in parts:
        ends = [match.end() for match in re.finditer(b"</page>\n", part)]
        start = 0
        for end in [*ends[PAGES_PER_STREAM:-1:PAGES_PER_STREAM], ends[-1]]:
            yield part[start:end]
            size, start = size - (end - start), end
            if size <= 0:
                return


def short_pages(body: bytes, articles: int, random: np.random.Generator) -> Iterator[bytes]:
    """Each article has a real lead, 40 words and 22 links; both follow Zipf's law."""
    real = [page.text for page in pages([body], b"<mediawiki>", closed=False)]
    texts = [text.decode(errors="ignore") for text in extract(real, Namespaces({})).texts]
    leads = [escape(" ".join(re.findall(r"[ -~]+", t[:999].strip()))[:160], False) for t in texts]
    padded = np.array([lead.ljust(180)[:180] for lead in leads if lead and "&" not in lead], "S")
    redirects = round(articles * REDIRECTS_PER_ARTICLE)
    opening = b"<page><title>", b"</title><ns>0</ns>"
    text, closing = b"<revision><text>", b"</text></revision></page>\n"

    def zipf(size: int, rows: int) -> Array:
        """The first is drawn in about 1 in 200 draws: a hub in a tenth of the articles."""
        return (15 * (size / 15 + 1) ** random.random(rows) - 15).astype(np.int64)

    for first in range(0, articles, _STEP):
        own = np.arange(first, min(first + _STEP, articles))
        fields: Fields = [opening[0], _title(own), opening[1], text]
        fields.append(padded[random.integers(len(padded), size=len(own))])
        for _ in range(40):
            fields += [b" ", _spelled(zipf(articles, len(own)), 7)]
        for link in range(LINKS_PER_ARTICLE):
            # Most go to articles, some to redirects, and a few to titles that do not exist.
            targets = zipf(articles, len(own))
            if link < 3:
                targets = articles + zipf(redirects, len(own))
            elif link == 3:
                targets = articles + redirects + random.integers(articles, size=len(own))
            label: Fields = [b"|", _spelled(targets * 2 + link % 2, 7)] if link % 5 == 0 else []
            fields += [b" [[", _title(targets), *label, b"]]"]
        yield _rows([*fields, closing])
        own = np.arange(first * redirects // articles, (own[-1] + 1) * redirects // articles)
        target = _title(random.integers(articles, size=len(own)))
        redirect: Fields = [
            b'<redirect title="',
            target,
            b'" />',
            text,
            b"#REDIRECT [[",
            target,
            b"]]",
        ]
        yield _rows([opening[0], _title(articles + own), opening[1], *redirect, closing])


def _spelled(numbers: Array, length: int) -> Array:
    scattered = (numbers + 1) * 2_654_435_761 % 26**7
    letters = scattered[:, None] // 26 ** np.arange(length) % 26 + ord("a")
    return np.frombuffer(letters.astype(np.uint8).tobytes(), f"S{length}")


def _title(numbers: Array) -> Array:
    row = _rows([b"T", _spelled(numbers, 7), b" ", _spelled(numbers % 50_000, 6)])
    return np.frombuffer(row, "S15")


def _rows(fields: Fields) -> bytes:
    """Fields of fixed widths, side by side."""
    return np.rec.fromarrays(np.broadcast_arrays(*fields)).tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("real", type=Path)
    parser.add_argument("out", type=Path)
    size = parser.add_mutually_exclusive_group(required=True)
    size.add_argument("--megabytes", type=int)
    size.add_argument("--articles", type=int)
    parser.add_argument("--single-stream", action="store_true")
    arguments = parser.parse_args()
    real = InputFile(arguments.real).read()
    start, end = real.index(b"  <page>"), real.rindex(b"</mediawiki>")
    body, random = real[start:end], np.random.default_rng(0)
    if arguments.articles:
        groups = short_pages(body, arguments.articles, random)
    else:
        groups = first_pages(copies(body, random), arguments.megabytes * 10**6)
    is_packed = arguments.out.suffix == ".bz2"
    with (bz2.open if is_packed and arguments.single_stream else open)(arguments.out, "wb") as out:
        for group in chain([real[:start]], groups, [real[end:]]):
            out.write(bz2.compress(group) if is_packed and not arguments.single_stream else group)


if __name__ == "__main__":
    main()
