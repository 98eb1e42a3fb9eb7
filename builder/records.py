"""What every source yields, and what the builder asks of a source."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from builder.arrays import Array
from builder.lines import Lines
from builder.pieces import InputFile, Piece


@dataclass
class Pairs:
    """Two columns of one length. Columns, since an object for each row would cost too much."""

    left: list[str] = field(default_factory=list)
    right: list[str] = field(default_factory=list)
    bulk: list[tuple[Lines, Lines]] = field(default_factory=list)  # more rows, already as bytes

    def add(self, left: str, right: str) -> None:
        self.left.append(left)
        self.right.append(right)

    def columns(self) -> tuple[Lines, Lines]:
        left, right = zip((Lines.of(self.left), Lines.of(self.right)), *self.bulk, strict=True)
        return Lines.joined(left), Lines.joined(right)


class Wikilinks(NamedTuple):
    """Links that are anchors too, in the form in which a dump's many are cheapest."""

    articles: Array  # the row of each link's article in its batch
    targets: Lines
    labels: Lines


@dataclass
class Batch:
    """Some records of a source.

    Titles may be spelled in any way that `kb.text.normal_title` accepts, and may repeat. No title
    or anchor holds a line break. A title that is mentioned anywhere becomes an entity, unless it
    is a redirect or a disambiguation page.
    """

    articles: list[str] = field(default_factory=list)
    texts: list[bytes] = field(default_factory=list)  # of each article: plain UTF-8
    wikitexts: list[str] = field(default_factory=list)  # of each article, or of none: for its type
    redirects: Pairs = field(default_factory=Pairs)  # title, target
    links: Pairs = field(default_factory=Pairs)  # title, target
    anchors: Pairs = field(default_factory=Pairs)  # text, target; a row for each use
    wikilinks: list[Wikilinks] = field(default_factory=list)
    names: Pairs = field(default_factory=Pairs)  # text, title: as good as the title (a label)
    disambiguations: Pairs = field(default_factory=Pairs)  # title, one of its meanings
    typed: list[str] = field(default_factory=list)
    classes: list[int] = field(default_factory=list)  # of each typed title
    # Every page or line read is counted once, under a plural noun phrase, for the closing account.
    kept: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)


def batched(piece: Piece, add: Callable[[Batch, bytes], None]) -> Iterator[Batch]:
    """The batches that `add` makes of a piece's chunks."""
    batch, size = Batch(), 0
    for chunk in piece.chunks():
        if size >= piece.batch_bytes:
            yield batch
            batch, size = Batch(), 0
        add(batch, chunk)
        size += len(chunk)
    yield batch


class Source(Protocol):
    """One input file and the way to read it. It is pickled to the workers with every piece."""

    @property
    def file(self) -> InputFile: ...

    @property
    def boundary(self) -> bytes | None:
        """What records start with (a line break, for lines); None if the file is read whole."""

    def read(self, piece: Piece) -> Iterator[Batch]:
        """The records of `piece`, a batch for about every `piece.batch_bytes` of it."""
