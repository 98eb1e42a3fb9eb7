"""Rebuild the core KB from WordNet 3.0. The same files give the same bytes."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.pipeline import assemble
from builder.settings import DEFAULT_MEMORY, Budget, Settings
from builder.sources.wordnet import WordNetSource
from builder.wordnet_tables import licence_notice, write_tables
from builder.workers import Workers
from kb import layout
from kb.command import run
from kb.errors import FoilscoreError
from kb.paths import CORE_KB
from kb.wordnet import TABLES

MOST_BYTES = 25_000_000
LICENCE = "WORDNET-LICENSE.txt"
# Every gloss is short, and a word that one gloss uses may be all that links its two synonyms.
# The senses' texts are WordNet's lemmas, which a second time would not fit in MOST_BYTES.
SETTINGS = Settings(
    articles_per_word=300,
    title_weight=1,
    min_words=1,
    min_articles=2,
    min_in_links=0,
    sense_texts=False,
)


def main(wordnet: Path, out: Path = CORE_KB) -> None:
    """WORDNET is a folder of WordNet's database files and index.sense (/usr/share/wordnet)."""
    with TemporaryDirectory() as scratch:
        tables, built = Path(scratch) / TABLES.name, Path(scratch) / "kb"
        write_tables(wordnet, tables)
        source = WordNetSource(wordnet, tables)
        inputs = [source.file.path, tables]
        alone = Workers(Budget.of(DEFAULT_MEMORY, 1))
        assemble([source], None, built, alone, SETTINGS, name="core", inputs=inputs)
        (built / LICENCE).write_bytes(licence_notice(wordnet).encode())
        tables.rename(built / tables.name)
        size = sum(path.stat().st_size for path in built.rglob("*") if path.is_file())
        if size > MOST_BYTES:
            raise FoilscoreError(f"the core KB would take {size:,} bytes, over {MOST_BYTES:,}")
        shutil.copytree(built, out, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    for folder in out.iterdir():
        is_data = layout.DATA_FOLDER.fullmatch(folder.name)
        if is_data and folder.name != layout.read_manifest(out)["data"]:
            shutil.rmtree(folder)
    print(f"{out}: {size:,} bytes")


if __name__ == "__main__":
    run(main)
