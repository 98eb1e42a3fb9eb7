"""Rules on what the options mean."""

from collections.abc import Iterator

from scorer.records.review import quote
from scorer.rules.item import Item
from scorer.rules.registry import Flaw, rule
from scorer.text.asking import negation

IMPLAUSIBLE = 0.2
DOUBTFUL = 0.3
OUTCLASSED = 0.6  # of the mean score of the other distractors


@rule("overlaps-key", "error", needs_english=False)
def overlaps_key(item: Item) -> Iterator[Flaw]:
    """A distractor is right if the key is, or the other way round.

    It finds the same text, synonyms and aliases (USA, United States), kinds and parts (poodle, dog;
    Belarus, Europe), equal values (0.5, 1/2; 1 km, 1000 m) and overlapping ranges or dates. A word
    counts only in the senses that the stem leaves open. Look-alikes are spared (Rr, RR; C, C++), as
    are ranges that only touch, and rival forms where the stem asks for a spelling, a name or a
    notation. Outside English, only the same text and equal values are found.

    Why: the question has two right answers, and marks one of them wrong.

    Bad: Where is Minsk? | *Belarus | Europe | Peru

    Better: In which country is Minsk? | *Belarus | Latvia | Moldova
    """
    for option, why in item.key_overlaps.items():
        yield Flaw(option.text, f"{why}, so both may be right. Replace {quote(option.text)}.")


@rule("duplicate-option", "warning", needs_english=False)
def duplicate_option(item: Item) -> Iterator[Flaw]:
    """Two distractors say the same, or one takes in the other.

    The test is that of `overlaps-key`. The later of the two is reported.

    Why: two options that stand or fall together cannot be the one right answer, so a learner
    rules both out.

    Bad: How long is a marathon? | *42 km | 10 km | 10,000 m

    Better: How long is a marathon? | *42 km | 21 km | 10 km
    """
    from scorer.overlap.pairs import likely_pairs  # needs NumPy, which listing the rules does not

    options = item.rivals
    for place, earlier in likely_pairs([option.term for option in options], item.overlap.senses):
        option = options[place]
        if why := next(filter(None, (item.why_alike(option, options[e]) for e in earlier)), None):
            yield Flaw(option.text, f"{why}. Replace one of them.")
    for text in item.references:
        if item.question.options.count(text) > 1:
            yield Flaw(text, f"{quote(text)} is offered more than once. Keep one.")


@rule("implausible", "warning")
def implausible(item: Item) -> Iterator[Flaw]:
    """A distractor is so unlike the key that few learners would pick it.

    It is a warning under a score of 0.2, or if the option is empty. It is a note under 0.3, or
    under six tenths of the other distractors' mean score. Under a negative stem it is only ever a
    note, since the key is then meant to be the odd one out.

    Why: an option that nobody picks makes the question easier to guess, and tells you nothing.

    Bad: What country is kimchi from? | *Korea | Japan | cabbage

    Better: What country is kimchi from? | *Korea | Japan | China
    """
    if not all(item.question.distractors):
        yield Flaw("", "An option is empty. Write it, or remove it.")
    scored = [(option.text, option.score) for option in item.rivals if option.score is not None]
    total = sum(score for _, score in scored)
    fix = "Replace it with something of the key's kind, such as a mistake that learners make."
    for text, score in scored:
        others = (total - score) / max(len(scored) - 1, 1)
        if score < IMPLAUSIBLE and not negation(item.stem):
            yield Flaw(text, f"{quote(text)} is easy to rule out. {fix}")
        elif score < max(DOUBTFUL, OUTCLASSED * others):
            yield Flaw(text, f"{quote(text)} may be easy to rule out. {fix}", "note")
