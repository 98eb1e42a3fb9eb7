"""Turns options into terms, each from itself, the stem, the answer and the document alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb.stoplist import STOP_WORDS
from kb.store import KnowledgeBase
from kb.text import stems
from scorer.annotate.lexicon import POS_OF_PHRASE, POS_OF_TAG, Lexicon
from scorer.annotate.linker import Linker
from scorer.annotate.parser import Mention, Parser, Syntax
from scorer.annotate.passage import excerpt_for, passage_of
from scorer.measures.paper import Measures
from scorer.question import Question
from scorer.records.term import NameType, Term
from scorer.text import quantities
from scorer.text.levelling import level, level_stem

LONGEST_NAME = 8  # words; a longer option is not looked for in the document or the KB
_NOTHING = Syntax("NP", "", "NN", None)


@dataclass(frozen=True, slots=True)
class _Option:
    text: str  # as in Term
    lower: str
    mention: Mention | None  # what spaCy must parse, if anything


class Annotator:
    def __init__(self, kb: KnowledgeBase, parser: Parser, measures: Measures) -> None:
        self.parser = parser
        self._kb = kb
        self._esa = measures.esa
        self._types = measures.types
        self._lexicon = Lexicon(kb.wordnet)
        self._linker = Linker(kb, self._lexicon)

    def annotate(self, questions: Sequence[Question]) -> list[list[Term]]:
        """For each question, the answer's term and then its distractors'."""
        options = [
            [
                self._read(text, question.document)
                for text in (question.answer, *question.distractors)
            ]
            for question in questions
        ]
        parsed = self.parser.analyse(o.mention for row in options for o in row if o.mention)
        return [self._terms(q, row, parsed) for q, row in zip(questions, options, strict=True)]

    def _read(self, typed: str, document: str | None) -> _Option:
        levelled = level(typed)
        lower = levelled.lower()
        natural = self._lexicon.natural_case(lower)
        text = self._lexicon.with_symbols(natural, levelled)
        if not lower or _is_number(levelled):
            return _Option(text, lower, None)
        is_short = lower.count(" ") < LONGEST_NAME
        if document and is_short and (mention := passage_of(document).find(lower)):
            return _Option(text, lower, mention)
        if self._lexicon.syntax(lower, None):
            return _Option(text, lower, None)
        titled = self._titled(lower, natural) if is_short else natural
        return _Option(text, lower, Mention(titled, 0, len(titled)))

    def _titled(self, lower: str, natural: str) -> str:
        """A name made of common words, such as "Random House", has its capitals from its title."""
        for entity in self._linker.candidates(lower) if " " in lower else ():
            title = self._kb.title(entity).partition(" (")[0]
            if title.lower() == lower and not title[1:].islower():
                return title
        return natural

    def _terms(
        self, question: Question, options: list[_Option], parsed: dict[Mention, Syntax]
    ) -> list[Term]:
        terms: list[Term] = []
        for option, entities in zip(options, self._link(question, options), strict=True):
            answer = terms[0] if terms else None
            syntax = self._syntax(option, answer, parsed)
            synsets = self._lexicon.senses(option.text, POS_OF_PHRASE.get(syntax.phrase))
            whole = bool(synsets)
            name_type = self._name_type(option, syntax, synsets, entities, answer)
            if not (whole or name_type or syntax.head in STOP_WORDS):
                synsets = self._lexicon.senses(syntax.head, POS_OF_TAG.get(syntax.tag[:2]))
            tag = "NNP" if name_type else syntax.tag
            terms.append(
                Term(
                    option.text,
                    syntax.phrase,
                    syntax.head,
                    tag,
                    name_type,
                    synsets,
                    whole,
                    entities,
                )
            )
        return terms

    def _link(self, question: Question, options: list[_Option]) -> list[tuple[int, ...]]:
        candidates = [self._linker.candidates(option.text) for option in options]
        has_context = question.stem or question.document
        if not has_context or all(len(senses) < 2 for senses in candidates):
            return [tuple(senses) for senses in candidates]
        context = stems(f"{level_stem(question.stem)} {excerpt_for(question)}")
        answer = stems(options[0].lower)

        def choose(words: list[str], rows: Sequence[dict[int, float]]) -> list[tuple[int, ...]]:
            with self._esa.spread(words) as vector:
                return [self._linker.choose(s, vector) if len(s) > 1 else tuple(s) for s in rows]

        # The answer's own words would favour its commonest sense, but they do tell a distractor's.
        without_answer = [word for word in context if word not in answer]
        return choose(without_answer, candidates[:1]) + choose(context + answer, candidates[1:])

    def _syntax(
        self, option: _Option, answer: Term | None, parsed: dict[Mention, Syntax]
    ) -> Syntax:
        if option.mention:
            return parsed[option.mention]
        if _is_number(option.text):
            return Syntax("NUM", option.lower.split()[-1], "CD", None)
        return self._lexicon.syntax(option.lower, answer.phrase if answer else None) or _NOTHING

    def _name_type(
        self,
        option: _Option,
        syntax: Syntax,
        synsets: tuple[int, ...],
        entities: tuple[int, ...],
        answer: Term | None,
    ) -> NameType | None:
        """spaCy decides in a sentence. On a bare name, what the KB knows beats its guess."""
        if syntax.phrase != "NP" or (option.mention and option.mention.is_in_context):
            return syntax.name_type
        is_name = syntax.tag.startswith("NNP")
        linked = [self._types.name_type(entity) for entity in entities if self._types.of(entity)]
        if synsets:
            listed = [kind for synset in synsets if (kind := self._lexicon.name_type(synset))]
            if answer and answer.name_type in listed:
                return answer.name_type  # "turkey", beside "Korea"
            if not is_name and linked and linked[0] in listed:
                return linked[0]  # "mercury", in a question on planets
        elif is_name and linked:
            return answer.name_type if answer and answer.name_type in linked else linked[0]
        return syntax.name_type


def _is_number(text: str) -> bool:
    """A bare count of things is a noun phrase: "One Direction", "two dogs"."""
    quantity = quantities.parse(text)
    return quantity is not None and (not quantity.noun or text[0].isdigit())
