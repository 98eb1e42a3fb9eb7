"""The rule that holds a key up against the course's text, and against arithmetic."""

import re
from collections.abc import Iterator
from itertools import product
from math import log
from typing import TYPE_CHECKING

from scorer.records.review import quote
from scorer.rules.gist import bare_roots
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.arithmetic import problem_of
from scorer.text.asking import lead_in, negation

if TYPE_CHECKING:
    from scorer.rules.backing import Backing, Testimony

_MOST_OPTIONS = 30  # a longer list is a pool of candidates, and no question for a learner
_BACKED = 0.5  # from here on, the text has spoken
_CLEAR = 0.7  # and from here on, plainly
_AHEAD = 0.15
# How far a distractor must lead, once the key's backing is discounted. A long key may be in the
# text in other words, and in a short text words meet by chance, so each asks for more.
_LEAD, _DISCOUNT, _PER_WORD, _LONG_KEY, _PER_LOG_SIZE = 0.61, 0.8, 0.09, 5, 0.0495
_SIZES = (30, 3000)  # sentences
_SURE = 0.25  # a lead this much greater makes an error
_VERBATIM = 0.9  # a sentence that says this and little else
_ODD = 0.4  # how much less the exception is backed than the others
_ASKS_FOR_TRUTH = re.compile(r"\b(?:(?:un)?true|false|(?:in)?correct|accurate)\b", re.IGNORECASE)

Outcome = list[Flaw] | None  # None if the check could not tell


@rule("doubtful-key", "error", "The key may be wrong", needs_english=False)
def doubtful_key(specimen: Specimen) -> Iterator[Flaw]:
    """The course's text, or arithmetic, backs another option.

    It quotes the sentence and its page. Weaker evidence, or a distractor backed as well as the key,
    gives a warning.

    Why: learners who studied lose the mark.

    Bad: What is 12 × 7? | *74 | 84 | 94

    Better: What is 12 × 7? | 74 | *84 | 94
    """
    question, review = specimen.question, specimen.review
    review.key_check = "not in the text" if question.document else "no text"
    for check in (_by_arithmetic, _by_statements, _by_backing):
        if (outcome := check(specimen)) is not None:
            review.key_check = "checked"
            yield from outcome
            return


def _by_arithmetic(specimen: Specimen) -> Outcome:
    if not (specimen.answer and (problem := problem_of(specimen.stem))):
        return None
    key = specimen.answer.text
    if (is_right := problem.is_answer(key)) is not False:
        return [] if is_right else None
    rival = next((o.text for o in specimen.distractors if problem.is_answer(o.text)), None)
    truth = quote(rival) if rival else not problem.unknown and problem.result
    verb = "is solved by" if problem.unknown else "comes to"
    if truth:
        claim = f"{quote(problem.text)} {verb} {truth}, but the key is {quote(key)}."
    else:
        claim = f"The key, {quote(key)}, is not what {quote(problem.text)} {verb}."
    return [Flaw(rival, f"{claim} Correct the key.")]


def _by_statements(specimen: Specimen) -> Outcome:
    """For a true-or-false statement, and for options that are such statements."""
    question, document = specimen.question, specimen.question.document
    if not (document and specimen.english):
        return None
    from scorer.rules.backing import truth_of  # needs NumPy, which listing the rules does not

    entailment = specimen.overlap.entailment
    if question.is_true_false:
        if not (truth := truth_of(specimen.stem, document, entailment)):
            return None
        if truth.holds == (question.answer.lower() == "true"):
            return []
        verb = "bears the statement out" if truth.holds else "seems to contradict the statement"
        message = f"The text {verb}, but the key is {quote(question.answer)}: {truth.citation}"
        return [Flaw(question.distractors[0], f"{message} Check the key.", "warning")]
    if not _ASKS_FOR_TRUTH.search(lead_in(specimen.stem)) or len(specimen.options) > _MOST_OPTIONS:
        return None
    # Under a negative stem the keys are the false ones.
    wanted_true = specimen.distractors if negation(specimen.stem) else specimen.answers
    checked = False
    for option in specimen.options:
        is_claim = option.term.phrase == "S"
        if is_claim and (truth := truth_of(option.text, document, entailment, as_option=True)):
            checked = True
            if option not in wanted_true:
                message = f"The text bears out {quote(option.text)}, which the key makes false"
                return [Flaw(option.text, f"{message}: {truth.citation} Check the key.", "warning")]
    return [] if checked else None


