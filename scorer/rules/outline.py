"""What is kept of a question, to compare it with the others of its bank."""

import re
import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass
from sys import intern

from scorer.question import PICTURE, Question
from scorer.records.course import Course
from scorer.rules.gist import ASKING, gist_of, roots_of
from scorer.text.asking import stem_end
from scorer.text.judgeable import reference
from scorer.text.levelling import level
from scorer.text.spans import masked

_FULL_NAME = re.compile(r"(?:[A-Z][\w.]* )+[A-Z][a-z]{2,}")
_WHO = re.compile(r"\bwho(?:m|se)?\b", re.IGNORECASE)
# Not a symbol, such as "Co", nor a genotype, such as "AaBb".
_CASELESS = re.compile(r"\b(?!(?:(\w)\1)+\b)(?:\w{3,}|^\w+)", re.IGNORECASE)
_NAMED = 120  # characters
_TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---")


@dataclass(frozen=True, slots=True, eq=False)
class Outline:
    """Equal only to itself, so that what is found of a pair can be cached cheaply."""

    question: Question
    stem: str  # this and the options without the differences that a reader would not notice
    keys: frozenset[str]
    options: frozenset[str]
    topic: frozenset[str]  # the stem's gist
    answer: frozenset[str]  # the keys' gist; empty where they are labels, such as "True"
    giveaway: frozenset[str]  # as much of that as tells it: a surname will do
    passage: str | None  # its own reference text, which the course's is not
    pictures: Hashable
    features: tuple[Hashable, ...]  # what it may have in common with a rewording of it

    @classmethod
    def of(cls, question: Question) -> "Outline":
        stem = stem_end(question.stem)
        plain = _levelled_options(question.options)
        is_label = question.is_true_false or any(reference(key, stem) for key in question.answers)
        has_pictures = any(PICTURE in text for text in (question.stem, *question.options))
        is_known = question.pictures and all(question.pictures)
        keys, options = frozenset(plain[key] for key in question.answers), frozenset(plain.values())
        topic = gist_of(stem.replace(PICTURE, "")) - ASKING
        said = "" if is_label else " ".join(question.answers).replace(PICTURE, "")
        answer = gist_of(said) or frozenset(roots_of(said))
        return cls(
            question,
            _levelled_stem(question.stem),
            keys,
            options,
            topic,
            answer,
            _giveaway(question, answer) - topic,
            None if isinstance(question.document, Course) else question.document,
            # A picture that the bank does not hold may be any picture, so it is like no other.
            (question.pictures if is_known else object()) if has_pictures else None,
            (keys, options, *sorted(topic | answer)),
        )

    @property
    def name(self) -> str:
        """How a message refers to it. Its number would not outlast an edit of the bank."""
        stem = " ".join(self.question.stem.split())
        return f"the question “{stem if len(stem) <= _NAMED else '…' + stem[1 - _NAMED :]}”"

    def shares_setting(self, other: "Outline") -> bool:
        """Whether the same words would mean the same in both: "the author", "this organ"."""
        return not (self.passage and other.passage) or self.passage == other.passage


def _giveaway(question: Question, gist: frozenset[str]) -> frozenset[str]:
    if not _FULL_NAME.fullmatch(question.answer) or not _WHO.search(question.stem):
        return gist
    surname = question.answer.split()[-1]
    return gist if any(surname in text for text in question.distractors) else gist_of(surname)


def _levelled_stem(stem: str) -> str:
    """In code and formulas, case and indentation count."""
    if masked(stem) != stem or re.search(r"\n[ \t]", stem):
        return stem.strip()
    text = unicodedata.normalize("NFC", stem).translate(_TYPOGRAPHY)
    text = re.sub(r"_+", "_", " ".join(text.split())).rstrip(" ?.:")
    return _CASELESS.sub(lambda word: word[0].casefold(), text)


def _levelled_options(options: tuple[str, ...]) -> dict[str, str]:
    """As typed, where the question turns on an article, a capital or a stop."""
    plain = {text: intern(level(text).translate(_TYPOGRAPHY).casefold()) for text in options}
    return plain if len(set(plain.values())) == len(plain) else {text: text for text in options}
