"""The kb-build command."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from builder import build
from builder.settings import collect_garbage_seldom
from kb.command import run, tell, write
from kb.errors import FoilscoreError
from kb.printable import printable

_INTERRUPTED = 130
_UNITS = {"m": 10**6, "g": 10**9, "t": 10**12, "mi": 2**20, "gi": 2**30, "ti": 2**40}


def kb_build(
    dump: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH", help="A MediaWiki XML dump (plain, bz2, gz, xz), or a folder of parts."
        ),
    ] = None,
    dbpedia: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH", help="A DBpedia data file, ontology or mapping, or a folder of them."
        ),
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH",
            help="A text, Markdown, Word, PowerPoint, PDF or JSON Lines file, or a folder.",
        ),
    ] = None,
    wiki: Annotated[
        str | None,
        Option(metavar="NAME", help="Download simplewiki or enwiki, and DBpedia's files."),
    ] = None,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Where --wiki downloads from instead.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where the KB goes. By default, where score looks for it."),
    ] = None,
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes. By default, one for each core.")
    ] = None,
    memory: Annotated[
        str, Option(metavar="SIZE", help="The most that all processes together may use.")
    ] = "4GB",
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Read the sources on this Dask cluster.")
    ] = None,
    any_language: Annotated[
        bool, Option("--any-language", help="Accept a dump that is not in English.")
    ] = False,
    quiet: Annotated[bool, Option("--quiet", help="Show no progress bars.")] = False,
) -> None:
    """Build a knowledge base. Each source option may be repeated; a rerun resumes."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused here, and slow to start
    try:
        account = build(
            dump or (),
            dbpedia=dbpedia or (),
            corpus=corpus or (),
            wiki=wiki,
            mirror=mirror,
            out=out,
            workers=workers,
            memory=_bytes(memory),
            scheduler=scheduler,
            any_language=any_language,
            progress=not quiet,
        )
    except KeyboardInterrupt:
        tell("Interrupted. Any earlier KB is unchanged; run the same command again to resume.")
        raise Exit(_INTERRUPTED) from None
    write(sys.stdout, (f"{printable(line)}\n" for line in str(account).split("\n")))


def _bytes(size: str) -> int:
    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) *([mgt]i?)b?", size.strip().lower())
    if not match:
        raise FoilscoreError(f"--memory {size!r} is not a size. Write it like 4GB or 500MB.")
    return int(float(match[1]) * _UNITS[match[2]])


def main() -> None:
    collect_garbage_seldom()
    run(kb_build)