def _by_backing(specimen: Specimen) -> Outcome:
    keys = [option.text for option in specimen.answers]
    rivals = [option.text for option in specimen.distractors if option.text not in keys]
    document = specimen.question.document
    if not (document and specimen.english and keys and 0 < len(rivals) < _MOST_OPTIONS):
        return None
    from scorer.rules.backing import Testimony

    testimony = Testimony(document, specimen.stem, keys + rivals)
    answers, others = testimony.backings(keys), testimony.backings(rivals)
    if word := negation(specimen.stem):
        flaw = _check_exception(testimony, word, keys, rivals)
        is_checked = others[0].firm >= _BACKED
    else:
        flaw = _outranked(testimony, answers, others) or _equalled(testimony, answers, others)
        is_checked = answers[-1].firm >= max(_BACKED, others[0].firm - _AHEAD)
    return [flaw] if flaw else [] if is_checked else None


def _outranked(
    testimony: "Testimony", keys: list["Backing"], rivals: list["Backing"]
) -> Flaw | None:
    """Whether the text backs a distractor in place of a key."""
    key = min(keys, key=lambda each: each.possible)
    if not (rivals and (rival := rivals[0]).sentence):
        return None
    words = len(bare_roots(key.option))
    size = min(max(len(testimony.passage.sentences), _SIZES[0]), _SIZES[1])
    needed = _LEAD + _PER_WORD * min(words, _LONG_KEY) - _PER_LOG_SIZE * log(size)
    spare = rival.firm - _DISCOUNT * key.possible - needed
    if spare < 0 or rival.firm < key.possible + _AHEAD:
        return None
    return Flaw(
        rival.option,
        f"The text points to {quote(rival.option)} rather than the key, {quote(key.option)}: "
        f"{testimony.cite(rival.sentence)} Check the key.",
        None if spare >= _SURE and rival.firm >= _CLEAR else "warning",
    )


def _equalled(
    testimony: "Testimony", keys: list["Backing"], rivals: list["Backing"]
) -> Flaw | None:
    """Whether a distractor stands in one list with a key, or is spoken of as fully as it is."""
    plain = ([each for each in side if testimony.says(each)] for side in (rivals, keys))
    for rival, key in product(*plain):
        assert rival.sentence
        if testimony.marks[key.option] & rival.sentence.roots:
            is_equal = testimony.lists(rival.sentence, key.option, rival.option)
        else:
            is_equal = rival.firm >= max(_VERBATIM, key.firm - _AHEAD)
        if is_equal:
            return Flaw(
                rival.option,
                f"The text backs {quote(rival.option)} as well as the key, {quote(key.option)}: "
                f"{testimony.cite(rival.sentence)} Replace it, or narrow the stem.",
                "warning",
            )
    return None


def _check_exception(
    testimony: "Testimony", word: str, keys: list[str], rivals: list[str]
) -> Flaw | None:
    """Under a negative stem, the key is what the text denies it of, or else does not say it of."""
    denials = [s for s in testimony.sentences if s.denies or word.lower() in s.roots]
    denied = testimony.backings(keys, denials)
    if flaw := _outranked(testimony, denied, testimony.backings(rivals, denials)):
        return flaw
    claims = [sentence for sentence in testimony.sentences if sentence not in denials]
    key, others = testimony.backings(keys, claims)[0], testimony.backings(rivals, claims)
    if not (others and key.sentence) or max(each.possible for each in denied) >= _BACKED:
        return None
    odd = min(others, key=lambda each: each.possible)
    has_company = others[0].firm >= _BACKED or testimony.says(key, _VERBATIM)
    if has_company and key.firm >= max(_BACKED, odd.possible + _ODD):
        return Flaw(
            odd.option,
            f"The stem asks for the exception, but the text includes the key, {quote(key.option)}: "
            f"{testimony.cite(key.sentence)} It does not include {quote(odd.option)}. "
            "Check the key.",
            "warning",
        )
    return None
