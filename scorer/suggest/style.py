"""Writes a candidate as the key is written, so that its form gives nothing away."""

import re

from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from scorer.annotate.lexicon import Lexicon
from scorer.records.term import Term
from scorer.suggest.inflection import Inflector
from scorer.suggest.key import Key
from scorer.text.articles import VOWEL_SOUND
from scorer.text.levelling import level

_ARTICLE = re.compile(r"\s*(the|an?)\s", re.IGNORECASE)
_ARTICLE_BEFORE_BLANK = re.compile(r"(?:^A|(?<![\w/(])(?:a|[aA]n)) _")
_AFTER_HEAD = re.compile(r" (?:of|in|on|for|from|with|to|at|by|that|which) ")
_COUNTED = re.compile(r"\b(?:and|or|this|that|these|those|each|every|one|two|many|some|all)\b|\d")
_NAME_WITH_THE = re.compile(
    r"[^aiu]s$|^United |^[A-Z]{2,3}$|^USSR$| of "
    r"|(?:Union|Republic|Empire|Party|Court|League|Army|Church|Pole|East)$"
)
_LETTERS_WITH_AN = "AEFHILMNORSX"
_REGIONS = 15  # the lexicographer file of countries and towns; rivers and seas have another


class Style:
    def __init__(self, wordnet: WordNet, inflector: Inflector) -> None:
        self._wordnet, self._inflector, self._lexicon = wordnet, inflector, Lexicon(wordnet)

    def inflected(self, text: str, key: Key) -> str | None:
        """A levelled phrase in the key's number or tense; None if it cannot be put so."""
        is_name = key.is_title or (key.term.name_type and not key.form)
        if is_name or key.term.phrase not in ("NP", "VP"):
            return text
        inflector, words = self._inflector, _AFTER_HEAD.split(text)[0].split(" ")
        place = len(words) - 1 if key.pos == "n" else 0
        if inflector.form_of_head(words[place].lower(), key.pos) == key.form:
            return text
        ends_a_name = words[place][:1].isupper() and len(words) > 1
        if ends_a_name or (key.pos == "n" and _COUNTED.search(" ".join(words))):
            return None
        head = inflector.inflect(inflector.form_of(words[place], key.pos)[0], key.form)
        rest = text.split(" ")[place + 1 :]
        return head and " ".join((*words[:place], head, *rest))

    def natural(self, text: str) -> str:
        """A title or an option as it would stand in the middle of a sentence."""
        if text[1:].islower() or text.isupper():  # its capitals may only be those of its place
            return self._lexicon.with_symbols(self._lexicon.natural_case(text.lower()), text)
        first, space, rest = text.partition(" ")
        is_sentence = rest[:1].islower() and len(rest.split()) > 2
        return self.natural(first) + space + rest if is_sentence else text

    def admits(self, term: Term, key: Key) -> bool:
        """Whether the candidate is the key's kind of phrase, and can take its article."""
        ours = key.term
        if not _is_same_sort(term, ours):
            return False
        # The parser's guess at a bare phrase turns on one word, so like wording overrules it.
        words, model = term.text.split(), ours.text.split()
        is_alike = len(words) == len(model) and not set(words).isdisjoint(model)
        if not (key.is_word or is_alike) and (term.phrase == "NP") != (ours.phrase == "NP"):
            return False
        article = article_of(key.question.answer)
        if article == "the":
            is_bare = "organisation" in (term.name_type, ours.name_type) or self._is_region(term)
            is_common = term.text.islower() and not ours.name_type
            takes_it = not is_bare or is_common or _NAME_WITH_THE.search(term.text)
            return term.name_type != "person" and bool(takes_it)
        if article:
            return not term.name_type and (
                term.phrase != "NP" or not term.synsets or self._is_countable(term)
            )
        before = _ARTICLE_BEFORE_BLANK.search(key.question.stem)
        if before and before[0][:-2].lower() == _indefinite(key.term.text):
            return _indefinite(term.text) == _indefinite(key.term.text)
        return True

    def _is_region(self, term: Term) -> bool:
        return any(self._wordnet.lexfile(synset) == _REGIONS for synset in term.synsets[:1])

    def _is_countable(self, term: Term) -> bool:
        return self._inflector.inflect(term.head, "NNS") is not None


def _is_same_sort(term: Term, ours: Term) -> bool:
    """Both are common words, symbols, or names of one type; persons' are both full or both not."""
    if len(ours.text) == 2 and ours.text.istitle() and len(term.text) > 2:
        return False
    if ours.phrase == "ADVP" and ours.text.endswith("ly"):
        return term.text.endswith("ly")
    if term.text.islower():
        return True
    if ours.text.islower():
        return not term.name_type
    if ours.name_type == "person" and (" " in ours.text) != (" " in term.text):
        return False
    return term.name_type == ours.name_type or not (term.name_type and ours.name_type)


def dressed(text: str, key: Key) -> str | None:
    """A candidate in its natural case, given the key's article, capitals and final stop.

    None for a name beside a key in lower case, which its capital would give away.
    """
    typed, natural = key.question.answer.strip(), key.term.text
    article, bare = article_of(typed), level(typed)
    if typed.isupper() and not natural.isupper():
        text = text.upper()
    elif bare.islower() and not natural.islower():
        text = text.lower()
    elif bare[:1].islower() and key.is_word and text.split(" ")[-1].istitle():
        return None
    elif _is_title_case(bare) and not _is_title_case(natural):
        words = text.split(" ")
        text = " ".join(word if word in STOP_WORDS else _capitalised(word) for word in words)
    if bare[:1].isupper() and (text.split(" ")[0].islower() or not natural[:1].isupper()):
        text = _capitalised(text)
    if article:
        word = "the" if article == "the" else _indefinite(text)
        word = (
            word.upper() if typed.isupper() else word.capitalize() if typed[0].isupper() else word
        )
        text = f"{word} {text}"
    has_stop = typed.endswith(".") and not bare.endswith(".")
    return text.removesuffix(".") + "." if has_stop else text


def with_fitting_articles(text: str) -> str:
    """Mends "a" and "an" in a phrase that had a word replaced."""
    return re.sub(r"\ban? (?=([a-z]+))", lambda found: f"{_indefinite(found[1])} ", text)


def article_of(option: str) -> str:
    found = _ARTICLE.match(option)
    is_levelled_away = found and not level(option).lower().startswith(found[0].lower().lstrip())
    return found[1].lower() if found and is_levelled_away else ""


def _indefinite(text: str) -> str:
    word = text.split(" ")[0]
    is_spelt_out = (word[:2].isupper() and len(word) < 4) or word[1:2] in ("", "-")
    is_vowel = (
        word[:1].upper() in _LETTERS_WITH_AN if is_spelt_out else VOWEL_SOUND.match(word.lower())
    )
    return "an" if is_vowel or re.match(r"8|1[18]\b", word) else "a"


def _is_title_case(text: str) -> bool:
    words = [word for word in text.split(" ") if word not in STOP_WORDS]
    return len(words) > 1 and all(word[:1].isupper() for word in words)


def _capitalised(text: str) -> str:
    """Leaves "mRNA" and "pH" as they are."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
