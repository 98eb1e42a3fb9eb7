import csv
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from lxml import etree
from random_edits import TEXTS

from scorer import read_bank
from scorer.saving import FORMATS, BankFile, convert

pytestmark = pytest.mark.usefixtures("banks")
FORMATTING = {"bold type", "italics", "underlining", "raised or lowered type", "translations"}
PLAIN = FORMATTING | {"pictures", "partial credit", "shuffling of options"}


def bank_of(*questions):
    Path("made.jsonl").write_text("\n".join(map(json.dumps, questions)))
    return "made.jsonl"


@pytest.mark.parametrize(
    ("suffix", "lost"),
    [
        (".gift", {"marks", "feedback on a right or wrong answer"}),
        (
            ".zip",
            {"categories", "ids", "tags", "partial credit", "shuffling of options", "translations"},
        ),
        (".csv", PLAIN),
        (".xlsx", PLAIN),
        (".json", PLAIN),
    ],
)
def test_what_is_not_carried_is_listed_and_the_rest_arrives(suffix, lost):
    losses = {loss.what: loss.where for loss in convert("moodle.xml", f"out{suffix}")}
    assert losses.keys() == lost | {"hints", "essay question"}
    assert losses["hints"] == ("moodle.xml:5",)
    assert BankFile(f"out{suffix}").feedback(0) == ("Ice is solid water.", "", "Steam is a gas.")
    convert(f"out{suffix}", "back.xml")
    back = Path("back.xml").read_text("utf-8")
    for kind, sign in {
        "general feedback": "Water has three states.",
        "feedback on a right or wrong answer": "Well done.",
        "marks": "<defaultgrade>2<",
        "categories": "$course$/top/Science/Water",
        "tags": "<text>states</text>",
        "ids": "<idnumber>W-1<",
        "partial credit": 'fraction="-25"',
        "bold type": "&lt;b&gt;not",
        "pictures": '<file name="dot.png"',
        "translations": "nichts",
    }.items():
        assert (sign in back) == (kind not in lost), kind


@pytest.mark.parametrize("suffix", [".xml", ".gift"])
def test_a_packages_pictures_go_with_its_questions(suffix):
    convert("qti2", f"out{suffix}")
    (picture,) = read_bank(f"out{suffix}").questions[0].pictures
    assert picture.data == Path("qti2/drop.svg").read_bytes()
    assert "carbon dioxide" not in Path(f"out{suffix}").read_text("utf-8")  # the marker's note


def test_a_picture_that_the_bank_lacks_is_listed():
    assert any("does not hold" in loss.what for loss in convert("qti1.xml", "out.gift"))


@pytest.mark.parametrize("suffix", FORMATS)
def test_text_stays_text(suffix):
    texts = [*TEXTS, "+A1", "@x", "'=1", "// no comment", "1/2", "TRUE", "a\x0bb"]
    made = bank_of(*({"stem": f"{text} ?", "options": texts, "key": 1} for text in texts))
    convert(made, f"out{suffix}")
    questions = read_bank(f"out{suffix}").questions
    assert [question.stem for question in questions[:-1]] == [f"{text} ?" for text in texts[:-1]]
    assert {question.options[:-1] for question in questions} == {tuple(texts[:-1])}


def test_no_spreadsheet_runs_an_option():
    made = bank_of({"stem": "=1+1", "options": ["=A1", "@SUM(A1)", "-1+x", "0101"], "key": 0})
    convert(made, "out.csv")
    convert(made, "out.xlsx")
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert not any(re.match("[-+=@]", cell) for row in csv.reader(file) for cell in row)
    cells = [cell for row in openpyxl.load_workbook("out.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells} == {"s"}


def test_moodle_gets_only_grades_that_it_lists_and_shuffles_a_key_that_stands_first():
    made = bank_of({"stem": "Q?", "answer": ["a", "b", "c"], "distractors": ["d"]})
    convert(made, "out.xml")
    quiz = etree.parse("out.xml")
    assert quiz.xpath("//answer/@fraction") == ["33.33333"] * 3 + ["-33.33333"]
    assert quiz.xpath("//single/text() | //shuffleanswers/text()") == ["false", "true"]
    assert quiz.xpath("//name/text/text()") == ["Q?"]  # which Moodle insists on


def test_gift_leaves_no_symbol_for_moodle_to_misread():
    convert(bank_of({"stem": "a: {b}", "options": ["x = 1", "%5%#~"], "key": 0}), "out.gift")
    assert Path("out.gift").read_text() == ("a\\: \\{b\\} {\n\t=x \\= 1\n\t~[moodle]%5%\\#\\~\n}\n")


def test_canvas_finds_every_file_in_the_manifest():
    convert("moodle.xml", "out.zip")
    package = zipfile.ZipFile("out.zip")
    manifest = etree.fromstring(package.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.iter("{*}file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    assert "media/dot.png" in listed


def test_more_options_than_letters():
    options = [f"word {n}" for n in range(30)]
    convert(bank_of({"stem": "Q?", "options": options, "key": 28}), "out.csv")
    assert read_bank("out.csv").questions[0].answer == "word 28"


def test_underscores_that_were_typed_are_not_taken_for_underlining():
    convert(bank_of({"stem": "Q?", "options": ["_init_", "init"], "key": 0}), "out.gift")
    assert "=_init_" in Path("out.gift").read_text()
