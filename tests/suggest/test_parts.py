import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.wordnet import WordNet
from scorer.evaluation.generation import METRICS, match_metrics
from scorer.suggest.classroom import Classroom
from scorer.suggest.glossary import entries_of, families, spelling
from scorer.suggest.numbers import wrong_numbers
from scorer.text.quantities import parse


def nearby(key):
    return list(dict(wrong_numbers("", key)))


@pytest.mark.parametrize(
    ("stem", "key", "wrong", "slip"),
    [
        (
            "A 4 kg mass accelerates at 3 m/s². Force?",
            "12 N",
            "7 N",
            "adding instead of multiplying: 4 + 3",
        ),
        ("6 V across 3 Ω gives a current of", "2 A", "0.5 A", "the ratio upside down: 3 ÷ 6"),
        ("A 4 kg ball moves at 3 m/s. Its energy?", "18 J", "36 J", "a step left out: 4 × 3 × 3"),
        ("A 4 kg ball moves at 3 m/s. Its energy?", "18 J", "6 J", "a step left out: 4 × 3 ÷ 2"),
        ("What is 15% of $2,000?", "$300", "$3000", "out by a power of ten"),
        (
            "A $40 shirt is cut by 25%. Its price?",
            "$30",
            "$50",
            "adding instead of subtracting: (1 + 0.25) × 40",
        ),
        (
            "Sales rose from 80 to 100. By how much?",
            "25%",
            "20%",
            "the wrong base: (100 − 80) ÷ 100",
        ),
        (
            "It was 3 °C, and fell by 8 °C. Now it is",
            "-5 °C",
            "5 °C",
            "subtracting the wrong way round: 8 − 3",
        ),
        ("What is -6 × 7?", "-42", "42", "the wrong sign"),
    ],
)
def test_a_slip_is_made_with_the_stems_figures_and_named(stem, key, wrong, slip):
    assert (wrong, f"a slip, {slip}") in list(wrong_numbers(stem, key))


def test_a_probability_stays_at_most_one():
    found = dict(wrong_numbers("The probability of rain is 0.1. That of none is", "0.9"))
    assert found
    assert max(map(float, found)) <= 1


def test_no_slip_is_claimed_where_the_figures_do_not_make_the_key():
    found = dict(wrong_numbers("Apollo 11 flew in 1969. How many were aboard?", "3"))
    assert set(found.values()) == {"a nearby value"}


@pytest.mark.parametrize(
    ("key", "nearest"),
    [
        ("8", ["9", "7"]),
        ("1945", ["1941", "1948"]),
        ("1960s", ["1970s", "1950s"]),
        ("1,500 km", ["1,700 km", "1,300 km"]),
        ("$2.50", ["$3.00", "$2.00"]),
        ("0.04 g", ["0.05 g", "0.03 g"]),
        ("100%", ["80%", "60%"]),
        ("1 hour", ["2 hours", "3 hours"]),
        ("2 inches", ["3 inches", "1 inch"]),
        ("-5 °C", ["-4 °C", "-6 °C"]),
        ("six", ["seven", "five"]),
        ("third", ["fourth", "second"]),
        ("20th century", ["21st century", "19th century"]),
        ("60-100 mmHg", ["100-140 mmHg", "20-60 mmHg"]),
        ("1914-18", ["1910-14", "1917-21"]),
        ("3/4", ["3/5"]),
        ("June 30, 1900", ["June 30, 1896"]),
        ("12 pm", ["10 pm"]),
        ("CO2", []),
        ("one of the planets", []),
    ],
)
def test_nearby_values_keep_the_unit_and_format(key, nearest):
    assert nearby(key)[: len(nearest) or None] == nearest


NUMBERS = st.decimals(0, 10**7, places=2) | st.integers(0, 10**7)


@given(st.lists(NUMBERS, max_size=3), NUMBERS, st.sampled_from(["", " kg", "%"]))
def test_a_wrong_number_is_another_value_of_the_same_dimension(figures, number, unit):
    ours, stem = parse(f"{number}{unit}"), " and ".join(map(str, figures))
    values = [parse(text) for text, _ in wrong_numbers(stem, f"{number}{unit}")]
    assert values
    assert all(v.dimension == ours.dimension and v.value != ours.value for v in values)


@given(*[st.text("0123456789.,:/-–^%$ ٣stndhoei", max_size=30)] * 2)
def test_any_text_has_wrong_numbers_or_none(stem, key):
    assert key not in dict(wrong_numbers(stem, key))


def test_no_family_of_the_glossary_has_a_name_twice():
    for family in families():
        names = [name for member in family.members for name in {*member.long, *member.short}]
        assert family.label and len(family.members) > 1
        assert len(names) == len(set(names)), family.label


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("haemoglobin", "hemoglobin"),
        ("Emile Durkheim", "Émile Durkheim"),
        ("labour", "labor"),
        ("isotopes", "isotope"),
        ("vagus nerve", "vagus"),
    ],
)
def test_a_term_is_found_however_it_is_spelt(typed, listed):
    assert listed in [entry.name for entry in entries_of(typed)]


@pytest.mark.parametrize(
    ("one", "other"), [("Aa", "aa"), ("-5", "5"), ("1-2", "12"), ("1 1/2", "11/2")]
)
def test_spellings_that_mean_something_stay_apart(one, other):
    assert spelling(one) != spelling(other)


@pytest.mark.parametrize(
    ("text", "question", "admitted"),
    [
        ("honky", "", False),
        ("Redskins", "", False),
        ("an old bitch", "", False),
        ("white trash", "", False),
        ("MORONS", "", False),
        ("vagina", "Which tube leads to the lungs?", False),
        ("vagina", "Where does the uterus open?", True),
        ("foreplay", "Where does the uterus open?", False),
        ("Sambo", "", False),
        ("homo pride", "", False),
        ("mating", "", True),
        ("screw", "", True),
        ("spices", "", True),
        ("Queen Victoria", "", True),
        ("Homo erectus", "", True),
        ("Charles Dickens", "", True),
    ],
)
def test_what_is_fit_for_a_classroom(text, question, admitted):
    assert Classroom(WordNet.open()).admits(text, question) is admitted


@pytest.mark.parametrize(
    ("generated", "expected"),
    [
        (["A cat", "Dog.", "owl"], [1, 1, 1, 1, 1]),
        (["x", "dog", "dog", "owl"], [0, 1 / 3, 1 / 2, 0.75, 0.4982]),
        ([*"0123456789", "dog"], [0, 0, 0, 0, 0]),
        ([], [0, 0, 0, 0, 0]),
    ],
)
def test_metrics(generated, expected):
    metrics = match_metrics(generated, ["cat", "dog", "owl"])
    assert metrics == pytest.approx(dict(zip(METRICS, expected, strict=True)), abs=1e-4)
