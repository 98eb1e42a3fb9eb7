"""Drops a candidate that may be no rival to the key.

This is stricter than the `overlaps-key` rule: a false alarm costs a teacher's time there, and only
a spare candidate here.
"""

import re

from kb.wordnet import WordNet
from scorer.suggest.key import Key
from scorer.text.levelling import level_stem


def is_rival(wordnet: WordNet, text: str, key: Key) -> bool:
    ours, theirs, stem = map(_words, (key.term.text, text, level_stem(key.question.stem)))
    if theirs in ours or ours in theirs:
        return False  # "mitochondrial DNA" for "DNA", and the reverse
    if theirs in stem and ours not in stem and key.term.phrase != "NUM":
        return False  # what is asked about is not the answer
    if key.term.name_type and (text.islower() or text.startswith(key.term.text)):
        return False  # no name, or "Korean" for "Korea"
    senses = wordnet.synsets(text)
    if key.kind is not None and key.is_negative:  # one that is no mammal would be right too
        senses = tuple(sense for sense in senses[:1] if key.kind in wordnet.ancestors(sense))
        if not senses:
            return False
    if not (senses and key.senses):
        return True
    meant, usual = key.senses[0], senses[0]
    return not (
        meant in senses
        or usual in key.senses
        or usual in wordnet.ancestors(meant)
        or meant in wordnet.ancestors(usual)
        or not set(wordnet.related(meant, "similar")).isdisjoint(senses[:2])
    )


def _words(text: str) -> str:
    """Words without a plural's "s" and between spaces, so that `in` finds whole words."""
    words = re.findall(r"[^\s,;:?!]+", text.lower().rstrip("."))
    return f" {' '.join(word.removesuffix('s') or word for word in words)} "
