"""Says in plain words which evidence decided a score."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from kb.store import KnowledgeBase
from scorer.measures.types import Types
from scorer.ranking.features import surface
from scorer.ranking.features.siblings import Siblings
from scorer.records.case import Ground
from scorer.records.term import Phrase, Term
from scorer.text.articles import with_article
from scorer.text.wording import stems_of, wording_of

SECOND_REASON = 0.25  # of the first one's weight
CLOSE_KIN = 0.85  # in Wu and Palmer's similarity
VAGUEST_SYNSET = 5  # in depth; above it lie "whole", "organism" and the like
FARTHEST_COUSINS = 5  # in steps between two senses
_PHRASES: dict[Phrase, str] = {
    "NP": "a noun phrase",
    "VP": "a verb phrase",
    "ADJP": "an adjective",
    "ADVP": "an adverb",
    "PP": "a prepositional phrase",
    "NUM": "a number",
    "S": "a clause",
}
_NAME_TYPES = {"person": "person", "location": "place", "organisation": "organisation"}

Phrasing = Callable[[Term, Term], str | None]  # None where it would not be true of the pair


class Reasons:
    def __init__(self, kb: KnowledgeBase, types: Types, siblings: Siblings) -> None:
        self._kb = kb
        self._types = types
        self._siblings = siblings
        self._praise: dict[Ground, Phrasing] = {
            "likeness": self._alike,
            "topic": lambda *_: "on the answer's topic",
            "stem": lambda *_: "fits the question",
            "form": _same_form,
            "words": _same_words,
            "amount": _near_value,
        }
        self._blame: dict[Ground, Phrasing] = {
            "likeness": self._unlike,
            "topic": lambda *_: "little is known to connect it with the answer",
            "stem": lambda *_: "a poor fit to the question",
            "form": _other_form,
            "words": _other_words,
            "amount": _far_value,
        }

    def explain(
        self, answer: Term, candidate: Term, grounds: Mapping[Ground, float], stem: str
    ) -> str:
        """The one or two grounds that pushed the log-odds the farthest their way."""
        sign = 1 if sum(grounds.values()) >= 0 else -1
        phrasings = self._praise if sign > 0 else self._blame
        if sign < 0 and grounds.get("echo", 0) < 0 and _echoes(candidate, stem):
            phrasings = {**phrasings, "echo": lambda *_: "repeats the question's words"}
        reasons: list[str] = []
        least = 0.0
        for ground in sorted(phrasings, key=lambda ground: -sign * grounds.get(ground, 0)):
            weight = sign * grounds.get(ground, 0)
            if weight <= least or len(reasons) == 2:
                break
            if reason := phrasings[ground](answer, candidate):
                reasons.append(reason)
                least = SECOND_REASON * weight
        return "; ".join(reasons) or "nothing marks it out as a rival to the answer"

    def _alike(self, answer: Term, candidate: Term) -> str:
        if answer.phrase == candidate.phrase == "NUM":
            return "a value like the answer's"
        if shared := self._shared_class(answer, candidate):
            return f"{with_article(shared)}, like the answer"
        if answer.whole and candidate.whole and self._siblings.meeting(answer, candidate).opposites:
            return "the answer's opposite"
        if answer.phrase == candidate.phrase == "NP":
            return "the same sort of thing as the answer"
        return "along the same lines as the answer"

    def _unlike(self, answer: Term, candidate: Term) -> str:
        if shared := self._shared_class(answer, candidate):
            return f"{with_article(shared)} too, but not a close rival to the answer"
        ours, theirs = self._class_of(answer), self._class_of(candidate)
        if ours and theirs and ours != theirs:
            return f"{with_article(theirs)}, where the answer is {with_article(ours)}"
        return "far from the answer in meaning"

    def _shared_class(self, answer: Term, candidate: Term) -> str | None:
        """The linked entities' class comes first: the context chose them, but not the synsets."""
        if not answer.phrase == candidate.phrase == "NP":
            return None
        # In their rarer senses, a shark and a whale are both persons.
        answer = replace(answer, entities=answer.entities[:1], synsets=answer.synsets[:1])
        kinship = self._types.compare(answer.entities, candidate.entities)
        classes = []
        if kinship.shared is not None and kinship.similarity >= CLOSE_KIN and kinship.depth > 2:
            classes.append(self._kb.taxonomy.label(kinship.shared))
        if answer.whole and candidate.whole:
            meeting = self._siblings.meeting(answer, candidate)
            steps = meeting.answer_steps + meeting.candidate_steps
            synset = self._siblings.nearest_class(answer, candidate)
            if synset and steps <= FARTHEST_COUSINS and meeting.meeting_depth >= VAGUEST_SYNSET:
                classes.append(self._kb.wordnet.lemmas(synset)[0])
        if answer.name_type and answer.name_type == candidate.name_type:
            classes.append(_NAME_TYPES[answer.name_type])
        own = (answer.text.lower(), candidate.text.lower())
        return next((name for name in classes if name.lower() not in own), None)

    def _class_of(self, term: Term) -> str | None:
        """What a term is, where that is beyond doubt."""
        if term.phrase != "NP" or not (term.synsets or term.entities):
            return None  # spaCy takes any unknown word for a name
        if term.name_type:
            return _NAME_TYPES[term.name_type]
        wordnet = self._kb.wordnet
        parents = (p for synset in term.synsets for p in wordnet.related(synset, "hypernym"))
        if term.whole and len(term.synsets) == 1:
            return next((wordnet.lemmas(parent)[0] for parent in parents), None)
        return None


def _echoes(candidate: Term, stem: str) -> bool:
    return surface.share(stems_of(candidate.text), stems_of(stem)) > 0


def _same_form(answer: Term, candidate: Term) -> str | None:
    return None if _other_form(answer, candidate) else "has the answer's form"


def _other_form(answer: Term, candidate: Term) -> str | None:
    if answer.phrase != candidate.phrase:
        return f"{_PHRASES[candidate.phrase]}, where the answer is {_PHRASES[answer.phrase]}"
    ours, theirs = len(answer.text), len(candidate.text)
    if abs(ours - theirs) > max(min(ours, theirs), 5):
        return f"much {'longer' if theirs > ours else 'shorter'} than the answer"
    return None if answer.tag == candidate.tag else "differs from the answer in grammar"


def _shared_words(answer: Term, candidate: Term) -> float:
    return surface.share(wording_of(answer.text).tokens, wording_of(candidate.text).tokens)


def _same_words(answer: Term, candidate: Term) -> str | None:
    share_a_stem = surface.share(stems_of(answer.text), stems_of(candidate.text)) > 0
    is_alike = share_a_stem or _shared_words(answer, candidate) >= 0.5
    return "worded like the answer" if is_alike else None


def _other_words(answer: Term, candidate: Term) -> str:
    repeats = _shared_words(answer, candidate) >= 0.5
    return "repeats the answer's words" if repeats else "worded unlike the answer"


def _near_value(answer: Term, candidate: Term) -> str | None:
    same = surface.amount(answer, candidate).same_dimension == 1
    return "of a believable size" if same else None


def _far_value(answer: Term, candidate: Term) -> str | None:
    amount = surface.amount(answer, candidate)
    if amount.quantities == 1:
        return "only one of it and the answer is a number"
    if amount.same_dimension == 0:
        return "measures something other than the answer does"
    return "far from the answer's value" if amount.value_gap > 0 else None
