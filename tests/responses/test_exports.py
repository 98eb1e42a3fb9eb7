"""A simulated class, written down as each system exports it, reads back as it answered."""

import csv
import html
import random
from dataclasses import replace

import pytest

from kb.errors import FoilscoreError
from scorer.question import Bank, Question
from scorer.responses import read_responses


def question(stem, options, *keys):
    distractors = tuple(text for place, text in enumerate(options) if place not in keys)
    more = tuple(options[key] for key in keys[1:])
    return Question(stem, options[keys[0]], distractors, None, None, keys[0], stem, more, keys[1:])


QUESTIONS = [
    question("What is 2 - 7?", ["5", "-5", "9", "=0"], 1),
    question("Which are true?\n1. Ice floats\n2. Lead floats", ["1 only", "2 only", "both"], 0),
    question("Rome | Italy\nWhich is the city?", ["Rome", "Italy", "R & D"], 0),
    question("What is 2^(n+1) at n = 1?", ["1", "2", "3", "4"], 3),
    question("Choose the right spelling.", ["weird", "wierd", "wiered"], 0),
    question("Choose the right spelling.", ["seperate", "separate", "saparate"], 1),
    question("What does `print(1 < 2)` show? [picture]", ["`true`", "`True`", "`1`"], 1),
    question("Ice is less dense than water.", ["True", "False"], 0),
    question("Select all the gases.", ["neon, cold", "CO₂", "tin; hot", "salt"], 0, 1),
    question("Which fits? I saw _____ owl.", ["a", "an", "the"], 1),
]
BANK = Bank(QUESTIONS, [], list(range(len(QUESTIONS))))
FLATTENED = {
    "\n1. ": "\n\t* ",
    "\n2. ": "\n\t* ",
    " | ": "\n\t\t",
    "^(n+1)": "n+1",
    "`": "",
    "₂": "2",
    "[picture]": "[a screen]",
    "right": "RIGHT",
    "less": "_less_",
}


def flattened(text):
    for old, new in FLATTENED.items():
        text = text.replace(old, new)
    return text


def simulated(chance, drawn):
    """For each learner, the ticks for each question that they were given."""

    def ticks(q):
        if chance.random() < 0.6:
            return q.keys if chance.random() < 0.9 else ()
        count = chance.randint(1, 3) if q.more_answers else 1
        return tuple(sorted(chance.sample(range(len(q.options)), count)))

    numbers = range(len(QUESTIONS))
    return [{n: ticks(QUESTIONS[n]) for n in chance.sample(numbers, drawn)} for _ in range(30)]


def texts(n, ticks):
    return [QUESTIONS[n].options[place] for place in ticks]


def letters(ticks, shift=0, size=26):
    return "".join(sorted(chr(ord("A") + (place + shift) % size) for place in ticks))


def point(n, ticks):
    return int(ticks == QUESTIONS[n].keys)


def numbered(words, count):
    return [word.format(n) for n in range(1, count + 1) for word in words]


def moodle(learners, chance, words=("Question {}", "Response {}", "Right answer {}")):
    def cell(n, ticks):
        text = "\n; ".join(map(flattened, texts(n, ticks)))
        return "'" * text.startswith(("-", "=")) + text or "-"

    yield ["Last name", "Status", "Grade/10.00", *numbered(words, len(learners[0]))]
    for given in learners:
        row = ["Lee", "Finished", "5.00"]
        for n, ticks in given.items():
            listed = "\n; ".join(chance.sample(QUESTIONS[n].options, len(QUESTIONS[n].options)))
            summary = QUESTIONS[n].stem + f"\n: {listed}" * (not QUESTIONS[n].is_true_false)
            row += [flattened(summary), cell(n, ticks), cell(n, QUESTIONS[n].keys)]
        yield row


def moodle_in_german(learners, chance):
    return moodle(learners, chance, ("Frage {}", "Antwort {}", "Richtige Antwort {}"))


def canvas(learners, chance):
    order = chance.sample(range(len(QUESTIONS)), len(QUESTIONS))
    stems = {n: html.escape(flattened(q.stem).replace("\n", "")) for n, q in enumerate(QUESTIONS)}
    headers = [cell for n in order for cell in (f"{7000 + n}: {stems[n]}", 1)]
    yield ["name", "id", "attempt", *headers, "n correct", "n incorrect", "score"]
    for given in learners:
        row = ["Lee", 12, 1]
        for n in order:
            escaped = (flattened(text).replace(",", "\\,") for text in texts(n, given.get(n, ())))
            row += [",".join(escaped), float(point(n, given[n])) if n in given else ""]
        yield [*row, 4, 2, 4.0]


