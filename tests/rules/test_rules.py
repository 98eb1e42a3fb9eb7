import inspect
import re
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.question import Question
from scorer.records.review import Judgement, Review
from scorer.rules import RULES, Checker

ROOT = Path(__file__).parents[2]


def question(example):
    """A question from "stem | option | *key"."""
    stem, *options = example.split(" | ")
    key = next(place for place, option in enumerate(options) if option.startswith("*"))
    return Question(stem, options.pop(key)[1:], tuple(options), key=key)


def findings(scorer, rule, example):
    return scorer.review([question(example)], select=[rule]).questions[0].findings


EXAMPLES = [
    pytest.param(rule.name, label, " ".join(text.split()), id=f"{rule.name}-{label}")
    for rule in RULES.values()
    for label, text in re.findall(r"(Bad|Better): ((?:.+\n?)+)", inspect.getdoc(rule.check))
    if " | *" in text
]


@pytest.mark.parametrize(("rule", "label", "example"), EXAMPLES)
def test_the_documented_examples(scorer, rule, label, example):
    assert bool(findings(scorer, rule, example)) == (label == "Bad")


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_every_rule_is_documented(rule):
    assert all(f"{label}: " in rule.check.__doc__ for label in ("Why", "Bad", "Better"))


def test_the_reference_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "docs" / "rules_reference.py"))
    text = script["PAGE"].read_text(encoding="utf-8")
    assert text == script["page"](text), "run scripts/docs/rules_reference.py"


@pytest.mark.parametrize(
    ("rule", "example", "option", "severity"),
    [
        ("overlaps-key", "Which gas burns? | *Hydrogen | Hydrogen | Neon", "Hydrogen", "error"),
        ("overlaps-key", "Wie lang ist die Strecke? | *1 km | 1000 m | 10 m", "1000 m", "error"),
        ("overlaps-key", "Wie viel ist das? | *0,5 | 1/2 | 5", "1/2", "error"),
        ("duplicate-option", "Who barks? | *dog | cat | Cat.", "Cat.", "warning"),
        (
            "duplicate-option",
            "Where is Lima? | *Peru | USA | the United States",
            "the United States",
            "warning",
        ),
        ("implausible", "Which is not a metal? | *neon | Tuesday", "Tuesday", "note"),
        ("implausible", "Which is a metal? | *iron |  | zinc", "", "warning"),
        ("none-of-the-above", "Which is a metal? | neon | *None of these", "None of these", "note"),
        ("none-of-the-above", "Which is a metal? | *iron | neon | none", "none", "note"),
        ("combined-options", "Which fly? | bats | owls | *Both A and B", "Both A and B", "warning"),
        ("combined-options", "Which are so? (1) x (2) y | 1 only | *1 and 2", "1 and 2", "warning"),
        ("absolute-term", "Metals are always solid. | True | *False", None, "note"),
        ("negative-stem", "All of these are metals EXCEPT: | iron | *neon", None, "note"),
        ("negative-stem", "Ice is cold. Which isn't cold? | snow | *fire", None, "note"),
        (
            "mid-stem-blank",
            "Die ____ pumpt das Blut durch den Körper. | *Herzkammer | Leber",
            None,
            "note",
        ),
        ("unordered-options", "How far is it? | *2 km | 500 m | 3 km", None, "note"),
        (
            "unordered-options",
            "When was it? | May 1945 | *1939 | 1950 | None of these",
            None,
            "note",
        ),
        ("unordered-options", r"How long? | \(\sqrt{5}\) | *\(\sqrt{2}\) | 2", None, "note"),
        ("negative-stem", "Whales are not fish. | *True | False", None, "note"),
        ("unfocused-stem", "Bees live in hives. | *honey | wax", None, "note"),
        ("unordered-options", "What is x? | x = 3 | *x = 1 | x = 2", None, "note"),
        (
            "unfocused-stem",
            "Which of the following is true? | *Ice floats | Oil sinks",
            None,
            "note",
        ),
        ("grammar-mismatch", "A ____ lives in a hive. | *bee | owl", "owl", "warning"),
        ("grammar-mismatch", "He waited for an | *hour | unit", "unit", "warning"),
        ("grammar-mismatch", "____ are warm-blooded. | *Birds | Lizard", "Lizard", "warning"),
        (
            "grammar-mismatch",
            "What do bees make? | *honey | wax | they fly home",
            "they fly home",
            "note",
        ),
        (
            "uneven-length",
            "What is it? | *a cat | a dog | a large animal with a long grey trunk",
            "a large animal with a long grey trunk",
            "note",
        ),
    ],
)
def test_a_flaw_is_found(scorer, rule, example, option, severity):
    found = findings(scorer, rule, example)
    assert [(finding.option, finding.severity) for finding in found] == [(option, severity)]


