"""Each entity's classes: those given, sharpened by those inferred."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sqlite_utils import Database

from builder.arrays import Array, distinct, firsts
from builder.merge.database import insert
from builder.merge.job import Job
from builder.merge.renumber import EVIDENCE_SHIFT, PLACE_SHIFT
from builder.merge.titles import Titles
from builder.runs import Run, gathered
from builder.shard import Evidence
from builder.types.typer import Typer

_BARE_TITLES_TRIED = 2_000, 250_000  # at least, and at most


def write_types(
    job: Job,
    titles: Titles,
    renumbered: Sequence[Run],
    typer: Typer | None,
    in_degree: Array,
    db: Database,
) -> None:
    job.counts["typed entities"] = job.counts["entities typed by inference alone"] = 0
    for part in job.steps("types", job.parts(renumbered, "types", 200)):
        packed = distinct(*gathered(renumbered, part, "types"))
        entities, classes = packed >> titles.spare_bits, packed & (1 << PLACE_SHIFT) - 1
        evidence = packed.astype(np.uint32) >> EVIDENCE_SHIFT
        starts = np.flatnonzero(firsts(entities))
        job.counts["typed entities"] += len(starts)
        inferred = int(np.count_nonzero(evidence[starts] != Evidence.GIVEN))
        job.counts["entities typed by inference alone"] += inferred

        pairs = entities << 32 | classes
        given = pairs[evidence == Evidence.GIVEN]
        pairs = distinct(_combined(typer, pairs, evidence, starts) if typer else pairs)
        is_inferred = np.append(given, np.uint64(0))[np.searchsorted(given, pairs)] != pairs
        entities, classes = pairs >> 32, pairs.astype(np.uint32)
        insert(db, "types", entities, classes, is_inferred.view(np.uint8), in_degree[entities])


def bare_titles(
    job: Job, titles: Titles, renumbered: Sequence[Run], in_degree: Array, db: Database
) -> list[tuple[int, str]]:
    """The most linked of the entities with no article and no type, which far outnumber the rest."""
    is_bare = titles.is_absent & (in_degree > 0)
    for run in renumbered:
        is_bare[run.read("types")[0] >> titles.spare_bits] = False
    bare = np.flatnonzero(is_bare)
    most = int(np.clip(2 * job.counts["articles"], *_BARE_TITLES_TRIED))
    tried = np.sort(bare[np.argsort(~in_degree[bare], kind="stable")[:most]])
    query = (
        "SELECT id, title FROM entities WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
    )
    return db.execute(query, [str(tried.tolist())]).fetchall()


def guess_types(job: Job, typer: Typer, titled: Sequence[tuple[int, str]]) -> Array:
    """Rows of an entity and a class, from titles alone."""
    steps = job.steps("guesses", titled)
    rows = [(entity, cls) for entity, title in steps for cls in typer.infer(title)]
    return np.array(rows, np.uint32).reshape(-1, 2)


def write_guesses(job: Job, guesses: Array, in_degree: Array, db: Database) -> None:
    entities, classes = guesses.T
    insert(db, "types", entities, classes, np.ones(len(guesses), np.uint8), in_degree[entities])
    for count in ("typed entities", "entities typed by inference alone"):
        job.counts[count] += int(np.count_nonzero(firsts(entities)))


def _combined(typer: Typer, pairs: Array, evidence: Array, starts: Array) -> Array:
    """A single inference stands as it is; any other set of classes is put to the typer."""
    bounds = np.append(starts, len(pairs))
    places = np.diff(bounds)
    given = np.add.reduceat(evidence == Evidence.GIVEN, starts, dtype=np.intp)
    classes = pairs.astype(np.uint32).tolist()
    combined = []
    for (start, end), trusted, entity in zip(
        pairwise(bounds.tolist()), given.tolist(), (pairs[starts] >> 32 << 32).tolist(), strict=True
    ):
        if end - start > 1:
            middle = start + trusted
            for cls in typer.combine(tuple(classes[start:middle]), tuple(classes[middle:end])):
                combined.append(entity | cls)
    return np.concatenate([pairs[starts[places == 1]], np.array(combined, np.uint64)])