BLACKBOARD = ["Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score"]


def blackboard_cells(turn, n, ticks):
    def tagged(text):
        return f"<p>{html.escape(text.replace('`', '')).replace(chr(10), '<br>')}</p>"

    answer = ",".join(map(tagged, texts(n, ticks))) or "<Unanswered>"
    return [f"Question ID {turn}", tagged(QUESTIONS[n].stem), answer, 2, 2 * point(n, ticks), ""]


def blackboard_by_user(learners, chance):
    yield ["Username", *numbered([f"{word} {{}}" for word in BLACKBOARD], len(learners[0]))]
    for name, given in enumerate(learners):
        groups = (blackboard_cells(turn, *asked) for turn, asked in enumerate(given.items(), 1))
        yield [f"u{name}", *(cell for group in groups for cell in group)]


def blackboard_by_question(learners, chance):
    yield ["Username", "Last Name", *BLACKBOARD]
    for name, given in enumerate(learners):
        for turn, asked in enumerate(given.items(), 1):
            yield [f"u{name}", "Lee", *blackboard_cells(turn, *asked)]


def google_forms(learners, chance):
    stems = [flattened(q.stem) for q in QUESTIONS]
    yield ["Timestamp", *(stem + end for stem in stems for end in ("", " [Score]", " [Feedback]"))]
    for given in learners:
        groups = ((";".join(texts(n, t)), f"{point(n, t)}.00 / 1", "") for n, t in given.items())
        in_order = sorted(zip(given, groups, strict=True))
        yield ["2026/05/01", *(cell.replace("`", "") for _, group in in_order for cell in group)]


def qualtrics(learners, chance):
    yield ["StartDate", "Finished", *numbered(["Q{}"], len(QUESTIONS))]
    yield ["Start Date", "Finished", *(q.stem for q in QUESTIONS)]
    yield [f'{{"ImportId":"{name}"}}' for name in ["a", "b", *numbered(["QID{}"], len(QUESTIONS))]]
    for given in learners:
        yield ["2026-05-01", "True", *(",".join(texts(*asked)) for asked in sorted(given.items()))]


def scanner(learners, chance, words=("Stu{}", "PriKey{}", "Points{}", "Mark{}"), shifts=(0,)):
    yield ["FirstName", "StudentID", "Key Version", *numbered(words, len(QUESTIONS))]
    for shift in shifts:
        for name, given in enumerate(learners):
            row = ["Learner", name, shift + 1]
            for n, ticks in sorted(given.items()):
                q, mark = QUESTIONS[n], point(n, ticks)
                chosen, key = (letters(t, shift, len(q.options)) for t in (ticks, q.keys))
                cells = {"Stu": chosen, "Key": key, "Cor": key, "Poi": mark, "Mark": "XC"[mark]}
                row += [next(c for start, c in cells.items() if start in word) for word in words]
            yield row


def scanner_with_two_versions(learners, chance):
    return scanner(learners, chance, shifts=(1, 0))


def scanner_with_points_alone(learners, chance):
    return scanner(learners, chance, ("#{} Points Earned", "#{} Student Response"), (0, 1))


def scanner_with_the_key_first(learners, chance):
    return scanner(learners, chance, ("Question {} Correct Response", "Question {} Student Answer"))


