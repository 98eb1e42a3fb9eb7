import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.bank import typed

PARIS = "Capital of France? | Rome | *Paris | Oslo"
Q = "Capital of France?"
OPTIONS = "A) Rome\nB) Paris\nC) Oslo\n"
SECOND = "Largest planet?\nA) Jupiter\nB) Mars\n"
JUPITER = "Largest planet? | *Jupiter | Mars"


@pytest.mark.parametrize(
    "text",
    [
        f"{Q}\n{OPTIONS}ANSWER: B",
        f"{Q}\n  a. Rome\n\tb. Paris\n  c. Oslo\nanswer: b\n",
        f"1. {Q}\n\n(a) Rome\n\n(b) Paris\n\n(c) Oslo\n\nAns. (b)",
        f"1) {Q}\na) Rome\n*b) Paris\nc) Oslo",
        f"____ 1. {Q}\n{OPTIONS}ANS: B",
        f"1 - {Q}\nA - Rome\nB - Paris\nC - Oslo\nAnswer - B",
        f"Type: MC\n1) {Q}\na. Rome\n@ No.\n*b. Paris\n@ Yes.\nc. Oslo",
        f"1.{Q}\nA.Rome\nB.Paris *\nC.Oslo",
        f"Q1: {Q}\nA: Rome\nB: Paris (correct)\nC: Oslo",
        f"Question 1\n{Q}\n{OPTIONS}Correct answer: B) Paris\nExplanation: It is.\nSo there.",
        f"Question: {Q}\n{OPTIONS}The correct answer is B.",
        f"1. {Q} (a) Rome (b) Paris (c) Oslo Answer: b",
        f"1. {Q}\nA. Rome   B. Paris   C. Oslo\nKey: Paris",
        f"1.\t{Q}\na.\tRome\tc.\tOslo\nb.\tParis\nANS: B PTS: 1 DIF: Easy",
        f"### Quiz\n\n**1. {Q}**\n- A) Rome\n- B) Paris\n- C) Oslo\n\n**Answer:** B\n\n---",
        f"1. {Q}\nA) Rome\n**B) Paris**\nC) Oslo",
        f"1. {Q}\n1) Rome\n2) Paris\n3) Oslo\nAnswer: 2",
        f"1. {Q}\n(i) Rome\n(ii) Paris\n(iii) Oslo\nAnswer: (ii)",
        f"1. {Q}\nRome\nParis\nOslo\nAnswer: Paris",
        f"1. {Q}\n- Rome\n- Paris ✓\n- Oslo",
        f"{Q}\n- [ ] Rome\n- [x] Paris\n- [ ] Oslo",
        f"Geography, week 2\nName: ______\n\n{Q}\n{OPTIONS}ANSWER: B",
        f"Quiz\nChoose the best answer.\n1. {Q}\n{OPTIONS}Answer:\nB",
        f"Instructions:\n1. Use a pen\n2. No phones\n\n1. {Q}\n{OPTIONS}\nAnswers\n1. B",
        f"1. {Q}\nA)\nRome\nB)\nParis\nC)\nOslo\nAnswer: B",
        f"```\n{Q}\n{OPTIONS}ANSWER: B\n```\n",
        f"1. {Q}\nAnswer: B\n{OPTIONS}",
        f"1. {Q}\nA Rome\nB Paris\nC Oslo\nAnswer: B",
        f"1. {Q}\nA. Rome\nB Paris\nC. Oslo\nAnswer: B",
        f"1. {Q}\na) Rome\n*b) Paris\nc Oslo\n",
        f"1. {Q}\n{OPTIONS}Answer: B because it is the seat of government",
        f"1. {Q}\n{OPTIONS}Answer: B\n\nParis has been the capital since 987.",
    ],
)
def test_every_way_of_typing_a_question(items, text):
    assert items(text) == [PARIS]


@pytest.mark.parametrize(
    "text",
    [
        f"{Q}\n{OPTIONS}ANSWER: B\n{SECOND}ANSWER: A",
        f"{Q}\n{OPTIONS}ANSWER: B\nExplanation: It is.\n{SECOND}ANSWER: A",
        f"{Q}\n{OPTIONS}ANSWER: B\n\nExplanation: It is.\n\n{SECOND}ANSWER: A",
        f"1. {Q}\n{OPTIONS}Part Two\n2. {SECOND}\nAnswer key:\n1. B\n2. A",
        f"1. {Q}\n{OPTIONS}2. {SECOND}Answers: B, A",
        f"1. {Q}\n{OPTIONS}2. {SECOND}\nAnswer key\nB\nA",
        f"1. {Q}\n{OPTIONS}2. {SECOND}Answers: 1-B, 2-A",
        f"1. {Q}\n{OPTIONS}\n2. {SECOND}\n1. b  2. a",
        f"1. {Q}\n{OPTIONS}\n2. {SECOND}\nANSWERS\n1. B) Paris\n2. Jupiter",
        f"1. {Q}\n{OPTIONS}\n2. {SECOND}\nQuiz: answer key\n1. B - by law\n2. A - by mass",
        f"1. {Q}\n{OPTIONS}Answers\n1. B\n\nPart 2\n1. {SECOND}Answers\n1. A",
        f"1. {Q}\n{OPTIONS}\nPart 2\n1. {SECOND}\nAnswers\nPart 1\n1. B\nPart 2\n1. A",
        f"{Q}\nA) Rome\n*B) Paris\nC) Oslo\nLargest planet?\n*A) Jupiter\nB) Mars",
    ],
)
def test_two_questions(items, text):
    assert items(text) == [PARIS, JUPITER]


