"""Rules on how the question is put."""

import re
from collections.abc import Iterator

from scorer.question import PICTURE
from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.asking import asks, blank_of, negation

_NO_TOPIC = re.compile(
    r"(?:(?:which|what|one|of|the|these|following|below|statements?|options?|answers?|sentences?"
    r"|is|are|a|an|not|true|false|correct|incorrect|right|wrong|best|most|accurate|select|choose"
    r"|pick|identify|mark)\b\W*)+",
    re.IGNORECASE,
)
_SHORT_STEM = 4  # words


@rule("negative-stem", "note", "A negative question")
def negative_stem(specimen: Specimen) -> Iterator[Flaw]:
    """The question is put in the negative: "not", "except", "least", "is false".

    Only the sentence that asks is read, and not what it quotes.

    Why: learners who know the subject miss the word and pick a true statement.

    Bad: Which is not a mammal? | whale | bat | *shark

    Better: Which is a fish? | whale | bat | *shark
    """
    if word := negation(specimen.stem, specimen.true_or_false):
        yield Flaw(None, f"The stem turns on {quote(word)}. Ask for what is so instead.")


@rule("mid-stem-blank", "note", "A blank in mid-sentence", needs_english=False)
def mid_stem_blank(specimen: Specimen) -> Iterator[Flaw]:
    """The stem has a blank at its start or in its middle.

    Why: the learner must reread the sentence with each option in the gap.

    Bad: The ____ pumps blood round the body. | *heart | liver | spleen

    Better: Which organ pumps blood round the body? | *heart | liver | spleen
    """
    if (blank := blank_of(specimen.stem)) and re.search(r"[^\W_]", blank.after):
        yield Flaw(None, "The stem goes on after its blank. Move the blank to the end, or ask.")


@rule("unfocused-stem", "note", "No clear question")
def unfocused_stem(specimen: Specimen) -> Iterator[Flaw]:
    """The stem does not pose a problem that could be answered with the options covered.

    It names no topic, is a fragment of a few words, or neither asks nor shows that it breaks off.

    Why: the learner must read every option to find out what is asked.

    Bad: Mitochondria: | *make ATP | store starch | digest waste

    Better: What do mitochondria do? | *make ATP | store starch | digest waste
    """
    stem = specimen.stem
    if PICTURE in stem or not re.search("[A-Za-z]{3}", stem):
        return
    if _NO_TOPIC.fullmatch(stem):
        yield Flaw(None, "The stem names no topic. Say in it what the question is about.")
    elif asks(stem) or specimen.true_or_false or "=" in stem:
        return
    elif len(stem.split()) <= _SHORT_STEM and not re.search(r"_\W*\w", stem):
        yield Flaw(None, "The stem is a fragment. Make it a whole question.")
    elif not (stem.endswith((":", "...", "…", "-", "—")) or blank_of(stem)):
        yield Flaw(None, "The stem asks no question. Turn it into one, or end it with a colon.")
