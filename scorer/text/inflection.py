"""Number, tense and degree: by a word's letters alone, or with WordNet."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING

from kb.wordnet_forms import base_forms, index_key

if TYPE_CHECKING:
    from kb.wordnet import WordNet

POS_OF_FORM = {"NNS": "n", "VBZ": "v", "VBG": "v", "VBD": "v", "VBN": "v", "JJR": "a", "JJS": "a"}
_NOT_PLURAL = re.compile(r"(?:ics|[sui]s|species|series|news|means)$")
_PARTICIPLE = re.compile(r"(?:[ewr]n|[oa]ne|un[gk]?|um)$")
_SAME_IN_PLURAL = {"fish", "sheep", "deer", "people", "cattle", "species", "series", "aircraft"}
_SAME_IN_PAST = {"cut", "put", "set", "hit", "let", "shut", "split", "spread", "read", "hurt"}
_UNCHANGED = {"NNS": _SAME_IN_PLURAL, "VBD": _SAME_IN_PAST, "VBN": _SAME_IN_PAST}
_COMMON = 6  # uses in glosses; a word so common that is never plural there has no plural


def is_plural(noun: str) -> bool:
    """Whether a noun in lower case ends as a plural does."""
    return len(noun) > 2 and noun.endswith("s") and not _NOT_PLURAL.search(noun)


def singular(noun: str) -> str:
    """A noun, or a phrase that ends in one, without a regular plural's ending."""
    if not is_plural(noun):
        return noun
    return re.sub(r"(?:(?<=[cs]h)|(?<=x)|(?<=ss))es$|s$", "", re.sub(r"(?<=..)ies$", "y", noun))


def forms_of_one(a: str, b: str) -> bool:
    """Whether two words differ only in their endings, as "child" and "children" do."""
    shared = max(min(len(a), len(b)) - 3, 3)
    return a[:shared].lower() == b[:shared].lower()


class Inflector:
    """WordNet lists the irregular forms, and its glosses show which forms are in use."""

    def __init__(self, wordnet: "WordNet") -> None:
        self._wordnet = wordnet
        self.uses = wordnet.gloss_counts()
        self.inflect = lru_cache(50_000)(self._inflect)
        self._irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for pos, forms in wordnet.irregular.items():
            for form, bases in forms.items():
                for base in bases:
                    self._irregular[pos, base].append(form)

    def form_of(self, text: str, pos: str) -> tuple[str, str]:
        """The lemma of a phrase, and one of `POS_OF_FORM` or "" if it is not inflected."""
        key = index_key(text)
        own = self._count(key, pos)
        for base in base_forms(key, pos, self._wordnet.irregular[pos]):
            if base != key and (count := self._count(base, pos)) is not None:
                word = next(w for w in key.split() if w not in base.split()) if " " in key else key
                if pos == "n" and own is not None and self._is_singular(key, own, count):
                    continue
                return base, _form_of_word(word, pos)
        return key, ""

    def form_of_head(self, head: str, pos: str) -> str:
        """As `form_of`, but it takes an unknown noun that ends like a plural for one."""
        if pos == "n" and not self._wordnet.synsets(head):
            return "NNS" if is_plural(head) else ""
        return self.form_of(head, pos)[1]

    def _inflect(self, lemma: str, form: str) -> str | None:
        """None if the lemma has no such form, as "oxygen" has no plural."""
        pos = POS_OF_FORM.get(form, "n")
        own_form = self.form_of(lemma, pos)[1]
        if own_form or not form:
            return lemma if own_form == form else None
        if self._count(index_key(lemma), pos) is None:
            return None
        words = lemma.split(" ")
        place = len(lemma.partition(" of ")[0].split(" ")) - 1 if pos == "n" else 0
        bent = self._bend(words[place].lower(), form)
        if bent is None:
            return None
        words[place] = bent.capitalize() if words[place][0].isupper() else bent
        return " ".join(words)

    def _is_singular(self, key: str, own: int, base: int) -> bool:
        """Whether a noun that looks like a plural, as "physics" does, is an entry of its own."""
        lemmas = self._wordnet.lemmas(self._wordnet.synsets(key, "n")[0])
        is_name = any(index_key(lemma) == key and not lemma.islower() for lemma in lemmas)
        return is_name or bool(_NOT_PLURAL.search(key)) or (own > 9 * base + 9 and key[-1] != "s")

    def _count(self, key: str, pos: str) -> int | None:
        counts = [n for s, n in self._wordnet.senses(key).items() if self._wordnet.pos(s) == pos]
        return sum(counts) if counts else None

    def _bend(self, word: str, form: str) -> str | None:
        pos = POS_OF_FORM[form]
        if word in _UNCHANGED.get(form, ()):
            return word
        listed = [other for other in self._irregular.get((pos, word), ()) if other != word]
        irregular = [other for other in listed if _form_of_word(other, pos) == form]
        if form in ("VBD", "VBN") and not irregular:  # "made" is both
            irregular = [other for other in listed if _form_of_word(other, pos) == "VBD"]
        forms = [*irregular, regular_form(word, form)]
        # "leaves" beats "leafs", and "brothers" "brethren"; "taked" is never in use.
        best = max(forms, key=lambda other: self.uses.get(other, 0))
        unused = not irregular and best not in self.uses
        if unused and (pos == "a" or (pos == "n" and self._is_mass(word))):
            return None
        return best

    def _is_mass(self, word: str) -> bool:
        is_abstract = word.endswith(("ing", "ism", "ness", "ity", "ium", "ology", "s"))
        return is_abstract or self.uses.get(word, 0) >= _COMMON


def _form_of_word(inflected: str, pos: str) -> str:
    if pos == "n":
        return "NNS"
    if pos != "v":
        return "JJS" if inflected.endswith("st") else "JJR"
    if inflected.endswith(("ing", "s")):
        return "VBZ" if inflected[-1] == "s" else "VBG"
    return "VBN" if _PARTICIPLE.search(inflected) else "VBD"


def regular_form(word: str, form: str) -> str:
    """The word in one of `POS_OF_FORM`, by the rules of spelling."""
    if form in ("NNS", "VBZ"):
        if form == "NNS" and word.endswith("man") and word not in ("human", "german", "roman"):
            return f"{word[:-2]}en"
        if form == "NNS" and word.endswith("sis"):
            return f"{word[:-2]}es"
        if re.search(r"[^aeiou]y$", word):
            return f"{word[:-1]}ies"
        return word + ("es" if re.search(r"(?:[sxz]|[cs]h|^[dg]o)$", word) else "s")
    ending = {"VBG": "ing", "JJR": "er", "JJS": "est"}.get(form, "ed")
    if ending == "ing":
        return re.sub(r"(?<=\w[^eoy])e$", "", word) + ending
    return re.sub(r"(?<=[^aeiou])y$", "i", word).removesuffix("e") + ending
