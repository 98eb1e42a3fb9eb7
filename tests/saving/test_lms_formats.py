"""Edits saved in the formats of Moodle, Canvas, Blackboard and Brightspace."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from kb.errors import FoilscoreError
from scorer.saving import BankFile, Edit, Option

pytestmark = pytest.mark.usefixtures("banks")
FILES = ["moodle.xml", "bank.gift", "qti1.xml", "blackboard.txt", "brightspace.csv"]


def edit_of(file, index=0, **options):
    """An edit of the options named, as in o1={"text": "fog"}."""
    edit = Edit.of(file.bank.questions[index])
    changed = (replace(one, **options.get(f"o{n}", {})) for n, one in enumerate(edit.options))
    return replace(edit, options=tuple(changed))


def with_key(file, index, *keys):
    return edit_of(file, index, **{f"o{n}": {"right": n in keys} for n in range(9)})


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_edited_word_changes(opened, name, ending, encoding):
    text = Path(name).read_text("utf-8").replace("\n", ending)
    text = text.replace(" encoding='UTF-8'", "").replace(' encoding="ISO-8859-1"', "")
    file = opened(text.encode(encoding))
    edit = edit_of(file)
    saved = file.content({0: replace(edit, stem=edit.stem.replace("Which", "Größe"))})
    assert saved == text.replace("Which", "Größe", 1).encode(encoding)


@pytest.mark.parametrize("name", [*FILES, "qti2"])
def test_feedback_follows_its_option(opened, name):
    file = BankFile(name)
    edit, before = edit_of(file, o0={"text": "hail"}), file.feedback(0)
    assert before[0] == ("" if name == "blackboard.txt" else "Ice is solid water.")
    options = (edit.options[2], Option("fog"), edit.options[1], edit.options[0])
    saved = opened(file.content({0: replace(edit, options=options)}))
    assert saved.feedback(0) == (before[2], "", before[1], before[0])


@pytest.mark.parametrize("name", ["moodle.xml", "bank.gift", "qti1.xml", "brightspace.csv"])
def test_feedback_is_removed_added_and_changed(opened, name):
    file = BankFile(name)
    edit = edit_of(file, o0={"feedback": ""}, o1={"feedback": "It is CO₂ & <cold>."})
    edit = replace(edit, options=(*edit.options, Option("fog", feedback="Droplets: #1")))
    saved = opened(file.content({0: edit}))
    assert saved.feedback(0) == ("", "It is CO₂ & <cold>.", file.feedback(0)[2], "Droplets: #1")


def test_feedback_is_refused_where_the_format_has_no_place_for_it():
    file = BankFile("blackboard.txt")
    with pytest.raises(FoilscoreError, match="no place for feedback"):
        file.content({0: edit_of(file, o0={"feedback": "No."})})


def test_markup_that_would_go_is_named_first():
    file = BankFile("moodle.xml")
    edit = edit_of(file)
    assert file.markup_lost(0, replace(edit, stem=edit.stem.replace("form", "state"))) == []
    assert file.markup_lost(0, replace(edit, stem="Which is a form of H₂O?")) == [
        "bold type in the stem",
        "pictures in the stem",
    ]
    (warning,) = file.markup_lost(3, edit_of(file, 3, o1={"text": "none"}))
    assert "translations" in warning


def test_a_new_option_looks_like_the_others_and_costs_the_same():
    file = BankFile("moodle.xml")
    edit = edit_of(file)
    saved = file.content({0: replace(edit, options=(*edit.options, Option("fog")))}).decode()
    assert '<answer fraction="-25" format="html">\n      <text><![CDATA[<p>fog</p>]]>' in saved


def test_a_second_key_lets_learners_pick_several_and_picking_all_does_not_pay():
    file = BankFile("moodle.xml")
    question = file.content({0: with_key(file, 0, 0, 1)}).decode().split("</question>")[1]
    assert "<single>false</single>" in question
    assert [part[:3] for part in question.split('fraction="')[1:]] == ['50"', '50"', "-50"]


def test_typed_letters_follow_the_options_order():
    file = BankFile("moodle.xml")
    edit = edit_of(file, 2)
    saved = file.content({2: replace(edit, options=edit.options[::-1])}).decode()
    assert saved.index("A. argon") < saved.index("B. iron") < saved.index("C. neon")


def test_a_statements_feedback_stays_with_its_option_when_the_key_changes():
    file = BankFile("bank.gift")
    assert file.feedback(2) == ("Yes.", "It does.")
    assert b"{FALSE#Yes.#It does.}::Gases" in file.content({2: with_key(file, 2, 1)})


def test_a_dropped_gift_question_takes_its_id_with_it():
    file, text = BankFile("bank.gift"), Path("bank.gift").read_text("utf-8")
    saved = file.content({0: replace(edit_of(file), dropped=True)}).decode()
    assert saved == text[: text.index("// [id")] + text[text.index("::Rain") :]


def test_invisible_characters_do_not_shift_a_gift_edit(opened):
    text = "::a::Cafe\u0301\u200b? {=x ~y}::b::Who\xa0? {=p ~q}\n"
    file = opened(text)
    assert file.content({1: with_key(file, 1, 1)}).decode() == text.replace("=p ~q", "~p =q")


def test_each_dialect_of_qti_keeps_its_way_of_scoring():
    file, text = BankFile("qti1.xml"), Path("qti1.xml").read_text("latin-1")
    saved = file.content({n: with_key(file, n, 2 if n == 0 else 1) for n in range(3)}).decode()
    text = text.replace(">12</varequal>", ">13</varequal>").replace(">a1</var", ">b2</var")
    for link, old, new in [
        ("FA", '"Set">10', '"Add">0'),
        ("FB", '"Add">0', '"Set">10'),
        ("a1", ">100", ">0"),
        ("b2", ">0", ">100"),
    ]:
        shown = f'</setvar><displayfeedback linkrefid="{link}"'
        text = text.replace(old + shown, new + shown)
    assert saved == text


def test_a_letter_that_the_files_encoding_lacks_becomes_a_reference():
    file = BankFile("qti1.xml")
    assert b">&#27700;<" in file.content({0: edit_of(file, o0={"text": "水"})})


def test_a_dropped_item_leaves_its_package_and_its_test():
    file = BankFile("qti2")
    saved = zipfile.ZipFile(io.BytesIO(file.content({1: replace(edit_of(file, 1), dropped=True)})))
    assert "gap.xml" not in saved.namelist()
    assert b"gap" not in saved.read("imsmanifest.xml") + saved.read("test.xml")
    assert saved.read("ice.xml") == Path("qti2/ice.xml").read_bytes()


def test_a_key_that_an_items_rules_spell_out_changes_there_too():
    file = BankFile("qti2")
    saved = zipfile.ZipFile(io.BytesIO(file.content({1: with_key(file, 1, 0)})))
    assert saved.read("gap.xml") == Path("qti2/gap.xml").read_bytes().replace(b">F<", b">S<")
    with pytest.raises(FoilscoreError, match="own rules"):
        file.content({1: with_key(file, 1, 0, 1)})


def test_canvas_second_copy_of_a_question_is_kept_alike(opened):
    quiz, package = Path("qti1.xml").read_bytes(), io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("imsmanifest.xml", "<manifest/>")
        archive.writestr("non_cc_assessments/a.xml.qti", quiz)
        archive.writestr("a/assessment_qti.xml", quiz)
    file = opened(package.getvalue())
    saved = zipfile.ZipFile(io.BytesIO(file.content({0: edit_of(file, o2={"text": "fog"})})))
    assert [saved.read(name) for name in saved.namelist()[1:]] == [
        quiz.replace(b"steam", b"fog")
    ] * 2


def test_an_option_that_emphasis_told_apart_can_be_replaced(opened):
    file = BankFile("moodle.xml")
    saved = file.content({4: edit_of(file, 4, o0={"text": "nowhere"})})
    assert opened(saved).bank.questions[4].options == ("nowhere", "record")
    assert b"re<u>cord</u>" in saved


def test_no_spreadsheet_runs_an_option_of_brightspaces():
    file = BankFile("brightspace.csv")
    assert b",&#61;A1,HTML," in file.content({0: edit_of(file, o0={"text": "=A1"})})


def test_a_damaged_member_of_a_package_stops_the_save_with_its_cause(opened):
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("quiz.xml", Path("qti1.xml").read_bytes())
        archive.writestr("unused.png", "whole")
    file = opened(package.getvalue().replace(b"whole", b"wrong"))
    with pytest.raises(FoilscoreError, match="the zip is damaged"):
        file.content({0: edit_of(file, o2={"text": "fog"})})
