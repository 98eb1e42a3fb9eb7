import gzip
import io
import json
from collections import namedtuple

import numpy as np
import pytest

from kb.errors import FoilscoreError
from scorer.bank import bank_of_records, read_bank
from scorer.question import Question

ONE = {"stem": "Q?", "options": ["x", "y"], "key": 1}
LINE = json.dumps(ONE)


@pytest.mark.parametrize(
    "record",
    [
        ONE,
        ONE | {"key": 1.0},
        ONE | {"key": "y"},
        ONE | {"key": "b", "unknown": {"a": []}},
        {"question": "Q?", "choices": ["x", "y"], "answer": 1, "subject": "MMLU"},
        {"input": "Q?", "A": "x", "B": "y", "target": "B"},
        {"question": "Q?", "options": {"A": "x", "B": "y"}, "answer": "B"},
        {"question": "Q?", "choices": {"text": ["x", "y"], "label": ["1", "2"]}, "answerKey": "2"},
        {
            "question": {
                "stem": "Q?",
                "choices": [{"text": "x", "label": "A"}, {"text": "y", "label": "B"}],
            },
            "answerKey": "B",
        },
        {
            "example_id": "1",
            "article": "Text",
            "question": "Q?",
            "options": ["x", "y"],
            "answer": "B",
        },
        {"article": "Text", "questions": ["Q?"], "options": [["x", "y"]], "answers": ["B"]},
        {"question": "Q?", "options": [{"text": "x"}, {"text": "y", "correct": True}]},
        {"question": "Q?", "opa": "x", "opb": "y", "cop": 2, "choice_type": "multi", "exp": "So."},
        {"ctx": "Q?", "ctx_a": "Q", "ctx_b": "?", "endings": ["x", "y"], "label": "1"},
        {"sentence": "Q?", "option1": "x", "option2": "y", "answer": "2"},
        {"question": "Q?", "options": {"A": "x", "B": "y"}, "answer": "y", "answer_idx": "B"},
        {"question": "Q?", "options": ["(A)x", "(B)y"], "label": "B", "answer": None},
        {"input": "Q?", "target_scores": {"x": 0, "y": 1}},
        {"question": "Q?", "mc1_targets": {"choices": ["x", "y"], "labels": [0, 1]}},
        {
            "questionText": "Q?",
            "answerOptions": [{"answerText": "x"}, {"answerText": "y", "isCorrect": True}],
        },
        {
            "text": "Q?",
            "options": [{"id": 7, "text": "x"}, {"id": 1, "text": "y"}],
            "correctOptionId": 1,
        },
        {
            "q": "Q?",
            "options": [{"label": "x", "value": "a"}, {"label": "y", "value": "b"}],
            "a": "b",
        },
        {"question": "Q?", "options": [{"A": "x"}, {"B": "y"}], "Correct Answer": "B) y"},
        {"question": "Q?", "a": "x", "b": "y", "correct": "b"},
        {
            "question": "Q?",
            "answers": {"answer_a": "x", "answer_b": "y", "answer_c": None},
            "correct_answers": {"answer_a_correct": "false", "answer_b_correct": "true"},
        },
        ONE | {"label": 0, "correct": 0},
        {"quiz": {"title": "T", "sections": [{"name": "S", "items": [ONE]}]}},
        {"sport": {"q1": ONE}},
        {"features": [{"name": "stem"}], "rows": [{"row_idx": 0, "row": ONE}]},
        [ONE],
        {"questions": [ONE]},
    ],
)
def test_every_shape(items, record):
    assert items(json.dumps(record)) == ["Q? | x | *y"]


def test_sciq(read):
    record = {"question": "Q?", "distractor2": "b", "distractor1": "a", "correct_answer": "c"}
    (question,) = read(json.dumps(record | {"support": "Text"})).questions
    assert (question.answer, question.distractors, question.document) == ("c", ("b", "a"), "Text")
    assert question.key is None


def test_numbers_and_markup_stay_as_typed(items):
    text = '{"stem": "<b>Q</b> \\ud83d", "answer": 1.50, "distractors": [2, ""]}'
    assert items(text) == ["<b>Q</b> \ufffd | *1.50 | 2 | "]


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({"options": ["O", "A", "B"], "key": "A"}, '!bank:2 ambiguous key "A"'),
        ({"key": 3}, '!bank:2 the key "3" names none'),
        ({"key": -1}, '!bank:2 the key "-1" names none'),
        ({"key": True}, '!bank:2 the key "True" names none'),
        ({"key": None, "options": [1, 2], "answer": 1}, '!bank:2 ambiguous key "1"'),
        ({"type": "essay", "options": None}, "bank:2 essay question"),
        ({"key": None}, "!bank:2 no key"),
        ({"stem": " "}, "!bank:2 no stem"),
        ({"options": "x, y"}, '!bank:2 "options" must be a list'),
        ({"options": ["x"] * 1001}, "!bank:2 1,001 options"),
        ({"options": ["x"], "key": 0}, "!bank:2 no distractors"),
    ],
)
def test_a_bad_question_is_listed_and_the_others_are_read(items, change, verdict):
    *questions, skipped = items(f"{LINE}\n{json.dumps(ONE | change)}\n{LINE}")
    assert len(questions) == 2
    assert skipped.startswith(verdict)


