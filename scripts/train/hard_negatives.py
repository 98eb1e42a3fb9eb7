"""Wrong options that fool a measure of likeness: spoilt keys, nonsense, jokes, the wrong sense."""

import random
import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from scorer.question import Question
from scorer.text.levelling import level

# WordNet's files of nouns for things that one can see: animals, artefacts, food, plants.
CONCRETE = (5, 6, 13, 20)
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LINES = Path(__file__).with_name("model_written.txt").read_text(encoding="utf-8")
JOKES, SPELLING_STEMS, ORDER_STEMS, DEFINING_STEMS = (
    part.strip().splitlines() for part in re.split(r"(?m)^#.*\n", _LINES)[1:]
)


class HardNegatives:
    """Each method takes levelled, lower-case text, and gives None where it has nothing to offer."""

    def __init__(self, questions: Sequence[Question], stories: Sequence[Question]) -> None:
        self._wordnet = wordnet = WordNet.open()
        self.rng = random.Random(0)
        options = [level(text).lower() for question in questions for text in question.options]
        self._options = Counter(options)
        words = Counter(word for text in options for word in text.split() if _is_content(word))
        self._words = words
        common = [word for word, count in words.items() if count > 3 and wordnet.synsets(word)]
        self._by_pos: dict[str, list[str]] = defaultdict(list)
        for word in common:
            self._by_pos[self._pos(word)].append(word)
        firsts = {word: wordnet.synsets(word)[0] for word in common}
        self._things = [word for word, s in firsts.items() if wordnet.lexfile(s) in CONCRETE]
        self._everyday: dict[str, list[str]] = defaultdict(list)
        for text in [level(text).lower() for story in stories for text in story.options]:
            self._everyday[self._form(text)].append(text)
        self._jokes: dict[str, list[str]] = defaultdict(list)
        for joke in JOKES:
            self._jokes[self._form(joke)].append(joke)

    def misspelt(self, key: str) -> str | None:
        words, rng = key.split(), self.rng
        if not (places := [n for n, word in enumerate(words) if _is_content(word, 4)]):
            return None
        for place in rng.sample(places, min(len(places), rng.choice((1, 1, 1, 2)))):
            word = words[place]
            at = rng.randrange(rng.random() < 0.85, len(word) - 1)
            row = next((row for row in KEYBOARD if word[at] in row), "e")
            alike = "aeiou" if word[at] in "aeiou" else row
            letter = rng.choice(rng.choice((alike, string.ascii_lowercase)))
            pair = word[at : at + 2]
            slips = (
                pair[::-1],
                pair[::-1],
                pair[1],
                pair[0] + pair,
                letter + pair[1],
                letter + pair,
            )
            words[place] = word[:at] + rng.choice(slips) + word[at + 2 :]
            if self._words[words[place]] > 1 or self._wordnet.synsets(words[place]):
                return None
        return " ".join(words)

    def shuffled(self, key: str) -> str | None:
        """Not of a list, whose order may be what is asked."""
        words = key.split()
        if (
            len(words) < 2
            or re.search(r"[,;=>+/]|\d.* \d", key)
            or (len(words) == 3 and words[1] in STOP_WORDS and words[1] != "of")
        ):
            return None
        cut, at = self.rng.randrange(1, len(words)), self.rng.randrange(len(words) - 1)
        neighbours = [*words[:at], words[at + 1], words[at], *words[at + 2 :]]
        mixed = self.rng.sample(words, len(words))
        chosen = self.rng.choice(
            (mixed, mixed, mixed, words[::-1], words[cut:] + words[:cut], neighbours)
        )
        return " ".join(chosen) if chosen != words else None

    def with_junk(self, option: str) -> str | None:
        """With a word that has no business there, in place of one of its own or besides them."""
        words, rng = option.split(), self.rng
        if not (places := [n for n, word in enumerate(words) if _is_content(word)]):
            return None
        place = rng.choice([*places, places[-1]])
        junk = rng.choice(
            rng.choice((self._things, self._by_pos[self._pos(words[place])] or self._things))
        )
        if len(places) < 2 or rng.random() < 0.25:
            words.insert(rng.choice((len(words), len(words), place)), junk)
        else:
            words[place] = junk
        return " ".join(words)

    def absurd(self, stem: str, key: str) -> str | None:
        """A joke or a line of a story in the key's form, perhaps on the stem's subject."""
        rng, form = self.rng, self._form(key)
        texts = rng.choice((self._jokes[form], self._everyday[form])) or JOKES
        if " " not in key:
            return rng.choice(self._things)
        nouns = [w for w in re.findall("[a-z]+", stem) if _is_content(w) and self._pos(w) == "n"]
        subject = rng.choice(nouns or ["teacher"])
        text = re.sub(r"\b(?:him|her|he|she|them)\b", "the @", rng.choice(texts), count=1)
        return re.sub("%", lambda _: rng.choice(self._things), text).replace("@", subject)

    def of_another_sense(self, key: str, distractors: Sequence[str]) -> str | None:
        """A sibling of a sense of the key that the real distractors rule out."""
        wordnet = self._wordnet
        meant = {wordnet.lexfile(s) for text in distractors for s in wordnet.synsets(text, "n")[:2]}
        senses = wordnet.synsets(key, "n")[:6]
        others = [sense for sense in senses if wordnet.lexfile(sense) not in meant]
        if len(others) == len(senses):
            return None
        siblings = [name for sense in others for name in self._siblings(sense, key)]
        weights = [self._options[name] for name in siblings]
        return self.rng.choices(siblings, weights)[0] if siblings else None

    def defined(self) -> tuple[str, str, list[str], list[str]]:
        """A stem made of a sense's definition, its word, its siblings, and its other senses'."""
        wordnet, rng = self._wordnet, self.rng
        word, senses = rng.choice(self._ambiguous)
        sense = rng.choice(list(senses))
        others = [
            n for s in senses if wordnet.lexfile(s) != wordnet.lexfile(sense) for n in senses[s]
        ]
        parent = wordnet.related(sense, "hypernym")[0]
        kind = wordnet.lemmas(
            rng.choice([parent, *wordnet.related(parent, "hypernym")[:1], parent])
        )[0]
        gloss = " ".join(w for w in wordnet.gloss_words(sense)[: rng.randrange(4, 14)] if w != word)
        stem = rng.choice(DEFINING_STEMS).replace("@", kind.lower()).replace("%", gloss)
        right, wrong = (rng.sample(ns, min(len(ns), 2)) for ns in (senses[sense], others))
        return stem, word, right, wrong

    @cached_property
    def _ambiguous(self) -> list[tuple[str, dict[int, list[str]]]]:
        """Common options with senses of several kinds, and each sense's siblings."""
        wordnet, found = self._wordnet, []
        for word in (text for text, count in self._options.items() if count > 2 and len(text) > 2):
            senses = {
                s: names
                for s in wordnet.synsets(word, "n")[:5]
                if (names := self._siblings(s, word))
            }
            if len(set(map(wordnet.lexfile, senses))) > 1:
                found += [(word, senses)] * min(self._options[word] // 8 + 1, 5)
        return found

    def _siblings(self, sense: int, word: str) -> list[str]:
        """Those that occur as options, and usually mean something of this sense's kind."""
        wordnet = self._wordnet
        return [
            name
            for parent in wordnet.related(sense, "hypernym")
            for child in wordnet.related(parent, "hyponym")
            if self._options[name := wordnet.lemmas(child)[0].lower()] > 1
            and name != word
            and wordnet.lexfile(wordnet.synsets(name, "n")[0]) == wordnet.lexfile(sense)
        ]

    def fragment(self, stem: str, key: str) -> str | None:
        words, size = (
            re.findall(r"[\w'-]+", stem)[-30:],
            key.count(" ") + self.rng.choice((1, 1, 2)),
        )
        first = self.rng.randrange(max(1, len(words) - size + 1))
        return level(" ".join(words[first : first + size])) or None

    def _pos(self, word: str) -> str:
        senses = self._wordnet.synsets(word)
        return (
            self._wordnet.pos(max(senses, key=lambda s: self._wordnet.count(word, s)))
            if senses
            else "n"
        )

    def _form(self, text: str) -> str:
        """By its first word: that very word if it is a function word, else its part of speech."""
        first = (text.split() or [""])[0]
        if first in ("he", "she", "it", "they", "@"):
            return "clause"
        if first in STOP_WORDS:
            return first
        pos = "ing" if first.endswith("ing") else self._pos(first)
        return (
            "clause"
            if pos != "v" and re.search(r" (?:is|are|was|were|will|has|have) ", text)
            else pos
        )


def _is_content(word: str, shortest: int = 3) -> bool:
    return len(word) >= shortest and word.isascii() and word.isalpha() and word not in STOP_WORDS