@pytest.fixture
def read(tmp_path):
    def read(table, bank=BANK):
        with (tmp_path / "exam.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)
        return read_responses(tmp_path / "exam.csv", bank)

    return read


DRAWING = [moodle, moodle_in_german, canvas, blackboard_by_user, blackboard_by_question]
LETTERED = [scanner, scanner_with_the_key_first]
VERSIONED = [scanner_with_two_versions, scanner_with_points_alone]
FIXED = [google_forms, qualtrics, *LETTERED, *VERSIONED]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ids", [None, "{}", "Question {}"])
@pytest.mark.parametrize("export", DRAWING + FIXED)
def test_an_export_reads_back_as_the_class_answered(read, export, ids, seed):
    chance = random.Random(seed)
    learners = simulated(chance, len(QUESTIONS) - 4 * (seed % 2 and export in DRAWING))
    named = [replace(q, id=ids and ids.format(n)) for n, q in enumerate(QUESTIONS, 1)]
    exam = read(export(learners, chance), replace(BANK, questions=named))
    assert exam.reliability.learners == len(learners)
    for n, item in enumerate(exam.items):
        answers = [given[n] for given in learners if n in given]
        counts = [sum(place in t for t in answers) for place in range(len(QUESTIONS[n].options))]
        assert item, exam.reliability.notes
        assert [option.count for option in item.options] == counts
        assert item.difficulty == sum(point(n, ticks) for ticks in answers) / len(answers)
        assert (item.omitted, item.unmatched) == (answers.count(()), 0)


def with_question(n, changed):
    return replace(BANK, questions=[*QUESTIONS[:n], changed, *QUESTIONS[n + 1 :]])


@pytest.mark.parametrize("export", [*DRAWING, google_forms, *LETTERED, *VERSIONED])
def test_a_question_that_the_file_marks_otherwise_is_left_out(read, export):
    chance = random.Random(0)
    bank = with_question(2, question(QUESTIONS[2].stem, QUESTIONS[2].options, 1))
    exam = read(export(simulated(chance, len(QUESTIONS)), chance), bank)
    assert [n for n, item in enumerate(exam.items) if item is None] == [2]
    assert any("bank's" in note and '"Italy"' in note for note in exam.reliability.notes)


@pytest.mark.parametrize("export", [moodle, canvas])
def test_a_stem_that_was_edited_since_is_known_by_its_options(read, export):
    chance = random.Random(0)
    bank = with_question(2, replace(QUESTIONS[2], stem="Rome | Italy\nWhich one is a city?"))
    assert all(read(export(simulated(chance, len(QUESTIONS)), chance), bank).items)


@pytest.mark.parametrize(
    ("words", "shifts", "message"),
    [
        (("Stu{}", "PriKey{}"), (1,), "differs from the bank's key in 10 of 10"),
        (("Stu{}", "Points{}"), (1,), "differs from the bank's key"),
        (("Stu{}",), (0, 1), "column 3 names several versions"),
    ],
)
def test_letters_of_another_version_are_refused(read, words, shifts, message):
    learners = simulated(random.Random(0), len(QUESTIONS))
    with pytest.raises(FoilscoreError, match=message):
        read(scanner(learners, None, words, shifts))


TWINS = [
    replace(question("Symbol Na?", ["neon", "sodium"], 1), id="c1"),
    replace(question("Symbol K?", ["krypton", "potassium"], 1), id="c2"),
    replace(question("Symbol Ne?", ["neon", "nickel"], 0), id="c1"),
    replace(question("Symbol Kr?", ["krypton", "tin"], 0), id="c2"),
]


def test_ids_that_repeat_are_told_apart_by_evidence_or_refused(read):
    def answered(*rows):
        return [bool(item) for item in read([["name", "c1", "c2"], *rows], Bank(TWINS)).items]

    assert answered(["Ann", "nickel", "tin"]) == [False, False, True, True]
    with pytest.raises(FoilscoreError, match=r"fits both Symbol Na\? and Symbol Ne\?"):
        answered(["Ann", "A", "B"])


def test_options_that_the_export_flattened_into_one_are_left_out(read):
    bank = Bank([question("Ten squared?", ["10²", "102", "20"], 0), QUESTIONS[4]])
    header = ["name", "1: Ten squared?", "2: Choose the right spelling."]
    exam = read([header, ["Ann", "102", "weird"], ["Bo", "20", "wierd"]], bank)
    assert exam.items[0] is None
    assert "read the same" in exam.reliability.notes[0]


@pytest.mark.parametrize("cell", ["AB", "a, b", "B;A", "A B", "1,2", "A and B", "CO2|neon, cold"])
def test_ways_to_write_several_ticks(read, cell):
    (item,) = read([["name", "Q1"], ["Ann", cell], ["Bo", "A"]], Bank([QUESTIONS[8]])).items
    assert ([option.count for option in item.options], item.difficulty) == ([2, 1, 0, 0], 0.5)


def test_ways_to_write_true_and_false(read):
    rows = [["Lee", cell] for cell in ("T", "true", "TRUE", "A", "F", "False", "B")]
    (item,) = read([["name", "Q1"], *rows], Bank([QUESTIONS[7]])).items
    assert [option.count for option in item.options] == [4, 3]


def test_counts_of_a_select_all_question_are_left_out(read):
    rows = [["question", *"ABCD"], [QUESTIONS[0].stem, 1, 5, 2, 0], [QUESTIONS[8].stem, 7, 6, 1, 1]]
    exam = read(rows)
    assert exam.items[0] and not exam.items[8]
    assert "ticked all the keys" in exam.reliability.notes[0]
