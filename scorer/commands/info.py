"""`kb-info`: what a knowledge base holds."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from kb.errors import FoilscoreError
from kb.printable import printable
from scorer.commands import run_scoring
from scorer.commands.options import Kb, Models, Offline

if TYPE_CHECKING:
    from kb.store import KnowledgeBase

SENSES_SHOWN = 8


def info(
    terms: Annotated[
        list[str] | None, Argument(metavar="[TERM [TERM]]", help="A term, or a pair to compare.")
    ] = None,
    kb: Kb = None,
    verify: Annotated[bool, Option("--verify", help="Check every file's checksum.")] = False,
    format: Annotated[Literal["text", "json"], Option(case_sensitive=False)] = "text",
    models: Models = None,
    offline: Offline = False,
) -> None:
    """Show a knowledge base's sources and counts, what it knows of a term, or a pair's measures."""
    terms = terms or []
    if len(terms) > 2:
        raise FoilscoreError('give one term or two, and quote one of several words: "New York".')

    from kb.store import KnowledgeBase

    store = KnowledgeBase.open(kb)
    facts: dict[str, Any] = {"kb": store.signature}
    if verify:
        store.verify()
        facts["checksums"] = "all match"
    if len(terms) == 2:
        facts |= _pair(terms[0], terms[1], kb, models, offline)
    elif terms:
        facts |= _term(store, terms[0])
    else:
        hidden = ("data", "files", "name", "settings", "with_core")
        settings = {
            name: "automatic" if v is None else v for name, v in store.manifest["settings"].items()
        }
        facts |= {
            "folder": str(store.folder),
            "core KB": _role_of_core(store),
            "settings": settings,
        }
        facts |= {key: value for key, value in store.manifest.items() if key not in hidden}
    if format == "json":
        print(json.dumps(facts, indent=2))
    else:
        print("\n".join(map(printable, _outline(facts))))


def _role_of_core(store: "KnowledgeBase") -> str:
    if "with_core" not in store.manifest:
        return "not used, as when this KB was built. If it is small, run kb-build again"
    return "adds to this KB" if store.manifest["with_core"] else "not needed"


def _term(store: "KnowledgeBase", text: str) -> dict[str, Any]:
    from kb.text import stems

    wordnet = store.wordnet
    entities = {
        store.title(entity): {
            "uses": count,
            "types": [store.taxonomy.label(cls) for cls in store.types(entity)],
            "in-links": int(store.in_degree[entity]),
            "out-links": int(store.out_degree[entity]),
            "redirects": store.aliases(entity)[:SENSES_SHOWN],
        }
        for entity, count, _ in store.senses(text, SENSES_SHOWN)
    }
    senses = [
        {
            "synonyms": list(wordnet.lemmas(synset)),
            "part of speech": wordnet.pos(synset),
            "kind of": [wordnet.lemmas(s)[0] for s in wordnet.related(synset, "hypernym")],
        }
        for synset in wordnet.synsets(text)[:SENSES_SHOWN]
    ]
    articles = {}
    for stem in stems(text):
        if (row := store.esa.row(stem)) is not None:
            ids, weights = store.esa.vector(row)
            articles[stem] = [store.title(e) for e in ids[(-weights).argsort(stable=True)[:5]]]
    return {"term": text, "entities": entities, "wordnet": senses, "esa": articles}


def _pair(
    one: str, other: str, kb: str | None, models: Path | None, offline: bool
) -> dict[str, Any]:
    from scorer import Scorer

    return {
        "terms": [one, other],
        "measures": Scorer(kb, "paper", models, offline).compare(one, other),
    }


def _outline(facts: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in facts.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict) and value:
            yield f"{indent}{name}:"
            yield from _outline(value, f"{indent}  ")
        else:
            yield f"{indent}{name}: {_plain(value)}"


def _plain(value: object) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_plain, value)) or "none"
    return f"{value:,}" if type(value) is int else "unknown" if value is None else str(value)


def main() -> None:
    run_scoring(info)
