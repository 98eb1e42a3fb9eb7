"""Rules that need learners' responses."""

from collections.abc import Iterator

from scorer.records.exam import OptionStats
from scorer.records.review import quote
from scorer.rules.item import Item
from scorer.rules.registry import Flaw, rule

UNUSED = 0.05
WORKING = 0.10  # the share that a distractor must be unlikely to draw in a larger class
CHANCE = 0.05


@rule("unused-distractor", "warning", needs_english=False)
def unused_distractor(item: Item) -> Iterator[Flaw]:
    """Under 5% of learners chose a distractor.

    Needs `--responses`. In a small class a good distractor may be passed over by chance, so the
    count must also be one that a distractor drawing 10% would give less than one time in twenty.
    That takes at least 29 answers; from 10 to 28, a distractor that nobody chose is a note.

    Why: a distractor that tempts nobody only adds reading time, and makes guessing easier.

    Bad: Of 200 learners, 2 chose "the Moon" as the largest planet.

    Better: Put a mistake that learners really make in its place, such as "Saturn".
    """
    if (stats := item.review.responses) is None:
        return
    for option in stats.options:
        count = option.count + stats.unmatched  # those may have meant this option
        if option.is_key or count >= UNUSED * stats.learners:
            continue
        answered = stats.learners - stats.omitted  # a blank is no verdict on an option
        chosen = f"{option.count} of {stats.learners} learners chose {quote(option.text)}"
        if _at_most(count, answered, WORKING) < CHANCE:
            yield Flaw(option.text, f"{chosen}. Replace it with a mistake that they do make.")
        elif count == 0 and answered >= 10:
            advice = "The class is small, so see if that repeats before you replace it."
            yield Flaw(option.text, f"{chosen}. {advice}", "note")


@rule("suspect-key", "error", needs_english=False)
def suspect_key(item: Item) -> Iterator[Flaw]:
    """Able learners prefer a distractor to the key.

    Needs `--responses` with a row per learner. The upper third of the class must choose the
    distractor over the key more often than a coin would one time in twenty, which allows for a
    small class. Choosing it must also go with ability, and more so than choosing the key does:
    a misconception that the whole class shares is no fault of the key.

    Why: the key may be wrong, or the question may have two defensible answers. Either way the
    best learners lose marks.

    Bad: The key is "Sydney"; the ablest learners chose "Canberra".

    Better: Correct the key and mark the question again.
    """
    stats = item.review.responses
    if stats is None or not stats.group_sizes:
        return
    upper = stats.group_sizes[-1]

    def ablest(option: OptionStats) -> int:
        return round((option.by_group[-1] or 0) * upper)

    key = next(option for option in stats.options if option.is_key)
    place, rival = max(enumerate(stats.options), key=lambda option: ablest(option[1]))
    # Where everyone chose the one distractor, it has no correlation, and needs none.
    is_abler = rival.share == 1 or (rival.point_biserial or 0) > max(0, key.point_biserial or 0)
    if is_abler and _at_most(ablest(key), ablest(key) + ablest(rival), 0.5) < CHANCE:
        letter = (
            f"option {chr(ord('A') + place)}, "
            if item.review.question.key is not None and place < 26
            else ""
        )
        yield Flaw(
            rival.text,
            f"Of the {upper} ablest learners, {ablest(rival)} chose {letter}{quote(rival.text)}, "
            f"and only {ablest(key)} the key. Check whether the key is wrong.",
        )


def _at_most(count: int, trials: int, chance: float) -> float:
    from scipy.special import bdtr  # slow to import, and needed only with responses

    return float(bdtr(count, trials, chance))