@pytest.mark.parametrize(
    ("rule", "example"),
    [
        ("overlaps-key", "I saw ____ in the sky. | *the moon | a moon"),
        ("overlaps-key", "Which is a cube? | *[picture] | [picture]"),
        ("overlaps-key", "Was ist in dem Glas? | *Gift | Talent"),
        ("duplicate-option", "Which is a cube? | *a die | [picture] | [picture]"),
        ("implausible", "Was ist die Hauptstadt von Frankreich? | *Paris | Kartoffel"),
        ("implausible", "Which is a metal? | *iron | zinc oxide | None of the above"),
        ("none-of-the-above", "How many moons has Venus? | *None | One | Two"),
        ("all-of-the-above", "Which is a novel? | *All the King's Men | Hamlet"),
        ("combined-options", "Which are the roots? | *1 and 2 | 2 and 3 | 3 and 4"),
        ("combined-options", "Which Henry had six wives? | V | VII | *VIII"),
        ("absolute-term", "What do cells have? | *small walls | tall stalks | All of the above"),
        ("absolute-term", "Which film won? | *All About Eve | Sunset Boulevard"),
        ("vague-term", "When is it held? | *in May | in June | something handsome"),
        ("negative-stem", "Which note is another knot? | *C | D"),
        ("negative-stem", "Tom did not sleep. How does he feel? | *tired | fresh"),
        ("negative-stem", 'Who said "To be or not to be"? | *Hamlet | Lear'),
        ("negative-stem", "Which shape has at least four sides? | *square | triangle"),
        ("mid-stem-blank", "The heart pumps ____. | *blood | air"),
        ("mid-stem-blank", "What does __init__ set in my_class for x_1? | *a value | a type"),
        ("unordered-options", "How far is it? | 3 km | *2 km | 500 m"),
        ("unordered-options", r"How long? | 3 | *1 | 2 | \(\int_0^1 f\)"),
        ("uneven-length", r"How long? | *\(\left(\frac{\sqrt{2}}{2}\right)^{3}\) | \(x+1\)"),
        ("grammar-mismatch", r"The diagonal is an | *integer | \(\sqrt{2}\)"),
        ("absolute-term", "Which is it? | *`any(xs)` | `all(xs)`"),
        ("absolute-term", "What holds? | *All metals conduct | All metals are solid | None rust"),
        ("unfocused-stem", "The organ that pumps blood round the body is the | *heart | liver"),
        ("unfocused-stem", "Whales are fish. | True | *False"),
        ("unfocused-stem", "Solve 2x = 4 | 1 | *2"),
        ("grammar-mismatch", "Plants need vitamin A | *daily | often"),
        ("grammar-mismatch", "She ____ to school every day. | *walks | walking | walk"),
        ("grammar-mismatch", "A frog is a(n) | *amphibian | reptile"),
        ("stem-echo", "Is Paris or Rome larger? | *Paris | Rome"),
    ],
)
def test_a_look_alike_is_spared(scorer, rule, example):
    assert findings(scorer, rule, example) == []


@pytest.mark.parametrize(
    ("scores", "severities"),
    [
        ([0.05, 0.15, 0.35], ["warning", "note"]),
        ([0.4, 0.9, 0.9], ["note"]),
        ([0.45, 0.5, 0.6], []),
        ([0.35], []),
    ],
)
def test_implausible_weighs_a_score_beside_the_others(scorer, scores, severities):
    asked = Question("Which is a metal?", "iron", ("neon", "salt", "wood")[: len(scores)])
    ((answer, *terms),) = scorer._judge.annotator.annotate([asked])
    judged = [Judgement(t, s, "", {}) for t, s in zip(asked.distractors, scores, strict=True)]
    found = Checker(scorer._judge.overlap, "implausible").check(
        Review(asked, judged), [answer], terms
    )
    assert [finding.severity for finding in found] == severities


def test_options_without_an_order_are_not_out_of_order(scorer):
    review = scorer.score("How many legs has a spider?", "8", ["4", "10", "6"])
    assert "unordered-options" not in [finding.rule for finding in review.findings]


@pytest.mark.parametrize(
    ("keys", "count"), [([2] * 14 + [0, 1, 3] * 2, 1), ([0, 1, 2, 3] * 5, 0), ([0] * 4, 0)]
)
def test_key_position(scorer, keys, count):
    bank = [
        Question(f"{n} + 1 = ?", f"{n + 1}", ("-1", "-2", "-3"), key=k) for n, k in enumerate(keys)
    ]
    report = scorer.review(bank, select=["key-position"])
    messages = [finding.message for finding in report.findings]
    assert not any(review.findings for review in report.questions)
    assert len(messages) == count
    assert all("option 3 in 14 of 20" in message for message in messages)


def test_statements_are_counted_apart(scorer):
    bank = [Question(f"{n} is a number.", "True", ("False",), key=n % 2) for n in range(14)]
    (finding,) = scorer.review(bank, select=["key-position"]).findings
    assert "“True” in 14 of 14 statements" in finding.message


TEXTS = st.text(max_size=20) | st.sampled_from(["", ".", "{a}", "a", "an ____", "1-2", "0", "None"])


@settings(max_examples=40)
@given(TEXTS, TEXTS, st.lists(TEXTS, max_size=4))
def test_findings_name_only_the_questions_own_options(scorer, stem, answer, distractors):
    asked = Question(stem, answer, tuple(distractors), key=0)
    for finding in scorer.review([asked]).questions[0].findings:
        assert finding.option in (None, *asked.options)
