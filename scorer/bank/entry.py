"""What every format shares: making a question of its parts, or saying why that cannot be done."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from scorer.question import MAX_OPTIONS, Origin, Picture, Question, Skipped

Entry = Question | Skipped
BLANK = "_____"  # the gap in a stem that the answer fills

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\xad\u200b\ufeff]")
_LABEL = re.compile(r"(?:\(?([A-Za-z])\)\s*|([A-Za-z])(?:[.:]| [-–])\s+|([A-Z])\.(?!\w\.))(?=\S)")
_SPECIES = re.compile(r"[A-Z]\. [a-z]+(?:is|us|ans|ens|ana|ae|um|er|i)")  # B. subtilis, C. elegans
_SELECT_ALL_TYPE = re.compile(
    r"m[ars]q?|multi(ple)?(answers?|responses?|select|correct)|checkbox(es)?|selectall(thatapply)?"
)
_CHOICE_TYPE = re.compile(r"mcq?|multi(ple)?(choice)?|single(choice|answer|select)?|choice|radio")
_SEVERAL = re.compile(
    r"\b(?:all|any|each)(?: \w+){0,3} (?:that|which) (?:appl|are\b)|\bone or more\b"
    r"|\b(?:select|choose|check|mark|tick|pick|circle|identify|name|which|what)(?: the)? "
    r"(?:all|every|each|both|two|three|four|five|[2-5])\b"
    r"|\b(?:more than one|multiple|several)(?: \w+)? (?:answer|option|choice|response)"
    r"|\bwhich(?! one)(?: of (?:the|these|those))?(?: (?!is\b|was\b)\w+){0,2} (?:are|were|have)\b"
    r"|\b(?:which|select|choose|pick|tick)(?: of the following| the)? (?!does)\w{3,}(?<![sui])s\b"
    r"(?! (?:is|was|has)\b)"
    r"|\bis ?/ ?are\b|\bis ?\(are\)|\w\(s\)",
    re.IGNORECASE,
)
_TRUTHS = {"true": True, "t": True, "false": False, "f": False}
_SET_FLAGS = {"1", "x", "y", "yes", "true", "t", "correct", *"✓✔✅☑☒"}
_TYPE_NAMES = {
    "true/false": ("tf", "truefalse", "trueorfalse", "boolean", "eitheror"),
    "essay": ("essay", "es", "ess", "wr", "longanswer", "shortresponse", "sr"),
    "short-answer": ("shortanswer", "sa", "fb", "fib", "fillintheblank"),
    "matching": ("matching", "match", "mat", "m", "mt"),
    "ordering": ("ordering", "order", "ord", "o"),
    "numerical": ("numerical", "numeric", "num"),
    "description": ("description", "textonly"),
    "calculated": ("calculatedmulti", "calculatedsimple"),
}
_TYPES = {code: name for name, codes in _TYPE_NAMES.items() for code in codes}


class Malformed(Exception):
    """One question is broken; the others in its file are still read."""

    def at(self, where: str, name: str | None = None) -> Skipped:
        return malformed(where, str(self), name)


def malformed(where: str, why: str, name: str | None = None) -> Skipped:
    """`name` is the item's id, or else its stem."""
    return Skipped(where, why, True, _shortened(name or "", 60) or None)


def other_type(where: str, kind: str, name: str | None = None) -> Skipped:
    """An item that is not multiple choice. `kind` is its type in any format's words."""
    kind = _TYPES.get(_type_code(kind)) or " ".join(kind[:40].lower().replace("_", " ").split())
    why = "text that asks nothing" if kind == "description" else f"{kind} question"
    return Skipped(where, why, False, _shortened(name or "", 60) or None)


def is_choice_type(kind: str, *, default: bool = False) -> bool:
    """`default` answers for a type that is not known."""
    code = _type_code(kind)
    is_known = _CHOICE_TYPE.fullmatch(code) or _SELECT_ALL_TYPE.fullmatch(code)
    return bool(is_known) or (default and code not in _TYPES)


