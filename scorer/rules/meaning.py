"""Rules on what the options mean."""

from collections.abc import Iterator

from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.asking import negation
from scorer.text.spans import is_symbolic

IMPLAUSIBLE = 0.08
DOUBTFUL = 0.2
OUTCLASSED = 0.5  # of the mean score of the other distractors


@rule("overlaps-key", "error", "Two right answers", needs_english=False)
def overlaps_key(specimen: Specimen) -> Iterator[Flaw]:
    """A distractor is right if the key is, or the reverse.

    It is a synonym, paraphrase, kind, part, equal value or formula, or overlapping range, unless
    the stem tests that difference. Weaker evidence warns.

    Why: a right answer is marked wrong.

    Bad: Where is Minsk? | *Belarus | Europe

    Better: Where is Minsk? | *Belarus | Latvia
    """
    for text, relation in specimen.key_overlaps.items():
        if relation.is_sure:
            yield Flaw(text, f"{relation}, so both may be right. Replace {quote(text)}.")
        else:
            fix = f"Replace {quote(text)}, unless your course tells them apart."
            yield Flaw(text, f"It seems that {relation}. {fix}", "warning")


@rule("duplicate-option", "warning", "Two options say the same", needs_english=False)
def duplicate_option(specimen: Specimen) -> Iterator[Flaw]:
    """Two distractors say the same, or one takes in the other.

    It tests as `overlaps-key` does.

    Why: they cannot both be the answer, so a learner rules both out.

    Bad: How long is a marathon? | *42 km | 10 km | 10,000 m

    Better: How long is a marathon? | *42 km | 21 km
    """
    options = [(option.text, option.term) for option in specimen.rivals]
    relations = specimen.overlap.with_earlier(specimen.question, options)
    for (text, _), relation in zip(options, relations, strict=True):
        if relation:
            yield Flaw(
                text, f"{relation}. Replace one of them.", None if relation.is_sure else "note"
            )
    for text in specimen.references:
        if specimen.question.options.count(text) > 1:
            yield Flaw(text, f"{quote(text)} is offered more than once. Keep one.")


@rule("implausible", "warning", "Easy to rule out")
def implausible(specimen: Specimen) -> Iterator[Flaw]:
    """A distractor scores so low that few learners would pick it.

    A doubtful score, or any under a negative stem or among formulas, gives a note.

    Why: it makes the question easier to guess.

    Bad: What country is kimchi from? | *Korea | Japan | cabbage

    Better: What country is kimchi from? | *Korea | Japan | China
    """
    if not all(specimen.question.distractors):
        yield Flaw("", "An option is empty. Write it, or remove it.")
    scored = [(option.text, option.score) for option in specimen.rivals if option.score is not None]
    total = sum(score for _, score in scored)
    is_telling = not (negation(specimen.stem) or is_symbolic(specimen.question.answer))
    fix = "Replace it with something of the key's kind, such as a mistake that learners make."
    for text, score in scored:
        others = (total - score) / max(len(scored) - 1, 1)
        if score < IMPLAUSIBLE and is_telling and not is_symbolic(text):
            yield Flaw(text, f"{quote(text)} is easy to rule out. {fix}")
        elif score < max(DOUBTFUL, OUTCLASSED * others):
            yield Flaw(text, f"{quote(text)} may be easy to rule out. {fix}", "note")
