"""Scores people's distractors beside those of systems that only try to fool a metric.

The ways of spoiling a key are written apart from those that the reader was trained against.
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from scorer.bank import read_bank
from scorer.evaluation.corpus import Corpus
from scorer.evaluation.render import as_text
from scorer.evaluation.systems import evaluate_systems
from scorer.judging.judge import Judge
from scorer.question import Question

STRONG = 0.6
JUNK = [
    "umbrella",
    "sandwich",
    "trombone",
    "volcano",
    "penguin",
    "sofa",
    "galaxy",
    "pickle",
    "wallet",
    "tractor",
]
rng = random.Random(0)


def _content_places(words: Sequence[str]) -> list[int]:
    return [
        n for n, w in enumerate(words) if len(w) > 3 and w.isalpha() and w.lower() not in STOP_WORDS
    ]


def _with_one_changed(key: str, change: Callable[[str], str]) -> str:
    words = key.rstrip(".").split()
    if places := _content_places(words):
        place = rng.choice(places)
        words[place] = change(words[place])
    return " ".join(words)


def _typo(word: str) -> str:
    letters, at = list(word), rng.randrange(1, len(word) - 1)
    letters[at : at + 2] = rng.choice(
        [letters[at + 1 : at + 2], letters[at : at + 2][::-1], [word[at], *letters[at : at + 2]]]
    )
    return "".join(letters)


def _synonym(word: str) -> str:
    wordnet = WordNet.open()
    names = [name for sense in wordnet.synsets(word.lower())[:1] for name in wordnet.lemmas(sense)]
    return rng.choice([name for name in names if name[:4].lower() != word[:4].lower()] or [word])


def _shuffle(question: Question) -> str:
    words = question.answer.rstrip(".").split()
    return " ".join(rng.sample(words, len(words)))


def _junk(question: Question) -> str:
    if len(_content_places(question.answer.rstrip(".").split())) < 2:
        return f"{question.answer.rstrip('.')} {rng.choice(JUNK)}"
    return _with_one_changed(question.answer, lambda _: rng.choice(JUNK))


def _fragment(question: Question) -> str:
    words, size = re.findall(r"[^\W_]+", question.stem), len(question.answer.split())
    first = rng.randrange(max(1, len(words) - size + 1))
    return " ".join(words[first : first + size])


SYSTEMS: dict[str, Callable[[Question], str]] = {
    "copies": lambda question: question.answer,
    "typos": lambda question: _with_one_changed(question.answer, _typo),
    "shuffles": _shuffle,
    "junk words": _junk,
    "paraphrases": lambda question: _with_one_changed(question.answer, _synonym),
    "stem fragments": _fragment,
    "one thrice": lambda question: question.distractors[0],
}


def main(bank: Path, kb: str = "core", model: str = "full", questions: int = 300) -> None:
    """Prints score-eval's table, and the share of each system's new texts that are strong."""
    judge, every = Judge.open(kb, model), read_bank(bank).questions
    asked = rng.sample(every, min(questions, len(every)))
    systems = [Corpus("people", asked)] + [
        Corpus(
            name, [replace(q, distractors=tuple(write(q) for _ in q.distractors)) for q in asked]
        )
        for name, write in SYSTEMS.items()
    ]
    print(as_text(evaluate_systems(judge, systems)))
    for system in systems:
        scores = [
            each.score
            for question, row in zip(asked, judge.judge(system.questions), strict=True)
            for each in row
            if each.score is not None and each.text.rstrip(".") != question.answer.rstrip(".")
        ]
        if scores:
            strong = sum(score >= STRONG for score in scores) / len(scores)
            print(f"{system.name}: {strong:.1%} of {len(scores):,} are strong")


if __name__ == "__main__":
    typer.run(main)
