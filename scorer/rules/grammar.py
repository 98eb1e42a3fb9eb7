"""The rule that every option must follow from the stem as well as the key does."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

from scorer.records.review import quote
from scorer.rules.phrases import KINDS, kinds
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Option, Specimen
from scorer.text.articles import closing_article, indefinite, split_article
from scorer.text.asking import blank_of
from scorer.text.inflection import is_plural

_COMPARED = 12  # options, for their kind of phrase
_PLURAL_BEFORE = re.compile(
    r"\b(?:these|those|two|three|four|several|many|are called|are known as)$"
)
_VERB_AFTER = re.compile(r" ?(?:(is|was|has)|are|were|have)\b")


@rule("grammar-mismatch", "warning", "Grammar rules an option out")
def grammar_mismatch(specimen: Specimen) -> Iterator[Flaw]:
    """A distractor does not fit the stem's grammar, or is another kind of phrase than the rest.

    A clash with "a" or "an", or in number, is a warning; another kind of phrase is a note.
    Questions whose options are forms of one word test grammar, and are left alone.

    Why: a learner rules the option out by ear.

    Bad: A frog is an | *amphibian | reptile | mammal

    Better: A frog is | *an amphibian | a reptile | a mammal
    """
    if not specimen.answer or _tests_grammar(specimen):
        return
    before, after = blank_of(specimen.stem) or (specimen.stem, "")
    before = before.rstrip(" :.…")
    clashes = []
    if not _clash(before, specimen.answer, after):
        clashes = [(o.text, why) for o in specimen.distractors if (why := _clash(before, o, after))]
    for text, why in clashes:
        yield Flaw(text, f"{quote(text)} {why}. Reword it, or the stem, so that every option fits.")
    if not clashes:
        yield from islice(_unlike_phrases(specimen.options[:_COMPARED]), 1)


def _unlike_phrases(options: list[Option]) -> Iterator[Flaw]:
    """The key comes first, so where it can, a message holds a distractor up against it."""
    if len({option.term.phrase for option in options}) == 1:
        return
    readings = [(option.text, kinds(option.text.lower())) for option in options]
    for (model, wanted), (text, own) in combinations(readings, 2):
        if wanted.isdisjoint(own):
            kind, other = (min(found, key=KINDS.index) for found in (own, wanted))
            message = f"{quote(text)} is {kind}, but {quote(model)} is {other}. Give them one form."
            yield Flaw(text, message, "note")


def _tests_grammar(specimen: Specimen) -> bool:
    starts = {option.term.text[:4].lower() for option in specimen.options}
    return len(starts) == 1 and all(" " not in option.term.text for option in specimen.options)


def _clash(before: str, option: Option, after: str) -> str | None:
    """Why the option cannot stand between these two parts of the stem."""
    plural = option.term.tag == "NNS" and is_plural(option.term.head)
    singular = option.term.tag == "NN" and " and " not in option.text
    if article := closing_article(before):
        word = option.text.split()[0]
        misfit = f"cannot follow {quote(article)}"
        if split_article(option.text)[0]:
            return misfit
        # How an abbreviation or a number is spoken cannot be told from its first letter.
        is_word = word[1:].islower() and word[0].isalpha()
        is_amiss = indefinite(word) != article or (plural and not after.strip(" .?"))
        if article != "the" and is_word and is_amiss:
            return misfit
    if singular and not after.strip(" .?") and (found := _PLURAL_BEFORE.search(before[-20:])):
        return f"is singular, after {quote(found[0])}"
    subject = before.lower() in ("", "the", "a", "an")
    if subject and (verb := _VERB_AFTER.match(after)) and (plural if verb[1] else singular):
        return f"does not agree with {quote(verb[0])}"
    return None
