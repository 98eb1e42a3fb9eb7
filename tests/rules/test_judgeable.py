import pytest

from scorer.question import Question
from scorer.text.judgeable import reference, why_option_unjudgeable, why_unjudgeable


@pytest.mark.parametrize(
    ("stem", "answer"),
    [
        ("Hauptstadt von Frankreich?", "Paris"),
        ("Was ist das?", "Ein Hund"),
        ("Wer schrieb The Lord of the Rings?", "Tolkien"),
        ('Was bedeutet "the house"?', "das Haus"),
        ("Wofür steht WHO?", "Weltgesundheitsorganisation"),
        ("Berechne 3 + 4", "7"),
        ("Combien font 2 + 2 ?", "4"),
        ("Quelle est la nature de la transformation ?", "physique"),
        ("¿Capital de España?", "Madrid"),
        ("Wat is de hoofdstad van Nederland?", "Amsterdam"),
        ("Mikä on Suomen pääkaupunki?", "Helsinki"),
        ("Apa ibu kota Indonesia?", "Jakarta"),
        ("Что такое DNA?", "кислота"),
        ("日本の首都はどこですか？", "東京"),
        ("ما هي عاصمة مصر؟", "القاهرة"),
    ],
)
def test_another_language(stem, answer):
    assert why_unjudgeable(Question(stem, answer)) == "the question is not in English"


@pytest.mark.parametrize(
    ("stem", "answer"),
    [
        ("Translate: Je suis très heureux de vous voir", "I am happy to see you"),
        ('"Guten Morgen, meine Damen und Herren" means', "good morning"),
        ("Spanish for dog?", "el perro"),
        ("Miguel de Cervantes Saavedra wrote:", "Don Quijote de la Mancha"),
        ("Johann Wolfgang von Goethe", "Faust"),
        ("Capital of Burkina Faso?", "Ouagadougou"),
        ("Escherichia coli is a", "bacterium"),
        ("Symbol of Boron is", "B"),
        ("Tetrahydrobiopterin deficiency causes", "hyperphenylalaninemia"),
        ("H2SO4 + NaOH → ?", "Na2SO4"),
        ("log x + log y =", "log xy"),
        ("Find α + β", "90"),
        ("2 + 2 = ?", "4"),
        ("[picture]", "a cell"),
    ],
)
def test_english_with_names_formulas_and_quotations(stem, answer):
    assert why_unjudgeable(Question(stem, answer)) is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("None of the above.", "none"),
        ("none of these answers is correct", "none"),
        ("Neither", "none"),
        ("No correct answer is given", "none"),
        ("ALL OF THE ABOVE", "all"),
        ("All of the answers are correct", "all"),
        ("all the above", "all"),
        ("Both A and B", "some"),
        ("(a) & (c)", "some"),
        ("A, B and C", "some"),
        ("Both of them", "some"),
        ("None", None),
        ("None of the plants grew", None),
        ("All of the water evaporates", None),
        ("Above all", None),
        ("Both parents", None),
        ("Vitamins A and C", None),
        ("B, C, D, A", None),
        ("I and II only", None),
    ],
)
def test_options_that_refer_to_others(text, kind):
    assert reference(text) == kind


def test_letters_that_the_stem_gives_a_meaning_are_no_reference():
    assert why_option_unjudgeable("A and B", "Which antigens has blood group AB?") is None
    assert why_option_unjudgeable("A and B", "Between which points, A, B or C, is it?") is None
    assert why_option_unjudgeable("A and B", "Which are mammals?") == "refers to other options"


def test_pictures():
    assert why_option_unjudgeable("A. [picture]") == "is a picture"
    assert why_option_unjudgeable("[picture] a red blood cell") is None
    assert why_unjudgeable(Question("Which is a cube?", "[picture]")) == "the answer is a picture"
