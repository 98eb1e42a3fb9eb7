"""`build`: what `kb-build` does, from Python."""

import os
from pathlib import Path

from builder.account import Account
from builder.inputs import Paths, find_files, listed
from builder.settings import DEFAULT_MEMORY, MB, Budget, Settings
from builder.workers import Workers
from kb.errors import FoilscoreError
from kb.folder import check_destination
from kb.paths import cache_folder, default_kb


def build(
    dump: Paths = (),
    *,
    dbpedia: Paths = (),
    corpus: Paths = (),
    wiki: str | None = None,
    mirror: str | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    memory: int = DEFAULT_MEMORY,
    scheduler: str | None = None,
    any_language: bool = False,
    settings: Settings = Settings(),  # noqa: B008 (frozen)
    progress: bool = False,
) -> Account:
    """Builds a KB in `out`, by default the one that `score` uses. `memory` is in bytes.

    Each source is a file, a folder, or a list of them. Raises FoilscoreError for bad input.
    """
    folder = default_kb() if out is None else Path(out)
    check_destination(folder)
    budget = Budget.of(memory, workers)
    if mirror and not wiki:
        raise FoilscoreError("--mirror says where --wiki downloads from. Give --wiki too.")
    if wiki:
        from builder.download import download

        dumps, triples = download(wiki, cache_folder() / "downloads", mirror, progress)
        dump, dbpedia = [*listed(dump), *dumps], [*listed(dbpedia), *triples]
    ignored: dict[Path, str] = {}
    dumps = find_files("--dump", dump, ignored)
    triples = find_files("--dbpedia", dbpedia, ignored)
    texts = find_files("--corpus", corpus, ignored)
    if not (dumps or triples or texts):
        raise FoilscoreError("Nothing to build from. Give --dump, --dbpedia, --corpus or --wiki.")

    with Workers(budget, scheduler) as pool:
        if sum(path.stat().st_size for path in (*dumps, *triples, *texts)) > MB:
            pool.start_early()

        from builder.pieces import InputFile
        from builder.pipeline import assemble
        from builder.sources.corpus import open_corpus
        from builder.sources.dbpedia import open_dbpedia
        from builder.sources.mediawiki import open_dumps

        pages = open_dumps(dumps, any_language, ignored)
        statements, typer = open_dbpedia([InputFile(path) for path in triples])
        sources = [*pages, *statements, *open_corpus(texts)]
        inputs = [*(source.file.path for source in pages), *triples, *texts]
        account = assemble(sources, typer, folder, pool, settings, inputs=inputs, progress=progress)
    account.ignored_files = ignored
    return account
