"""What WordNet says of an option without a parse: its natural case, its syntax, its senses."""

import re
from collections import Counter
from functools import lru_cache

from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from scorer.annotate.parser import Syntax
from scorer.records.term import NameType, Phrase

CACHED = 50_000
POS_OF_PHRASE: dict[Phrase, str] = {"NP": "n", "VP": "v", "ADJP": "a", "ADVP": "r"}
POS_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_PHRASE_OF_POS = {pos: phrase for phrase, pos in POS_OF_PHRASE.items()}
_NAME_TYPE_OF_LEXFILE: dict[int, NameType] = {
    14: "organisation",
    15: "location",
    17: "location",  # rivers, mountains and other natural objects
    18: "person",
}
_WORD = re.compile(r"(?<![\w'])[^\W\d_]\w*+(?!'t\b)")  # not the halves of "didn't"
_SYMBOL = re.compile(r"[a-z][A-Z]|\d")


class Lexicon:
    """Case and syntax are read from an option in lower case: how it was typed cannot matter."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.natural_case = lru_cache(CACHED)(self._natural_case)
        self.syntax = lru_cache(CACHED)(self._syntax)
        self._cased_word = lru_cache(CACHED)(self._case_word)

    def _natural_case(self, text: str) -> str:
        """The text as it would stand in the middle of a sentence."""
        if " " in text and (lemma := self._lemma(text)):
            return lemma
        return _WORD.sub(lambda word: self._cased_word(word[0]), text)

    def with_symbols(self, natural: str, typed: str) -> str:
        """`natural`, but as typed where case carries meaning: CO and Co, Rr and RR, mW and MW."""

        def choose(word: re.Match[str]) -> str:
            as_typed, lower = typed[word.start() : word.end()], word[0].lower()
            unknown = len(lower) <= 4 and not self._wordnet.synsets(lower)
            is_word = lower in STOP_WORDS and len(lower) < len(natural)
            is_symbol = len(lower) <= 2 or unknown or _SYMBOL.search(as_typed)
            return as_typed if is_symbol and not is_word else word[0]

        return _WORD.sub(choose, natural) if len(natural) == len(typed) else natural

    def _syntax(self, text: str, like: Phrase | None) -> Syntax | None:
        """The syntax of one of WordNet's own entries, which a parser, given no context, guesses at.

        A word of several parts of speech is read `like` the answer, else as the commonest.
        """
        synsets = self._wordnet.synsets(text)
        if not synsets or text in STOP_WORDS:
            return None
        counts: Counter[str] = Counter()
        for synset in synsets:
            counts[self._wordnet.pos(synset)] += self._wordnet.count(text, synset)
        pos = POS_OF_PHRASE.get(like or "S", "")
        if pos not in counts:
            # Options name things more often than running text does.
            pos = max(counts, key=lambda p: (counts[p] + 1) * (4 if p == "n" else 1))
        words = text.partition(" of ")[0].split()
        head = words[0] if pos == "v" else words[-1]
        first = self._wordnet.synsets(text, pos)[0]
        is_name = pos == "n" and not self.natural_case(text).islower()
        name_type = self.name_type(first) if is_name else None
        tag = "NNP" if is_name else self._tag(text, head, pos)
        return Syntax(_PHRASE_OF_POS[pos], head, tag, name_type)

    def name_type(self, synset: int) -> NameType | None:
        """The type of the name that a synset is, if it is one; "Frenchman" is not."""
        name_type = _NAME_TYPE_OF_LEXFILE.get(self._wordnet.lexfile(synset))
        if name_type == "organisation":
            return None if self._wordnet.lemmas(synset)[0].islower() else name_type
        return name_type if self._wordnet.is_instance(synset) else None

    def senses(self, text: str, pos: str | None) -> tuple[int, ...]:
        """The senses in that part of speech, else in any. A symbol keeps those of its own case."""
        synsets = self._wordnet.synsets(text.lower(), pos) or self._wordnet.synsets(text.lower())
        if len(text) > 2:
            return synsets
        return tuple(s for s in synsets if text in self._wordnet.lemmas(s)) or synsets

    def _tag(self, text: str, head: str, pos: str) -> str:
        inflected = pos not in map(self._wordnet.pos, self._wordnet.senses(text))
        if pos == "n":
            return "NNS" if inflected or re.search(r"[^sui]s$", head) else "NN"
        if pos == "v" and inflected:
            return "VBG" if head.endswith("ing") else "VBZ" if head.endswith("s") else "VBD"
        return {"v": "VB", "a": "JJR" if inflected else "JJ", "r": "RB"}[pos]

    def _case_word(self, word: str) -> str:
        if word in STOP_WORDS or word == "a":
            return word
        if lemma := self._lemma(word):
            return lemma
        synsets = self._wordnet.synsets(word)
        is_common = synsets and self._wordnet.lemmas(synsets[0])[0].islower()
        return word if is_common else word.capitalize()  # most unknown words are names

    def _lemma(self, text: str) -> str | None:
        """The spelling of the commonest sense, if `text` is its lemma."""
        lemmas = (
            lemma for s in self._wordnet.synsets(text)[:1] for lemma in self._wordnet.lemmas(s)
        )
        return next((lemma for lemma in lemmas if lemma.lower() == text), None)
