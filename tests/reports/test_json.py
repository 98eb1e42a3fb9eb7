import json

import made_up_reports as made_up
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.records.review import MEASURES, Report
from scorer.reports import render


def parsed(report):
    return json.loads("".join(render(report, "json")))


def test_the_shape_and_the_input_order():
    report = parsed(made_up.small())
    assert list(report) == ["signature", "questions", "findings", "skipped"]
    assert [q["answer"] for q in report["questions"]] == ["Korea", "Zürich", "Mercury", "Belarus"]
    assert report["skipped"][0] == {
        "where": "bank.xml:41",
        "why": "essay question",
        "malformed": False,
        "name": "Cells",
    }
    planets = report["questions"][2]
    assert list(planets) == [
        *("id", "where", "stem", "answer", "answers", "key_check", "distractors", "findings")
    ]
    assert [(d["text"], d["score"]) for d in planets["distractors"]] == [
        ("Venus", 0.9),
        ("cabbage", 0.02),
    ]
    assert tuple(planets["distractors"][0]["measures"]) == MEASURES
    assert planets["findings"] == [
        {
            "rule": "implausible",
            "severity": "warning",
            "option": "cabbage",
            "message": "Mend cabbage.",
        }
    ]


def test_suggestions_and_responses_appear_when_asked_for():
    report = parsed(made_up.after_the_exam())
    planets = report["questions"][2]
    assert planets["suggestions"] == [{"text": "Mars", "score": 0.91, "source": "wordnet"}]
    assert planets["responses"]["difficulty"] == 0.7
    assert planets["responses"]["options"][1]["share"] == 0.7
    assert report["reliability"]["alpha"] == 0.7155


def test_every_key_and_every_finding():
    report = parsed(made_up.of_every_kind())
    assert (report["questions"][0]["answer"], report["questions"][0]["answers"]) == (
        "2",
        ["2", "5"],
    )
    assert [finding["rule"] for finding in report["findings"]] == ["key-position"]
    assert sum(len(question["findings"]) for question in report["questions"]) == 6


def test_an_empty_report():
    assert parsed(Report("s", [])) == {
        "signature": "s",
        "questions": [],
        "findings": [],
        "skipped": [],
    }


@settings(max_examples=50)
@given(st.text(st.sampled_from('a"\\\x1b\x7f\x9b\u2028\u202e\ud800😀\n')))
def test_text_survives_exactly_yet_cannot_steer_a_terminal(words):
    written = "".join(render(made_up.with_text(words), "json"))
    assert json.loads(written)["questions"][0]["stem"] == words
    assert written.replace("\n", "").isprintable()
