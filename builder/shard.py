"""Indexes one piece of a source, knowing nothing of the others. This is what workers run."""

import json
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from uuid import uuid4

import numpy as np

from builder.arrays import Array, distinct, factorised, reuse_freed_memory
from builder.lines import Lines
from builder.pieces import Piece
from builder.records import Batch, Source
from builder.runs import Column, Run, loose, table
from builder.terms import term_columns
from builder.types.typer import Typer

_LEAD_BYTES = 1200


class Evidence(IntEnum):
    """Where a type comes from, the most trusted first."""

    GIVEN = 0
    WIKITEXT = 1
    TEXT = 2
    REDIRECT = 3  # any of those, but for a title that redirects to the entity


class Naming(IntEnum):
    """How a text names an entity, the weakest first."""

    MENTION = 0
    QUALIFIED_TITLE = 1
    TITLE = 2


@dataclass(frozen=True)
class Shard:
    """A job for a worker, and then its result: some runs, and a receipt that is written last."""

    source: Source
    piece: Piece
    typer: Typer | None
    title_weight: int
    receipt: Path


@dataclass
class Receipt:
    runs: list[str]
    kept: Counter[str]
    skipped: Counter[str]

    @classmethod
    def read(cls, path: Path) -> "Receipt":
        fields = json.loads(path.read_bytes())
        return cls(fields["runs"], Counter(fields["kept"]), Counter(fields["skipped"]))

    @classmethod
    def is_whole(cls, path: Path) -> bool:
        """Whether the shard is done, and its runs are still there."""
        try:
            return all(Run(path.with_name(name)) for name in cls.read(path).runs)
        except (OSError, ValueError):
            return False


def index_shard(shard: Shard) -> None:
    """Safe to repeat, even at the same time, as a cluster may after losing a worker."""
    reuse_freed_memory()
    receipt = Receipt([], Counter(), Counter())
    attempt = shard.receipt.with_name(uuid4().hex)
    for number, batch in enumerate(shard.source.read(shard.piece)):
        path = attempt.with_suffix(f".{number}.run")
        Run.write(path, _columns(batch, shard), durable=True)
        receipt.runs.append(path.name)
        receipt.kept += batch.kept
        receipt.skipped += batch.skipped
    attempt.write_text(json.dumps(vars(receipt)), encoding="utf-8")
    attempt.replace(shard.receipt)


def _columns(batch: Batch, shard: Shard) -> dict[str, Column]:
    """Titles are sorted by key, and every other column gives a title as its row among them."""
    typed, classes, evidence = _types(batch, shard.typer)
    mentions = {"articles": Lines.of(batch.articles), "typed": Lines.of(typed)}
    mentions["redirects"], mentions["redirect_targets"] = batch.redirects.columns()
    mentions["link_sources"], mentions["link_targets"] = batch.links.columns()
    mentions["disambiguations"], mentions["meanings"] = batch.disambiguations.columns()
    anchors, mentions["anchored"] = batch.anchors.columns()
    names, mentions["named"] = batch.names.columns()
    wikilinked = [links.targets for links in batch.wikilinks]
    titles = Lines.joined([*mentions.values(), *wikilinked]).as_titles()
    keys, first, rows = factorised(titles.keys())
    *split, linked = np.split(rows, np.cumsum([len(column) for column in mentions.values()]))
    column = dict(zip(mentions, split, strict=True))
    linking = [column["articles"][links.articles] for links in batch.wikilinks]
    column["link_sources"] = np.concatenate([column["link_sources"], *linking])
    column["link_targets"] = np.concatenate([column["link_targets"], linked])

    ambiguous = mentions["disambiguations"].as_titles().unqualified()
    texts = [names, ambiguous, anchors, *(links.labels for links in batch.wikilinks)]
    anchored = np.concatenate([column.pop("anchored"), linked])
    senses = _senses(Lines.joined(texts), column.pop("named"), column.pop("meanings"), anchored)
    return {
        **table("titles", keys, text=titles[first]),
        **loose(**column, classes=np.array(classes, np.uint32), evidence=evidence),
        **senses,
        **term_columns(batch.articles, batch.texts, shard.title_weight),
    }


def _senses(texts: Lines, named: Array, meanings: Array, anchored: Array) -> dict[str, Column]:
    """A row for each text and title. `texts` go with the three columns of titles, end to end."""
    names = texts.as_names()
    keys, first, rows = factorised(names.keys())
    uses = rows.astype(np.uint64) << 32 | np.concatenate([named, meanings, anchored])
    titles, _, anchors = np.split(uses, [len(named), len(named) + len(meanings)])
    pairs = distinct(uses.copy())
    anchors.sort()
    counts = np.bincount(np.searchsorted(pairs, anchors), minlength=len(pairs))
    naming = np.zeros(len(pairs), np.uint8)
    naming[np.searchsorted(pairs, titles)] = Naming.TITLE
    name_rows = pairs >> 32
    return table(
        "senses",
        keys[name_rows],
        text=names[first[name_rows]],
        title=pairs.astype(np.uint32),
        count=counts.astype(np.uint32),
        naming=naming,
    )


def _types(batch: Batch, typer: Typer | None) -> tuple[list[str], list[int], Array]:
    """Titles, their classes with the surest first, and the evidence for each."""
    titles, classes = list(batch.typed), list(batch.classes)
    evidence = [Evidence.GIVEN] * len(titles)
    if typer:
        kind = Evidence.WIKITEXT if batch.wikitexts else Evidence.TEXT
        wikitexts = batch.wikitexts or [""] * len(batch.articles)
        for title, text, wikitext in zip(batch.articles, batch.texts, wikitexts, strict=True):
            lead = text[:_LEAD_BYTES].decode(errors="ignore")
            for cls in typer.infer(title, lead, wikitext):
                titles.append(title)
                classes.append(cls)
                evidence.append(kind)
    return titles, classes, np.array(evidence, np.uint8)
