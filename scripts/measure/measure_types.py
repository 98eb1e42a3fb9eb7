"""Coverage of inferred types, and their accuracy against DBpedia's own.

    python scripts/measure/measure_types.py DATA [--development]

DATA is the folder of sample data. Titles are split in two by their CRC-32. Errors were studied
on the even half; the figures are those of the odd half unless --development is given.
"""

import argparse
import json
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from builder.pieces import InputFile, cut
from builder.records import Batch, Source
from builder.sources.dbpedia import open_dbpedia
from builder.sources.mediawiki.header import read_header
from builder.sources.mediawiki.pages import pages
from builder.sources.mediawiki.wikitext import extract
from builder.types.alignment import Meaning
from builder.types.lead import LEAD_CHARACTERS
from builder.types.typer import ClassIds, Typer
from kb.text import normal_title

Article = tuple[str, str, str]  # title, text, wikitext
COLUMNS = (
    "input | taxonomy | articles | typed | with a DBpedia type | of those, typed | "
    "same class or narrower | same branch | same broad kind | µs each"
)


def batches(source: Source) -> Iterator[Batch]:
    with tempfile.TemporaryDirectory() as spools:
        for piece in cut(source.file, source.boundary, 1 << 24, Path(spools)):
            yield from source.read(piece)


def dump_articles(path: Path) -> Iterator[Article]:
    file = InputFile(path)
    namespaces = read_header(file, False).namespaces
    for page in pages((data for _, data in file.stream()), b"", closed=True):
        if namespaces.holds_article(page.title) and not page.text.lstrip().startswith(b"#"):
            (text,) = extract([page.text], namespaces).texts
            yield page.title, text.decode(errors="ignore"), page.text.decode()


def corpus_articles(path: Path) -> Iterator[Article]:
    for record in map(json.loads, InputFile(path).read().splitlines()):
        yield record["title"], record["text"][:LEAD_CHARACTERS], ""


def abstracts(source: Source) -> Iterator[Article]:
    for batch in batches(source):
        for title, text in zip(batch.articles, batch.texts, strict=True):
            yield normal_title(title), text.decode(), ""


def measure(articles: list[Article], typer: Typer, judge: Typer, gold: dict[str, int]) -> list[str]:
    """`judge` has DBpedia's taxonomy; a WordNet class is judged by the class that covers it."""
    started = time.process_time()
    inferred = [typer.infer(*article) for article in articles]
    seconds = time.process_time() - started
    taxonomy = judge.taxonomy

    def in_dbpedia(types: ClassIds) -> list[int]:
        return [cls if typer is judge else taxonomy.classify(Meaning(cls)) or 0 for cls in types]

    known = [
        (gold[title], in_dbpedia(types))
        for (title, _, _), types in zip(articles, inferred, strict=True)
        if title in gold
    ]
    judged = [(right, types) for right, types in known if types]
    narrower = [any(right in taxonomy.ancestors(c) for c in types) for right, types in judged]
    broader = [any(c and c in taxonomy.ancestors(right) for c in types) for right, types in judged]
    return [
        f"{len(articles):,}",
        share(map(bool, inferred)),
        f"{len(known):,}",
        share(bool(types) for _, types in known),
        share(narrower),
        share(map(max, narrower, broader)),
        share(taxonomy.agree(right, types[0]) for right, types in judged),
        f"{seconds / len(articles) * 1e6:.0f}",
    ]


def share(flags: Iterable[bool]) -> str:
    return f"{fmean(flags):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--development", action="store_true")
    arguments = parser.parse_args()
    dbpedia, wikipedia = arguments.data / "dbpedia", arguments.data / "wikipedia"
    names = "dbpedia_2016-10.owl Mapping_en.xml instance-types_en.ttl.bz2 long-abstracts_en.ttl.bz2"
    (types, texts), judge = open_dbpedia([InputFile(dbpedia / name) for name in names.split()])
    gold = {
        normal_title(title): cls
        for batch in batches(types)
        for title, cls in zip(batch.typed, batch.classes, strict=True)
    }
    inputs: dict[str, Iterable[Article]] = {
        "2016 dump": dump_articles(wikipedia / "enwiki-2016-sample-multistream.xml.bz2"),
        "2006 dump": dump_articles(wikipedia / "enwiki-2006-head.xml.bz2"),
        "Simple English text": corpus_articles(wikipedia / "simplewiki-2017-text.jsonl.bz2"),
        "abstracts": abstracts(texts),
        "titles alone": ((title, "", "") for title in gold),
    }
    print(f"| {COLUMNS} |\n{'|---' * (COLUMNS.count('|') + 1)}|")
    for name, articles in inputs.items():
        half = [a for a in articles if zlib.crc32(a[0].encode()) % 2 != arguments.development]
        for typer in (judge, Typer()):
            row = [name, typer.taxonomy.name, *measure(half, typer, judge, gold)]
            print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
