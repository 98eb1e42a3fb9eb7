"""The link graph, in both directions."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from builder.arrays import Array, distinct, firsts
from builder.merge.job import Job
from builder.merge.titles import Titles
from builder.runs import Run, gathered
from kb.graph import Direction, encode_lists, insert_lists


class LinkLists(NamedTuple):
    """Every entity's neighbours in one direction, waiting on disk for the database."""

    direction: Direction
    degrees: Array
    files: list[Path]


def list_links(
    job: Job, titles: Titles, renumbered: Sequence[Run], direction: Direction
) -> LinkLists:
    name = direction.name
    lists = LinkLists(direction, np.zeros(titles.size, np.uint32), [])
    for part in job.steps(f"{name}-links", job.parts(renumbered, name, 80)):
        links = distinct(*gathered(renumbered, part, name))
        neighbours = links.astype(np.uint32)
        links >>= titles.spare_bits
        starts = np.flatnonzero(firsts(links))
        entities, degrees = links[starts], np.diff(starts, append=len(links))
        lists.degrees[entities] = degrees
        lists.files.append(job.scratch / f"{part[0]}.{name}")
        lists.files[-1].write_bytes(encode_lists(entities, degrees, neighbours))
    job.save(f"{name}_degree", lists.degrees)
    job.counts["links"] = int(lists.degrees.sum())
    return lists


def write_links(job: Job, lists: LinkLists, db: Database) -> None:
    for file in job.steps(lists.direction.view, lists.files):
        insert_lists(db, lists.direction, file.read_bytes())
        file.unlink()
