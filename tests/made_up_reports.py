"""Reports made by hand, so that the writers are tested apart from the models."""

import random
from dataclasses import replace

from scorer.question import Question, Skipped
from scorer.records.exam import ItemStats, OptionStats, Reliability
from scorer.records.review import MEASURES, Finding, Judgement, Report, Review, Suggestion

SIGNATURE = "foilscore:0.1.0|kb:core-1a2b3c4d|model:full-5e6f7a8b|parser:en_core_web_sm-3.8.0"


def review(stem, answer, scores, *findings, line=1, key=None, id=None):
    """`scores` maps each distractor to its score; a finding is (rule, severity, option)."""
    measures = dict.fromkeys(MEASURES, 0.5) | {"gloss_overlap": 41, "esa": None}
    return Review(
        Question(stem, answer, tuple(scores), id=id, key=key, where=f"bank.xml:{line}"),
        [Judgement(text, score, f"why {text} fits", measures) for text, score in scores.items()],
        [Finding(*finding, f"Mend {finding[2] or 'the stem'}.") for finding in findings],
    )


def small():
    """A clean question, one with a note, one with a warning and one with an error."""
    return Report(
        SIGNATURE,
        [
            review("What country is Kimchi from?", "Korea", {"Japan": 0.93, "China": 0.8}, id="k"),
            review(
                "Which city is not in Spain?",
                "Zürich",
                {"Madrid": 0.7, "None of the above": None},
                ("negative-stem", "note", None),
                line=10,
            ),
            review(
                "Which planet is closest to the Sun?",
                "Mercury",
                {"Venus": 0.9, "cabbage": 0.02},
                ("implausible", "warning", "cabbage"),
                line=20,
                key=1,
            ),
            review(
                "Where is Minsk?",
                "Belarus",
                {"Europe": 0.1, "Latvia": 0.45},
                ("overlaps-key", "error", "Europe"),
                ("negative-stem", "note", None),
                line=30,
                key=2,
            ),
        ],
        [
            Skipped("bank.xml:41", "essay question", name="Cells"),
            Skipped("bank.xml:50", "no key", True),
        ],
    )


def after_the_exam():
    """`small`, with suggestions and responses for the question on planets."""
    report = small()
    for each in report.questions:
        each.suggestions = []
    planets = report.questions[2]
    planets.suggestions = [Suggestion("Mars", 0.91, "wordnet")]
    options = (
        OptionStats("Venus", False, 11, 0.275, -0.31, (0.5, 0.25, 0.07)),
        OptionStats("Mercury", True, 28, 0.7, 0.32, (0.43, 0.75, 0.93)),
        OptionStats("cabbage", False, 0, 0.0, None, (0.0, 0.0, 0.0)),
    )
    planets.responses = ItemStats(40, 1, 0, 0.7, 0.32, options, (14, 12, 14))
    report.reliability = Reliability(0.7155, 40, 4, "order", ("Column 9 matches no question.",))
    return report


def with_text(text):
    """A report that has `text` wherever a user's file can put some."""
    one = review(text, text, {text: 0.1}, ("implausible", "warning", text), line=text, id=text)
    one.suggestions = [Suggestion(text, 0.5, "bank")]
    exam = Reliability(None, 1, 1, "id", (text,))
    return Report(SIGNATURE, [one, one], [Skipped(text, text, name=text)], exam)


def of_every_kind():
    """Select-all, true/false, a habit of six blanks, and a finding on the bank."""
    primes = review("Which are prime?", "2", {"4": 0.8, "6": 0.7}, key=0)
    primes.question = replace(primes.question, more_answers=("5",), more_keys=(2,))
    primes.key_check = "checked"
    statement = review("Whales are fish.", "False", {"True": None}, key=1)
    blank = ("mid-stem-blank", "note", None)
    clozes = [review(f"Cloze {n} _____ here.", "is", {"are": 0.7}, blank) for n in range(6)]
    on_bank = [Finding("key-position", "warning", None, "Shuffle the options.")]
    return Report(SIGNATURE, [primes, statement, *clozes], findings=on_bank)


def large(size):
    """Every tenth question has an error."""
    draw = random.Random(0).random
    return Report(
        SIGNATURE,
        [
            review(
                f"Which of these is the right answer to item{n}x of this rather long examination?",
                f"answer {n}",
                {f"option {n}{letter}": round(draw(), 4) for letter in "abc"},
                *([("overlaps-key", "error", f"option {n}a")] if n % 10 == 0 else []),
                line=n,
                key=n % 4,
            )
            for n in range(1, size + 1)
        ],
    )
