"""Extended gloss overlap (Banerjee and Pedersen 2003), as WordNet::Similarity computes it.

A synset has eleven fields of text. For a pair of fields, the longest run of words that they share
scores its length squared and is struck out, until no word is shared. That strikes out every shared
word whatever the order, so the score is the number of shared words, which needs no search, plus
n² - n for each run of n > 1 words.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.wordnet import BOUNDARY, POINTERS, RELATIONS, TEXTS, WordNet
from scorer.runtime.jit import LazyJit

NEIGHBOURS = (
    *("hypernym", "hyponym", "holonym", "meronym"),
    *("also", "attribute", "similar", "pertainym"),
)
FIELDS = (*TEXTS, *NEIGHBOURS)  # a neighbour's field holds the definitions of all such synsets
WIDTH = len(FIELDS)
WORD_IDS = 1 << 16
ROW_BITS = 20  # enough for a row of the text table

Ints = NDArray[Any]


def _is_compared(one: str, other: str) -> bool:
    if {one, other} <= {"definition", *NEIGHBOURS}:
        return True
    return {one, other} <= set(TEXTS) and {one, other} != {"synonyms"}


COMPARED = np.array([_is_compared(one, other) for one in FIELDS for other in FIELDS], np.uint8)
FIELD_OF_POINTER = np.array(
    [
        next((FIELDS.index(name) for name in NEIGHBOURS if kind in RELATIONS[name]), -1)
        for kind in range(len(POINTERS))
    ]
)
OWN_TEXTS = np.array([(field << ROW_BITS) + field for field in range(len(TEXTS))])


def gloss_overlaps(wordnet: WordNet, synsets: NDArray[np.intp], answers: int) -> Ints:
    """The overlap of each later synset (a row) with each of the first `answers` (a column)."""
    answer_fields = answers * WIDTH
    fields, rows = _texts(wordnet, synsets)
    words = np.empty(wordnet.table("text_lengths").take(rows).sum(), np.uint16)
    bounds = np.zeros(len(synsets) * WIDTH + 1, np.intp)
    _copy_words(
        *(wordnet.table("text"), wordnet.starts("text"), fields, rows, answer_fields),
        *(words, bounds, np.zeros(WORD_IDS, np.uint16)),
    )
    np.maximum.accumulate(bounds, out=bounds)  # an empty field ends where the last one did

    size = int(bounds[answer_fields])
    lengths = bounds[1:] - bounds[:-1]
    longest = int(lengths[answer_fields:].max())
    field_at = np.arange(answer_fields).repeat(lengths[:answer_fields])
    overlaps = np.zeros((len(synsets) - answers, answers, WIDTH), np.int32)
    shared = (words, bounds, answer_fields, field_at, COMPARED, overlaps.ravel())
    _add_shared_words(*shared, *_scratch(*[size + 1] * 4))
    slots = 8 << size.bit_length()
    _add_shared_runs(
        *shared, *_scratch(slots, size + 1, size + 1, longest * answer_fields, longest, longest)
    )
    return np.asarray(np.einsum("caf->ca", overlaps))


def _scratch(*sizes: int) -> list[Ints]:
    return [np.zeros(size, np.int32) for size in sizes]


def _texts(wordnet: WordNet, synsets: NDArray[np.intp]) -> tuple[Ints, Ints]:
    """The rows of the text table that fill the synsets' fields, and the field of each, in order."""
    first_fields = np.arange(0, len(synsets) * WIDTH, WIDTH)
    places, bounds = wordnet.gather("pointer", synsets)
    kinds = FIELD_OF_POINTER.take(wordnet.table("pointer_kind").take(places))
    fields = first_fields.repeat(bounds[1:] - bounds[:-1]) + kinds
    neighbours = (fields << ROW_BITS) + wordnet.table("pointer").take(places) * len(TEXTS)
    own = ((first_fields << ROW_BITS) + synsets * len(TEXTS))[:, None] + OWN_TEXTS
    texts = np.concatenate((own.ravel(), neighbours[kinds >= 0]))
    texts.sort()
    return texts >> ROW_BITS, texts & ((1 << ROW_BITS) - 1)


