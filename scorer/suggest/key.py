"""The answer, as the model that every suggestion must resemble."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from kb.stoplist import STOP_WORDS
from scorer.annotate.lexicon import POS_OF_PHRASE
from scorer.annotate.senses import Senses
from scorer.question import Question
from scorer.records.term import Term
from scorer.suggest.glossary import Entry, entries_of
from scorer.suggest.vocabulary import Vectors, Vocabulary
from scorer.text.articles import indefinite, split_article
from scorer.text.asking import lead_in
from scorer.text.inflection import Inflector, is_plural
from scorer.text.levelling import level, level_stem
from scorer.text.spans import undelimited
from scorer.text.wording import stems_of

_NAMED, _SHARED = 0.2, 0.3  # a family fits better if the stem names it, or it has a distractor
_LEAST_FIT, _PER_SENSE, _MANY_SENSES = 0.1, 0.05, 6  # a word of many senses must fit better
_BEHIND = 0.2  # the best fitting family
_NAME_WITH_THE = re.compile(r"[^aiu]s$|^United | of |(?:Union|Republic|Empire)$")
_WHO = re.compile(r"Who(?:m|se)?\b")
_BARE_NAMES = {15, 18}  # the lexicographer files of regions and of persons


class Candidate(NamedTuple):
    text: str  # without an article, in its natural case and the key's inflection
    source: str  # in a teacher's words
    clues: dict[str, float]  # what speaks for it, under the names of weights.json

    @property
    def is_made(self) -> bool:
        """Whether a list or a rule made it to be a wrong answer. The rest were only found near."""
        return not self.clues.keys().isdisjoint(("glossary", "reversal", "number"))


@dataclass(frozen=True)
class Key:
    question: Question
    term: Term
    text: str  # as typed, less its article, final stop and backticks
    pos: str
    form: str  # as from `Inflector.form_of`
    senses: list[int]  # of the whole answer, the likeliest first
    entries: dict[Entry, float]  # those on the stem's topic, each with its fit, the best first
    vector: Vectors
    stem_vector: Vectors

    @classmethod
    def of(
        cls,
        question: Question,
        term: Term,
        senses: Senses,
        inflector: Inflector,
        vocabulary: Vocabulary,
    ) -> "Key":
        text, stem = bare(question.answer), level_stem(question.stem)
        vector, stem_vector = vocabulary.encode([text, stem])
        pos = POS_OF_PHRASE.get(term.phrase, "n")
        nouns = senses.ranked(text, question.stem, "n")[:1]
        if nouns and (text.endswith("s") or senses.asked_class(nouns[0], stem)):
            pos = "n"  # "leaves", or "die" where the stem asks for a tool
        lemma, form = inflector.form_of(text, pos)
        if not term.whole:
            form = "" if term.name_type else inflector.form_of_head(term.head, pos)
        ranked = senses.ranked(text, question.stem, pos) or senses.ranked(text, question.stem)
        if _WHO.match(lead_in(question.stem)) and text.istitle() and not is_plural(text):
            term = replace(term, text=text, name_type="person")  # whatever else "Mark" may mean
            ranked, form = list(filter(senses.wordnet.is_instance, ranked)), ""
        found = entries_of(text) or entries_of(lemma if form else "")  # "mitochondria"
        least = _LEAST_FIT + _PER_SENSE * min(len(senses.of(text).senses), _MANY_SENSES)
        entries = _on_topic(found, question, least, vocabulary, stem_vector)
        return cls(question, term, text, pos, form, ranked, entries, vector, stem_vector)

    def dress(self, text: str, senses: Senses) -> str:
        """A candidate with the key's capitals, article and marks, so that none stands out."""
        typed = self.question.answer.strip()
        natural = next((entry.around(entry.name) for entry in self.entries), self.term.text)
        if self.text.isupper() and natural.islower():
            text = text.upper()
        elif self.text.islower() and not natural.islower():
            text = text.lower()
        elif self.text.istitle() and " " in self.text and not natural.istitle():
            text = " ".join(w if w in STOP_WORDS else _capitalised(w) for w in text.split(" "))
        elif self.text[:1].isupper() and not (self.entries and natural[:1].isupper()):
            # A capital that is the term's own is not passed on: `String` is no cause for `Float`.
            text = _capitalised(text)
        if self.text.endswith("()") and not text.endswith(")"):
            text += "()"
        before, _, after = typed.replace("’", "'").partition(self.text)
        if article := split_article(typed)[0]:
            kinds = set(map(senses.wordnet.lexfile, senses.of(text).senses))
            is_bare = self.term.name_type and kinds and kinds <= _BARE_NAMES
            before = "the " if article == "the" else f"{indefinite(text)} "
            before = "" if is_bare and not _NAME_WITH_THE.search(text) else before
            before = before.capitalize() if typed[0].isupper() else before
        elif before == typed:  # it was typed with other spaces
            before = ""
        return before + (text.removesuffix(".") if after.startswith(".") else text) + after


def bare(option: str) -> str:
    return level(undelimited(option))


def _on_topic(
    entries: list[Entry],
    question: Question,
    least: float,
    vocabulary: Vocabulary,
    stem_vector: Vectors,
) -> dict[Entry, float]:
    """Tells the stack of a program from that of a library, and the bond of atoms from a debt."""
    asked = set(stems_of(level_stem(question.stem)))
    shared = {entry.family for text in question.distractors for entry in entries_of(bare(text))}
    lines = [
        f"{entry.family.label}: {', '.join(member.long[0] for member in entry.family.members[:8])}"
        for entry in entries
    ]
    fits = {
        entry: float(cosine)
        + _NAMED * (not asked.isdisjoint(stems_of(entry.family.label.removeprefix("type of"))))
        + _SHARED * (entry.family in shared)
        for entry, cosine in zip(entries, vocabulary.encode(lines) @ stem_vector, strict=True)
    }
    least = max(least, max(fits.values(), default=0) - _BEHIND)
    return {entry: fit for entry, fit in sorted(fits.items(), key=lambda e: -e[1]) if fit >= least}


def _capitalised(text: str) -> str:
    """Leaves "mRNA" and "pH" as they are."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
