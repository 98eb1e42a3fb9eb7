"""Further ways in which chatbots, test banks and apps lay a question out."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from scorer import BankFile, Edit, Option

STEM = "Which tool drives a nail?"
OPTIONS = "A) Saw\nB) Hammer\nC) Chisel\n"
HAMMER = f"{STEM} | Saw | *Hammer | Chisel"
UNORDERED = f"{STEM} | *Hammer | Saw | Chisel"
TOOLS = ["Saw", "Hammer", "Chisel"]


def record(**fields):
    return json.dumps({"question": STEM, **fields})


@pytest.mark.parametrize(
    "text",
    [
        f"Q.1 {STEM}\n{OPTIONS}Ans. (b)",
        f"**Q1 (Easy):** {STEM}\n{OPTIONS}Answer: B",
        f"1. {STEM}\nStandard: 5.LS.1\nCognitive level: Recall\n{OPTIONS}Answer: B",
        f"1) {STEM}\n~ Well done\n@ Try again\na) Saw\n*b) Hammer\nc) Chisel",
        f"1. **{STEM}** _(Difficulty: Easy)_\n{OPTIONS}Answer: B",
        f"1. {STEM}\nChoose one answer.\n{OPTIONS}The correct answer is: Hammer",
        f"1- {STEM}\nA- Saw\nB- Hammer\nC- Chisel\n[Answer: B]",
        f"1. {STEM}\nA) Saw — ❌ It cuts.\nB) Hammer — ✅ Correct!\nC) Chisel — ❌",
        f"1. {STEM}\na) Saw (Incorrect – it cuts)\nb) Hammer (Correct: it is heavy)\nc) Chisel",
        f"1. {STEM}\nA\tSaw\t☐\nB\tHammer\t☒\nC\tChisel\t☐",
        f"1. {STEM}\n*\n1 point\nSaw\nHammer\nChisel\nCorrect answer\nHammer",
        f"1. {STEM}\n\n|Option|Text|\n|-|-|\n|A|Saw|\n|B|Hammer|\n|C|Chisel|\n\nAnswer: B",
        f"1. {STEM}\n\n|Option|Text|Correct?|Feedback|\n|-|-|-|-|\n"
        "|A|Saw||It cuts.|\n|B|Hammer|X|Yes.|\n|C|Chisel||No.|",
        f"1. {STEM}\n{OPTIONS}\nMark scheme\nQ\tAnswer\tMarks\n1\tB\t1",
        f"1. {STEM}\n{OPTIONS}Answer: B\nDistractors: both of the others cut",
        f'Question,Options,Answer\n{STEM},"A) Saw, B) Hammer, C) Chisel",B',
        f'Question,Options,Answer\n{STEM},"Saw, Hammer, Chisel",Hammer',
        f"Question title,A,B,C,Answer\n{STEM},Saw,Hammer,Chisel,B",
        record(mc_answer1="Saw", mc_answer2="Hammer", mc_answer3="Chisel", correct_answer_num="2"),
        record(options=TOOLS, answer={"letter": "B", "explanation": "It is heavy."}),
        record(options=TOOLS, answer={"index": 1}),
    ],
)
def test_labels_and_feedback_stay_out_of_the_question(items, text):
    assert items(text) == [HAMMER]


@pytest.mark.parametrize(
    "text",
    [
        f"Question: {STEM}\nCorrect answer: Hammer\nDistractors:\n- Saw\n- Chisel",
        f"1. {STEM}\n**Answer:** Hammer\n\n**Distractors:**\n1. Saw\n2. Chisel",
        f"1. {STEM}\nKey: Hammer\nDistractor 1: Saw\nDistractor 2: Chisel\nExplanation: Heavy.",
        f"{STEM}\nAnswer: Hammer\nWrong answers: Saw, Chisel",
        f'Question,Answer,Distractors\n{STEM},Hammer,"Saw|Chisel"',
        record(answer="Hammer", distractors=[{"text": "Saw", "why": "cuts"}, {"text": "Chisel"}]),
    ],
)
def test_an_answer_and_its_distractors(items, read, text):
    assert items(text) == [UNORDERED]
    assert read(text).questions[0].key is None


def test_a_distractor_that_is_an_object_keeps_its_fields(tmp_path):
    path = tmp_path / "bank.json"
    path.write_text(record(answer="Hammer", distractors=[{"text": "Saw", "why": "cuts"}]))
    file = BankFile(path)
    edit = Edit.of(file.bank.questions[0])
    options = (edit.options[0], Option("File"), replace(edit.options[1], text="Fretsaw"))
    file.save(tmp_path / "new.json", {0: replace(edit, options=options)})
    saved = json.loads((tmp_path / "new.json").read_text())
    assert saved["distractors"] == [{"text": "File"}, {"text": "Fretsaw", "why": "cuts"}]


@pytest.mark.parametrize(
    "text",
    [
        "1. Bats fly. (True/False)\n2. Pigs fly. (T/F)\n\nAnswers\n1. True\n2. False – too heavy",
        "1. T F Bats fly.\n2. T F Pigs fly.\n\nAnswers\n1. T\n2. F",
        "1. Bats fly.\nAnswer: True ✅\n\n2. Pigs fly.\nAnswer: False ❌ (No wings.)",
        "1. Bats fly. TRUE\n2. Pigs fly. FALSE",
        "1. Bats fly. (T)\n2. Pigs fly. (F)",
        "Statement,Answer\nBats fly.,TRUE\nPigs fly.,FALSE",
        "Statement,True,False\nBats fly.,x,\nPigs fly.,,x",
    ],
)
def test_statements(items, text):
    assert items(text) == ["Bats fly. | *True | False", "Pigs fly. | True | *False"]


@pytest.mark.parametrize(
    "keys", ["Answers: 1. B) Hammer, 2. A) Saw", "Key\n1. B - Hammer 2. A - Saw"]
)
def test_keys_with_their_texts_on_one_line(items, keys):
    text = f"1. {STEM}\n{OPTIONS}\n2. Which cuts?\n{OPTIONS}\n{keys}"
    assert items(text) == [HAMMER, "Which cuts? | *Saw | Hammer | Chisel"]


def test_ticks_among_several_keys(items):
    text = f"Which cut?\n{OPTIONS}Answers: A ✔, C ✔"
    assert items(text) == ["Which cut? | *Saw | Hammer | *Chisel"]


def test_a_remark_after_an_unnumbered_question_is_not_the_next_stem(items):
    question, remark = f"{STEM}\n{OPTIONS}Answer: B\n\n", "Most learners know this.\n\n"
    assert items((question + remark) * 2) == [HAMMER] * 2
    assert items(f"{question}{remark}---\n\n{question}") == [HAMMER] * 2
    assert items(question + remark + question)[1] == f"{remark.strip()}\n{HAMMER}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"1. {STEM}\n◆ Saw\n◆ Hammer\n◆ Chisel\nAnswer: Hammer", "no options"),
        ('Question,Options,Answer\nWhere?,"Oslo, Norway, Rome, Italy","Rome, Italy"', "any comma"),
        (record(options=TOOLS, correctAnswer=2), "from 0 or from 1"),
        (record(options=TOOLS, answer=1), "from 0 or from 1"),
        (json.dumps({"input": f"{STEM}\n{OPTIONS}", "target": "(B)"}), "within the stem"),
    ],
)
def test_what_reads_two_ways_is_refused(items, text, cause):
    (entry,) = items(text)
    assert entry.startswith("!") and cause in entry


@pytest.mark.parametrize(
    "text",
    [
        record(options=TOOLS, key=1),
        record(choices=TOOLS, answer=1),
        json.dumps({"stem": STEM, "options": TOOLS, "answer": 1}),
    ],
)
def test_our_layout_and_the_data_sets_count_from_0(items, text):
    assert items(text) == [HAMMER]


@pytest.mark.parametrize(
    "text",
    [
        f"question,choices,answer\n{STEM},\"['Saw', 'Hammer']\",B\n",
        record(answers={"answer_a": "Saw", "answer_b": "Hammer", "answer_c": None}, key="Hammer"),
        f"1. {STEM}\nAnswer: Hammer\nDistractors:\n- Saw\n- Chisel\n",
    ],
)
def test_a_save_changes_only_the_edited_word(tmp_path, text):
    (tmp_path / "old").write_text(text)
    file = BankFile(tmp_path / "old")
    edit = Edit.of(file.bank.questions[0])
    options = tuple(replace(one, text=one.text.replace("Saw", "File")) for one in edit.options)
    file.save(tmp_path / "new", {0: replace(edit, options=options)}, own_format=True)
    assert (tmp_path / "new").read_text() == text.replace("Saw", "File")


@pytest.mark.parametrize(
    "fields",
    [
        {"options": [" A) Saw", "B) Hammer "], "key": 1, "id": "q1", "document": " Tools. "},
        {"options": TOOLS, "key": 3},
        {"options": ["Saw", "Hammer \ud83d"], "key": 0, "document": ""},
        {"answer": "Hammer", "distractors": ["Saw", ""], "id": 7},
        {"answer": "", "distractors": ["Saw"]},
        {"answer": "True", "distractors": []},
    ],
)
def test_an_unknown_field_changes_nothing_in_our_own_layouts(read, fields):
    plain = {"stem": STEM, **fields}
    assert read(json.dumps(plain)) == read(json.dumps({**plain, "mood": "calm"}))


def test_json_is_read_without_the_other_readers(tmp_path):
    path = tmp_path / "bank.json"
    path.write_text(record(options=TOOLS, key=1))
    script = "import sys, scorer; scorer.read_bank(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    others = {f"scorer.bank.{name}" for name in ("table", "sheets", "typed", "gift", "word")}
    assert "scorer.bank.json_file" in loaded and not others & set(loaded)
