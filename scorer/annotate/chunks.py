"""The paper's negative examples: a document's phrases of the answer's kind that are no option."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorer.annotate import Annotator
from scorer.annotate.parser import NAME_TYPES, Syntax, syntax_of
from scorer.question import Question
from scorer.records.term import Term
from scorer.text.levelling import level

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

NAME = "name"
LONGEST_CHUNK = 12  # words; a clause may have twice as many
_NUMBERS = {"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "CARDINAL"}
_CLAUSE_HEADS = {"ROOT", "ccomp", "advcl", "conj"}
_POSSESSIVE = re.compile(r"^(?:my|your|his|her|its|our|their) ", re.IGNORECASE)

Chunks = dict[str, list[str]]  # levelled texts, by phrase type or under NAME


def kind_of(option: Term | Syntax) -> str:
    """The key in `Chunks` of the phrases that are like an option."""
    return NAME if option.name_type else option.phrase


def chunks_of(doc: "Doc") -> Chunks:
    """Each of a parsed text's phrases once, without the determiner that running text gives it."""
    found: dict[str, dict[str, str]] = {}
    for kind, span in _spans(doc):
        text = level(_POSSESSIVE.sub("", span.text.strip(' \n,;:!?"“”')))
        if len(span) <= LONGEST_CHUNK * (2 if kind == "S" else 1) and re.search(r"\w", text):
            found.setdefault(kind, {}).setdefault(text.lower(), text)
    return {kind: list(texts.values()) for kind, texts in found.items()}


def non_distractors(annotator: Annotator, question: Question, chunks: Chunks) -> list[str]:
    """The chunks of the answer's kind, less those with an option's entity or synset."""
    options = annotator.annotate([question])[0]
    texts = chunks.get(kind_of(options[0]), [])
    terms = annotator.annotate([replace(question, distractors=tuple(texts))])[0][1:]
    return [text for text, term in zip(texts, terms, strict=True) if not _is_among(term, options)]


def _is_among(term: Term, options: Sequence[Term]) -> bool:
    return any(
        term.text.lower() == option.text.lower()
        or not set(term.entities).isdisjoint(option.entities)
        or (term.whole and option.whole and not set(term.synsets).isdisjoint(option.synsets))
        for option in options
    )


def _spans(doc: "Doc") -> Iterator[tuple[str, "Span"]]:
    for entity in doc.ents:
        if entity.label_ in NAME_TYPES:
            yield NAME, entity
        elif entity.label_ in _NUMBERS:
            yield "NUM", entity
    yield from (("NP", chunk) for chunk in doc.noun_chunks if chunk.root.pos_ != "PRON")
    for head in doc:
        whole = doc[head.left_edge.i : head.right_edge.i + 1]
        if head.pos_ == "VERB":
            yield "VP", doc[head.i : whole.end]
        if head.dep_ in _CLAUSE_HEADS and syntax_of(whole).phrase == "S":
            yield "S", whole
        if head.pos_ in ("ADJ", "ADV", "ADP") and not (len(whole) == 1 and head.is_stop):
            yield {"ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP"}[head.pos_], whole
