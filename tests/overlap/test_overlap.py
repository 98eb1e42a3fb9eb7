import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder import build
from scorer import Scorer
from scorer.overlap.pairs import likely_pairs
from scorer.question import Question

with (Path(__file__).parent / "cases.tsv").open(encoding="utf-8", newline="") as lines:
    CASES = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def why(scorer, stem, answer, option):
    ((a, b),) = scorer._judge.annotator.annotate([Question(stem, answer, (option,))])
    found = scorer._judge.overlap.between(a, b, stem)
    return found and str(found)


@pytest.fixture(scope="module")
def fired(scorer):
    questions = [Question(case["stem"], case["answer"], (case["option"],)) for case in CASES]
    reviews = scorer.review(questions, select=["overlaps-key"]).questions
    return [(case, bool(review.findings)) for case, review in zip(CASES, reviews, strict=True)]


@pytest.mark.parametrize(
    "kind", ["paraphrase", "synonym", "alias", "is-a", "part-of", "value", "range"]
)
def test_most_overlaps_of_each_kind_are_found(fired, kind):
    found = [flag for case, flag in fired if case["kind"] == kind]
    assert sum(found) >= 2 / 3 * len(found) > 0


def test_look_alikes_are_spared(fired):
    found = [flag for case, flag in fired if case["kind"] == "spared"]
    assert sum(found) <= 0.025 * len(found) > 0


@pytest.mark.parametrize(
    ("stem", "answer", "option", "reason"),
    [
        ("Where is Minsk?", "Europe", "Belarus", "“Belarus” is part of “Europe”"),
        ("Which animal barks?", "dog", "poodle", "“poodle” is a kind of “dog”"),
        ("How far is it?", "1 km", "1000 m", "“1 km” and “1000 m” are the same value"),
        ("How many are there?", "5-10", "7", "“7” lies within “5-10”"),
        (
            "Which metal is liquid?",
            "mercury",
            "quicksilver",
            "“mercury” and “quicksilver” mean the same",
        ),
        ("Where is it?", "in Italy", "in Rome", "“Rome” is part of “Italy”"),
        ("What does it cost?", "under $20", "$10-$15", "“$10-$15” lies within “under $20”"),
        ("Which genotype is recessive?", "aa", "Aa", None),
        ("Which planet is smallest?", "mercury", "quicksilver", None),
        ("How long does it take?", "a day", "a minute", None),
        ("Where was he born?", "Delaware", "New York", None),
        ("Which language is it?", "Python", "snake", None),
        ("How hot is it?", "34 °C", "95 °F", None),
    ],
)
def test_the_reason(scorer, stem, answer, option, reason):
    assert why(scorer, stem, answer, option) == reason


def test_a_redirect_is_an_alias_but_two_characters_of_a_novel_are_not(tmp_path):
    def page(title, text):
        target = text.removeprefix("#REDIRECT [[").removesuffix("]]")
        redirect = f'<redirect title="{target}"/>' if target != text else ""
        revision = f"<revision><text>{text}</text></revision>"
        return f"<page><title>{title}</title><ns>0</ns>{redirect}{revision}</page>"

    pages = [
        page("Zorbia", "Zorbia is a country in the north, and [[Long Voyage]] is set there."),
        page("Long Voyage", "Long Voyage is a novel about the sailors of [[Zorbia]]."),
        page("Quuxland", "#REDIRECT [[Zorbia]]"),
        page("Anna Brill", "#REDIRECT [[Long Voyage]]"),
        page("Tom Varga", "#REDIRECT [[Long Voyage]]"),
    ]
    dump = tmp_path / "dump.xml"
    schema = "http://www.mediawiki.org/xml/export-0.10/"
    dump.write_text(
        f'<mediawiki xmlns="{schema}" xml:lang="en">\n{chr(10).join(pages)}\n</mediawiki>'
    )
    build(dump, out=tmp_path / "kb", workers=1)
    scorer = Scorer(kb=tmp_path / "kb")
    assert "name the same thing" in why(scorer, "Which country won?", "Zorbia", "Quuxland")
    assert why(scorer, "Who steers the ship?", "Anna Brill", "Tom Varga") is None


def test_duplicates_are_found_far_apart_in_a_long_list(scorer):
    early, late = (
        ["sofa", "0.5", "Belarus", "dog", "Zq"],
        ["couch", "1/2", "Europe", "poodle", "Zq"],
    )
    distractors = (*early, *map(str, range(2, 300)), *late)
    (review,) = scorer.review(
        [Question("Where is it?", "1", distractors)], select="duplicate-option"
    ).questions
    assert [finding.option for finding in review.findings] == late


def test_a_long_list_proposes_every_pair_that_overlaps(scorer):
    overlap, fillers = scorer._judge.overlap, tuple(f"zq{letter}x" for letter in "abcdefghijklm")
    questions = [Question(c["stem"], c["answer"], (*fillers, c["option"])) for c in CASES]
    missed = [
        (terms[0].text, terms[-1].text)
        for question, terms in zip(
            questions, scorer._judge.annotator.annotate(questions), strict=True
        )
        if overlap.between(terms[-1], terms[0], question.stem)
        and dict(likely_pairs(terms, overlap.senses))[len(terms) - 1] != [0]
    ]
    assert missed == []


OPTIONS = st.sampled_from([case[part] for case in CASES for part in ("answer", "option")])


@settings(max_examples=60)
@given(st.sampled_from(CASES), OPTIONS | st.none())
def test_overlap_is_symmetric(scorer, case, stranger):
    asked = Question(case["stem"], case["answer"], (stranger or case["option"],))
    ((a, b),) = scorer._judge.annotator.annotate([asked])
    overlap = scorer._judge.overlap
    assert bool(overlap.between(a, b, asked.stem)) == bool(overlap.between(b, a, asked.stem))
