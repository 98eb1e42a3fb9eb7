"""Joins the shards' runs into a KB's files, a range of keys at a time."""

from concurrent.futures import ThreadPoolExecutor

from builder.merge.database import database
from builder.merge.esa import write_esa
from builder.merge.job import Job
from builder.merge.links import list_links, write_links
from builder.merge.names import write_senses, write_titles
from builder.merge.renumber import renumber
from builder.merge.titles import resolve_titles
from builder.merge.types import bare_titles, guess_types, write_guesses, write_types
from builder.types.typer import Typer
from kb.graph import DIRECTIONS


def merge(job: Job, typer: Typer | None) -> None:
    """A second thread makes the arrays and guesses types while this one fills the database."""
    titles = resolve_titles(job)
    with ThreadPoolExecutor(1) as helper:
        try:
            renumbering = helper.submit(
                lambda: [renumber(job, titles, run) for run in job.steps("renumber", job.runs)]
            )
            inward, outward = (
                helper.submit(lambda way: list_links(job, titles, renumbering.result(), way), way)
                for way in DIRECTIONS
            )
            esa = helper.submit(
                lambda: write_esa(
                    job, renumbering.result(), inward.result().degrees, outward.result().degrees
                )
            )
            with database(job, typer.classes if typer else ()) as db:
                named = write_titles(job, titles, db)
                renumbered, in_degree = renumbering.result(), inward.result().degrees
                bare = bare_titles(job, titles, renumbered, in_degree, db)
                guessing = helper.submit(guess_types, job, typer, bare) if typer else None
                write_senses(job, [*job.runs, *named], [*renumbered, *named], in_degree, db)
                write_types(job, titles, renumbered, typer, in_degree, db)
                write_links(job, inward.result(), db)
                write_links(job, outward.result(), db)
                if guessing:
                    write_guesses(job, guessing.result(), in_degree, db)
            esa.result()
        finally:
            job.stopped.set()