def is_select_all_type(kind: str) -> bool:
    return bool(_SELECT_ALL_TYPE.fullmatch(_type_code(kind)))


def is_true_false_type(kind: str) -> bool:
    return _TYPES.get(_type_code(kind)) == "true/false"


def _type_code(kind: str) -> str:
    return re.sub("[^a-z]|question", "", kind.lower())


def choice_question(
    where: str,
    stem: str,
    options: Sequence[str],
    keys: Collection[int],
    *,
    several: bool | None = None,
    id: str | None = None,
    document: str | None = None,
    pictures: Sequence[Picture | None] = (),
    origin: Origin | None = None,
) -> Entry:
    """The question whose right options stand at `keys`.

    `several` is whether the file lets learners pick more than one. Where it does not say, more
    keys than one may be a slip, and stand only if the stem asks for them.
    """
    places = sorted(set(keys))
    answers = [options[place] for place in places]
    if fault := _fault(stem, options, answers, several):
        return malformed(where, fault, id or stem)
    return Question(
        stem,
        answers[0],
        tuple(option for place, option in enumerate(options) if place not in keys),
        document or None,
        id or None,
        places[0],
        where,
        tuple(answers[1:]),
        tuple(places[1:]),
        tuple(pictures) if any(pictures) else (),
        origin,
    )


def _fault(
    stem: str, options: Sequence[str], answers: list[str], several: bool | None
) -> str | None:
    if not stem:
        return "no stem: write the question"
    if not options:
        return "no options: list the answer and its distractors"
    if len(options) > MAX_OPTIONS:
        return f"{len(options):,} options: the limit is {MAX_OPTIONS:,}"
    if not answers:
        return "no key: mark the right option"
    if not all(answers):
        return "the right option is empty: write the answer"
    if len(answers) > 1 and not (asks_for_several(stem) if several is None else several):
        remedy = "let learners pick several" if several is False else 'say "Select all that apply"'
        return (
            f"{excerpt(answers[0])} and {excerpt(answers[1])} are both marked as right, "
            f"in a question that asks for one: mark one, or {remedy}"
        )
    return None


def asks_for_several(stem: str) -> bool:
    return bool(_SEVERAL.search(stem))


def truth_of(text: str) -> bool | None:
    """What the key of a true/false question says, if it is such a key."""
    return _TRUTHS.get(text.strip(" .").lower())


def is_flag_set(cell: str) -> bool:
    """Whether the cell beside an option says that it is right."""
    return cell.strip(" \ufe0f").lower() in _SET_FLAGS


def weight_of(text: str) -> float:
    try:
        return float(text.replace(",", ".").removesuffix("%") or 0)
    except ValueError as error:
        raise Malformed(f"an option's weight is {excerpt(text)}: make it a number") from error


def keys_by_weight(weights: Sequence[float], *, several: bool) -> list[int]:
    """Where learners pick one option, those that earn only partial credit are distractors."""
    best = max(weights, default=0)
    return [n for n, weight in enumerate(weights) if weight > 0 and (several or weight == best)]


def without_labels(options: list[str]) -> list[str]:
    """Options less the "A.", "B." and "C." that were typed into their text."""
    texts = []
    for place, option in enumerate(options):
        label = _LABEL.match(option)
        if not label or ord("".join(label.groups("")).lower()) - ord("a") != place:
            return options
        texts.append(option[label.end() :])
    return options if len(set(texts)) < 2 or all(map(_SPECIES.fullmatch, options)) else texts


def visible(text: str) -> str:
    """Text less the unseen differences that copying and pasting leave in it."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))


def excerpt(text: str) -> str:
    """Enough of a user's text for them to find it."""
    return f'"{_shortened(text, 40)}"'


def _shortened(text: str, length: int) -> str:
    words = " ".join(text[:200].split())
    return words if len(words) <= length else f"{words[: length - 1]}…"
