"""The tables of text: entities' titles, redirects, and the senses of every name."""

from collections.abc import Sequence

import numpy as np
from sqlite_utils import Database

from builder.arrays import Array, factorised, firsts, ordering, ranks
from builder.lines import Lines
from builder.merge.database import append_entities, insert
from builder.merge.job import Job
from builder.merge.titles import NONE, Titles
from builder.runs import Run, gathered, loose, table
from builder.shard import Naming
from kb.layout import KEY_SHIFT, MOST_SENSES, first_sense_id
from kb.text import key


def write_titles(job: Job, titles: Titles, db: Database) -> list[Run]:
    """Returns runs of the senses that the titles give."""
    named = []
    for part in job.steps("entities", job.parts(job.runs, "titles", 400)):
        keys, text = gathered(job.runs, part, "titles", "titles.text")
        unique, order, _ = factorised(keys)
        rows = titles.rows(unique)
        real = titles.entities[rows] != NONE
        order, rows = order[real], rows[real]
        lines, entities, own = Lines(text)[order], titles.entities[rows], titles.is_entity[rows]
        append_entities(db, entities[own], lines[own])
        redirects = loose(id=keys[order[~own]] >> 1, title=lines[~own].data, entity=entities[~own])

        names = lines.unqualified().as_names()
        keys = names.keys()
        is_qualified = lines.data[lines.bounds[1:] - 2] == ord(")")
        naming = np.where(is_qualified, Naming.QUALIFIED_TITLE, Naming.TITLE).astype(np.uint8)
        order, keys = ordering(keys)
        columns = table(
            "senses",
            keys,
            text=names[order],
            entity=entities[order],
            count=np.zeros(len(order), np.uint32),
            naming=naming[order],
        )
        named.append(Run.write(job.scratch / f"{part[0]}.names", columns | redirects))
    # Afterwards, so that the order of the file's pages does not depend on the parts.
    for run in job.steps("aliases", named):
        ids, text, entities = run.read("id", "title", "entity")
        insert(db, "redirects", ids, Lines(text), entities)
    return named


def write_senses(
    job: Job, runs: Sequence[Run], renumbered: Sequence[Run], in_degree: Array, db: Database
) -> None:
    """`renumbered` has the entities of the senses in `runs`."""
    job.counts["senses"] = 0
    for part in job.steps("anchors", job.parts(runs, "senses", 300)):
        keys, text, counts, naming = gathered(
            runs, part, "senses", "senses.text", "senses.count", "senses.naming"
        )
        (entities,) = gathered(renumbered, part, "senses.entity")
        order = np.flatnonzero((entities != NONE) & (keys != key("")))
        keys = keys >> KEY_SHIFT << KEY_SHIFT
        order = order[ordering(keys[order])[0]]
        names = np.cumsum(firsts(keys[order])) << 32
        order = order[np.argsort(names | entities[order], kind="stable")]
        starts = np.flatnonzero(firsts(names, entities[order]))
        counts = np.add.reduceat(counts[order], starts, dtype=np.int64)
        naming = np.maximum.reduceat(naming[order], starts)
        order, names = order[starts], names[starts]

        # Only a name with several senses needs sorting.
        best = np.arange(len(order))
        alone = firsts(names) & firsts(names[::-1])[::-1]
        rivals = best[~alone]
        merits = (in_degree[entities[order[rivals]]], naming[rivals], counts[rivals])
        best[rivals] = rivals[np.lexsort((*(~merit for merit in merits), names[rivals]))]
        places = ranks(names)
        best, places = best[places < MOST_SENSES], places[places < MOST_SENSES]
        order = order[best]
        ids = first_sense_id(keys[order]).view(np.int64) + places
        is_title = (naming[best] != Naming.MENTION).view(np.uint8)
        texts = Lines(text)[order] if job.settings.sense_texts else np.full(len(ids), None)
        insert(db, "senses", ids, texts, entities[order], counts[best], is_title)
        job.counts["senses"] += len(ids)
