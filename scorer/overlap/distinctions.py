"""Questions whose very point is the difference between two options that overlap."""

import re
from functools import lru_cache

from scorer.overlap.relation import Kind, Pair, Relation
from scorer.text.asking import blank_of
from scorer.text.inflection import forms_of_one

_WRITING = (
    r"spel[lt]\w*|misspel\w+|capitali[sz]\w+|capital letters?|punctuat\w+|hyphen\w*|plural"
    r"|singular|gramma\w+|tense|articles?|apostrophes?|commas?|(?:upper|lower)[ -]?case|syntax"
    r"|written correctly|correctly written|correct (?:form|sentence)|sentence is correct"
    r"|the output|valid|variable name|prints?|printed"
    r"|identifier|keyword|command|pronounc\w+|rhymes?"
)
_NAMES = (
    r"symbol|abbreviat\w+|acronym|stands? for|nicknam\w+|pseudonym|formula for|formerly"
    r"|renamed|(?:originally|previously|once) (?:called|named|known)|formal|informal|slang"
    r"|(?:real|birth|pen|stage|former|old|original|current|modern|new|official|full|first|last"
    r"|middle|scientific|Latin|Greek|Roman|IUPAC|common|chemical|British|American|medical)"
    r" (?:name|word|term|English|god|goddess|equivalent|counterpart)"
)
_NOTATION = (
    r"simplest|lowest terms|simplified|reduced?|significant|sig figs?|notation|standard form"
    r"|improper|mixed number|decimal places?|precis\w+|version|time signature|binary|written"
    r"|format\w*|as an? (?:decimal|fraction|percent\w*)|(?:appropriate|best|SI) unit"
    r"|the output|prints?"
)
_ORDER = r"order|sequence|respectively|first|then|before|after|arrange\w*|from|pairs?|and|_+[^_]+_+"
_LEVEL = r"most (?:specific|general|inclusive|precise)|broadest|narrowest|level of|rank"
# What a stem that tests each kind of relation speaks of.
_TOPICS: dict[Kind, tuple[str, ...]] = {
    "text": (_WRITING,),
    "value": (_NOTATION,),
    "crossing": (),
    "range": (),
    "alias": (_WRITING, _NAMES),
    "list": (_WRITING, _NAMES, _ORDER),
    "synonym": (_WRITING, _NAMES),
    "near": (_WRITING, _LEVEL),
    "kind": (_WRITING, _LEVEL),
    "instance": (_WRITING, _LEVEL),
    "part": (_WRITING,),
}


def is_tested(relation: Relation, pair: Pair) -> bool:
    """Whether the stem makes rivals of two options that are so related."""
    if any(_speaks_of(topic, pair.stem) for topic in _TOPICS[relation.kind]):
        return True
    if not blank_of(pair.stem):
        return False
    if relation.kind == "text":  # "a moon", "the moon"; "every day", "everyday"
        return len({text.lower().strip(" .") for text in pair.typed}) > 1
    return relation.kind in ("synonym", "alias") and forms_of_one(*pair.texts)  # child, children


@lru_cache(maxsize=256)
def _speaks_of(topic: str, stem: str) -> bool:
    return bool(re.search(rf"\b(?:{topic})\b", stem, re.IGNORECASE))
