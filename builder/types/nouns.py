"""What the words of a noun phrase mean, by the alignment table and by WordNet."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from builder.types.alignment import Meaning, alignment, label
from builder.types.lead import NounPhrase, Role, word_set
from kb.wordnet import WordNet
from kb.wordnet_forms import base_forms

CACHED = 100_000
_LONGEST_COMPOUND = 3
_TOPICS = word_set("AcademicSubject Ideology MusicGenre Race Sport")
_IRREGULAR_PARTICIPLES = word_set(
    """born bred built drawn found given grown held led made run seen set shown sold spoken sung
    taken written"""
)


class Nouns:
    def __init__(self, dbo_classes: Iterable[str]) -> None:
        self._wordnet = WordNet.open()
        self._table = alignment()
        names = (*self._table.senses, *dbo_classes)
        self._compounds = {label(name).lower(): name for name in names if " " in label(name)}
        self.role = lru_cache(CACHED)(self._role)
        self._compound_meanings = lru_cache(CACHED)(self._meanings)

    def meanings(self, phrase: Sequence[str]) -> tuple[Meaning, ...]:
        """Those of the longest known compound that ends the phrase, the likeliest first."""
        return self._compound_meanings(tuple(phrase[-_LONGEST_COMPOUND:]))

    def last_listed(self, words: Sequence[str]) -> list[Meaning]:
        """The last of the words that names a class: "Infobox England place with map" is a place."""
        heads = (self.meanings(words[:end])[:1] for end in range(len(words), 0, -1))
        return [meaning for head in heads for meaning in head if meaning.dbo_class][:1]

    def senses(self, name: str) -> list[int]:
        """The nouns that WordNet spells just so: "Big Fish" is a film, "Big fish" a person."""
        wordnet = self._wordnet
        return [
            sense
            for sense in wordnet.senses(name)
            if wordnet.pos(sense) == "n" and any(a[1:] == name[1:] for a in wordnet.lemmas(sense))
        ]

    def prevailing(self, senses: list[int]) -> list[int]:
        """Just the first sense, if WordNet's corpus has it more often than all the others."""
        first, *others = map(self._wordnet.frequency, senses or [0])
        return senses[:1] if first > sum(others) else senses

    def is_topic(self, phrase: str) -> bool:
        """Whether a title's qualifier names a field, not a kind: "Ring (mathematics)"."""
        senses = (meaning.sense for meaning in self.meanings(phrase.split())[:1])
        return any(_TOPICS.intersection(self._table.classes_above(sense)) for sense in senses)

    def is_address(self, name: str) -> bool:
        """Whether a name ends in a state or a country, as "Aurora, Ontario" does."""
        senses = self.senses(name.rpartition(", ")[2]) if ", " in name else []
        return any("AdministrativeRegion" in self._table.classes_above(sense) for sense in senses)

    def fitting(self, meanings: Sequence[Meaning], subjects: Sequence[int]) -> list[Meaning]:
        """The meaning that WordNet puts above one of the subject's senses, else the likeliest.

        WordNet then also knows a narrower kind: a lion is "an animal", and there a big cat.
        """
        for meaning in meanings if subjects else ():
            for subject in subjects:
                if self._wordnet.ancestors(subject).get(meaning.sense):
                    return [meaning, self.kind_of(subject, under=meaning.sense)]
        return list(meanings[:1])

    def persons_first(self, meanings: Sequence[Meaning]) -> tuple[Meaning, ...]:
        person = self._table.senses["Person"]
        ancestors = self._wordnet.ancestors
        return tuple(sorted(meanings, key=lambda meaning: person not in ancestors(meaning.sense)))

    def kind_of(self, sense: int, under: int = 0) -> Meaning:
        parents = self._wordnet.related(sense, "hypernym")
        return Meaning(next((p for p in parents if under in self._wordnet.ancestors(p)), 0))

    def _meanings(self, phrase: NounPhrase) -> tuple[Meaning, ...]:
        if not phrase:
            return ()
        compound = " ".join(phrase)
        forms = [compound, *base_forms(compound, "n", {})]
        senses = self._wordnet.synsets(compound, "n")
        found = [Meaning(sense) for sense in senses if not self._wordnet.is_instance(sense)]
        if listed := next(filter(None, map(self._table.meanings.get, forms)), None):
            return (listed, *(meaning for meaning in found if meaning.sense != listed.sense))
        shorter = self.meanings(phrase[1:] or compound.split("-")[1:][-1:])  # "singer-guitarist"
        # WordNet's "small town" is a group of people.
        if not found or (shorter and shorter[0].dbo_class and not self._is_aligned(found[0])):
            found = list(shorter)
        if found and (dbo_class := next(filter(None, map(self._compounds.get, forms)), None)):
            found[0] = Meaning(self._table.senses.get(dbo_class, found[0].sense), dbo_class)
        return tuple(found)

    def _is_aligned(self, meaning: Meaning) -> bool:
        return bool(self._table.classes_above(meaning.sense))

    def _role(self, word: str) -> Role:
        if word in _IRREGULAR_PARTICIPLES:
            return Role.PARTICIPLE
        if word in self._table.meanings:
            return Role.NOUN
        parts = [self._wordnet.pos(sense) for sense in self._wordnet.synsets(word)]
        if word.endswith(("ed", "ing")) and "v" in parts and parts[0] != "n":
            return Role.PARTICIPLE
        is_modifier = parts[:1] in (["a"], ["r"])
        return Role.NOUN if not is_modifier and self.meanings([word]) else Role.OTHER
