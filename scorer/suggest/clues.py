"""The odds that an examiner would write a candidate: a weighted sum of what speaks for it."""

import json
from functools import cache
from pathlib import Path

from rapidfuzz.distance import Postfix

from scorer.annotate.passage import passage_of
from scorer.annotate.senses import Senses
from scorer.suggest.key import Candidate, Key
from scorer.suggest.vocabulary import Vocabulary

WEIGHTS = Path(__file__).with_name("weights.json")  # from scripts/train/train_suggester.py
LEAST_ODDS = -2.7  # for what no list vouches for
_CLOSE, _NEAR_NAME, _SUFFIX = 0.5, 0.35, 3  # two cosines; letters


def describe(found: list[Candidate], key: Key, senses: Senses, vocabulary: Vocabulary) -> None:
    """Add the clues that do not depend on a candidate's source."""
    wordnet = senses.wordnet
    passage = key.question.document and passage_of(key.question.document)
    meant = key.senses[0] if key.senses else None
    asked = meant and senses.asked_class(meant, key.question.stem)
    vectors = vocabulary.encode([each.text for each in found])
    for (text, _, clues), vector in zip(found, vectors, strict=True):
        row, meanings = vocabulary.row_of(text), senses.of(text)
        clues |= {
            "constant": 1,
            "near key": float(vector @ key.vector),
            "familiar": 0 if row is None else float(vocabulary.uses[row]),
            "same ending": min(Postfix.similarity(key.text, text), 5),
            "other length": abs(text.count(" ") - key.text.count(" ")),
            "in text": bool(passage and passage.find(text)),
        }
        if "glossary" not in clues:
            kinds = {
                wordnet.lexfile(sense) for sense in (*key.senses[:1], *list(meanings.senses)[:1])
            }
            clues |= {
                "left out of glossary": bool(key.entries),
                "of the class asked for": (1 if asked in meanings.above else -1) * bool(asked),
                "same category": bool(meant and meanings.senses) and len(kinds) == 1,
            }


def odds(found: Candidate) -> float:
    weights = _weights()
    return sum(weights.get(name, 0) * value for name, value in found.clues.items())


def is_likely(found: Candidate) -> bool:
    """Low odds will do for the key's parallel in the course, or its kin in a known class."""
    clues = found.clues
    if found.is_made or "class is known" in clues or odds(found) >= LEAST_ODDS:
        return True
    is_close = clues["near key"] >= _CLOSE or clues["same ending"] >= _SUFFIX
    if clues["in text"] and not clues["other length"]:
        return is_close or ("course" in clues and not found.text.islower())
    is_kin = "sibling" in clues or "encyclopedia" in clues
    is_near_name = not found.text.islower() and clues["near key"] >= _NEAR_NAME
    return is_kin and (is_near_name or clues.get("of the class asked for") == 1)


def is_taught(found: Candidate) -> bool:
    """Whether it is one of the course's own terms."""
    return bool(found.clues.get("in text")) and is_likely(found)


def rank(found: Candidate) -> tuple[float, bool, float]:
    """Numbers keep their order. Of the rest, the course's own terms come first."""
    return found.clues.get("number", -1), not is_taught(found), -odds(found)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text()))
