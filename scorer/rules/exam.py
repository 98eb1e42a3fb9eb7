"""Rules that need learners' responses."""

from collections.abc import Iterator

from scorer.records.exam import ItemStats, OptionStats
from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen

UNUSED = 0.05
WORKING = 0.10  # the share that a distractor must be unlikely to draw in a larger class
CHANCE = 0.05
SMALLEST_CLASS = 10  # of which anything is said without a test


@rule("unused-distractor", "warning", "Hardly anyone chose it", needs_english=False)
def unused_distractor(specimen: Specimen) -> Iterator[Flaw]:
    """Under 5% of learners chose a distractor.

    Needs `--responses`, and 29 answers to rule out chance. From 10, a distractor that nobody chose
    is a note.

    Why: it only adds reading time, and makes guessing easier.

    Bad: Of 200 learners, 2 chose "the Moon" as the largest planet.

    Better: Use a mistake that learners make, such as "Saturn".
    """
    stats = specimen.review.responses
    if stats is None or specimen.review.question.is_true_false:  # which has no other to offer
        return
    for option in stats.options:
        count = option.count + stats.unmatched  # those may have meant this option
        if option.is_key or count >= UNUSED * stats.learners:
            continue
        answered = stats.learners - stats.omitted  # a blank is no verdict on an option
        chosen = f"{option.count} of {stats.learners} learners chose {quote(option.text)}"
        if _at_most(count, answered, WORKING) < CHANCE:
            yield Flaw(option.text, f"{chosen}. Replace it with a mistake that they do make.")
        elif count == 0 and answered >= SMALLEST_CLASS:
            advice = "The class is small, so see if that repeats before you replace it."
            yield Flaw(option.text, f"{chosen}. {advice}", "note")


@rule("suspect-key", "error", "Able learners disagree with the key", needs_english=False)
def suspect_key(specimen: Specimen) -> Iterator[Flaw]:
    """Able learners prefer a distractor to the key.

    Needs `--responses` for each learner. The upper third must prefer it beyond chance, and it must
    go with ability more than the key does.

    Why: the key may be wrong, and the best learners lose marks.

    Bad: The key is "Sydney"; the ablest chose "Canberra".

    Better: Correct the key and mark the question again.
    """
    stats, question = specimen.review.responses, specimen.review.question
    if stats is None or (preferred := _preferred(stats)) is None:
        return
    rival, key = preferred
    place = stats.options.index(rival)
    letter = f"option {chr(ord('A') + place)}, " if question.key is not None and place < 26 else ""
    which = f" {quote(key.text)}" if question.more_answers else ""
    yield Flaw(
        rival.text,
        f"Of the {stats.group_sizes[-1]} ablest learners, {_ablest(rival, stats)} chose "
        f"{letter}{quote(rival.text)}, and only {_ablest(key, stats)} the key{which}. "
        "Check whether the key is wrong.",
    )


@rule("negative-discrimination", "warning", "Weaker learners did better", needs_english=False)
def negative_discrimination(specimen: Specimen) -> Iterator[Flaw]:
    """Those who were right did worse on the rest of the test.

    Needs `--responses` for 10 learners or more. It is a note if chance could explain it.

    Why: the question may mislead those who know most.

    Bad: The ablest saw an exception that the key ignores.

    Better: Rule out the exception in the stem.
    """
    stats = specimen.review.responses
    if stats is None or stats.learners < SMALLEST_CLASS or _preferred(stats):
        return
    if (correlation := stats.discrimination or 0) > -0.005:  # what reports show as 0.00
        return
    message = (
        "Learners who got this right did worse on the other questions "
        f"(discrimination {correlation:.2f}). Check the key and the wording"
    )
    distractors = (option for option in stats.options if not option.is_key)
    lure = max(distractors, key=lambda option: option.point_biserial or 0, default=None)
    if lure and (lure.point_biserial or 0) > 0:
        message += f", and why abler learners chose {quote(lure.text)}"
    if _as_low_by_chance(correlation, stats.learners) < CHANCE:
        yield Flaw(None, f"{message}.")
    else:
        yield Flaw(None, f"{message}. With {stats.learners:,} learners it may be chance.", "note")


def _preferred(stats: ItemStats) -> tuple[OptionStats, OptionStats] | None:
    """A distractor and the key that the ablest pass over for it.

    A misconception that the whole class shares is no fault of the key.
    """
    distractors = [option for option in stats.options if not option.is_key]
    if not stats.group_sizes or not distractors:
        return None
    key = min((o for o in stats.options if o.is_key), key=lambda o: _ablest(o, stats))
    rival = max(distractors, key=lambda option: _ablest(option, stats))
    # Where everyone chose the one distractor, it has no correlation, and needs none.
    is_abler = rival.share == 1 or (rival.point_biserial or 0) > max(0, key.point_biserial or 0)
    for_key, for_rival = _ablest(key, stats), _ablest(rival, stats)
    is_beyond_chance = is_abler and _at_most(for_key, for_key + for_rival, 0.5) < CHANCE
    return (rival, key) if is_beyond_chance else None


def _ablest(option: OptionStats, stats: ItemStats) -> int:
    """How many of the upper third chose it."""
    return round((option.by_group[-1] or 0) * stats.group_sizes[-1])


def _at_most(count: int, trials: int, chance: float) -> float:
    from scipy.special import bdtr  # slow to import, and needed only with responses

    return float(bdtr(count, trials, chance))


def _as_low_by_chance(correlation: float, learners: int) -> float:
    """Between unrelated things, a correlation has a beta distribution on -1 to 1."""
    from scipy.special import betainc

    shape = learners / 2 - 1
    return float(betainc(shape, shape, (1 + correlation) / 2))
