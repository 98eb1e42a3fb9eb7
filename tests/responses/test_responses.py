import csv
import random
from dataclasses import replace
from statistics import correlation, pvariance

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.errors import FoilscoreError
from scorer.bank import bank_of_records, read_bank
from scorer.responses import read_responses
from scorer.responses.statistics import analyse

RECORDS = [
    {"id": "fr", "stem": "Capital of France?", "options": ["Paris", "Rome", "Oslo"], "key": 0},
    {"id": "h2o", "stem": "Water is:", "options": ["CO₂", "H₂O", "O₂"], "key": 1},
    {"id": "big", "stem": "Largest planet?", "options": ["Mars", "Venus", "Jupiter"], "key": 2},
]
BANK = bank_of_records(RECORDS)
NAMES = ["Ann Lee", "Bo Key", "Cy Diaz", "Di Fox", "Ed Ito"]
CHOICES = [[0, 1, 2], [0, 1, 0], [1, None, 2], [2, 0, 1], [0, 1, 2]]
COUNTS = [[3, 1, 1], [1, 3, 0], [1, 1, 3]]
STEMS = [record["stem"] for record in RECORDS]


def letter(question, choice):
    return "ABC"[choice]


def number(question, choice):
    return choice + 1


def text(question, choice):
    return RECORDS[question]["options"][choice]


def rows(naming=letter, order=(0, 1, 2), blank=""):
    return [
        [name, *(blank if chosen[q] is None else naming(q, chosen[q]) for q in order)]
        for name, chosen in zip(NAMES, CHOICES, strict=True)
    ]


def counts(exam):
    return [item and [option.count for option in item.options] for item in exam.items]


@pytest.fixture
def read(tmp_path):
    def read(table, bank=BANK):
        path = tmp_path / "responses.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)
        return read_responses(path, bank)

    return read


@pytest.mark.parametrize(
    ("table", "way"),
    [
        ([["name", "BIG", "fr", "h2o"], *rows(order=(2, 0, 1))], "id"),
        ([["Results"], [], ["name", "fr", "h2o", "big"], *rows(number, blank="NA")], "id"),
        ([["name", *STEMS], *rows(text)], "stem"),
        ([["name", *(f"{n}71: {stem}" for n, stem in enumerate(STEMS))], *rows(text)], "stem"),
        ([["name", "Q2", "Q1", "Q3"], *rows(order=(1, 0, 2))], "order"),
        ([["name", "1", "2", "3"], *rows(number)], "order"),
        ([["name", "first", "second", "third"], *rows()], "order"),
        ([["name", "x", "y", "z", "score"], *([*row, 2] for row in rows(number))], "order"),
        ([["name", *(f"Answer {n}" for n in (1, 2, 3))], *rows(number)], "order"),
        (rows(), "order"),
        ([[n, *row[1:]] for n, row in enumerate(rows(number), 1)], "order"),
        ([["name", *(f"Response {n}" for n in (1, 2, 3))], *rows(text, blank="-")], "order"),
        ([["name", *(f"Antwort {n}" for n in (1, 2, 3))], *rows(text, (2, 0, 1))], "options"),
    ],
    ids=range(13),
)
def test_every_layout_gives_the_same_figures(read, table, way):
    exam = read(table)
    assert counts(exam) == COUNTS
    assert (exam.items[1].omitted, exam.items[1].difficulty) == (1, 0.6)
    assert (exam.reliability.matched_by, exam.reliability.notes) == (way, ())
    assert exam.reliability.alpha == pytest.approx(12 / 17)


def test_moodles_download_with_questions_in_random_order(read):
    header = ["Surname", "State", "Grade/3.00"]
    header += [
        f"{word} {n}" for n in (1, 2, 3) for word in ("Question", "Response", "Right answer")
    ]
    table = [header]
    for turn, (name, chosen) in enumerate(zip(NAMES, CHOICES, strict=True)):
        table.append([name, "Finished", "2.00"])
        for q in ((turn + step) % 3 for step in range(3)):
            summary = f"{STEMS[q].upper()}\n: " + "\n; ".join(RECORDS[q]["options"])
            response = "-" if chosen[q] is None else text(q, chosen[q]).replace("₂", "2")
            table[-1] += [summary, response, text(q, q)]
    exam = read([*table, ["Fay Orr", "In progress", "-", *table[1][3:]]])
    assert counts(exam) == COUNTS
    assert exam.reliability.matched_by == "stem"
    assert "left out row" in exam.reliability.notes[0]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the exam"])
    sheet = book.create_sheet()
    for row in [["name", "fr", "h2o", "big"], *rows(number)]:
        sheet.append(row)
    book.save(tmp_path / "responses.xlsx")
    assert counts(read_responses(tmp_path / "responses.xlsx", BANK)) == COUNTS


