import pytest

from scorer import Scorer
from scorer.question import Question
from scorer.runtime.entailment import Entailment

LOOP = "```python\nfor x in xs:\n    total += x\n%sprint(total)\n```"
MONEY = "Why did the firm close?", "It ran out of money."


def verdicts(scorer, cases):
    questions = [Question(stem, key, (option,)) for stem, key, option in cases]
    reviews = scorer.review(questions, select="overlaps-key").questions
    return [[finding.severity for finding in review.findings] for review in reviews]


@pytest.mark.parametrize(
    "case",
    [
        ("In Python, what is 9 // 3?", "3", "3.0"),
        ("What is 9 // 3?", "3", "3.0"),
        ("What does `bool(1)` give?", "True", "true"),
        ("Which prints the total once?", LOOP % "", LOOP % "    "),
        ("Which is right?", "if x:\n  a\n  b", "if x:\n  a\nb"),
        ("Which is it?", "`a b`", "`a  b`"),
        ("Which underlined word is the verb?", "Dogs bark loudly.", "Dogs bark loudly."),
        ("Which word is the verb?", "Dogs _bark_ loudly.", "_Dogs_ bark loudly."),
        ("Did you ____ your homework?", "do", "make"),
        ("Her repeated washing of her hands is", "a compulsion", "an obsession"),
        ("Which interval holds the middle 80%?", "70 to 264 minutes", "15 to 319 minutes"),
        ("Factor x^2 - 1.", "(x - 1)(x + 1)", "x^2 - 1"),
        (r"Simplify \(\sqrt{8}\).", r"\(2\sqrt{2}\)", r"\(\sqrt{8}\)"),
        ("What are the dimensions of the product?", "2 × 5", "5 × 2"),
        (
            "Which is the most concise?",
            "We left as it was late.",
            "We went since the hour was late.",
        ),
        ("Which finding is normal?", "BP 120/80 mmHg", "BP 90/60 mmHg"),
        ("How did the match end?", "3 - 1", "2 - 0"),
        ("Which way does the signal go?", "A - B - C", "A - C - B"),
        ("What is the leading term?", "a x^2", "x^2"),
        ("Which data structure is last in, first out?", "stack", "heap"),
        (*MONEY, "It ran out of customers."),
    ],
)
def test_the_difference_that_is_tested_is_no_overlap(scorer, case):
    assert verdicts(scorer, [case]) == [[]]


@pytest.mark.parametrize(
    ("case", "severity"),
    [
        ((*MONEY, "Its funds were exhausted."), "error"),
        (("Simplify 4a - 3 - a.", "3a - 3", "-3 + 3a"), "error"),
        (("Factor x^2 - 1.", "(x - 1)(x + 1)", "(1 + x)(x - 1)"), "error"),
        (("How long is it?", r"\(\frac{1}{\sqrt{2}}\)", "√2/2"), "error"),
        (("What does the underlined word mean?", "tired", "tired"), "error"),
        (("What is 9 ÷ 3?", "3", "3.0"), "error"),
        (("What does `len(xs)` give?", "`3`", "3"), "error"),
        (("Which prints the total once?", LOOP % "", LOOP % ""), "error"),
        (("Of what is she guilty?", "larceny", "embezzlement"), "warning"),
    ],
)
def test_an_overlap_is_as_grave_as_its_evidence(scorer, case, severity):
    assert verdicts(scorer, [case]) == [[severity]]


def test_a_paraphrase_scores_low_however_it_is_typed(scorer):
    typed = ["Its funds were exhausted.", "ITS FUNDS WERE EXHAUSTED", "its funds were exhausted"]
    judged = scorer.score(*MONEY, typed).distractors
    assert len({each.score for each in judged}) == 1
    assert judged[0].score <= 0.1
    assert "in other words" in judged[0].reason


def test_distractors_that_say_the_same_are_duplicates(scorer):
    options = ("It ran out of money.", "Its founder retired.", "Its funds were exhausted.")
    question = Question("Why did the firm close?", "Its factory burned down.", options)
    (review,) = scorer.review([question], select="duplicate-option").questions
    assert [finding.option for finding in review.findings] == [options[2]]


def test_each_distractor_is_held_against_every_key(scorer):
    question = Question("Which are pets?", "cat", ("poodle", "shark"), more_answers=("dog",))
    (review,) = scorer.review([question], select="overlaps-key").questions
    assert [finding.option for finding in review.findings] == ["poodle"]


def test_short_options_do_not_load_the_entailment_model(monkeypatch):
    asked = []
    monkeypatch.setattr(Entailment, "readings", lambda _, pairs: asked.extend(pairs) or [])
    bank = [
        Question("Where is ATP made?", "the inner membrane", ("the outer layer", "cell walls")),
        Question("Who wrote it?", "Martin Luther King", ("John F. Kennedy", "Malcolm X")),
        Question("How far is it?", "about 5 km", ("about 8 km", "more than 20 km")),
    ]
    assert len(Scorer(kb="core").review(bank).questions) == 3
    assert asked == []
