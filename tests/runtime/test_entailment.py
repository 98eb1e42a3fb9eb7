import pytest

from kb.errors import FoilscoreError
from scorer.runtime.entailment import Entailment, Verdict
from scorer.runtime.resources import Models

PAIRS = {
    ("It ran out of money.", "Its funds were exhausted."): "entailment",
    ("The dog chased the cat.", "The cat was chased by the dog."): "entailment",
    ("The dog chased the cat.", "The cat chased the dog."): "contradiction",
    ("A man is eating pizza.", "Nobody is eating."): "contradiction",
    ("A man is eating pizza.", "A man is eating on his birthday."): "neutral",
}


def test_verdicts_are_right_and_the_same_in_any_batch():
    filler = [(f"The dog chased the {word}.", "The cat chased the dog.") for word in ("fox", "hen")]
    long = ("It was a long day. " * 200 + "\ud800", "")
    together = Entailment(Models()).verdicts([*PAIRS, *filler, long])[: len(PAIRS)]
    assert [Verdict._fields[v.index(max(v))] for v in together] == list(PAIRS.values())
    alone = Entailment(Models())
    assert [alone.verdicts([pair])[0] for pair in PAIRS] == together


def test_the_model_is_not_looked_for_until_there_is_a_pair(tmp_path):
    entailment = Entailment(Models(tmp_path, offline=True))
    assert entailment.verdicts([]) == []
    with pytest.raises(FoilscoreError, match="missing"):
        entailment.verdicts([("a", "b")])
