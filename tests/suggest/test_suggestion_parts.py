import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.wordnet import WordNet
from scorer.evaluation.generation import METRICS, match_metrics
from scorer.suggest.classroom import Classroom
from scorer.suggest.inflection import Inflector
from scorer.suggest.numbers import nearby_values
from scorer.text.quantities import parse


@pytest.fixture(scope="module")
def inflector():
    return Inflector(WordNet.open())


@pytest.mark.parametrize(
    ("lemma", "form", "expected"),
    [
        ("leaf", "NNS", "leaves"),
        ("brother", "NNS", "brothers"),
        ("nucleus", "NNS", "nuclei"),
        ("city", "NNS", "cities"),
        ("virus", "NNS", "viruses"),
        ("woman", "NNS", "women"),
        ("sheep", "NNS", "sheep"),
        ("teeth", "NNS", "teeth"),
        ("Greek", "NNS", "Greeks"),
        ("white blood cell", "NNS", "white blood cells"),
        ("bird of prey", "NNS", "birds of prey"),
        ("oxygen", "NNS", None),
        ("quickly", "NNS", None),
        ("teeth", "", None),
        ("physics", "", "physics"),
        ("freeze", "VBG", "freezing"),
        ("run", "VBG", "running"),
        ("take", "VBD", "took"),
        ("take", "VBN", "taken"),
        ("make", "VBN", "made"),
        ("cut", "VBD", "cut"),
        ("boil", "VBD", "boiled"),
        ("give up", "VBZ", "gives up"),
        ("big", "JJR", "bigger"),
        ("beautiful", "JJR", None),
    ],
)
def test_inflection(inflector, lemma, form, expected):
    assert inflector.inflect(lemma, form) == expected


@pytest.mark.parametrize(
    ("answer", "nearest"),
    [
        ("8", ["9", "7"]),
        ("1945", ["1941", "1948"]),
        ("1960s", ["1970s", "1950s"]),
        ("1,500 km", ["2,000 km", "1,000 km"]),
        ("$2.50", ["$3.00", "$2.00"]),
        ("0.04 g", ["0.05 g", "0.03 g"]),
        ("100%", ["50%"]),
        ("1 hour", ["2 hours", "3 hours"]),
        ("2 inches", ["3 inches", "1 inch"]),
        ("-5 °C", ["-6 °C", "-4 °C"]),
        ("Eight", ["Nine", "Seven"]),
        ("third", ["fourth", "second"]),
        ("20th century", ["21st century", "19th century"]),
        ("1914-18", ["1919-23", "1909-13"]),
        ("3/4", ["3/5", "2/4"]),
        ("June 30, 1900", ["June 30, 1896"]),
        ("25 February", ["20 February", "15 February"]),
        ("2020-04-28", ["2020-05-28", "2016-04-28", "2020-04-27"]),
        ("12 pm", ["11 pm", "10 pm"]),
        ("10:30 am", ["10:45 am", "5:30 am"]),
        ("3:1", ["3:2", "4:1"]),
        ("CO2", ["CO3", "CO4"]),
        ("one of the planets", []),
    ],
)
def test_nearby_values_keep_the_unit_and_format(answer, nearest):
    assert nearby_values(answer)[: len(nearest) or None] == nearest


@given(st.decimals(0, 10**7, places=2) | st.integers(0, 10**7), st.sampled_from(["", " kg", "%"]))
def test_a_nearby_value_is_another_of_the_same_dimension(number, unit):
    ours = parse(f"{number}{unit}")
    values = [parse(text) for text in nearby_values(f"{number}{unit}")]
    assert values
    assert all(v.dimension == ours.dimension and v.value != ours.value for v in values)


@given(st.text("0123456789.,:/-–^%$ ٣stndhoei", max_size=30))
def test_any_text_has_nearby_values_or_none(text):
    assert text not in nearby_values(text)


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