def test_order_allows_for_an_item_that_was_skipped(read):
    bank = bank_of_records([RECORDS[0], {"stem": "Why?", "type": "essay"}, *RECORDS[1:]])
    table = [["name", "Q1", "Q2", "Q3", "Q4"], *([*row[:2], "Because", *row[2:]] for row in rows())]
    assert counts(read(table, bank)) == COUNTS


def test_a_row_of_keys_is_no_learner(read):
    assert counts(read([["name", "fr", "h2o", "big"], ["KEY", "A", "B", "C"], *rows()])) == COUNTS


def test_a_row_of_totals_is_no_learner_and_makes_no_table_of_counts(read):
    assert counts(read([["name", "fr", "h2o", "big"], *rows(), ["Correct", 3, 3, 3]])) == COUNTS


def test_rows_of_keys_show_which_version_is_the_banks(read):
    table = [["name", "fr", "h2o", "big", "Test"], ["Key B", *"CAB", "B"], ["Key A", *"ABC", "A"]]
    table += [*([*row, "A"] for row in rows()), ["Gus Roy", *"CAB", "B"]]
    assert counts(read(table)) == COUNTS


def test_a_cell_that_matches_no_option_is_reported_and_names_nobody(read):
    exam = read([["name", "fr", "h2o", "big"], *rows(), ["Gus Roy", "F", "Gus Roy", "Jupitor"]])
    assert counts(exam) == COUNTS
    assert [item.unmatched for item in exam.items] == [1, 1, 1]
    assert 'column 2 (question fr): no one option matches the answer in row 7 ("F")' in str(exam)
    assert "Gus" not in str(exam)


def test_a_cell_with_two_readings_is_settled_only_by_the_others(read):
    bank = bank_of_records([*RECORDS, {"id": "n", "stem": "?", "options": [2, 3, 1], "key": 0}])
    header = ["name", "fr", "h2o", "big", "n"]
    assert counts(read([header, *([*row, 2] for row in rows(number))], bank))[3] == [0, 5, 0]
    assert counts(read([header, *([*row, 2] for row in rows(text))], bank))[3] == [5, 0, 0]
    assert counts(read([header, *([*row, 2] for row in rows(letter))], bank))[3] is None
    with_a_stray = [*([*row, 2] for row in rows(text) * 2), ["Gus Roy", "B", "", "", 2]]
    assert counts(read([header, *with_a_stray], bank))[3] == [11, 0, 0]


def test_numbers_from_moodle_and_in_counts_are_the_options_texts(read):
    bank = bank_of_records([{"id": "n", "stem": "1 + 1?", "options": [2, 3, 4], "key": 0}])
    download = [["Surname", "Grade/1.00", "Response 1"], ["Lee", "-", 2], ["Ito", "-", 3]]
    assert counts(read(download, bank)) == [[1, 1, 0]]
    tally = [["question", "option", "count"], ["n", 2, "1,200"], ["n", 3, 5], ["n", 4, 1]]
    assert counts(read(tally, bank)) == [[1200, 5, 1]]


@pytest.mark.parametrize(
    ("table", "note"),
    [
        ([["name", "fr", "h2o", "big", "q4"], *([*row, "B"] for row in rows())], "column 5"),
        ([["name", "fr", "h2o", "big"], *rows(), ["Roy", "Gus", *"ABC"]], "row 7 (its cells are"),
    ],
)
def test_what_is_left_out_is_named(read, table, note):
    exam = read(table)
    assert counts(exam) == COUNTS
    assert note in exam.reliability.notes[0]


