"""The rule that every option must follow from the stem as well as the key does."""

import re
from collections.abc import Iterator

from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen, WordedOption
from scorer.text.articles import closing_article, indefinite, split_article
from scorer.text.asking import asks_how_written, blank_of
from scorer.text.inflection import forms_of_one, is_plural
from scorer.text.spans import is_symbolic

_PLURAL_BEFORE = re.compile(
    r"\b(?:these|those|two|three|four|several|many|are called|are known as)$"
)
_VERB_AFTER = re.compile(r" ?(?:(is|was|has)|are|were|have)\b")
_PRONOUN = re.compile(r"(?:because )?(?:i|you|he|she|it|we|they|there) ", re.IGNORECASE)


@rule("grammar-mismatch", "warning", "Grammar rules an option out")
def grammar_mismatch(specimen: Specimen) -> Iterator[Flaw]:
    """A distractor clashes with the stem's "a", "an" or number.

    A lone sentence among single words, or the reverse, is a note.

    Why: a learner rules the option out by ear.

    Bad: A frog is an | *amphibian | reptile

    Better: A frog is | *an amphibian | a reptile
    """
    if not specimen.answers or _tests_grammar(specimen):
        return
    before, after = blank_of(specimen.stem) or (specimen.stem, "")
    before = before.rstrip(" :.…")
    clashes = [(o.text, why) for o in specimen.rivals if (why := _clash(before, o, after))]
    if not clashes:
        yield from _odd_one_out(specimen.options)
    elif not any(_clash(before, key, after) for key in specimen.answers):
        for text, why in clashes:
            yield Flaw(text, f"{quote(text)} {why}. Reword it, or the stem, so that all fit.")


def _odd_one_out(options: list[WordedOption]) -> Iterator[Flaw]:
    """A parser cannot tell finer kinds of phrase apart, given bare fragments."""
    words = [o.text for o in options if o.term.text.count(" ") < 2 and o.term.phrase != "S"]
    sentences = [o.text for o in options if _is_sentence(o)]
    if len(options) < 3 or len(words) + len(sentences) != len(options):
        return
    for odd, how in ((sentences, "the only sentence"), (words, "no sentence, as the rest are")):
        if len(odd) == 1:
            yield Flaw(odd[0], f"{quote(odd[0])} is {how}. Give them one form.", "note")


def _is_sentence(option: WordedOption) -> bool:
    is_long = option.term.text.count(" ") >= (2 if _PRONOUN.match(option.text) else 4)
    is_prose = not (option.text.istitle() or is_symbolic(option.text))
    return option.term.phrase == "S" and is_long and is_prose


def _tests_grammar(specimen: Specimen) -> bool:
    first, *texts = (option.term.text for option in specimen.options)
    are_forms = all(" " not in text and forms_of_one(first, text) for text in texts)
    return are_forms or asks_how_written(specimen.stem)


def _clash(before: str, option: WordedOption, after: str) -> str | None:
    """Why the option cannot stand between these two parts of the stem."""
    if is_symbolic(option.text):
        return None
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
