"""Types for an article from its infobox, its lead sentence, its title and its categories."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from builder.types import infobox, lead, titles
from builder.types.alignment import Meaning, alignment, label
from builder.types.nouns import CACHED, Nouns
from builder.types.schema import ClassRow, Mappings, Ontology
from builder.types.schemes import ClassScheme, DBpediaScheme, WordNetScheme, most_specific

MAX_INFERRED = 4

_UNTELLING = ("infobox band", "infobox musical artist")  # each serves both bands and singers

ClassIds = tuple[int, ...]


class Typer:
    """Classes are DBpedia's if there is an ontology, else WordNet's nouns."""

    def __init__(self, ontology: Ontology = (), mappings: Mappings = ()) -> None:
        self._ontology, self._mappings = ontology, mappings
        self._cases = dict(mappings)
        self.taxonomy: ClassScheme = DBpediaScheme(ontology) if ontology else WordNetScheme()
        self.agree = self.taxonomy.agree
        self.given = lru_cache(CACHED)(self._given)
        self.combine = lru_cache(CACHED)(self._combine)
        self._majority = lru_cache(CACHED)(self._majority_of)
        self._of_category = lru_cache(CACHED)(self._category_types)

    def __reduce__(self) -> tuple[object, tuple[Ontology, Mappings]]:
        return typer_for, (self._ontology, self._mappings)

    @property
    def classes(self) -> list[ClassRow]:
        """Empty under WordNet's taxonomy."""
        return [
            ClassRow(
                label(name),
                self.taxonomy.parents(cls),
                tuple(sense for sense, covering in alignment().classes.items() if covering == name),
            )
            for cls, (name, _) in enumerate(self._ontology)
        ]

    def infer(self, title: str, lead: str = "", wikitext: str = "") -> ClassIds:
        """The most specific classes of an article, the surest first. A title alone may do."""
        if noun := titles.certain_noun(title):
            return self._of_phrase(noun)
        name, qualifier = titles.split_qualifier(title)
        senses = self._nouns.senses(name)
        usual = senses if name == title else []  # a qualifier marks some other sense of the name
        types = self._of_lead(lead, senses, usual)
        if qualifier and not self._nouns.is_topic(qualifier):
            types = self._with_qualifier(types, qualifier)
        types = self.combine(self._of_infobox(wikitext), types)
        return types or self._last_resort(name, usual, lead, wikitext)

    @cached_property
    def _nouns(self) -> Nouns:
        return Nouns(name for name, _ in self._ontology)

    def _given(self, dbo_class: str) -> ClassIds:
        """A DBpedia class as a class of this taxonomy, if it has a place there."""
        if not (sense := alignment().senses.get(dbo_class)):
            meanings = self._nouns.meanings(label(dbo_class).lower().split())
            sense = meanings[0].sense if meanings else 0
        return self._classes([Meaning(sense, dbo_class)])

    def _combine(self, trusted: ClassIds, guessed: ClassIds) -> ClassIds:
        """`trusted`, sharpened and joined by the guesses that are of the same broad kind."""
        anchors = trusted or guessed[:1]
        agreed = [guess for guess in guessed if any(self.agree(cls, guess) for cls in anchors)]
        return most_specific(self.taxonomy, [*trusted, *agreed[:MAX_INFERRED]])

    def _of_infobox(self, wikitext: str) -> ClassIds:
        """The class that DBpedia maps the infobox to, or else the one that its name suggests."""
        for name, start in infobox.infoboxes(wikitext):
            cases = self._cases.get(name)
            dbo_class = cases and infobox.mapped_class(cases, wikitext, start)
            if dbo_class and (mapped := self.given(dbo_class)):
                return mapped
            named = self._classes(self._nouns.last_listed(name.split()))
            if named and name not in _UNTELLING:
                return named
        return ()

    def _of_lead(self, text: str, senses: list[int], usual: list[int]) -> ClassIds:
        nouns = self._nouns
        for phrases in lead.definitions(text, nouns.role):
            heads = [nouns.meanings(phrase) for phrase in phrases]
            if lead.has_life_dates(text):
                heads = [nouns.persons_first(meanings) for meanings in heads]
            guesses = [cls for head in heads for cls in self._classes(nouns.fitting(head, senses))]
            if not guesses:
                continue
            types = self._majority(tuple(guesses))
            # A head that the table does not list may be misread: an ocean is "a division".
            if usual and not any(head and head[0].dbo_class for head in heads):
                kinds = self._classes(map(nouns.kind_of, usual))
                if not any(self.agree(types[0], kind) for kind in kinds):
                    return self._classes([nouns.kind_of(usual[0])])
            return types
        return ()

    def _with_qualifier(self, of_lead: ClassIds, qualifier: str) -> ClassIds:
        """A qualifier overrules the lead if the table lists it, as it does "band" or "plant"."""
        meanings = self._nouns.meanings(qualifier.lower().split())[:1]
        if meanings and meanings[0].dbo_class:
            return self.combine(self._classes(meanings), of_lead)
        return self.combine(of_lead, self._classes(meanings))

    def _majority_of(self, guesses: ClassIds) -> ClassIds:
        """The guesses of one broad kind: the commonest, or a person's if the last one is.

        So "a film, television and stage actor" is no film.
        """
        camps = [tuple(cls for cls in guesses if self.agree(guess, cls)) for guess in guesses]
        is_person = any(self.agree(guesses[-1], person) for person in self.given("Person"))
        return self.combine((), camps[-1] if is_person else max(reversed(camps), key=len))

    def _last_resort(self, name: str, senses: list[int], text: str, wikitext: str) -> ClassIds:
        return (
            self._of_categories(wikitext)
            or self._of_senses(senses)
            or self._of_phrase(titles.likely_noun(name))
            or (self.given("Person") if lead.tells_of_a_person(text) else ())
            or (self.given("Settlement") if self._nouns.is_address(name) else ())
        )

    def _of_phrase(self, phrase: str) -> ClassIds:
        return self._classes(self._nouns.meanings(phrase.lower().split())[:1])

    def _of_categories(self, wikitext: str) -> ClassIds:
        votes = [cls for name in infobox.categories(wikitext) for cls in self._of_category(name)]
        return (max(votes, key=votes.count),) if votes else ()

    def _category_types(self, name: str) -> ClassIds:
        """A plural says what its members are ("Rivers of France"); a singular, only their topic."""
        for phrases in lead.readings(name.split(), self._nouns.role):
            head = phrases[-1][-1]
            if head.endswith("s") and not head.endswith(("ss", "ics", "us", "is")):
                return self._classes(m for m in self._nouns.meanings(phrases[-1]) if m.dbo_class)
        return ()

    def _of_senses(self, senses: list[int]) -> ClassIds:
        """What WordNet makes of the title, if one sense prevails or all are of one broad kind."""
        senses = self._nouns.prevailing(senses)
        kinds = self._classes(map(self._nouns.kind_of, senses))
        is_sure = len(kinds) == len(senses) and all(self.agree(kinds[0], cls) for cls in kinds)
        return kinds[:1] if is_sure else ()

    def _classes(self, meanings: Iterable[Meaning]) -> ClassIds:
        return tuple(cls for cls in map(self.taxonomy.classify, meanings) if cls)


@lru_cache(1)
def typer_for(ontology: Ontology, mappings: Mappings) -> Typer:
    """A worker is sent the typer with every piece, and keeps the one whose caches are warm."""
    return Typer(ontology, mappings)
