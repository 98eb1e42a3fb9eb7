"""How a phrase is spelt in WordNet's index, and the base forms that it may be inflected from."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence

# The detachment rules of WordNet's morphy(7WN): an ending, and what takes its place.
ENDINGS = {
    "n": (
        *(("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh")),
        *(("men", "man"), ("ies", "y")),
    ),
    "v": (
        *(("s", ""), ("ies", "y"), ("es", "")),
        *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    ),
    "a": (("er", "e"), ("er", ""), ("est", "e"), ("est", "")),
    "r": (),
}
SHORTEST_BASE = 3  # else "gas" and "was" are plurals of the abbreviations Ga and WA
LONGEST_PHRASE = 9  # words in WordNet's longest lemma
_INFLECTED = {pos: tuple(old for old, _ in rules) for pos, rules in ENDINGS.items()}
_TYPOGRAPHIC = str.maketrans({"‐": " ", "–": " ", "’": "'"})


def index_key(phrase: str) -> str:
    """The phrase in lower case, without accents, its words parted by single spaces."""
    if not phrase.isascii():
        letters = unicodedata.normalize("NFKD", phrase)
        phrase = "".join(letter for letter in letters if not unicodedata.combining(letter))
        phrase = phrase.translate(_TYPOGRAPHIC)
    key = " ".join(phrase.lower().replace("_", " ").replace("-", " ").split())
    return f"-{key}" if phrase.startswith("-") else key  # -1 is not 1


def base_forms(key: str, pos: str, irregular: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Guesses at the uninflected phrase. Any one word may bend: "looked up", "heirs apparent"."""
    words = key.split(" ")
    if len(words) > LONGEST_PHRASE:
        return
    if len(words) > 1:
        yield from irregular.get(key, ())
    for place, word in enumerate(words):
        for base in irregular.get(word) or _regular_bases(word, pos):
            yield " ".join((*words[:place], base, *words[place + 1 :]))


def _regular_bases(word: str, pos: str) -> list[str]:
    if not word.endswith(_INFLECTED[pos]) or word.endswith("ss"):
        return []
    bases = [word.removesuffix(old) + new for old, new in ENDINGS[pos] if word.endswith(old)]
    return bases if pos == "v" else [base for base in bases if len(base) >= SHORTEST_BASE]
