"""Rules on cues, which lead a learner to the key without any knowledge of the subject."""

import re
from collections import Counter
from collections.abc import Iterator

from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.asking import lead_in
from scorer.text.formulas import shown_length
from scorer.text.levelling import MAX_CHARACTERS
from scorer.text.spans import is_symbolic, masked
from scorer.text.wording import content_words, words_of

# A length stands out if it is so many times another, and so many characters more.
_LONGER, _MUCH_LONGER, _TWICE, _THRICE = (1.3, 10), (1.6, 20), (2.0, 15), (3.0, 12)
_STORY = 300  # characters; a longer stem holds some word of any option
_OPT_OUT = re.compile(r"\bcan(?:not|'t) be determined|\bnot enough information", re.IGNORECASE)
_LABEL = re.compile(r"[B-Z]|[IVX]+|\d+")


@rule("uneven-length", "warning", "One option stands out by length", needs_english=False)
def uneven_length(specimen: Specimen) -> Iterator[Flaw]:
    """One option stands out by its length.

    It is a warning where the key is 1.6 times as long as any distractor.

    Why: the longest option is a good guess.

    Bad: What causes seasons? | *The tilt of the Earth's axis to its orbit | Tides

    Better: What causes seasons? | *The Earth's tilt | The Earth's spin
    """
    texts = [option.text for option in specimen.options if not _OPT_OUT.search(option.text)]
    texts.sort(key=shown_length)
    if len(texts) < 2:
        return
    shortest, second, longest = texts[0], texts[-2], texts[-1]
    if longest in specimen.question.answers and _exceeds(longest, second, _LONGER):
        message = (
            f"The key, {quote(longest)}, is the longest option. Trim it, or fill out the rest."
        )
        yield Flaw(longest, message, None if _exceeds(longest, second, _MUCH_LONGER) else "note")
    elif _exceeds(longest, second, _TWICE):
        yield Flaw(longest, f"{quote(longest)} is much the longest option. Trim it.", "note")
    elif _exceeds(longest, shortest, _THRICE):
        message = f"{quote(shortest)} is far shorter than {quote(longest)}. Even them out."
        yield Flaw(shortest, message, "note")


def _exceeds(long: str, short: str, margin: tuple[float, int]) -> bool:
    length = shown_length(short)
    return shown_length(long) >= max(length * margin[0], length + margin[1])


@rule("stem-echo", "warning", "The key echoes the question")
def stem_echo(specimen: Specimen) -> Iterator[Flaw]:
    """The key repeats a word of the stem that no distractor does.

    Why: a learner who does not know picks what sounds like the question.

    Bad: Which organ filters blood? | *the blood-filtering kidney | the lung

    Better: Which organ filters blood? | *the kidney | the lung
    """
    if not (specimen.answer and specimen.distractors):
        return
    stem = _content(specimen.stem if len(specimen.stem) < _STORY else lead_in(specimen.stem)).keys()
    key = {root: word for root, word in _content(specimen.answer.text).items() if root in stem}
    echoes = [_content(option.text).keys() & stem for option in specimen.distractors]
    alone = [word for root, word in key.items() if not any(root in echo for echo in echoes)]
    # A stem that lists the options ("Paris or Rome?") echoes them all.
    if alone and len(key) > max(map(len, echoes)):
        yield Flaw(
            specimen.answer.text,
            f"Only the key repeats {quote(alone[0])} from the stem. "
            "Reword it, or use the word in the distractors too.",
            "note" if any(echoes) else None,
        )


@rule("convergence", "note", "The options point to the key")
def convergence(specimen: Specimen) -> Iterator[Flaw]:
    """The key is made of the parts that the options repeat most.

    Why: counting those parts leads to it.

    Bad: What do plants need? | *light and water | light and salt | sand and water

    Better: What do plants need? | *light and water | sand and salt
    """
    if not specimen.answer or len(specimen.options) < 3:
        return
    parts = [_content(option.text, labels=True) for option in specimen.options]
    counts = Counter(root for part in parts for root in part)
    votes = [sum(counts[root] - 1 for root in part if counts[root] < len(parts)) for part in parts]
    shared = {root: word for root, word in parts[0].items() if 1 < counts[root] < len(parts)}
    # A word that the key shares with just one rival is a pair of opposites, and points to neither.
    groups = {tuple(root in part for part in parts) for root in shared}
    leads = votes[0] == max(votes) > min(votes)
    if len(groups) < 2 or not leads or 2 * len(shared) < len(parts[0]):
        return
    words = " and ".join(quote(word) for word in list(shared.values())[:2])
    yield Flaw(
        specimen.answer.text,
        f"The key shares parts with several rivals, such as {words}. Use each part equally often.",
    )


def _content(text: str, labels: bool = False) -> dict[str, str]:
    """The words that carry meaning, under their stems; with `labels`, also "B", "II" and "3"."""
    text = "" if is_symbolic(text) else masked(text[:MAX_CHARACTERS])
    words = {stem: word for stem, word in content_words(text).items() if not _LABEL.fullmatch(word)}
    return words | {word: word for word in words_of(text) if labels and _LABEL.fullmatch(word)}