@LazyJit
def _copy_words(
    text: Ints,
    starts: Ints,
    fields: Ints,
    rows: Ints,
    answer_fields: int,
    words: Ints,
    bounds: Ints,
    numbers: Ints,
) -> None:
    """Lay the fields' words end to end, numbered from 1, and note where each field ends.

    Words that the answer lacks can never match, so each stretch of them shrinks to one boundary.
    """
    size = known = last = 0
    for index in range(len(rows)):
        field, row = fields[index], rows[index]
        if index and row == rows[index - 1] and field == fields[index - 1]:
            continue  # a part that is also a member
        for word in text[starts[row] : starts[row + 1]]:
            if field < answer_fields and word != BOUNDARY and not numbers[word]:
                known += 1
                numbers[word] = known
            number = words[size] = numbers[word]
            size += (number | last) != 0
            last = number
        bounds[field + 1] = size


@LazyJit
def _add_shared_words(
    words: Ints,
    bounds: Ints,
    answer_fields: int,
    field_at: Ints,
    compared: Ints,
    overlaps: Ints,
    first: Ints,
    following: Ints,
    count: Ints,
    seen: Ints,
) -> None:
    """Add the number of words that each pair of fields shares. The last four arrays are scratch.

    `first` and `following` chain a word's places (from 1) in the answer, one for each field.
    """
    for place in range(1, bounds[answer_fields] + 1):
        word = words[place - 1]
        if not first[word] or field_at[first[word] - 1] != field_at[place - 1]:
            following[place] = first[word]
            first[word] = place
        count[first[word]] += 1

    for field in range(answer_fields, len(bounds) - 1):
        row = (field - answer_fields) // WIDTH * answer_fields
        kind = field % WIDTH * WIDTH
        for at in range(bounds[field], bounds[field + 1]):
            if words[at]:
                seen[words[at]] += 1
        for at in range(bounds[field], bounds[field + 1]):
            word = words[at]
            if seen[word]:
                place = first[word]
                while place:
                    other = field_at[place - 1]
                    shared = min(seen[word], count[place])
                    overlaps[row + other] += shared * compared[kind + other % WIDTH]
                    place = following[place]
                seen[word] = 0


@LazyJit
def _add_shared_runs(
    words: Ints,
    bounds: Ints,
    answer_fields: int,
    field_at: Ints,
    compared: Ints,
    overlaps: Ints,
    first: Ints,
    following: Ints,
    answer_struck: Ints,
    struck: Ints,
    starts: Ints,
    reaches: Ints,
) -> None:
    """Add n² - n for each shared run of n words, longest first. The last six arrays are scratch.

    `first` and `following` chain the answer's places (from 1) by a hash of their two words.
    A word is struck out for one pair of fields only, by marking it with the candidate's field.
    """
    mask = len(first) - 1
    for place in range(bounds[answer_fields] - 1, 0, -1):
        if words[place - 1] and words[place]:
            slot = (words[place - 1] * 1021 + words[place]) & mask
            following[place] = first[slot]
            first[slot] = place

    for field in range(answer_fields, len(bounds) - 1):
        row = (field - answer_fields) // WIDTH * answer_fields
        kind = field % WIDTH * WIDTH
        found = length = 0
        for at in range(bounds[field], bounds[field + 1] - 1):
            if words[at] and words[at + 1]:
                reach = 0
                place = first[(words[at] * 1021 + words[at + 1]) & mask]
                while place:
                    run = 0
                    while words[at + run] and words[at + run] == words[place - 1 + run]:
                        run += 1
                    reach = max(reach, run)
                    place = following[place]
                if reach > 1:
                    starts[found], reaches[found] = at, reach
                    found += 1
                    length = max(length, reach)

        while length > 1:
            for start in range(found):
                if reaches[start] < length:
                    continue
                at = starts[start]
                place = first[(words[at] * 1021 + words[at + 1]) & mask]
                while place:
                    other = field_at[place - 1]
                    mark = other * len(starts) + at - bounds[field]
                    # Earlier runs were no shorter, so one that is in the way covers an end.
                    if (
                        struck[mark] != field
                        and struck[mark + length - 1] != field
                        and answer_struck[place] != field
                    ):
                        run = 0
                        while run < length and words[at + run] == words[place - 1 + run]:
                            run += 1
                        if run == length and answer_struck[place + length - 1] != field:
                            for offset in range(length):
                                struck[mark + offset] = answer_struck[place + offset] = field
                            bonus = length * length - length
                            overlaps[row + other] += bonus * compared[kind + other % WIDTH]
                    place = following[place]
            length -= 1
