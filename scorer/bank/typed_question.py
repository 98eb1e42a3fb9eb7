"""One typed question, from the lines that were gathered for it."""

import re
from dataclasses import dataclass, field

from scorer.bank.entry import (
    Entry,
    Malformed,
    choice_question,
    excerpt,
    other_type,
    position_of_letter,
    positions_of_text,
    true_false_question,
    truth_of,
)
from scorer.bank.notation import ROMAN
from scorer.bank.typed_lines import Line

_TICK = re.compile(
    r"[(\[](?:correct|right)(?: answer)?[)\]]$|\[x\]$|<-+ ?correct$|[✓✔✅]\ufe0f?$", re.I
)
_LABELS = re.compile(r"\(?\w\)?(?:(?: ?[,;&/] ?| and | )\(?\w\)?)*+\.?")
_LABEL_FIRST = re.compile(
    r"(?:option )?\(?(\w)(?:[.):,]| [-–(]|\t|  | (?:because|since|as|is|pts)\b|$)\s*(.*)",
    re.I | re.DOTALL,
)


@dataclass
class Draft:
    first: Line
    stem: list[Line] = field(default_factory=list)
    listed: list[Line] = field(default_factory=list)  # numbered or bulleted lines of the stem
    options: list[Line] = field(default_factory=list)
    wrapped: dict[int, list[str]] = field(default_factory=dict)  # options' further lines
    key: str | None = None
    ticked: bool = False  # one of the listed lines is marked as right
    closed: bool = False

    @property
    def label(self) -> str | None:
        return self.first.label if self.first.kind == "number" else None

    @property
    def is_prose(self) -> bool:
        """A title, an instruction or a passage, as far as it goes."""
        return not (self.label or self.options or self.ticked) and self.key is None


def finish(draft: Draft, name: str) -> Entry:
    where = f"{name}:{draft.first.number}"
    try:
        return _question(draft, where)
    except Malformed as error:
        return error.at(where)


def _question(draft: Draft, where: str) -> Entry:
    lines, stem = draft.options, draft.stem
    if not lines and len(draft.listed) > 1:  # options with numbers or bullets for letters
        lines = draft.listed
        if draft.key or _marked(lines)[1]:
            stem = stem[: stem.index(lines[0])]
        else:
            lines = []
    if not lines:
        return _without_options(draft, where)
    lines = [
        line._replace(text=" ".join([line.text, *draft.wrapped.get(place, ())]).strip())
        for place, line in enumerate(lines)
    ]
    if draft.options:
        lines.sort(key=lambda line: line.label)  # they may have stood in columns
        if len({line.label for line in lines}) < len(lines):
            raise Malformed("two options have the same letter: letter them in order")
    options, keys = _marked(lines, keyed=bool(draft.key))
    if draft.key:
        named = _named(draft.key, [line.label for line in lines], options)
        if keys and keys != named:
            raise Malformed(f"the answer is given as {excerpt(draft.key)}, but another is marked")
        keys = named
    elif not keys and stem:
        raise Malformed('no key: add a line such as "Answer: B", or put * before the right option')
    text = "\n".join(line.text if line is draft.first else line.whole for line in stem).strip()
    return choice_question(
        where, text, options, keys, several=bool(draft.key) or None, id=draft.label
    )


def _without_options(draft: Draft, where: str) -> Entry:
    if not draft.stem:
        raise Malformed("an answer with no question before it")
    if not draft.key:
        return other_type(where, "free-response")
    if (is_true := truth_of(draft.key)) is not None:
        return true_false_question(where, draft.first.text, is_true, id=draft.label)
    if position_of_letter(draft.key) is not None or draft.key.lower().strip("().") in ROMAN:
        raise Malformed('no options: begin their lines with "A)", "B)" and so on')
    return other_type(where, "short-answer")


def _marked(lines: list[Line], *, keyed: bool = False) -> tuple[list[str], set[int]]:
    """The options less their marks, and the marked ones.

    A star in the text may belong to it (A*, *p), and bold may be mere emphasis: these count
    only for want of any other key, and only if they set one option apart.
    """
    texts = [_TICK.sub("", line.text).strip() for line in lines]
    ticked = {n for n, line in enumerate(lines) if line.starred or texts[n] != line.text}
    if ticked or keyed:
        return texts, ticked
    starred = {n for n, text in enumerate(texts) if text.strip("*") not in (text, "")}
    if len(starred) == 1:
        return [text.strip("* ") if n in starred else text for n, text in enumerate(texts)], starred
    emphasised = {n for n, line in enumerate(lines) if line.emphasised}
    return texts, emphasised if len(emphasised) == 1 else set()


def _named(key: str, labels: list[str], options: list[str]) -> set[int]:
    """The options that an answer line names: "B", "B, D", "B) Paris" or "Paris"."""
    if _LABELS.fullmatch(key):
        named = re.findall(r"\b\w\b", key.upper())
        if set(named) <= set(labels):
            return {labels.index(label) for label in named}
    if by_text := positions_of_text(key, options) or positions_of_text(key.rstrip("."), options):
        return {by_text[0]}
    if (found := _LABEL_FIRST.fullmatch(key)) and found[1].upper() in labels:
        position = labels.index(found[1].upper())
        if position in (positions_of_text(found[2].strip("()"), options) or [position]):
            return {position}
        raise Malformed(f"ambiguous key {excerpt(key)}: its letter and its text name two options")
    if len(key) > 1 and set(key) <= set(labels):
        return {labels.index(label) for label in key}
    raise Malformed(f"the key {excerpt(key)} names none of the options: give its letter")
