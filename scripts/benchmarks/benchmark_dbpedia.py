"""Times how fast a DBpedia file is read, beside an RDF parser, and how fast it is built.

python scripts/benchmarks/benchmark_dbpedia.py FILE... [--workers N]

Reading is unpacking the file and making the builder's records. The peer, pyoxigraph, gets the
same pieces and only turns their statements into strings. The build is all of kb-build.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmark_build import measure
from pyoxigraph import RdfFormat

from builder.pieces import InputFile, Piece, cut
from builder.records import Source
from builder.sources.dbpedia import open_dbpedia, rdf

BATCH_BYTES = 1 << 23


def read(source: Source, piece: Piece) -> int:
    return sum(batch.kept.total() + batch.skipped.total() for batch in source.read(piece))


def parse(piece: Piece) -> int:
    return sum(1 for chunk in piece.chunks() for _ in rdf.triples(chunk, RdfFormat.N_TRIPLES))


def timed(job: Callable[[Piece], int], pieces: list[Piece], workers: int) -> tuple[int, float]:
    started = time.perf_counter()
    with ProcessPoolExecutor(workers) as pool:
        lines = sum(pool.map(job, pieces))
    return lines, time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    print("| file | lines | read, M lines/s | times pyoxigraph | built, M lines/s | memory, MB |")
    print("|---|---|---|---|---|---|")
    for path in arguments.files:
        (source,), _ = open_dbpedia([InputFile(path)])
        with tempfile.TemporaryDirectory() as scratch:
            pieces = list(cut(source.file, source.boundary, BATCH_BYTES, Path(scratch)))
            lines, seconds = timed(partial(read, source), pieces, arguments.workers)
            _, peer_seconds = timed(parse, pieces, arguments.workers)
            out = Path(scratch) / "kb"
            flags = ["--dbpedia", path, "--out", out, "--workers", str(arguments.workers)]
            build = measure([Path(sys.executable).with_name("kb-build"), *flags], out, False)
        print(
            f"| {path.name} | {lines:,} | {lines / seconds / 1e6:.2f} "
            f"| {peer_seconds / seconds:.1f} | {lines / build.seconds / 1e6:.2f} "
            f"| {build.memory / 1e6:.0f} |"
        )


if __name__ == "__main__":
    main()
