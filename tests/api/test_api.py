import multiprocessing
import pickle
from collections import UserDict

import numpy as np
import pytest
from made_up_questions import asked

from scorer import FoilscoreError, Scorer
from scorer.question import Bank
from scorer.rules import fingerprint

STEM = "Which organ produces insulin?"
INSULIN = asked(f"{STEM} | *pancreas | liver | spleen")
OPTIONS = ["pancreas", "liver", "spleen"]


@pytest.mark.parametrize(
    "given",
    [
        [{"stem": STEM, "answer": "pancreas", "distractors": ["liver", "spleen"]}],
        [UserDict(question=STEM, choices=np.array(OPTIONS), answer=np.int64(0))],
        {"stem": STEM, "options": OPTIONS, "key": 0},
        {"stem": [STEM], "options": [OPTIONS], "key": [0]},
    ],
)
def test_dictionaries_are_judged_as_questions_are(scorer, given):
    assert scorer.judge(given) == scorer.judge([INSULIN])
    assert scorer.review(given).questions[0].question.options == INSULIN.options


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([INSULIN, {"stem": STEM}], "question 2: no answer"),
        ([{"stem": STEM, "options": OPTIONS, "key": 7}], "question 1: .*7"),
        ([3], "not a question"),
        ("bank.json", "read_bank"),
    ],
)
def test_a_bad_one_is_refused_and_never_skipped(scorer, given, cause):
    with pytest.raises(FoilscoreError, match=cause):
        scorer.judge(given)


def test_a_reviewer_redoes_only_what_was_edited(scorer):
    others = [asked("Where is Minsk? | *Belarus | Europe"), INSULIN]
    reviewer, steps = scorer.reviewer(), []
    before = reviewer.review(Bank([*others, asked("Who wrote Emma? | *Austen | Eliot")]))
    frozen = pickle.dumps(before)
    edited = Bank([*others, asked(f"{STEM} | pancreas | *liver | spleen")])
    after = reviewer.review(edited, on_progress=lambda *step: steps.append(step))
    assert steps == [(1, 1)]
    assert after == scorer.review(edited)
    assert after.questions[2].findings[0].rule == "duplicate-question"
    assert before == pickle.loads(frozen)
    assert reviewer.review(Bank(edited.questions[2:])) == scorer.review(edited.questions[2:])


def test_a_finding_on_the_bank_stays_accepted_as_the_first_release_wrote_it(scorer):
    bank = [asked(f"What is {n} + 1? | *{n + 1} | -1 | -2 | -3") for n in range(12)]
    (finding,) = scorer.review(bank, select="key-position").findings
    assert fingerprint(None, finding) == "key-position 4f53cda18c2b"
    assert not scorer.review(bank, accepted={"key-position 4f53cda18c2b"}).findings


def test_a_pickle_holds_the_arguments_alone(scorer):
    scorer.judge([INSULIN])
    assert pickle.dumps(scorer) == pickle.dumps(Scorer(kb="core"))
    assert pickle.dumps(scorer) != pickle.dumps(Scorer(kb="core", model="paper"))
    assert pickle.loads(pickle.dumps(scorer)).judge([INSULIN]) == scorer.judge([INSULIN])


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_use_its_parents_scorer(scorer):
    scorer.judge([INSULIN])
    context, new = multiprocessing.get_context("fork"), asked("Who wrote Ulysses? | *Joyce | Yeats")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(scorer.judge([new])), daemon=True)
    child.start()
    assert results.get(timeout=120) == scorer.judge([new])
    child.join()
