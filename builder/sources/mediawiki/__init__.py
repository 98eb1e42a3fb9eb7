"""MediaWiki's XML dumps as a source."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from lxml import etree

from builder.pieces import InputFile, Piece
from builder.records import Batch, Wikilinks
from builder.sources.mediawiki.header import is_index, read_header
from builder.sources.mediawiki.pages import Page, pages
from builder.sources.mediawiki.wikitext import article_title, extract
from builder.types.infobox import typed_parts
from kb.errors import FoilscoreError

_GROUP_BYTES = 1 << 20  # of wikitext worked on at once: it stays in the processor's cache
# Each mark takes up to 100 bytes to work on. A real page of MediaWiki's 2 MB has far fewer.
_MARKS, _MOST_MARKS = b"[]{}<>|&=':_\n", 1_000_000
_BYTES_PER_LINK = 24  # the least that a link counts towards a batch
_LONGEST_DISAMBIGUATION = 50_000
_REDIRECT = re.compile(rb"\s*#redirect[^\[\n]{0,9}\s*\[\[([^\]|\n]*)", re.IGNORECASE)
_DISAMBIGUATION = re.compile(
    rb"\{\{ *+(?i:(?!italic)(?:[a-z -]{1,30} )?disambig(?:uation)?(?:[ -]cleanup)?|disamb|dab"
    rb"|hndis|geodis|numberdis|mathdab|[2-5](?:cc|la)|tla(?:disambig)?) *[|}]"
)


def open_dumps(paths: Sequence[Path], any_language: bool, ignored: dict[Path, str]) -> list["Dump"]:
    """Adds to `ignored` any index of a multistream dump."""
    files = [InputFile(path) for path in paths]
    indexes = [file for file in files if is_index(file)]
    if indexes and indexes == files:
        raise FoilscoreError(
            f"{paths[0]} is only a multistream dump's index. Give the dump itself."
        )
    ignored.update({file.path: "a multistream index, which is not needed" for file in indexes})
    return [Dump(file, any_language) for file in files if file not in indexes]


class Dump:
    boundary = b"<page>"

    def __init__(self, file: InputFile, any_language: bool = False) -> None:
        """Refuses at once a file of the wrong kind, or one that is cut short."""
        self.file = file
        self._header = read_header(file, any_language)
        if file.is_seekable and b"</mediawiki>" not in file.tail():
            raise file.damaged("truncated: it does not end with </mediawiki>")

    def read(self, piece: Piece) -> Iterator[Batch]:
        batch, size = Batch(), 0
        group: list[Page] = []
        grouped = 0
        for page in self._pages(piece):
            page_size = len(page.text) + len(page.title) + 100
            if grouped + page_size > _GROUP_BYTES:
                size += max(grouped, _BYTES_PER_LINK * self._add_articles(group, batch))
                group, grouped = [], 0
                if size >= piece.batch_bytes:
                    yield batch
                    batch, size = Batch(), 0
            grouped += page_size
            if self._is_article(page, batch):
                group.append(page)
        self._add_articles(group, batch)
        yield batch

    def _pages(self, piece: Piece) -> Iterator[Page]:
        root = self._header.root if piece.start else b""
        try:
            yield from pages(piece.steps(), root, closed=piece.is_last_spool)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r",? line \d+.*", "", error.msg, flags=re.DOTALL)
            place = f"between bytes {piece.start:,} and {piece.stop:,}"
            if re.search("limit exceeded|Excessive depth|huge text", cause):
                raise FoilscoreError(
                    f"{self.file.path} has a page {place} that is over 10 MB long, or nested "
                    "over 256 elements deep. Export the wiki without it."
                ) from error
            raise self.file.damaged(f"truncated or corrupt {place} ({cause})") from error

    def _is_article(self, page: Page, batch: Batch) -> bool:
        """Accounts for a page that is not, and records it if it is a redirect."""
        namespaces = self._header.namespaces
        if page.namespace != "0" and (page.namespace or not namespaces.holds_article(page.title)):
            batch.skipped["pages outside the article namespace"] += 1
        elif "\n" in page.title or not page.title.strip(" _"):
            batch.skipped["pages without a valid title"] += 1
        elif target := page.redirect or _redirect_in(page.text):
            if target := article_title(target, namespaces):
                batch.redirects.add(page.title, target)
                batch.kept["redirects"] += 1
            else:
                batch.skipped["redirects that leave the article namespace"] += 1
        elif page.model not in ("", "wikitext"):
            batch.skipped["pages that are not wikitext"] += 1
        elif not page.text or page.text.isspace():
            batch.skipped["empty pages"] += 1
        elif len(page.text) > _MOST_MARKS and sum(map(page.text.count, _MARKS)) > _MOST_MARKS:
            batch.skipped[f"pages with over {_MOST_MARKS:,} characters of markup"] += 1
        else:
            return True
        return False

    def _add_articles(self, group: list[Page], batch: Batch) -> int:
        """Returns the number of their links."""
        if not group:
            return 0
        titles, sources = [page.title for page in group], [page.text for page in group]
        found = extract(sources, self._header.namespaces)
        is_article = [not kind for kind in map(_disambiguates, titles, sources)]
        batch.kept["articles"] += sum(is_article)
        batch.kept["disambiguation pages"] += len(group) - sum(is_article)
        rows = (len(batch.articles) - 1 + np.cumsum(is_article))[found.link_pages]
        batch.articles += compress(titles, is_article)
        batch.texts += compress(found.texts, is_article)
        batch.wikitexts += map(typed_parts, compress(sources, is_article))
        own = np.array(is_article)[found.link_pages]
        batch.wikilinks.append(Wikilinks(rows[own], found.targets[own], found.labels[own]))

        for title in compress(titles, np.logical_not(is_article)):
            batch.disambiguations.add(title, title)  # marks the page even if it lists nothing
        listed = found.targets[~own].as_titles().strings()
        for page, target, heads_item in zip(
            found.link_pages[~own].tolist(), listed, found.heads_item[~own].tolist(), strict=True
        ):
            if heads_item or target.startswith(titles[page].partition(" (")[0]):
                batch.disambiguations.add(titles[page], target)
        return len(found.targets)


def _redirect_in(source: bytes) -> str:
    link = _REDIRECT.match(source)
    return link[1].decode() if link else ""


def _disambiguates(title: str, source: bytes) -> bool:
    if title.endswith("(disambiguation)"):
        return True
    if len(source) > _LONGEST_DISAMBIGUATION:
        return False
    return bool(_DISAMBIGUATION.search(source))
