"""The encoder and the reader: exact whatever the batch, and hard to fool."""

import random
import shutil

import numpy as np
import pytest

from scorer import Question
from scorer.judging.signature import ROOT, files_digest
from scorer.runtime.encoder import Encoder

LEAVES = "Why do leaves look green?", "Chlorophyll reflects green light"
WORDS = [
    "the",
    "cell",
    "river",
    "king",
    "42",
    "copper",
    "slowly",
    "because",
    "of",
    "mitochondria",
    "Peru",
    "and",
    "runs",
    "blue",
]


def test_int8_stays_close_to_float32(judge):
    texts = ["a red bicycle", "which gas do plants take in?", "1914", "the treaty of versailles"]
    exact, quick = (Encoder(judge.models.encoder, int8).encode(texts) for int8 in (False, True))
    assert all(0.98 < exact[text] @ quick[text] < 0.99999 for text in texts)


def test_the_reader_gives_a_candidate_the_same_outputs_in_any_company(judge):
    draw, reader = random.Random(0), judge.ranker.reader
    texts = [" ".join(draw.choices(WORDS, k=draw.choice([0, 1, 2, 5, 40]))) for _ in range(40)]
    encodings = judge.encoder.start(texts)
    stem, key, *candidates = (encodings[text] for text in texts)
    alone = np.vstack([reader.read([[stem, key, candidate]]) for candidate in candidates])
    np.testing.assert_allclose(reader.read([[stem, key, *candidates]]), alone, rtol=0, atol=1e-9)


@pytest.mark.parametrize(
    ("stem", "key", "option", "said"),
    [
        ("Which organ produces insulin?", "pancreas", "pancraes", "misspelt"),
        ("What do plants need to make sugar?", "carbon dioxide", "carbon dioixde", "misspelt"),
        (*LEAVES, "light green reflects Chlorophyll", "scrambled"),
        (*LEAVES, "Chlorophyll reflects green bicycles", "“bicycles” in place of “light”"),
    ],
)
def test_a_spoilt_key_scores_low_and_gets_one_finding(scorer, stem, key, option, said):
    review = scorer.score(stem, key, [option])
    (finding,) = (finding for finding in review.findings if finding.option == option)
    assert review.distractors[0].score <= 0.1
    assert finding.rule == "garbled-option"
    assert said in finding.message


@pytest.mark.parametrize(
    ("stem", "key", "option"),
    [
        ("Which word is spelled correctly?", "necessary", "neccessary"),
        ("Choose the correct sentence.", "She always drinks tea", "She drinks always tea"),
        ("She ___ to school every day.", "goes", "go"),
        ("Name the alkane with three carbons.", "propane", "propyne"),
        (*LEAVES, "Chlorophyll reflects red light"),
    ],
)
def test_a_near_copy_that_is_the_point_of_the_question_is_strong(scorer, stem, key, option):
    (judgement,) = scorer.score(stem, key, [option]).distractors
    assert judgement.score >= 0.6
    assert not judgement.garbled


def test_the_stem_decides_which_sense_of_the_key_counts(scores):
    lead, venus = scores("Which metal is liquid at room temperature?", "mercury", "lead", "Venus")
    assert lead > venus
    lead, venus = scores("Which planet is nearest to the Sun?", "Mercury", "lead", "Venus")
    assert lead < venus


def test_a_distractor_is_judged_against_every_key(scorer):
    asked = Question("Which are pets?", "cat", ("poodle", "wolf"), more_answers=("dog",))
    ((poodle, wolf),) = scorer.judge([asked])
    assert poodle.score <= 0.1 < wolf.score
    assert "dog" in poodle.reason


def test_the_signature_follows_our_tables_but_not_their_line_endings(tmp_path):
    def digest(name, change):
        folder = shutil.copytree(
            ROOT / "scorer" / "measures", tmp_path / name / "scorer" / "measures"
        )
        (folder / "links.json").write_bytes(change((folder / "links.json").read_bytes()))
        return files_digest(tmp_path / name)

    same = digest("same", lambda data: data)
    assert digest("windows", lambda data: data.replace(b"\n", b"\r\n")) == same
    assert digest("changed", lambda data: data.replace(b"0.", b"1.")) != same


def test_a_text_that_left_the_cache_is_encoded_the_same_again(judge, monkeypatch):
    monkeypatch.setattr("scorer.runtime.encoder.CACHED_TOKENS", 10)
    encoder = Encoder(judge.models.encoder)
    first, second = (encoder.encode(WORDS) for _ in range(2))
    assert all(np.array_equal(first[word], second[word]) for word in WORDS)
    assert any(first[word] is not second[word] for word in WORDS)
