"""The two baselines of benchmark_scorer.py: python scorer_peers.py nltk|minilm QUESTIONS.jsonl

Each prints a result for every pair of answer and distractor. This file imports nothing of ours, as
it runs in the peers' own environment.
"""

import json
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from time import perf_counter
from typing import Any

Pairs = list[tuple[str, str]]


def nltk(pairs: Pairs) -> Iterator[Any]:
    """lch, jcn and lin for the best pair of senses of each phrase, or else of its last word."""
    from nltk.corpus import wordnet, wordnet_ic

    counts = wordnet_ic.ic("ic.dat")
    wordnet.synset("dog.n.01").lch_similarity(wordnet.synset("cat.n.01"))  # finishes loading

    def senses(text: str) -> list[Any]:
        words = text.split() or [""]
        found = wordnet.synsets("_".join(words)) or wordnet.synsets(words[-1])
        return [synset for synset in found if synset.pos() in "nv"]

    yield "loaded"
    for one, other in pairs:
        values = [
            (a.lch_similarity(b), a.jcn_similarity(b, counts), a.lin_similarity(b, counts))
            for a, b in product(senses(one), senses(other))
            if a.pos() == b.pos()
        ]
        yield [max(column) for column in zip(*values, strict=True)]


def minilm(pairs: Pairs) -> Iterator[Any]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    yield "loaded"
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    vectors = dict(zip(texts, model.encode(texts, normalize_embeddings=True), strict=True))
    yield from (float(vectors[one] @ vectors[other]) for one, other in pairs)


def main(peer: str, path: str) -> None:
    questions = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    pairs = [(q["answer"], text) for q in questions for text in q["distractors"]]
    results = {"nltk": nltk, "minilm": minilm}[peer](pairs)
    next(results)
    start = perf_counter()
    print(json.dumps({"results": list(results), "seconds": perf_counter() - start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
