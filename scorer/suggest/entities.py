"""The KB's entities near the answer's: by type, by links and by ESA. Nothing is scanned."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from kb.store import KnowledgeBase
from kb.text import stems
from scorer.suggest.key import Key
from scorer.suggest.vocabulary import Vocabulary
from scorer.text.levelling import level_stem

PER_SOURCE = 25
CITING_PAGES = 60  # of an entity's in-links, evenly spaced
LINKS_PER_PAGE = 300
STEM_WORDS = 12
_NO_OPTION = re.compile(r"(?:Lists?|History|Outline|Index|Timeline) of |\d|.*[:/]")


def near_entities(kb: KnowledgeBase, vocabulary: Vocabulary, key: Key) -> Iterator[tuple[str, str]]:
    """Titles without their qualifiers, best first, each with the source that favours it most."""
    if key.term.phrase != "NP":
        return
    ours = key.term.entities[:1]
    classes = {cls for entity in ours for cls in kb.types(entity)}
    rankings = {
        "type": [e for cls in sorted(classes) for e in kb.members(cls, PER_SOURCE // len(classes))],
        "links": [other for entity in ours for other in _cited_beside(kb, entity)],
        "esa": _on_the_topic(kb, key),
    }
    votes: dict[int, Counter[str]] = {}
    for source, entities in rankings.items():
        for rank, entity in enumerate(entities):
            votes.setdefault(entity, Counter())[source] = 100 // (rank + 4)
    others = [entity for entity in votes if entity not in key.term.entities]
    if key.is_title:
        others = [entity for entity in others if not classes.isdisjoint(kb.types(entity))]
    titles = [kb.title(entity).partition(" (")[0] for entity in others]
    for label in map(kb.taxonomy.label, sorted(classes)):  # "Ruby programming language"
        if label not in key.term.text.lower():
            titles = [title.removesuffix(f" {label}") for title in titles]
    aim = key.vector + key.stem_vector
    scored = [
        (
            votes[entity].total() / 100
            + 0.6 * (not classes.isdisjoint(kb.types(entity)))
            + 0.5 * float(vocabulary.sketch(title) @ aim),
            title.partition(", ")[0] if "," not in key.term.text else title,
            votes[entity].most_common(1)[0][0],
        )
        for entity, title in zip(others, titles, strict=True)
        if not _NO_OPTION.match(title) and (title[1:].islower() or not key.term.text.islower())
    ]
    yield from ((title, source) for _, title, source in sorted(scored, reverse=True))


def _cited_beside(kb: KnowledgeBase, entity: int) -> list[int]:
    """What the pages that link to an entity also link to, unless every page does."""
    citing = kb.in_links(entity)
    pages = citing[:: len(citing) // CITING_PAGES + 1].tolist()
    links = [kb.out_links(page)[:LINKS_PER_PAGE] for page in (entity, *pages)]
    cited, counts = np.unique(np.concatenate(links), return_counts=True)
    return _best(cited, counts / np.sqrt(kb.in_degree[cited] + 20.0))


def _on_the_topic(kb: KnowledgeBase, key: Key) -> list[int]:
    """The articles that weigh most in the ESA vector of the answer and the stem."""
    words = stems(level_stem(key.question.stem))[-STEM_WORDS:]
    if key.term.name_type != "person":  # whose name would only find namesakes
        words = [*words, *stems(key.term.text)[:STEM_WORDS]]
    rows = [row for word in words if (row := kb.esa.row(word)) is not None]
    if not rows:
        return []
    vectors = [kb.esa.vector(row) for row in rows]
    articles, places = np.unique(np.concatenate([v[0] for v in vectors]), return_inverse=True)
    weights = [v[1] * kb.esa.idf[row] for v, row in zip(vectors, rows, strict=True)]
    return _best(articles, np.bincount(places, np.concatenate(weights)))


def _best(entities: NDArray[np.uint32], scores: NDArray[np.number]) -> list[int]:
    return list(entities[np.argsort(-scores, kind="stable")[:PER_SOURCE]].tolist())