def test_an_answer_to_a_question_that_the_bank_lacks_is_named(read):
    header = ["Surname", *(f"{word} {n}" for n in (1, 2) for word in ("Question", "Response"))]
    known = ["Lee", STEMS[0], "Paris", STEMS[2], "Mars"]
    exam = read([header, known, ["Ito", STEMS[0], "Rome", "Deepest sea?", "Pacific"]])
    assert counts(exam) == [[1, 1, 0], None, [1, 0, 0]]
    assert "column 5: no multiple-choice question matches the one in row 3" in str(exam)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([["name", "Q1", "Q2"], ["Ann Lee", "A", "B"]], "found 2 columns of answers for 3"),
        ([["name", "fr", "h2o", "big"], ["Ann Lee", 1, 0, 1]], "marks, or options counted from 0"),
        ([["name", "fr", "h2o", "big"], ["Ann Lee", 1.0, 0.0, 1.0]], "marks"),
        ([["name", "fr", "h2o", "big"], ["Ann Lee", 1, "", 1]], "marks"),
        ([["", *NAMES[:3]], ["fr", *"ABA"], ["h2o", *"BBC"], ["big", *"CCA"]], "down column 1"),
        (
            [
                ["name", "Response 1", "Response 2", "Response 3"],
                *rows(text),
                *rows(text, (1, 2, 0)),
            ],
            'tick "question text"',
        ),
        ([["name", "fr", "h2o", "big"]], "found no answers"),
        ([["Ann Lee", "Bo Key", "Cy Diaz"]], "found no answers"),
        ([["question", "A", "B", "C"], ["fr", 0.5, 0.25, 0.25]], "not a whole number"),
        ([["question", "A", "B", "C"], ["fr", "n/a", 2, 1]], "not a whole number"),
        ([], "holds no responses"),
    ],
)
def test_what_cannot_be_matched_is_refused(read, table, message):
    with pytest.raises(FoilscoreError, match=message) as error:
        read(table)
    assert "Ann" not in str(error.value)


def test_letters_mean_nothing_where_the_bank_has_no_order(read):
    bank = replace(BANK, questions=[replace(question, key=None) for question in BANK.questions])
    with pytest.raises(FoilscoreError, match="in no order"):
        read([["name", "fr", "h2o", "big"], *rows()], bank)


@pytest.mark.parametrize(
    ("table", "way"),
    [
        (
            [["question", *"ABC", "blank"], ["big", 1, 1, 3], ["fr", 3, 1, 1], ["h2o", 1, 3, 0, 1]],
            "id",
        ),
        ([["Option 1", "Option 2", "Option 3"], *COUNTS], "order"),
        ([["option", "fr", "h2o", "big"], *zip("ABC", *COUNTS, strict=True)], "id"),
        ([[record["id"], *row] for record, row in zip(RECORDS, COUNTS, strict=True)], "id"),
        (
            [["question", "option", "count"]]
            + [[STEMS[q], text(q, n), COUNTS[q][n]] for q in range(3) for n in range(3)],
            "stem",
        ),
    ],
    ids=range(5),
)
def test_counts(read, table, way):
    exam = read(table)
    assert counts(exam) == COUNTS
    assert (exam.items[0].difficulty, exam.items[0].discrimination) == (0.6, None)
    assert (exam.reliability.matched_by, exam.reliability.alpha) == (way, None)


@given(st.lists(st.lists(st.integers(-1, 2), min_size=3, max_size=3), min_size=1, max_size=30))
def test_the_figures_follow_their_definitions(table):
    choices = {q: {learner: row[q] for learner, row in enumerate(table)} for q in range(3)}
    items, alpha, _ = analyse(BANK.questions, choices)
    marks = [[int(row[q] == q) for row in table] for q in range(3)]
    totals = [sum(row) for row in zip(*marks, strict=True)]
    spread = pvariance(totals)
    assert alpha == (
        pytest.approx(1.5 * (1 - sum(map(pvariance, marks)) / spread)) if spread else None
    )
    for q, item in enumerate(items):
        rest = [total - mark for total, mark in zip(totals, marks[q], strict=True)]
        for place, option in enumerate(item.options):
            chose = [int(row[q] == place) for row in table]
            is_defined = pvariance(chose) and pvariance(rest)
            assert option.point_biserial == (
                pytest.approx(correlation(chose, rest)) if is_defined else None
            )
            in_groups = zip(option.by_group, item.group_sizes, strict=True)
            assert not item.group_sizes or sum((s or 0) * n for s, n in in_groups) == pytest.approx(
                sum(chose)
            )
    shuffled = random.Random(0).sample(table, len(table))
    again, _, _ = analyse(
        BANK.questions, {q: dict(enumerate(r[q] for r in shuffled)) for q in range(3)}
    )
    assert [item.group_sizes for item in again] == [item.group_sizes for item in items]


@pytest.mark.parametrize(("name", "alpha"), [("hci", 0.7155), ("sat12", 0.7979)])
def test_published_alphas(shared_data, name, alpha):
    folder = shared_data / "responses"
    exam = read_responses(folder / f"{name}.csv", read_bank(folder / f"{name}.json"))
    assert round(exam.reliability.alpha, 4) == alpha
