import pytest

from kb.wordnet import WordNet
from scorer.text.inflection import Inflector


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
