"""Phrase type, head and name type, from spaCy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scorer.records.term import NameType, Phrase
from scorer.text.levelling import one_line

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

CACHED = 100_000  # mentions
NAME_TYPES: dict[str, NameType] = {
    "PERSON": "person",
    "GPE": "location",
    "LOC": "location",
    "FAC": "location",
    "ORG": "organisation",
}
_PHRASES: dict[str, Phrase] = {"VB": "VP", "JJ": "ADJP", "RB": "ADVP", "IN": "PP", "CD": "NUM"}
_CLAUSE_MARKS = {"nsubj", "nsubjpass", "csubj", "expl", "mark"}


class Syntax(NamedTuple):
    phrase: Phrase
    head: str
    tag: str
    name_type: NameType | None


class Mention(NamedTuple):
    """Characters `start` to `end` of `text`: an option in its sentence, or on its own."""

    text: str
    start: int
    end: int

    @property
    def is_in_context(self) -> bool:
        return self.end - self.start < len(self.text)


class Parser:
    """Loads spaCy, which takes two seconds, only once there is something to parse."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[Mention, Syntax] = {}

    @cached_property
    def _pipeline(self) -> "Language":
        import spacy

        return spacy.load(self._folder, exclude=["lemmatizer", "senter"])

    def parse(self, texts: Iterable[str]) -> Iterator["Doc"]:
        """Whole texts, with tags, dependencies, noun chunks and names."""
        return self._pipeline.pipe(map(one_line, texts), batch_size=32)

    def analyse(self, mentions: Iterable[Mention]) -> dict[Mention, Syntax]:
        """The syntax of each mention."""
        if len(self._known) > CACHED:
            self._known.clear()
        wanted = dict.fromkeys(mentions)
        new: dict[str, list[Mention]] = defaultdict(list)
        for mention in wanted:
            if mention not in self._known:
                new[mention.text].append(mention)
        # Finding names takes over half of the time, and a text without a capital has none.
        for lower, skipped in ((False, []), (True, ["ner"])):
            if texts := [text for text in new if text.islower() == lower]:
                docs = self._pipeline.pipe(
                    texts, disable=["attribute_ruler", *skipped], batch_size=128
                )
                for text, doc in zip(texts, docs, strict=True):
                    self._known |= {m: syntax_of(_span(doc, m)) for m in new[text]}
        return {mention: self._known[mention] for mention in wanted}


def _span(doc: "Doc", mention: Mention) -> "Span":
    return doc.char_span(mention.start, mention.end, alignment_mode="expand") or doc[:]


def syntax_of(span: "Span") -> Syntax:
    """A phrase is of its head's kind; a verb that has its subject with it makes a clause."""
    head = span.root
    phrase = _PHRASES.get(head.tag_[:2], "NP")
    inside = [child for child in head.children if span.start <= child.i < span.end]
    if phrase == "PP":  # its meaning is in its object
        head = next((child for child in inside if child.dep_ in ("pobj", "pcomp")), head)
    if phrase == "VP" and any(child.dep_ in _CLAUSE_MARKS for child in inside):
        phrase = "S"
    name_type = NAME_TYPES.get(head.ent_type_) if phrase == "NP" else None
    return Syntax(phrase, head.lower_, head.tag_, name_type)
