import random

import pytest
from made_up_questions import asked

from scorer.question import Picture, Question
from scorer.rules import duplicates

INSULIN = "Which organ produces insulin? | *pancreas | liver | spleen"
LISTEN = "Read the sentence, then choose the word that best completes it. "


def found(scorer, *questions):
    bank = [asked(each) if isinstance(each, str) else each for each in questions]
    reviews = scorer.review(bank, select="duplicate-question,gives-away").questions
    return [(n, f.rule, f.severity, f.other) for n, r in enumerate(reviews) for f in r.findings]


@pytest.mark.parametrize(
    ("again", "severity"),
    [
        (INSULIN, "warning"),
        ("which organ  produces insulin | Liver | *The pancreas | kidney", "warning"),
        ("Insulin is secreted by which organ? | *pancreas | heart | lung", "warning"),
        ("Which organ produces insulin? | pancreas | *liver | spleen", "error"),
        ("Insulin is secreted by which organ? | pancreas | *liver | lung", "error"),
    ],
)
def test_a_repeat_is_reported_on_the_later_question(scorer, again, severity):
    between = "Who wrote Emma? | *Austen | Eliot"
    assert found(scorer, INSULIN, between, again) == [(2, "duplicate-question", severity, 0)]


@pytest.mark.parametrize(
    "pair",
    [
        (INSULIN, "Which organ produces glucagon? | *pancreas | liver | spleen"),
        (INSULIN, "Which organ produces bile? | pancreas | *liver | spleen"),
        (INSULIN, "Which organ does not produce insulin? | pancreas | *liver"),
        ("Which is a mammal? | *whale | shark", "Which is a mammal? | *bat | owl"),
        ("Which is largest? | 5 | *7", "Which is largest? | 7 | *9"),
        (
            "Which is true? | Ice sinks | *None of these",
            "Which is true? | Oil sinks | *None of these",
        ),
        (
            "Cross Aabb with aabb. How many are tall? | *half | none",
            "Cross AAbb with aabb. How many are tall? | half | *none",
        ),
        ("Work out (2 + 3) × 4. | *20 | 14", "Work out 2 + 3 × 4. | 20 | *14"),
        ("Yesterday I saw a ___. | *cat | owl", "Yesterday I saw an ___. | cat | *owl"),
        (
            "Lines shown?\nfor n in ns:\n  go()\n  print(n) | *3 | 1",
            "Lines shown?\nfor n in ns:\n  go()\nprint(n) | 3 | *1",
        ),
        (
            "Some birds can fly. | *True | False",
            "Flying is something all birds do. | True | *False",
        ),
        ("What is 2 + 2? | *4 | 0", "What is 2 × 2? | *4 | 0"),
        ("What is `print(1)`? | *1 | 2", "What is `Print(1)`? | *1 | 2"),
        (f"{LISTEN}She ___ happy. | *is | are", f"{LISTEN}They ___ happy. | is | *are"),
        (f"{LISTEN}My dog ___ old. | *is | are", f"{LISTEN}The sky ___ blue. | *is | are"),
        (
            "From solid to liquid is: | *melting | freezing",
            "From liquid to solid is: | melting | *freezing",
        ),
        ("Water boils at 100 °C. | *True | False", "Water boils at 90 °C. | True | *False"),
        ("Arteries have thick walls. | *True | False", "Arteries have thin walls. | True | *False"),
        (
            "Name this organ. [picture] | *lung | liver",
            "Name this organ. [picture] | lung | *liver",
        ),
        (
            INSULIN,
            "Is insulin produced by the pancreas or the liver first? | *neither | both at once",
        ),
        (INSULIN, "Where does the pancreas lie? | *in the abdomen | in the chest"),
    ],
)
def test_an_instruction_or_a_template_is_no_clash(scorer, pair):
    assert found(scorer, *pair) == []


def test_passages_and_pictures_tell_questions_apart(scorer):
    def about(passage, key):
        return asked(f"What is the writer's attitude? | {key}", document=passage)

    assert found(scorer, about("Hurrah.", "*glad | sad"), about("Alas.", "glad | *sad")) == []
    assert found(scorer, about("Alas.", "*glad | sad"), about("Alas.", "glad | *sad"))

    def shown(data):
        return asked("Name it. [picture] | *lung | liver", pictures=(Picture("image/png", data),))

    assert found(scorer, shown(b"1"), shown(b"2"), shown(b"1")) == [
        (2, "duplicate-question", "warning", 0)
    ]


@pytest.mark.parametrize(
    ("question", "teller"),
    [
        (INSULIN, "Insulin, which the pancreas makes, lowers what? | *glucose | salt"),
        (
            "Who wrote Macbeth? | *William Shakespeare | Ben Jonson",
            "In Shakespeare's Macbeth, who dies first? | *Duncan | Banquo",
        ),
    ],
)
def test_a_stem_that_states_another_key(scorer, question, teller):
    assert found(scorer, teller, question) == [(0, "gives-away", "warning", 1)]


def test_each_question_is_compared_with_few_others_and_every_copy_is_found():
    chance = random.Random(0)
    words = [f"word{n}" for n in range(60)]
    bank = [Question(" ".join(chance.sample(words, 6)), "yes", ("no",)) for _ in range(1500)]
    outlines = list(map(duplicates.Outline.of, bank + bank))
    earlier = list(duplicates._likely_earlier(outlines))
    assert max(map(len, earlier)) <= 6
    assert all(place in earlier[place + len(bank)] for place in range(len(bank)))
