"""Feeds damaged wikitext, dumps, DBpedia files and corpora to the builder, and damaged KBs to
their reader (on Linux).

It may refuse a file, but must not crash, hang or run out of memory. The first file that shows
each fault is kept.
"""

import bz2
import random
from functools import partial
from html import escape
from pathlib import Path
from typing import Annotated

import typer
from fuzz_readers import LONG, Target, damaging, fuzz, mutate

from builder import build
from kb.backed import with_core
from kb.store import KnowledgeBase
from kb.text import stems

TINY_WIKI = Path(__file__).parents[2] / "examples" / "tiny-wiki.xml"
DUMP = TINY_WIKI.read_bytes()
MARKUP = (
    *("{{", "}}", "{|", "|}", "[[", "]]", "[", "]", "|", "\n", "=", "''", "<", ">", "/", "\t", " "),
    *("<ref>", "</ref>", "<!--", "-->", "-", "<math>", "</math", "<b>", "<br", "File:", ":", "#"),
    *("&#", "&amp;", "9", ";", "%0A", "%ff", "_", "*", "(", ")", ",", ".", "é", "ß", "\xa0", "A"),
    *("#REDIRECT [[", "{{Infobox ", "{{disambig}}", "[[Category:", "http://", " is a ", "kind of "),
    *("{{convert|", "{{nowrap|", "{{lang|", "{{lang-fr|", "{{formatnum:", "1=", "[[a "),
)
DBR, DBO = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
TRIPLES = [
    f"<{DBR}Nile> <{predicate}> {value} .\n".encode() * 3
    for predicate, value in {
        f"{DBO}wikiPageWikiLink": f"<{DBR}Lake_Tana>",
        f"{DBO}wikiPageRedirects": f"<{DBR}Nil%C3%BC>",
        f"{DBO}wikiPageDisambiguates": f"<{DBR}Blue_Nile>",
        f"{DBO}wikiPageWikiLinkText": '"the river"@en',
        f"{DBO}abstract": '"The Nile is a river."@en',
        "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": f"<{DBO}River>",
    }.items()
]
ONTOLOGY = f"""@prefix : <{DBO}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:River rdfs:subClassOf :Place, :Stream .
<{DBR}Nile> a :River .
""".encode()
CORPUS = b'{"title": "Nile", "text": "The Nile is a river."}\n{"id": 7, "text": "Seven"}\n'


def soup(chance: random.Random, most: int) -> str:
    tokens = chance.choices(MARKUP, k=chance.randint(1, most))
    if chance.random() < 0.1:
        unit = "".join(chance.choices(MARKUP, k=chance.randint(1, 3)))
        tokens.insert(chance.randint(0, len(tokens)), unit * (LONG // len(unit)))
    return escape("".join(tokens))


def wikitext(chance: random.Random) -> bytes:
    page = "<page><title>{}</title><ns>0</ns><revision><text>{}</text></revision></page>"
    pages = (page.format(soup(chance, 4), soup(chance, 40)) for _ in range(20))
    return f"<mediawiki>{''.join(pages)}</mediawiki>".encode()


def bzip2(chance: random.Random) -> bytes:
    cut = chance.randrange(len(DUMP))
    return mutate(bz2.compress(DUMP[:cut]) + bz2.compress(DUMP[cut:]), chance)


def scratched(whole: bytes, chance: random.Random) -> bytes:
    """Of the same size, as after a disk's fault. Most of a small KB's bytes are unused zeros."""
    place = chance.choice([at for at, byte in enumerate(whole[:-8]) if byte])
    patch = chance.randbytes(chance.choice((1, 1, 8)))
    return whole[:place] + patch + whole[place + len(patch) :]


def look_up(folder: Path, file: Path, case: Path) -> None:
    """Asks the KB in `folder` what scoring would, with `case` in the place of its `file`."""
    whole = file.read_bytes()
    file.write_bytes(case.read_bytes())
    try:
        kb = with_core(KnowledgeBase.open(folder))
        for name in ("Korea", "mercury", "Nippon", "Paris"):
            for entity, _, _ in kb.senses(name):
                kb.in_degree.take([*kb.in_links(entity), *kb.out_links(entity), entity])
                for cls in kb.types(entity):
                    list(map(kb.taxonomy.label, kb.taxonomy.ancestors(cls)))
                    list(map(kb.title, kb.members(cls, 5)))
            if (row := kb.esa.row(stems(name)[0])) is not None:
                list(map(kb.title, kb.esa.vector(row)[0]))
    finally:
        file.write_bytes(whole)


def main(
    out: Annotated[Path, typer.Argument(help="Folder for the files that show a fault.")],
    seconds: Annotated[float, typer.Option(help="Processor time for each kind of file.")] = 60,
    seed: int = 0,
    only: Annotated[list[str] | None, typer.Option(help="Just these kinds.")] = None,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    case, built = out / "case", partial(build, out=out / "kb", workers=1)
    as_dump = partial(built, case)
    targets: dict[str, Target] = {
        "wikitext": (wikitext, as_dump),
        "XML": (partial(mutate, DUMP), as_dump),
        "bzip2": (bzip2, as_dump),
        "DBpedia": (damaging(*TRIPLES, b"".join(TRIPLES), ONTOLOGY), partial(built, dbpedia=case)),
        "JSON Lines": (partial(mutate, CORPUS), partial(built, corpus=case)),
    }
    tiny = out / "tiny"
    build(TINY_WIKI, out=tiny)
    for name in ("manifest.json", "kb.sqlite", "esa_entities.npy", "esa_starts.npy"):
        file = next(tiny.rglob(name))
        targets[name] = partial(scratched, file.read_bytes()), partial(look_up, tiny, file, case)
    fuzz({name: targets[name] for name in only or targets}, case, seconds, seed)


if __name__ == "__main__":
    typer.run(main)
