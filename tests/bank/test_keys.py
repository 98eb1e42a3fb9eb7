"""How evidence is weighed: within a question, and across a file."""

import json

import pytest

TOOL = "Which tool drives a nail?\nA) Saw\nB) Hammer\nC) Chisel\n"
HAMMER = "Which tool drives a nail? | Saw | *Hammer | Chisel"
BIRDS = "Which are birds?\nA) Emu\nB) Bat\nC) Wren\n"
HEADER = "question,A,B,C,answer\n"


def verdicts(entries):
    return ["!" if entry.startswith("!") else entry for entry in entries]


def records(field, *keys, options=("x", "y", "z")):
    return json.dumps([{"question": "Q?", "options": options, field: key} for key in keys])


@pytest.mark.parametrize(
    "key",
    [
        *("B", "(b)", "[B]", "Option B", "B.", "hammer", "Hammer.", "“Hammer”", "B Hammer"),
        *("B) Hammer", "B. Hammer ✅", "B - Hammer", "B (Hammer)", "B: Hammer", "B—Hammer"),
        *("Hammer (B)", "B) Hammer. A saw cuts.", "B. A hammer is made for that", "B, not C"),
        *("B – it has a heavy head", "B is correct", "Hammer, because it has a heavy head"),
        *("B) Hammer – unlike A or C, it has a heavy head", "B. Explanation: A and C cut."),
    ],
)
def test_a_key_with_its_text_or_a_remark(items, key):
    assert items(f"{TOOL}Answer: {key}") == [HAMMER]


@pytest.mark.parametrize(
    "key",
    [
        *("B or C", "B/C", "B (or C)", "B (C is also accepted)", "B) Hammer or C) Chisel", "B?C"),
        *("B) Chisel", "B - Chisel", "Hammer (C)", "Hammer or Chisel", "B) Hammer / Chisel"),
        *("B, C", "B and C", "BC", "B\tC", "B -> C", "B\nCorrect answer: C", "Mallet", "D"),
        "B) Chisel, because it has a sharp edge",
    ],
)
def test_a_line_that_gives_two_keys_for_one_is_refused(items, key):
    assert verdicts(items(f"{TOOL}Answer: {key}")) == ["!"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{BIRDS}Answer: {key}"
            for key in ("A, C", "A and C", "AC", "a c", "Emu; Wren", "A & C")
        ),
        f"{BIRDS}Answers: A) Emu, C) Wren",
        f"{BIRDS}Answer: A) Emu C) Wren",
        f"{BIRDS}Correct answers: A, C. Bats are mammals.",
        f"{BIRDS}Answers:\n- A\n- C",
        f"{BIRDS}Answers:\nA) Emu\nC) Wren",
        f"1. {BIRDS}\nAnswer key\n1. A, C",
        "Which are birds?\n*A) Emu\nB) Bat\n*C) Wren",
        "Which are birds?\n**A) Emu**\nB) Bat\n**C) Wren**",
        "Which are birds?\n- [x] Emu\n- [ ] Bat\n- [x] Wren",
        "1. Which are birds?\n[*] Emu\n[ ] Bat\n[*] Wren",
        HEADER + 'Which are birds?,Emu,Bat,Wren,"1,3"',
        HEADER + "Which are birds?,Emu,Bat,Wren,Emu|Wren",
        '{"stem": "Which are birds?", "options": ["Emu", "Bat", "Wren"], "key": [0, 2]}',
        '{"stem": "Which are birds?", "options": ["Emu", "Bat", "Wren"], "key": ["Wren", "Emu"]}',
        '{"q": "Which are birds?", "options": ["Emu", "Bat", "Wren"], "correct": [1, 0, 1]}',
    ],
)
def test_select_all(items, text):
    assert items(text) == ["Which are birds? | *Emu | Bat | *Wren"]


@pytest.mark.parametrize(
    "text",
    [
        "1. Ice floats.\nAnswer: True",
        "1. Ice floats.\nTrue / False\nANS: T",
        "1. Ice floats.\nTrue\nFalse\nAnswer: true. It is less dense than water.",
        "1. Ice floats. Answer: True",
        "1. Ice floats.\na) True\nb) False\nAnswer: T",
        "1. Ice floats.\n- True ✓\n- False",
        "1. Ice floats.\n\nAnswer key\n1. True",
        "question,answer\nIce floats.,TRUE",
        "question,type,A,B,answer\nIce floats.,True/False,,,T",
        "TF,,1,Ice floats.,true",
        '{"question": "Ice floats.", "answer": true}',
        '{"type": "true_false", "question": "Ice floats.", "correctAnswer": "True"}',
        '{"question": "Ice floats.", "options": ["True", "False"], "answer": true}',
    ],
)
def test_true_or_false(items, text):
    assert items(text) == ["Ice floats. | *True | False"]


