"""Questions whose very point is the difference between two options that overlap."""

import re
from collections.abc import Callable
from functools import lru_cache

from scorer.overlap.relation import Kind, Pair
from scorer.text.asking import asks_about_code, asks_how_written, blank_of
from scorer.text.formulas import notation
from scorer.text.inflection import forms_of_one
from scorer.text.quantities import parse

Test = Callable[[Pair], bool]

_BUSY = 8  # senses; words with so many are chosen by habit, as in "do homework"


def _speaks_of(topic: str) -> Test:
    search = lru_cache(256)(re.compile(rf"\b(?:{topic})\b", re.IGNORECASE).search)
    return lambda pair: bool(search(pair.stem))


_on_type = _speaks_of(
    r"(?:which|whose)[^.?]{0,25} (?:underlin\w+|bold|italic\w*|highlighted|stressed)|indent\w*"
)
_on_names = _speaks_of(
    r"symbol|abbreviat\w+|acronym|stands? for|nicknam\w+|pseudonym|formula for|formerly"
    r"|renamed|(?:originally|previously|once) (?:called|named|known)|formal|informal|slang"
    r"|(?:was|were) (?:known as|called) what|(?:real|birth|pen|stage|former|old|original|current"
    r"|modern|new|official|full|first|last|middle|scientific|Latin|Greek|Roman|IUPAC|common"
    r"|chemical|British|American|medical) (?:name|word|term|English|god|goddess|equivalent"
    r"|counterpart)"
)
_on_style = _speaks_of(
    r"concise\w*|wordy|revis\w+|rewrit\w+|rephras\w+|passive|active voice|polite|(?:in)?formal"
    r"|best (?:version|combines)|underlined (?:portion|part)|translat(?:e|ion of)"
    r"|sentences? (?:uses?|contains?)|is an example of (?:an? )?(?:simile|metaphor)"
)
_on_notation = _speaks_of(
    r"simplest|lowest terms|simplified|reduced?|significant|sig figs?|notation|standard form"
    r"|improper|mixed number|decimal places?|precis\w+|version|time signature|binary|written"
    r"|format\w*|as an? (?:decimal|fraction|percent\w*)|(?:appropriate|best|SI) unit"
)
_on_shape = _speaks_of(
    r"factor\w*|expand\w*|form|simplest|(?:fully|completely) simplif\w+|rationali[sz]\w+|notation"
    r"|step|represents?|models?|shows?|in terms of|(?:re)?writ\w+"
)
_on_operands = _speaks_of(
    r"property|law|commut\w+|dimensions?|matri(?:x|ces)|vectors?|order|standard form|array"
)
_on_intervals = _speaks_of(r"intervals?|range")
_on_order = _speaks_of(
    r"order|sequence|respectively|first|then|before|after|arrange\w*|from|pairs?|and|_+[^_]+_+"
)
_on_level = _speaks_of(
    r"most (?:specific|general|inclusive|precise)|broadest|narrowest|level of|rank"
)


def _on_writing(pair: Pair) -> bool:
    return asks_how_written(pair.stem)


def _are_literals(pair: Pair) -> bool:
    """In a program, 3.0 is not 3, nor True true."""
    return asks_about_code(pair.stem) and all(text.count(" ") < 3 for text in pair.typed)


def _spelling_fills_a_blank(pair: Pair) -> bool:
    """As "a moon" and "the moon" do, or "every day" and "everyday"."""
    return bool(blank_of(pair.stem)) and len({t.lower().strip(" .") for t in pair.typed}) > 1


def _usage_fills_a_blank(pair: Pair) -> bool:
    """As "child" and "children" do, or "make" and "do"."""
    if not blank_of(pair.stem):
        return False
    are_busy = all(len(pair.senses.of(text.split()[0]).senses) >= _BUSY for text in pair.texts)
    return forms_of_one(*pair.texts) or (are_busy and pair.b.phrase != "NP")


def _shape_is_asked_for(pair: Pair) -> bool:
    """Putting the terms in another order changes no shape. The stem's own formula is no answer."""
    a, b, stem = (notation(text).replace(" ", "") for text in (*pair.typed, pair.stem))
    signs = [sorted(re.sub(r"[+*{}()]", "", text)) for text in (a, b)]
    is_restated = any(text in stem and not parse(text) for text in (a, b))
    return signs[0] != signs[1] and (is_restated or _on_shape(pair))


def _are_pressures(pair: Pair) -> bool:
    """120/80 is not 90/60."""
    is_on_pressure = re.search(r"pressure|\bBP\b|mm ?Hg", " ".join((pair.stem, *pair.typed)))
    return bool(is_on_pressure) and all(re.search(r"\d\d/\d\d", text) for text in pair.typed)


def _both_ends_are_asked_for(pair: Pair) -> bool:
    spans = map(parse, pair.typed)
    return _on_intervals(pair) and all(span and span.is_range for span in spans)


_TESTS: dict[Kind, tuple[Test, ...]] = {
    "text": (_on_type,),  # which the bank's format may have lost
    "spelling": (_on_type, _on_writing, _are_literals, _spelling_fills_a_blank),
    "value": (_on_notation, _are_literals, _are_pressures),
    "formula": (_on_operands, _shape_is_asked_for, _are_literals),
    "crossing": (_both_ends_are_asked_for,),
    "range": (_both_ends_are_asked_for,),
    "alias": (_on_writing, _on_names, _are_literals),
    "list": (_on_writing, _on_names, _on_order, _are_literals),
    "synonym": (_on_writing, _on_names, _are_literals, _usage_fills_a_blank),
    "near": (_on_writing, _on_level, _are_literals, _usage_fills_a_blank),
    "paraphrase": (_on_writing, _on_style),
    "kind": (_on_writing, _on_level, _are_literals),
    "instance": (_on_writing, _on_level, _are_literals),
    "part": (_on_writing, _are_literals),
}


def is_tested(kind: Kind, pair: Pair) -> bool:
    """Whether the stem makes rivals of two options that are so related."""
    return any(test(pair) for test in _TESTS[kind])
