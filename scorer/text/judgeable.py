"""Which questions and options can be given a score."""

import re
from typing import Literal

from scorer.question import PICTURE, Question
from scorer.text.language import is_english

Reference = Literal["none", "all", "some"]

_OPTIONS = r"(?:answers?|options?|choices?|alternatives?|responses?|statements?)"
_HOW_MANY = r"(?:(?:two|three|four|five|[2-5]) )?"
_LISTED = r"(?:above(?:[ -]mentioned)?|below|listed|given|mentioned|previous|preceding|foregoing)"
_OTHERS = (
    rf"(?:of )?(?:(?:the )?(?:{_LISTED}|these|those|following|others?)(?: {_HOW_MANY}{_OPTIONS})?"
    rf"|(?:the )?{_HOW_MANY}{_OPTIONS}|(?<=of )(?:them|this))(?: {_LISTED}| provided| shown| here)*"
)
_VERDICT = r"(?: (?:is|are)(?: \w+){0,2} (?:correct|true|right|valid|possible)| apply| applies)?"
_ENDING = rf"{_VERDICT}(?: \w+(?<!\bdays)(?<!\bthings))?"
_NONE = re.compile(
    rf"(?:(?:in|for|by|at|to|it is) )?(?:none?|neither|not any) {_OTHERS}{_ENDING}"
    rf"|neither(?: one)?|(?:none|neither) (?:is|are) (?:correct|true|right)|nota"
    rf"|(?:there is )?no (?:correct|right) {_OPTIONS}(?: is)?(?: {_LISTED})?"
    rf"|no {_OPTIONS} (?:is|are) (?:correct|true|right)"
    rf"|(?:the )?(?:correct )?answer (?:is )?not {_LISTED}"
)
_ALL = re.compile(
    rf"(?:(?:in|for|by|at|to|it is) )?(?:all|any|each) {_HOW_MANY}{_OTHERS}{_ENDING}"
    rf"|all {_HOW_MANY}(?:are (?:correct|true|right)|apply)|everything {_LISTED}(?: above)?|aota"
)
_SOME = re.compile(
    rf"both|(?:both|either|two|some|more than one) {_OTHERS}{_VERDICT}|both are (?:correct|true)"
    rf"|(?:both )?the (?:first|last) (?:two|three) {_OPTIONS}{_VERDICT}"
)
_LETTERS = re.compile(
    rf"(?:(?P<lead>both|either|neither|only|all of) )?(?P<named>{_OPTIONS} )?"
    r"(?P<letters>(?:[a-e] ){1,4}(?:and|or|nor|but not) (?:option )?[a-e])"
    rf"(?: both| only| above)?{_VERDICT}"
    rf"|(?:both )?{_OPTIONS} (?:[1-5] )+and [1-5]{_VERDICT}(?<=correct)"
)
_LETTERS_AS_NAMES = re.compile(
    r"(?i:\b(?:blood|vitamins?|antigens?|alleles?|hepatitis|letters?|notes|keys|diagram|figure)\b)"
    rf"|(?<=[a-z,] )[B-E]\b|\([b-e]\)|{re.escape(PICTURE)}"
)
_WORDS = re.compile(r"\w+(?:-\w+)?|[+=<>]")


def reference(text: str, stem: str = "") -> Reference | None:
    """Which of the other options `text` stands for, if it is one like "None of the above"."""
    if len(text) > 80:
        return None
    clause = re.split(r"[.;:] | [-–—] | \((?=\w\w)", text.lower().replace("&", " and "))[0]
    words = " ".join(_WORDS.findall(clause))
    if _NONE.fullmatch(words):
        return "none"
    if _ALL.fullmatch(words):
        return "all"
    if _SOME.fullmatch(words):
        return "some"
    letters = _LETTERS.fullmatch(words)
    if letters and (letters["named"] or not _LETTERS_AS_NAMES.search(stem)):
        return "some"
    return None


def is_picture(text: str) -> bool:
    """Whether `text` is a picture with no words but, at most, a letter or number as its label."""
    return PICTURE in text and len(re.sub(r"\W", "", text.replace(PICTURE, ""))) <= 1


def why_option_unjudgeable(text: str, stem: str = "") -> str | None:
    """Why an option gets no score, else None. The stem tells "A and B" as blood groups apart."""
    if is_picture(text):
        return "is a picture"
    if not text.strip():
        return "is empty"
    return "refers to other options" if reference(text, stem) else None


def why_unjudgeable(question: Question) -> str | None:
    """Why none of a question's distractors gets a score, else None."""
    if not is_english(question.stem, question.answer):
        return "the question is not in English"
    why = why_option_unjudgeable(question.answer, question.stem)
    return why and f"the answer {why}"