def test_a_letter_and_a_text_that_agree_are_not_ambiguous():
    (question,) = bank_of_records([ONE | {"options": ["A", "B", "O"], "key": "B"}]).questions
    assert question.answer == "B"


def test_a_broken_line_costs_only_itself(items):
    *questions, skipped = items(f"{LINE[:-5]}\n{LINE}\n\n{LINE}\n")
    assert len(questions) == 2
    assert skipped.startswith("!bank:1 not valid JSON")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"[\n{LINE},\n{LINE}\n{LINE}]", "bank:4: not valid JSON"),
        ("{'stem': 'Q?'}", "bank:1: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "holds no questions"),
        ("", "holds no questions"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_refused(read, text, message):
    with pytest.raises(FoilscoreError, match=message):
        read(text)


@pytest.mark.parametrize("layout", ['{"questions": [\nQ,\nQ]}', '{"questions": [Q, \nQ]}', "Q,\nQ"])
def test_an_object_a_line_is_not_always_json_lines(items, layout):
    assert items(layout.replace("Q", LINE)) == ["Q? | x | *y"] * 2


def test_each_question_has_its_own_place(read):
    text = f'{{"note": "\\"questions\\": [",\n"questions": [\n{LINE},\n\n{LINE}]}}'
    assert [q.where for q in read(text).questions] == ["bank:3", "bank:5"]
    assert read(f"[{LINE}, {LINE}]").questions[1].where == "bank:1 (question 2)"


def test_a_document_is_held_once_and_a_question_keeps_its_own(read):
    own = json.dumps(ONE | {"document": "Its own text"})
    first, second, third = read(f"{own}\n{own}\n{LINE}", document="Given").questions
    assert first.document is second.document
    assert (first.document, third.document) == ("Its own text", "Given")


def test_suggestions_need_no_distractors(items):
    assert items('{"stem": "Q?", "answer": "x"}', need_distractors=False) == ["Q? | *x"]


def test_gzip_on_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(LINE.encode()))))
    assert read_bank("-").questions[0].where == "<stdin>:1"


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"options": ["A. x", "B. y"], "answer": "B"}, "Q? | x | *y"),
        ({"options": ["x", "y"], "correctAnswer": "y"}, "Q? | x | *y"),
        ({"A": "x", "B": "y", "D": "z", "answer": "D"}, "Q? | x | y | *z"),
        ({"answer": "y", "distractors": ["x"], "A": "a note"}, "Q? | *y | x"),
        ({"options": ["x", "y"], "key": 1, "answer": "x"}, "!bank:1 two keys disagree"),
    ],
)
def test_no_option_is_lost_and_no_key_overruled(items, record, expected):
    (item,) = items(json.dumps({"stem": "Q?"} | record))
    assert item.startswith(expected)


def test_digits_in_quotes_are_an_options_text(items):
    record = json.dumps({"question": "Q?", "options": ["1", "2", "3"], "answer": "2"})
    assert items(f"Here it is:\n```json\n{record}\n```\nEnjoy!") == ["Q? | 1 | *2 | 3"]


def test_columns_names_any_other_fields(items):
    record = {"frage": {"de": "Q?"}, "antworten": ["x", "y"], "richtig": "B"}
    assert "--columns" in items(json.dumps(record))[0]
    columns = "stem=frage.de,options=antworten,key=richtig"
    assert items(json.dumps({"alle": [record]}), columns=columns) == ["Q? | x | *y"]


def test_only_open_trivia_dbs_entities_are_read(items):
    record = {"question": "&lt;Q?", "correct_answer": "&amp;", "incorrect_answers": ["y"]}
    assert items(json.dumps(record)) == ["&lt;Q? | *&amp; | y"]
    assert items(json.dumps(record | {"type": "multiple"})) == ["<Q? | *& | y"]


def test_rows_of_a_data_frame():
    row = {"question": "Q?", "choices": np.array(["x", "y"]), "answer": np.int64(1), "id": np.nan}
    padded = {"question": "Q?", "A": "x", "B": "y", "C": np.nan, "key": np.float64(1)}
    batch = {"question": ["Q?"], "choices": [["x", "y"]], "answer": [1]}
    for given in ([row], row, [padded], batch, [namedtuple("Row", row)(**row)]):
        (question,) = bank_of_records(given).questions
        assert (question.options, question.answer, question.id) == (("x", "y"), "y", None)
    (skipped,) = bank_of_records([row | {"answer": np.nan}]).skipped
    assert skipped.why.startswith("no key")


@pytest.mark.parametrize("given", ["liver", ["liver"], np.array(["liver"]), ("liver", np.nan)])
def test_a_question_takes_distractors_in_any_form(given):
    assert Question("Q?", "x", given) == Question("Q?", "x", ("liver",))


@pytest.mark.parametrize(
    "parts", [(np.nan, "x"), ("Q?", None), ("Q?", ["x"]), ("Q?", "x", [["y"]])]
)
def test_a_question_refuses_what_is_no_text(parts):
    with pytest.raises(FoilscoreError, match="a question's"):
        Question(*parts)