@pytest.mark.parametrize(
    "text",
    [
        TOOL.replace("B)", "*B)").replace("C)", "*C)"),
        TOOL.replace("Chisel", "**Chisel**") + "Answer: B",
        TOOL.replace("Chisel", "Chisel ✅") + "Answer: B",
        TOOL.replace("Chisel", "**Chisel**").replace("Hammer", "<u>Hammer</u>"),
        f"1. {TOOL}Answer: B\n\nAnswers\n1. C",
        f"1. {TOOL}\nQuestion\tVersion A\tVersion B\n1\tB\tC",
        f"1. {TOOL}\nAnswer key\n1\tA\tB\tC",
        "question,A,B,C,correct letter,correct answer\nQ?,x,y,z,B,z",
        '{"question": "Q?", "options": ["x", "y"], "answer": "x", "answer_idx": "B"}',
        '{"q": "Q?", "options": [{"text": "x", "correct": true}, {"text": "y"}], "answer": "y"}',
    ],
)
def test_evidence_that_conflicts_is_refused(items, text):
    assert verdicts(items(text)) == ["!"]


def test_emphasis_in_one_question_of_many_is_no_key(items):
    bold = TOOL.replace("Chisel", "**Chisel**")
    assert items(f"{TOOL}Answer: B\n\n" * 3 + f"{bold}Answer: B") == [HAMMER] * 4
    assert verdicts(items(f"{TOOL}\n" * 3 + bold)) == ["!"] * 4


def test_the_other_keys_tell_a_letter_from_a_text(items):
    language = "First?\nA) C\nB) Go\nC) Rust\nAnswer: C\n"
    assert verdicts(items(language)) == ["!"]
    assert items(language + f"{TOOL}Answer: Hammer\n" * 2)[0] == "First? | *C | Go | Rust"
    assert items(language + f"{TOOL}Answer: B\n" * 2)[0] == "First? | C | Go | *Rust"
    assert verdicts(items(language + f"{TOOL}Answer: B\n{TOOL}Answer: Hammer\n" * 2))[-1] == "!"
    assert verdicts(items(language + f"{TOOL}Answer: b\n" * 2))[-1] == "!"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (records("key", 1, 2), "yz"),
        (records("key", 1, 3), "!!"),
        (records("key", 0, 1, 3), "xy!"),
        (records("answer", 1, 2), "!!"),
        (records("answer", 1, 3), "xz"),
        (records("answer", 1, 0), "yx"),
        (records("answer", 1, 3, 3), "xzz"),
        (records("answer", 0, 1, 3), "!!!"),
        (records("correct", 1, 2), "!!"),
        (records("correct", 1, 0), "yx"),
        (records("cop", 1, 3), "xz"),
        (records("correct_index", 1, 2), "yz"),
        (records("answer", "1", "2"), "!!"),
        (records("answer", 2, 5, 5, options=(2, 5, 7)), "255"),
        (HEADER + "Q?,x,y,z,1\nQ?,x,y,z,2", "xy"),
        (HEADER + "Q?,x,y,z,0\nQ?,x,y,z,0\nQ?,x,y,z,2", "xxz"),
        (HEADER + "Q?,x,y,z,0\nQ?,x,y,z,1\nQ?,x,y,z,3\nQ?,x,y,z,B", "y!!!"),
        (HEADER + "Q?,x,y,z,x\nQ?,x,y,z,y\nQ?,4,5,6,2", "xy!"),
    ],
)
def test_numbers_count_from_0_or_1_as_the_whole_file_shows(read, text, expected):
    bank = read(text)
    assert "".join(q.answer for q in bank.questions) + "!" * len(bank.skipped) == expected


@pytest.mark.parametrize(("role", "expected"), [("index", "yz"), ("position", "xy")])
def test_columns_settles_the_count(read, role, expected):
    for text in (records("c", 1, 2), HEADER.replace("answer", "c") + "Q?,x,y,z,1\nQ?,x,y,z,2"):
        text = text.replace('"c"', '"richtig"').replace(",c\n", ",richtig\n")
        assert (
            "".join(q.answer for q in read(text, columns=f"{role}=richtig").questions) == expected
        )


def test_a_second_letter_may_be_the_first_ones_text(items):
    sheet = 'question,A,B,C,{}\nQ?,x,c,b,"B, C"'
    assert items(sheet.format("correct letter")) == ["Q? | x | *c | *b"]
    assert verdicts(items(sheet.format("answer"))) == ["!"]