@pytest.mark.parametrize(
    "stem",
    [
        "E. coli is a",
        "A. thaliana is a",
        "D. melanogaster is a",
        "B. subtilis and C. difficile are each a",
        "3.14 is about",
        "Q10 is a",
        "5 - 3 is",
        "What is {}",
        "[1, 2] is a",
        "<!DOCTYPE html> is a",
        "Is a < b, or <div>?",
        "Which are true?\n1. Ice floats.\n2. Lead floats.",
        "Which are true?\nI. Ice floats.\nII. Lead floats.",
        "Answer the question: is 2**3 == 2**3?",
        "Type: which is a noun?",
        "Correct the sentence. He go home.",
        "Key: which note is the tonic of this piece?",
        r"What is \(\frac{1}{2} + \{x\}\)?",
    ],
)
@pytest.mark.parametrize("before", ["", f"{Q}\n{OPTIONS}ANSWER: B\n"])
def test_stems_that_look_like_something_else(items, before, stem):
    assert items(f"{before}{stem}\nA. yes\nB. no\nANSWER: A")[-1] == f"{stem} | *yes | no"


def test_an_initial_after_the_last_option_begins_a_stem(items):
    text = "Q?\nA. w\nB. x\nC. y\n*D. z\nE. coli is a\n*A. germ\nB. tree"
    assert items(text) == ["Q? | w | x | y | *z", "E. coli is a | *germ | tree"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Q?\nA) one that\ngoes on\nB) and\n  Another\nANSWER: B",
            "Q? | one that goes on | *and Another",
        ),
        ("Q?\nA. made by\nB cells\nB. no\nANSWER: A", "Q? | *made by B cells | no"),
        ("A frog is\nA. x\nB. y\nANSWER: A", "A frog is | *x | y"),
        ("Donor?\nA) O\nB) A\nC) B\nANSWER: A", "Donor? | *O | A | B"),
        ("Q?\nA) *p\nB) &p\nANSWER: B", "Q? | *p | *&p"),
        (
            "Q?\nA. E. coli\nB. B. subtilis\nC. C. elegans\nANSWER: C",
            "Q? | E. coli | B. subtilis | *C. elegans",
        ),
        ("Q?\nA) x\nB) y\nC) Both A) and B)\nANSWER: C", "Q? | x | y | *Both A) and B)"),
        ("Q?\na) x\nb) y\nc) (a) and (b)\nANSWER: C", "Q? | x | y | *(a) and (b)"),
        (
            "1. Which?\nA. Ice\nB. Lead\na) A only\nb) B only\nAns: a",
            "Which?\nA. Ice\nB. Lead | *A only | B only",
        ),
        ("Q?\nA) x\nB) (a) or (b) or (c) only\nANSWER: A", "Q? | *x | (a) or (b) or (c) only"),
        ("Q?\nA) x\nB) y\nD) z\nANSWER: D", "Q? | x | y | *z"),
        (
            "Red, green, or blue?\nA) a, b, c\nB) b, c, a\nANSWER: A",
            "Red, green, or blue? | *a, b, c | b, c, a",
        ),
    ],
)
def test_options_that_look_like_something_else(items, text, expected):
    assert items(text) == [expected]


@pytest.mark.parametrize(
    ("item", "verdict"),
    [
        (f"2. {SECOND}", "!bank:6 no key"),
        (f"2. {SECOND}Answer: E", '!bank:6 the key "E" names none'),
        (f"2. {SECOND}Answer: A) Mars", '!bank:6 the key "A) Mars" names none'),
        ("2. Q?\n*A) x\nB) y\nAnswer: B", "!bank:6 two keys disagree"),
        ("2. Q?\nA) x\nB) y\nB) z\nAnswer: B", "!bank:6 two options have the same letter"),
        ("A) x\nB) y\nAnswer: B", "!bank:6 no stem"),
        ("2. Q?\nAnswer: B", "!bank:6 no options"),
        ("Which is it?\nx\ny", "bank:6 free-response question"),
        ("Answers\n7. A", "!bank:7 a key for question 7"),
        ("2. Explain why.", "bank:6 free-response question"),
    ],
)
def test_an_item_that_is_not_scored_is_listed_with_its_line(items, item, verdict):
    good, skipped = items(f"1. {Q}\n{OPTIONS}Answer: B\n{item}")
    assert good == PARIS
    assert skipped.startswith(verdict)


phrases = st.lists(st.sampled_from(["cell", "E.", "coli", "2", "x=1", "why?", "a"]), max_size=4)
texts = phrases.map(lambda words: " ".join(["Some", *words]))


@given(
    st.lists(st.tuples(texts, st.lists(texts, min_size=2, max_size=6), st.integers(0, 1))),
    st.booleans(),
)
def test_aiken_is_read_back_as_it_was_written(questions, spaced):
    text = ("\n\n" if spaced else "\n").join(
        "\n".join([stem, *map("{}) {}".format, "ABCDEF", options), f"ANSWER: {'AB'[key]}"])
        for stem, options, key in questions
    )
    assert [(q.stem, list(q.options), q.key) for q in typed.read(text, "", {})] == questions
