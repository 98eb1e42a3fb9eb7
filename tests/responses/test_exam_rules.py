from dataclasses import replace
from types import SimpleNamespace

import pytest

from scorer.bank import read_bank
from scorer.question import Question
from scorer.records.exam import OMITTED, UNMATCHED, of_tally
from scorer.records.review import Review
from scorer.responses import read_responses
from scorer.responses.statistics import analyse
from scorer.rules.exam import negative_discrimination, suspect_key, unused_distractor

QUESTION = Question("Q?", "key", ("rival", "other"), key=0)


def flaws(rule, stats, question=QUESTION):
    return list(rule.check(SimpleNamespace(review=Review(question, [], responses=stats))))


def suspects(bank_path, responses_path):
    bank = read_bank(bank_path)
    items = zip(bank.questions, read_responses(responses_path, bank).items, strict=True)
    return {q.id: flaw for q, stats in items for flaw in flaws(suspect_key, stats, q)}


@pytest.mark.parametrize(
    ("learners", "chose", "severities"),
    [(600, 29, [None]), (600, 30, []), (30, 0, [None]), (30, 1, []), (20, 0, ["note"]), (6, 0, [])],
)
def test_unused_distractor_allows_for_a_small_class(learners, chose, severities):
    stats = of_tally(QUESTION, {0: learners // 2 - chose, 1: learners // 2, 2: chose})
    assert [flaw.severity for flaw in flaws(unused_distractor, stats)] == severities


def test_blanks_are_no_evidence_against_a_distractor():
    assert not flaws(unused_distractor, of_tally(QUESTION, {0: 3, OMITTED: 97}))


def test_unmatched_answers_may_have_meant_the_distractor():
    assert not flaws(unused_distractor, of_tally(QUESTION, {0: 50, 1: 30, UNMATCHED: 20}))


@pytest.mark.parametrize(
    ("size", "able", "weak", "fires"),
    [(24, 1, 0, True), (6, 1, 0, False), (24, 0, 1, False), (24, 1, 1, True), (24, 1, 2, True)],
)
def test_suspect_key_needs_enough_able_learners(size, able, weak, fires):
    def by_ability(top, bottom):
        return {learner: top if learner < size / 2 else bottom for learner in range(size)}

    items, _, _ = analyse([QUESTION] * 2, {0: by_ability(able, weak), 1: by_ability(0, 2)})
    assert [flaw.option for flaw in flaws(suspect_key, items[0])] == ["rival"] * fires


@pytest.mark.parametrize(
    ("learners", "discrimination", "severities"),
    [(25, -0.05, ["note"]), (25, -0.33, ["note"]), (25, -0.34, [None]), (25, 0, []), (9, -0.9, [])],
)
def test_negative_discrimination_is_a_warning_beyond_chance(learners, discrimination, severities):
    stats = replace(of_tally(QUESTION, {0: 5, 1: learners - 5}), discrimination=discrimination)
    assert [flaw.severity for flaw in flaws(negative_discrimination, stats)] == severities


def test_a_suspect_key_is_not_also_told_as_negative_discrimination():
    able = [True] * 15 + [False] * 15
    choices = {
        0: dict(enumerate(map(int, able))),
        1: {n: 0 if a else 2 for n, a in enumerate(able)},
    }
    (stats, _), _, _ = analyse([QUESTION] * 2, choices)
    assert stats.discrimination == -1
    assert flaws(suspect_key, stats) and not flaws(negative_discrimination, stats)


def test_of_several_keys_the_one_that_able_learners_pass_over_is_named():
    several = Question("Q?", "sure", ("rival",), key=0, more_answers=("odd",), more_keys=(1,))
    ticks = {learner: (0, 2) if learner < 15 else (0, 1) for learner in range(30)}
    rest = {learner: 0 if learner < 15 else 1 for learner in range(30)}
    (stats, _), _, _ = analyse([several, QUESTION], {0: ticks, 1: rest})
    (flaw,) = flaws(suspect_key, stats, several)
    assert flaw.option == "rival" and "only 0 the key “odd”" in flaw.message


def test_a_statement_has_no_distractor_to_replace():
    statement = Question("Ice floats.", "True", ("False",), key=0)
    assert not flaws(unused_distractor, of_tally(statement, {0: 100}), statement)


def test_the_rules_are_silent_without_responses():
    for rule in (suspect_key, unused_distractor, negative_discrimination):
        assert not flaws(rule, None)


def test_the_example_has_one_wrong_key(examples):
    found = suspects(examples / "biology.xml", examples / "biology-responses.csv")
    assert {name: flaw.option for name, flaw in found.items()} == {"Bile": "liver"}


def test_the_known_wrong_key_of_sat12(shared_data):
    folder = shared_data / "responses"
    sat12, hci = (suspects(folder / f"{n}.json", folder / f"{n}.csv") for n in ("sat12", "hci"))
    assert sat12.pop("q32").option == "Option C"
    assert len(sat12) + len(hci) <= 2
