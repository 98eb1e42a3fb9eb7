import re

import made_up_reports as made_up
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

from scorer.records.review import Report
from scorer.reports import render
from scorer.reports.terminal import Terminal
from scorer.reports.text_report import IN_FULL, TextLook


def text(report, **layout):
    return "".join(render(report, "text", TextLook(**layout)))


def places(written):
    return re.findall(r"^(bank\.xml:\d+)  \(", written, re.MULTILINE)


def test_the_summary_leads_and_the_worst_question_follows():
    written = text(made_up.small())
    assert written.startswith("2 of 4 questions need attention\n")
    assert "4 strong, 1 fair, 2 weak, 1 unscored; mean score 0.56" in written
    assert re.search(r"note +2 questions +A negative question \[negative-stem\]", written)
    assert places(written) == ["bank.xml:30", "bank.xml:20", "bank.xml:10", "bank.xml:1"]


def test_a_question_shows_its_scores_reasons_and_findings():
    assert (
        "bank.xml:20  (question 3)\n"
        "  Which planet is closest to the Sun?\n"
        "  key          Mercury\n"
        "  0.90 strong  Venus    why Venus fits\n"
        "  0.02 weak    cabbage  why cabbage fits\n"
        "  warning      Mend cabbage. [implausible]\n"
    ) in text(made_up.small())


def test_skipped_items_are_listed_with_their_places():
    assert "bank.xml:50: malformed: no key\n  bank.xml:41: essay question (Cells)" in text(
        made_up.small()
    )


def test_a_habit_is_said_once_and_a_finding_on_the_bank_stands_apart():
    written = text(made_up.of_every_kind())
    assert written.startswith("The bank of 8 questions needs attention as a whole")
    assert written.count("Mend the stem.") == 1
    assert (
        "The bank as a whole\n"
        "  warning      Shuffle the options. [key-position]\n"
        "  note         In 6 questions, such as: Mend the stem. [mid-stem-blank]\n"
    ) in written
    assert "  key          2\n  key          5\n" in written
    assert "no score" not in written


def test_a_common_finding_that_is_no_matter_of_style_is_said_each_time():
    doubted = made_up.review("Why?", "a", {"b": 0.2}, ("implausible", "note", "b"))
    assert text(Report("", [doubted] * 6)).count("Mend b.") == 6


def test_the_summary_claims_no_more_than_was_checked():
    german = made_up.review("Wo liegt Bonn?", "am Rhein", {"an der Elbe": None})
    sound = made_up.review("Capital of Peru?", "Lima", {"Quito": 0.9})
    assert text(Report("", [german])).startswith("The options of 1 question could not be scored")
    written = text(Report("", [german, sound]))
    assert written.startswith("No errors or warnings in 1 question; 1 more could not be scored")
    assert "2 keys had no text to be checked against" in written
    sound.key_check = "checked"
    assert "Keys" not in text(Report("", [sound]))


def test_no_suggestion_comes_with_its_cause():
    report = made_up.after_the_exam()
    report.questions[0].why_no_suggestions = "the key is a picture"
    assert "suggested    none: the key is a picture" in text(report)


def test_measures_show_on_request():
    assert "gloss_overlap" not in text(made_up.small())
    assert re.search(r"gloss_overlap=41 .*esa=-", text(made_up.small(), measures=True), re.DOTALL)


def test_suggestions_and_responses():
    written = " ".join(text(made_up.after_the_exam()).split())
    assert 'in place of "cabbage": 0.91 Mars (from wordnet)' in written
    assert "A person must still check" in written
    assert "learners 70% right of 40, discrimination 0.32, 1 blank" in written
    assert "upper r 28% 50% 25% 7% -0.31 Venus 70% 43% 75% 93% +0.32 Mercury (key)" in written
    assert "matched by order - Column 9 matches no question." in written
    assert "Cronbach's alpha 0.72" in written


def test_a_long_report_is_brief_but_names_every_question_to_fix():
    written = text(made_up.large(1000), brief=True)
    assert len(places(written)) == IN_FULL
    assert {int(n) for n in re.findall(r"bank\.xml:(\d+)", written)} == set(range(10, 1001, 10))
    assert "--all" in written
    assert len(places(text(made_up.large(1000)))) == 1000


def test_colour_adds_nothing_but_colour():
    coloured = text(made_up.after_the_exam(), terminal=Terminal(colour=True))
    assert "\x1b[1;31m  error" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == text(made_up.after_the_exam())


@pytest.mark.parametrize(
    "words",
    ["x" * 300, "long words " * 40, "日本語" * 50, "e\u0301" * 200, "a\tb\nc" * 30, "😀" * 90],
)
def test_lines_fit_80_columns(words):
    assert max(map(wcswidth, text(made_up.with_text(words)).split("\n"))) <= 80


def test_a_long_path_keeps_its_file_and_line_together():
    report = made_up.with_text("folder/" * 20 + "bank.xml:41")
    assert "folder/bank.xml:41\n(question 1" in text(report)


def test_right_to_left_text_ends_its_line():
    report = Report("", [made_up.review("ما هي عاصمة مصر؟", "القاهرة", {"دمشق": 0.5})])
    assert "  0.50 fair    دمشق\n" in text(report)


@settings(max_examples=50)
@given(st.text(st.sampled_from("a \x1b\x07\r\b\x9b\x00\u202e\u2067\ud800ש日\n")))
def test_no_text_can_steer_the_terminal(words):
    assert text(made_up.with_text(words)).replace("\n", "").isprintable()


def test_an_empty_report():
    assert text(Report("", [])).startswith("No question could be reviewed")


def test_a_name_that_repeats_the_stem_is_left_out():
    stem = "Which planet is closest to the Sun?"
    reviews = [
        made_up.review(stem, "Mercury", {"Mars": 0.9}, id=name) for name in (stem, "Planets")
    ]
    assert re.findall(r"\(question.*\)", text(Report("", reviews))) == [
        "(question 1)",
        "(question 2, id Planets)",
    ]
