import csv
import re

import made_up_reports as made_up
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import reports
from scorer.records.review import Report
from scorer.reports import render, save
from scorer.reports.csv_report import as_text
from scorer.reports.table import SUGGESTIONS


@pytest.fixture
def rows(tmp_path):
    def rows(report):
        save(report, tmp_path / "report.csv")
        with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return rows


def test_a_row_per_distractor_with_its_own_findings(rows):
    table = rows(made_up.small())
    assert [row["distractor"] for row in table[4:]] == ["Venus", "cabbage", "Europe", "Latvia"]
    europe, latvia = table[6:]
    assert (europe["score"], europe["severity"], europe["rules"]) == (
        "0.1",
        "error",
        "overlaps-key",
    )
    assert (latvia["rules"], latvia["question_rules"]) == ("", "negative-stem")
    assert (latvia["gloss_overlap"], latvia["esa"], table[3]["score"]) == ("41", "", "")


def test_the_file_is_as_excel_expects(tmp_path):
    save(made_up.small(), tmp_path / "report.csv")
    written = (tmp_path / "report.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbfquestion,")
    assert written.count(b"\r\n") == written.count(b"\n") == written.count(b"\r") == 9
    assert "Zürich".encode() in written


def test_suggestions_and_responses(rows):
    table = rows(made_up.after_the_exam())
    assert table[0]["notes_on_responses"] == "Column 9 matches no question."
    venus = table[4]
    assert venus[SUGGESTIONS] == "Mars (0.91, wordnet)"
    assert [
        venus[c] for c in ("share", "point_biserial", "share_upper", "difficulty", "alpha")
    ] == [*("0.275", "-0.31", "0.07", "0.7", "0.7155")]


def test_every_key_and_the_findings_on_the_bank(rows):
    table = rows(made_up.of_every_kind())
    assert (table[0]["answer"], table[0]["answers"]) == ("2", "2 | 5")
    assert [row["bank_rules"] for row in table[1:3]] == ["key-position", ""]
    assert sum(row["question_rules"] == "mid-stem-blank" for row in table) == 6


def test_rows_for_a_data_frame_have_the_same_columns_and_exact_values(rows):
    report = made_up.after_the_exam()
    assert {tuple(row) for row in reports.rows(report)} == {tuple(rows(report)[0])}
    row = reports.rows(made_up.with_text("=1/2"))[0]
    assert (row["distractor"], row["score"], row["esa"]) == ("=1/2", 0.1, None)


def test_a_question_without_distractors_keeps_its_row(rows):
    [row] = rows(Report("", [made_up.review("Capital of Peru?", "Lima", {})]))
    assert (row["answer"], row["distractor"]) == ("Lima", "")


@pytest.mark.parametrize(
    "cell",
    [
        *("=1+1", "+x", "-x", "@SUM(A1)", " =A1", "\tx", "-2+3", "＝1", "+5"),
        *("1/2", "3-4", "007", "0.50", "2E3", "(5)", "3:1", "SEPT2", "May 1945", "1" * 16),
    ],
)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize(
    "cell", ["Korea", "1945", "-5", "0.25", "1,000", "50%", "3 km", "a = b", ""]
)
def test_other_text_is_untouched(cell):
    assert as_text(cell) == cell


@settings(max_examples=100)
@given(st.text(st.sampled_from('=+@a,;"\t\r\n '), min_size=1))
def test_no_formula_is_live_whatever_the_list_separator(words):
    lines = "".join(render(made_up.with_text(words), "csv")).splitlines(keepends=True)
    for separator in ",;\t":
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=+@]\S", cell)]
