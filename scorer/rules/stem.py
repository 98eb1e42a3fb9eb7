"""Rules on how the question is put."""

import re
from collections.abc import Iterator

from scorer.question import PICTURE
from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.asking import asks, blank_of, negation
from scorer.text.spans import code_in
from scorer.text.wording import words_of

_NO_TOPIC = re.compile(
    r"(?:(?:which|what|one|of|the|these|following|below|statements?|options?|answers?|sentences?"
    r"|is|are|a|an|not|true|false|correct|incorrect|right|wrong|best|most|accurate|select|choose"
    r"|pick|identify|mark)\b\W*)+",
    re.IGNORECASE,
)
_SHORT_STEM = 3  # words


@rule("negative-stem", "note", "A negative question")
def negative_stem(specimen: Specimen) -> Iterator[Flaw]:
    """The question or statement is negative: "not", "except", "least", "is false".

    Why: learners who know the subject miss the word.

    Bad: Which is not a mammal? | whale | *shark

    Better: Which is a fish? | whale | *shark
    """
    if word := negation(specimen.stem, specimen.true_or_false):
        fix = "State" if specimen.true_or_false else "Ask for"
        yield Flaw(None, f"The stem turns on {quote(word)}. {fix} what is so instead.")


@rule("mid-stem-blank", "note", "A blank in mid-sentence", needs_english=False)
def mid_stem_blank(specimen: Specimen) -> Iterator[Flaw]:
    """The stem has a blank at its start or in its middle.

    Why: the learner must reread it with each option in the gap.

    Bad: The ____ pumps blood. | *heart | liver

    Better: Which organ pumps blood? | *heart | liver
    """
    if (blank := blank_of(specimen.stem)) and re.search(r"[^\W_]", blank.after):
        yield Flaw(None, "The stem goes on after its blank. Move the blank to the end, or ask.")


@rule("unfocused-stem", "note", "No clear question")
def unfocused_stem(specimen: Specimen) -> Iterator[Flaw]:
    """The stem poses no problem that could be answered with the options covered.

    It names no topic, asks nothing, or breaks off having said less than its options.

    Why: the learner must read every option to find the question.

    Bad: Mitochondria: | *make ATP | store starch

    Better: What do mitochondria do? | *make ATP | store starch
    """
    stem = specimen.stem
    if PICTURE in stem or not re.search("[A-Za-z]{3}", stem):
        return
    if _NO_TOPIC.fullmatch(stem):
        yield Flaw(None, "The stem names no topic. Say in it what the question is about.")
    elif asks(stem) or specimen.true_or_false or "=" in stem or code_in(stem):
        return
    elif stem.endswith(".") and not stem.endswith("..") and not blank_of(stem):
        if not _offers_verdicts(specimen):
            yield Flaw(None, "The stem asks no question. Turn it into one.")
    elif _says_little(specimen):
        yield Flaw(None, "The stem breaks off before it poses a problem. Make it a whole question.")


def _offers_verdicts(specimen: Specimen) -> bool:
    return specimen.question.answer.lower().startswith(("true", "false"))


def _says_little(specimen: Specimen) -> bool:
    """A sentence that the options complete is a sound stem, if it holds most of the words."""
    blank = blank_of(specimen.stem)
    if blank and words_of(blank.after):
        return False
    lengths = [len(option.text.split()) for option in specimen.options]
    return len(specimen.stem.split()) <= max(_SHORT_STEM, sum(lengths) / (len(lengths) or 1))
