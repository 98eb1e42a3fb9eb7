"""From sources to a KB: index the shards that are not yet done, merge, publish."""

import errno
import hashlib
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from filelock import Timeout

from builder.account import Account
from builder.pieces import cut
from builder.progress import Progress
from builder.records import Source
from builder.runs import Run
from builder.settings import Budget, Settings
from builder.shard import Receipt, Shard, index_shard
from builder.types.typer import Typer
from builder.workers import Workers
from kb import folder, layout
from kb.backed import needs_core
from kb.errors import FoilscoreError


def assemble(
    sources: Sequence[Source],
    typer: Typer | None,
    out: Path,
    workers: Workers,
    settings: Settings = Settings(),  # noqa: B008 (frozen)
    *,
    name: str = "kb",
    inputs: Sequence[Path] = (),
    progress: bool = False,
) -> Account:
    """Without a `typer`, classes are WordNet's and none is inferred.

    `inputs` are all the files that the KB depends on, if there are more than the sources' own.
    """
    budget, bars = workers.budget, Progress(progress)
    inputs = inputs or [source.file.path for source in sources]
    try:
        with folder.locked(out) as work:
            plan = _Plan(sources, typer, inputs, settings, budget, work)
            with bars.bar("reading", sum(source.file.size for source in sources)) as bar:

                def done(shard: Shard) -> None:
                    bar.update(shard.piece.stop - shard.piece.start)
                    shard.piece.discard()

                workers.run(index_shard, plan.to_do(done), done)
            runs, kept, skipped = plan.results()
            if not any(run.size("titles") for run in runs):
                reasons = "".join(f"; {count:,} {why}" for why, count in sorted(skipped.items()))
                raise FoilscoreError(
                    f"The sources hold no article or entity{reasons}. Give a pages-articles dump, "
                    "DBpedia's data files, or a corpus."
                )

            from builder.merge import merge  # after the workers start: it is slow to import
            from builder.merge.job import Job

            scratch, data = folder.emptied(work / "scratch"), folder.emptied(work / "data")
            job = Job(runs, scratch, data, settings, budget, bars)
            merge(job, typer)
            keys = np.load(data / "entity_keys.npy")
            manifest = {
                "name": name,
                "taxonomy": "dbpedia" if typer and typer.classes else "wordnet",
                "with_core": name != "core" and needs_core(job.counts, keys),
                "settings": asdict(settings),
                "kept": dict(sorted(kept.items())),
                "skipped": dict(sorted(skipped.items())),
                "counts": dict(sorted(job.counts.items())),
                "sources": _described(inputs, bars),
            }
            folder.publish(data, out, manifest)
            shutil.rmtree(work, ignore_errors=True)  # it outlives a failure, for a rerun to resume
            return Account(out, kept, skipped, job.counts, plan.resumed)
    except Timeout as error:
        raise FoilscoreError(
            f"Another kb-build is writing to {out}. Wait for it, or give another --out."
        ) from error
    except (OSError, sqlite3.OperationalError) as error:
        if isinstance(error, OSError) and error.filename and error.errno != errno.ENOSPC:
            raise
        raise FoilscoreError(
            f"Cannot write to {out}: {error}. Any KB there is unchanged. If the disk is full, "
            "free some space and run the same command again to resume."
        ) from error


class _Plan:
    """The shards of a build. Each is named after all that its result depends on."""

    def __init__(
        self,
        sources: Sequence[Source],
        typer: Typer | None,
        inputs: Sequence[Path],
        settings: Settings,
        budget: Budget,
        work: Path,
    ) -> None:
        self._sources, self._typer, self._settings, self._budget = sources, typer, settings, budget
        self._spools, self._shards = folder.emptied(work / "scratch"), work / "shards"
        self._shards.mkdir(exist_ok=True)
        own = {source.file.path for source in sources}
        code = Path(__file__).parent
        shared = [*sorted(code.rglob("*.py")), *(path for path in inputs if path not in own)]
        self._context = _digest(settings.title_weight, *map(_identity, shared))
        self._receipts: list[Path] = []
        self.resumed = 0

    def to_do(self, done: Callable[[Shard], None]) -> Iterator[Shard]:
        for source in self._sources:
            identity = _identity(source.file.path)
            for piece in cut(source.file, source.boundary, self._budget.batch_bytes, self._spools):
                place = piece.start, piece.stop, piece.batch_bytes, len(self._receipts)
                receipt = self._shards / f"{_digest(self._context, identity, *place)}.json"
                self._receipts.append(receipt)
                shard = Shard(source, piece, self._typer, self._settings.title_weight, receipt)
                if Receipt.is_whole(receipt):
                    self.resumed += 1
                    done(shard)
                else:
                    yield shard

    def results(self) -> tuple[list[Run], Counter[str], Counter[str]]:
        """The runs in the sources' order, and what was kept and skipped."""
        runs, kept, skipped = [], Counter[str](), Counter[str]()
        for receipt in map(Receipt.read, self._receipts):
            runs += [Run(self._shards / name) for name in receipt.runs]
            kept += receipt.kept
            skipped += receipt.skipped
        for stale in set(self._shards.iterdir()) - {*self._receipts, *(run.path for run in runs)}:
            stale.unlink(missing_ok=True)
        return runs, kept, skipped


def _described(inputs: Sequence[Path], bars: Progress) -> list[dict[str, Any]]:
    return [{"file": path.name, **layout.describe(path)} for path in bars.over("checksums", inputs)]


def _identity(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]
