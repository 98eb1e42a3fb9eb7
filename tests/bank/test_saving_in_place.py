"""Only what was edited changes."""

import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from openpyxl.styles import Font

from kb.errors import FoilscoreError
from scorer.saving import BankFile, Edit, Option


def reworded(edit):
    return replace(edit, stem=edit.stem.replace("tool", "thing"))


def rekeyed(edit):
    return replace(edit, options=tuple(replace(o, right=o.text == "Saw") for o in edit.options))


def added(edit):
    return replace(edit, options=(*edit.options, Option("File")))


def removed(edit):
    return replace(edit, options=edit.options[1:])


def dropped(edit):
    return replace(edit, dropped=True)


@pytest.fixture
def opened(tmp_path):
    def opened(data):
        (tmp_path / "bank").write_bytes(data.encode() if isinstance(data, str) else data)
        return BankFile(tmp_path / "bank")

    return opened


def saved(file, change):
    return file.content({0: change(Edit.of(file.bank.questions[0]))})


SECOND = "2. Bird?\nA) Emu\nB) Bat\n\n"
TYPED = "1. Which\xa0\u200b**good** tool?\nA) Saw\n@ It cuts.\nB) Hammer\n\n" + SECOND
LISTED = TYPED + "Answers: 1-B, 2-A\n"
MARKDOWN = (
    "### Which tool?\n\n- [ ] Saw\n- [x] **Hammer**\n\n### Bird?\n\n- [x] **Emu**\n- [ ] Bat\n"
)
FOLDED = "1. Tool?\n   - A. Saw\n   - B. Hammer\n<details><summary>Answer</summary>\n**B. Hammer**"
FOLDED += " – heavy\n</details>\n\n" + SECOND + "Answer: A"
CSV = "Quiz\nquestion;A;B;key;Feedback A;note\n"
CSV += '"Which tool?"; Saw ;Hammer;2;It cuts;"1"\nBird?;a;b;1\n'
JSON = '{"n": 1.50, "questions": [\n {"stem": "Which tool?", "x": 1e3,\n  "options": [ "Saw",'
JSON += '  "Hammer" ], "key": 1},\n {"stem": "Caf\\u00e9?", "answer": "a", "distractors": ["b"]}]}'


@pytest.mark.parametrize(
    ("text", "change", "swaps"),
    [
        (LISTED, reworded, {"tool": "thing"}),
        (LISTED, rekeyed, {"1-B": "1-A"}),
        (LISTED, added, {"Hammer": "Hammer\nC) File"}),
        (LISTED, removed, {"A) Saw\n@ It cuts.\nB)": "A)", "1-B": "1-A"}),
        (LISTED, dropped, {TYPED: SECOND, "1-B, ": ""}),
        (TYPED + "1\t2\nB\tA", rekeyed, {"B\tA": "A\tA"}),
        (
            TYPED + "| Q | Key |\n|-|-|\n| 1 | B |\n| 2 | A |",
            dropped,
            {TYPED: SECOND, "| 1 | B |\n": ""},
        ),
        (MARKDOWN, rekeyed, {"[ ] Saw": "[x] **Saw**", "[x] **Hammer**": "[ ] Hammer"}),
        (MARKDOWN, added, {"Hammer**": "Hammer**\n- [ ] File"}),
        (FOLDED, rekeyed, {"**B. Hammer**": "**A. Saw**"}),
        (FOLDED, dropped, {FOLDED: SECOND + "Answer: A"}),
        ("Tool? (a) Saw (b) Hammer (c) Axe Ans: b", added, {"Axe": "Axe (d) File"}),
        (CSV, reworded, {"tool": "thing"}),
        (CSV, rekeyed, {";2;": ";1;"}),
        (CSV, added, {";note\n": ";note;C\n", '"1"': '"1";"File"'}),
        (CSV, removed, {" Saw ;Hammer;2;It cuts": "Hammer;;1;"}),
        (CSV, dropped, {CSV.split("\n")[2] + "\n": ""}),
        (JSON, reworded, {"tool": "thing"}),
        (JSON, rekeyed, {'"key": 1': '"key": 0'}),
        (JSON, added, {'"Hammer"': '"Hammer",  "File"'}),
        (JSON, dropped, {JSON[JSON.index('{"stem') : JSON.rindex('{"stem')]: ""}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_the_rest_keeps_its_bytes(opened, text, change, swaps, encoding, end):
    file = opened(text.replace("\n", end).encode(encoding))
    for old, new in swaps.items():
        text = text.replace(old, new)
    assert saved(file, change) == text.replace("\n", end).encode(encoding)


@pytest.mark.parametrize("text", [LISTED, CSV])
def test_an_options_feedback_is_shown_and_can_be_changed(opened, text):
    def change(edit):
        return replace(edit, options=(replace(edit.options[0], feedback="No"), edit.options[1]))

    assert opened(text).feedback(0)[0].startswith("It cuts")
    assert opened(saved(opened(text), change)).feedback(0) == ("No", "")


def test_markup_that_would_go_is_named_first(opened):
    file = opened(LISTED)
    edit = Edit.of(file.bank.questions[0])
    assert file.markup_lost(0, replace(edit, stem="Which fine tool?")) == []
    assert file.markup_lost(0, replace(edit, stem="Which tool?")) == ["bold type in the stem"]


def test_several_keys_need_a_stem_that_asks_for_them(opened):
    def both(edit):
        return replace(edit, options=tuple(replace(one, right=True) for one in edit.options))

    text = "Which is the tool?\nA) Saw\nB) Hammer\nANSWER: B"
    with pytest.raises(FoilscoreError, match="Select all that apply"):
        saved(opened(text), both)
    assert saved(opened(text.replace("is the", "are")), both).endswith(b"ANSWER: A, B")


def test_a_workbook_keeps_its_other_parts_and_its_styles(opened):
    def change(edit):
        options = (*rekeyed(edit).options, Option("=1+1"))
        return replace(edit, options=options)

    book = openpyxl.Workbook()
    for row in (["question", "A", "B", "marks"], ["Tool?", "Saw", "Hammer", 2]):
        book.active.append(row)
    book.active["C2"].font = Font(bold=True)
    book.create_sheet("Notes").append(["Keep me"])
    book.save(before := io.BytesIO())
    after = io.BytesIO(saved(opened(before.getvalue()), change))
    old, new = zipfile.ZipFile(before), zipfile.ZipFile(after)
    changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]
    row = openpyxl.load_workbook(after).active[2]
    assert [(cell.value, cell.font.b) for cell in row[1:]] == [
        *[("Saw", True), ("Hammer", False), (2, False), ("=1+1", False)]
    ]
    assert row[4].data_type == "s"
