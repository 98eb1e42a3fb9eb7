import json

import pytest
from made_up_documents import write_pdf
from made_up_questions import asked

NOTES = """
The pancreas secretes insulin and glucagon. Bile is produced by the liver, and stored in the
gallbladder. The human heart has four chambers. A lack of vitamin C causes scurvy. A lack of vitamin
D causes rickets. The halogen elements are fluorine, iodine and bromine. Mature red blood cells do
not have a nucleus. Penicillin was discovered by Alexander Fleming. Is aspirin made from seaweed?
Veins carry blood towards the heart. Whales are mammals that breathe air.
Rickets was first written of by Whistler. Kidneys release renin. Kidneys release calcitriol.
"""


def review(scorer, example, document=NOTES):
    return scorer.review([asked(example, document=document)], select="doubtful-key").questions[0]


@pytest.mark.parametrize(
    ("example", "option", "evidence"),
    [
        ("Who discovered penicillin? | *Pasteur | Fleming", "Fleming", "by Alexander Fleming."),
        ("How many chambers has the human heart? | *3 | 4 | 5", "4", "has four chambers"),
        ("What does a lack of vitamin D cause? | *gout | rickets", "rickets", "D causes rickets"),
        ("What does the pancreas secrete? | *insulin | glucagon", "glucagon", "as well as the key"),
        (
            "Which is NOT a halogen element? | *iodine | bromine | oxygen",
            "oxygen",
            "iodine and bromine",
        ),
        ("Which cells do not have a nucleus? | *neurons | red cells", "red cells", "do not have"),
        (
            "Select the halogen elements. | *fluorine | *oxygen | bromine",
            "bromine",
            "iodine and bromine",
        ),
        ("The human heart has four chambers. | True | *False", "True", "bears the statement out"),
        ("The human heart has two chambers. | *True | False", "False", "has four chambers"),
        (
            "Which is true? | *Whales lay eggs. | Veins carry blood towards the heart.",
            "Veins carry blood towards the heart.",
            "the key makes false",
        ),
        ("Who first wrote of rickets? | *Koch | Whistler", "Whistler", "was first written of"),
        ("Which hormone does the pancreas secrete? | *insulin | glucagon", "glucagon", "as well"),
        ("What do the kidneys release? | *renin | calcitriol", "calcitriol", "as well"),
        ("What is 12 × 7? | *74 | 84", "84", "comes to “84”"),
        ("What is 12 × 7? | *74 | 94", None, "comes to 84"),
        ("Solve 2x + 1 = 7. | *x = 4 | x = 3", "x = 3", "is solved by"),
    ],
)
def test_a_doubt_shows_its_evidence(scorer, example, option, evidence):
    (finding,) = review(scorer, example).findings
    assert finding.option == option
    assert evidence in finding.message


@pytest.mark.parametrize(
    ("example", "check"),
    [
        ("Who discovered penicillin? | Pasteur | *Fleming", "checked"),
        ("What does a lack of vitamin C cause? | *scurvy | rickets", "checked"),
        ("Where is bile produced? | *the liver | the gallbladder", "checked"),
        ("Which is NOT a halogen element? | iodine | bromine | *oxygen", "checked"),
        ("Select the halogen elements. | *fluorine | oxygen | *bromine", "checked"),
        ("The human heart has two chambers. | True | *False", "checked"),
        ("What is 12 × 7? | 74 | *84", "checked"),
        ("What is aspirin made from? | *willow bark | seaweed", "not in the text"),
        ("Who discovered Pluto? | *Tombaugh | Alexander Fleming", "not in the text"),
        ("Who wrote Emma? | *Austen | Fleming", "not in the text"),
    ],
)
def test_a_sound_key_is_left_alone(scorer, example, check):
    found = review(scorer, example)
    assert (found.findings, found.key_check) == ([], check)


def test_a_review_says_when_its_key_was_not_checked(scorer):
    example = "Who wrote Emma? | *Austen | Eliot"
    assert review(scorer, example, document=None).key_check == "no text"
    (unchecked,) = scorer.review([asked(example)], ignore="doubtful-key").questions
    assert unchecked.key_check == "not asked for"


def test_the_command_cites_the_file_and_the_page(run, tmp_path):
    write_pdf(tmp_path / "drugs.pdf", [["Drugs"], ["Penicillin was discovered by Fleming."]])
    question = {"stem": "Who discovered penicillin?", "options": ["Koch", "Fleming"], "key": 0}
    (tmp_path / "bank.json").write_text(json.dumps(question))
    (tmp_path / "report.json").write_text("from an earlier run")
    flags = "--document", ".", "--output", "report.json", "--fail-on", "error"
    run("score", "bank.json", *flags, status=1, cwd=tmp_path)
    report = (tmp_path / "report.json").read_text(encoding="utf-8")
    assert "“Penicillin was discovered by Fleming.” (drugs.pdf, page 2)" in report
