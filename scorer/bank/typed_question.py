"""One typed question, from the lines that were gathered for it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorer.bank.entry import Malformed, is_flag_set, other_type, truth_of
from scorer.bank.keys import TRUTH, KeySource, Statement, Unsettled
from scorer.bank.notation import ROMAN
from scorer.bank.readings import Options, Way, is_label, places_of_text
from scorer.bank.shown import Spot, are_told_apart, whole_looks
from scorer.bank.typed_blocks import Block
from scorer.bank.typed_distractors import UNORDERED
from scorer.bank.typed_lines import BOX, LABEL, Line, is_set
from scorer.question import MAX_OPTIONS, PICTURE, TRUE_FALSE, Origin, Picture, Skipped

_MARK_BEFORE = re.compile(rf"(?:{BOX}|(?P<tick>[✓✔✅])\ufe0f?|[❌✗✘])\s+(?=\S)")
_WHY = r"(?:(?:[!.:,]| [-–—])[^()\[\]]*+)?"
_MARK_AFTER = re.compile(
    r"(?<=\S)(?: [-–—→]>?)?\s{0,9}"
    rf"(?:(?P<tick>[(\[](?:(?:correct(?: answer)?|right answer){_WHY}|answer)[)\]]|"
    r"(?<=\s)\[x\]$|(?:<-+|[←⬅]\ufe0f?) ?correct(?: answer)?|[✓✔✅☑☒]\ufe0f?"
    r"|(?<=\s)[-–—] correct(?: answer)?(?=[.!:]|$))"
    rf"|(?P<cross>[❌✗✘☐]|[(\[](?:incorrect|wrong|distractor){_WHY}[)\]]"
    r"|(?<=\s)[-–—] incorrect(?=[.!:]|$))"
    r"|(?=(?<=\s)[-–(\[ ]{0,2}(?:feedback|explanation|rationale):))",
    re.IGNORECASE,
)
_MAY_BE_MARKED = re.compile(r"[^\w ,.]")
_ROMAN = re.compile(rf"\(?({'|'.join(ROMAN)})[.)]\s+", re.IGNORECASE)
_TRUE_OR_FALSE = re.compile(r"\W*(?:true|false|t(?:rue)?\W+(?:or\W+)?f(?:alse)?)\W*", re.I)
_CHOICES = r"[(\[]?(?:T|True|TRUE)(?: ?/ ?|\s{1,9}| or )(?:F|False|FALSE)[)\]]?"
_BEFORE_STEM = re.compile(rf"{_CHOICES}\s+([A-Z].*)")
_AFTER_STEM = re.compile(
    rf"(.*[.!?])\s+(?:(?<!\? ){_CHOICES}\??|(?=[(\[][\w'’ ]+:)(?i:{LABEL.pattern})[^()\[\]]*[)\]])"
)
_ASIDE = re.compile(r"(?i)(?:is )?correct|key$|feedback|explanation|rationale|why\b")
_POINTS = re.compile(r"\*|[\d/.]+ (?:points?|pts)")
_TITLE = re.compile(r"[(\[][^()\[\]]*[)\]]")
_WAYS, _NUMBER = frozenset[Way](("text", "letter")), frozenset[Way](("number",))
_AIKEN = KeySource("the answer line", _WAYS, usual=frozenset({"letter"}))


class TypedPart(NamedTuple):
    """The text of a stem or an option, as pieces of lines, each with what comes before it."""

    pieces: list[tuple[str, Spot]]

    @property
    def text(self) -> str:
        return "".join([before + spot.text for before, spot in self.pieces])

    def pictures(self) -> list[Picture | None]:
        found: list[Picture | None] = []
        for _, spot in self.pieces:
            first, count = spot.line.text.count(PICTURE, 0, spot.start), spot.text.count(PICTURE)
            found += [*spot.line.pictures[first : first + count], *[None] * count][:count]
        return found


class TypedOption(NamedTuple):
    line: Line
    passage: TypedPart
    is_ticked: bool
    mark_end: int  # where its own text and any mark after it end, and feedback may begin
    notes: Sequence[Line]
    last: int  # the number of its last line, feedback included


class TypedPlace(NamedTuple):
    block: Block
    stem: TypedPart
    options: list[TypedOption]  # none for a true/false question that lists none
    draft: Unsettled


def draft_of(block: Block, name: str, saver: str | None, is_aiken: bool) -> Unsettled | Skipped:
    where = f"{name}:{block.first.shown.number}"
    stem, lines = (block.stem, block.options) if block.options else _trailing_list(block)
    if stem and lines and stem[-1].kind == "note" and "\t" in stem[-1].text:
        stem, lines = stem[:-1], [_less_columns(line, stem[-1]) for line in lines]
    passage = _trimmed(_stem(block, stem))
    draft = Unsettled(where, passage.text, Options(TRUE_FALSE), id=block.label)
    # Beside lettered options that have digits, a number can only be meant as a text.
    for key in block.keys:
        may_count = any(part.text[:1].isdigit() for part in key.parts) and not any(
            line.kind == "option" and re.search(r"\d", line.text) for line in lines
        )
        may_count |= bool(lines) and lines[0].kind == "number"
        source = (
            _AIKEN
            if is_aiken
            else key.source._replace(ways=_WAYS | _NUMBER if may_count else _WAYS)
        )
        draft.statements.append(Statement([key.letter or p.text for p in key.parts], source, key))
    try:
        if block.fault and lines:
            raise Malformed(block.fault)
        if not lines and (kind := _kind_without_options(draft)):
            return other_type(where, kind, block.label or draft.stem)
        options = _take_options(draft, block, lines) if lines else []
    except Malformed as error:
        return error.at(where, block.label or draft.stem)
    if PICTURE in "".join([draft.stem, *draft.options.texts]):
        parts = [passage, *(option.passage for option in options)]
        draft.pictures = [picture for part in parts for picture in part.pictures()]
    draft.origin = (
        Origin(saver, TypedPlace(block, passage, options, replace(draft))) if saver else None
    )
    return draft


def _kind_without_options(draft: Unsettled) -> str | None:
    """None for a true/false question."""
    if not draft.stem:
        raise Malformed("an answer with no question before it")
    if not draft.statements:
        return "free-response"
    key = draft.statements[0].parts[0]
    if truth_of(re.split(r"[.,!]| [^\w\s]", key)[0]) is not None:
        for statement in draft.statements:
            statement.source = TRUTH
        return None
    below = draft.stem.partition("?\n")[2].split("\n")
    is_listed = len(below) > 2 and any(line.endswith(f" {key}") for line in below)
    if is_listed or (is_label(key) and not key[-1].isdigit()) or key.lower().strip("().") in ROMAN:
        raise Malformed('no options: begin their lines with "A)", "B)" and so on')
    return "short-answer"


def _trailing_list(block: Block) -> tuple[list[Line], list[Line]]:
    """The stem, and the options that have bullets, numbers or nothing at all for letters."""
    stem = block.stem
    keys = [key.parts[0].text for key in block.keys]
    lines = [_as_roman(line) for line in stem]
    count = 0
    while count < len(lines) - 1 and _is_alike(lines[-1 - count], lines[-1]):
        count += 1
    if count > 1 and lines[-1].kind != "text":
        own = lines[-count:]
        looks = {frozenset(line.shown.shares(*line.body[1:])) for line in own}
        is_marked = len(looks) > 1 or any(_option(line, [], []).is_ticked for line in own)
        is_statement = keys and truth_of(keys[0]) is not None and count > 2
        return (stem[:-count], own) if (keys or is_marked) and not is_statement else (stem, [])
    asking = [n for n, line in enumerate(stem, 1) if line.text.endswith(("?", ":"))]
    own = stem[asking[-1] :] if asking else []
    if own and not _POINTS.fullmatch(own[-1].text):  # as a form shows under each question
        own = [line for line in own if not _POINTS.fullmatch(line.text)]
    if len(own) > 1 and keys and places_of_text(keys[0], [line.text for line in own]):
        return stem[: asking[-1]], own
    while len(stem) > 1 and _TRUE_OR_FALSE.fullmatch(stem[-1].text):
        stem = stem[:-1]
    return stem, []


def _less_columns(line: Line, header: Line) -> Line:
    """An option in a table, less the cells that its header gives to a mark or to feedback."""
    heads, cells = header.shown.text.split("\t"), line.shown.text.split("\t")
    aside = [n for n, head in enumerate(heads[: len(cells)]) if n > 1 and _ASIDE.match(head)]
    if not aside:
        return line
    is_marked = any(is_flag_set(cells[n]) for n in aside)
    end = len("\t".join(cells[: aside[0]])) - line.body.start
    return line._replace(body=line.body.within(0, end), mark=line.mark or is_marked or None)


def _as_roman(line: Line) -> Line:
    if not (found := _ROMAN.match(line.whole.text)):
        return line
    body, at = line.whole.within(found.end(), len(found.string)), line.whole.start + found.start(1)
    return Line("number", line.whole, body, found[1], "i", at)


def _is_alike(line: Line, last: Line) -> bool:
    return (line.kind, line.style, line.indent) == (last.kind, last.style, last.indent)


def _stem(block: Block, lines: list[Line]) -> TypedPart:
    """Less its title, its labels, and the feedback of text2qti and Respondus."""
    leads = [place for place, line in enumerate(lines) if line.style == "lead"]
    if leads and not any(line.kind == "code" for line in lines[: leads[0]]) and leads[0] < 4:
        lines = lines[leads[0] :]
    signs = {one.text.split()[0] if one.kind == "note" else one.style.strip() for one in lines}
    is_starred = any(one.mark for one in block.options)
    has_feedback = (is_starred and bool(signs & {"...", "@"})) or signs >= {*"+-"}
    kept = [
        line
        for line in lines
        if line.text or line.kind in ("code", "option")
        if not (
            line.kind in ("note", "key") and LABEL.match(line.whole.text) and "?" not in line.text
        )
        if not has_feedback or line.kind not in ("note", "bullet")
    ]
    block.notes[:0] = [line for line in lines if line.kind == "note" and line not in kept]
    kept = kept or lines[-1:]
    if len(kept) > 1 and _is_title(kept[0], kept[1]):
        kept = kept[1:]
    if not kept:
        return TypedPart([])
    first = kept[0]
    is_labelled = first.style == "lead" or (
        first is block.first and first.kind in ("number", "bullet")
    )
    if first.kind == "code":
        return _laid_out([], kept)
    return _laid_out([("", first.body if is_labelled else first.whole)], kept[1:])


def _trimmed(stem: TypedPart) -> TypedPart:
    """Less a "(Difficulty: Easy)" after it, and a "T F" beside it, which stands for its options."""
    pieces = list(stem.pieces)
    for place, pattern in ((0, _BEFORE_STEM), (-1, _AFTER_STEM)) if pieces else ():
        before, spot = pieces[place]
        if found := pattern.fullmatch(spot.text):
            pieces[place] = before, spot.within(*found.span(1))
    return TypedPart(pieces)


def _is_title(line: Line, after: Line) -> bool:
    """As in "## Question 1: Tools", or "Question 1 (2 points)"."""
    if line.kind != "number" or after.kind != "text":
        return False
    is_set_off = line.shown.role == "heading" or (
        line.style[:1].isalpha() and "bold" in line.shown.shares(*line.body[1:])
    )
    is_phrase = len(line.text.split()) < 8 and not re.search(r"[?:.]$|___", line.text)
    return (is_set_off and is_phrase) or bool(_TITLE.fullmatch(line.text))


def _laid_out(
    pieces: list[tuple[str, Spot]], lines: Sequence[Line], beside: Sequence[Line] = ()
) -> TypedPart:
    """Further lines keep their bullets and how far each is set in from the others."""
    margin = min((line.indent for line in beside or lines if line.whole.text.strip()), default=0)
    fence = None
    for line in lines:
        spot, lead = line.whole, line.shown.lead
        if line.kind == "code":
            fence = line.indent if fence is None else fence
            spot, lead = spot._replace(start=min(fence, line.indent)), ""
        elif not line.shown.text[: spot.start].strip():
            fence, lead = None, (lead or line.shown.text[: spot.start])[margin:]
        pieces.append(("\n" * bool(pieces) + lead, spot))
    return TypedPart(pieces)


def _option(line: Line, wrapped: Sequence[Line], notes: Sequence[Line]) -> TypedOption:
    body, is_ticked = line.body, bool(line.mark)
    if not (wrapped or notes or _MAY_BE_MARKED.search(body.text)):  # as most are
        return TypedOption(line, TypedPart([("", body)]), is_ticked, body.end, (), body.line.number)
    spots = [body, *(one.whole for one in wrapped)]
    last = max(one.shown.number for one in (line, *wrapped, *notes))
    has_code, mark_end = any(one.kind == "code" for one in wrapped), spots[-1].end
    if found := _MARK_BEFORE.match(spots[0].text):
        is_ticked |= bool(found["tick"] or is_set(found))
        spots[0] = spots[0].within(found.end(), len(found.string))
    for place in {0, 0 if has_code else len(spots) - 1}:
        text = spots[place].text
        found = _MARK_AFTER.search(text) if _MAY_BE_MARKED.search(text) else None
        if found and text.count("`", 0, found.start()) % 2 == 0:
            is_ticked |= bool(found["tick"])
            mark_end = spots[place].start + found.end() if place == len(spots) - 1 else mark_end
            spots[place] = spots[place].within(0, found.start())
    if has_code:
        passage = _laid_out([("", spots[0])] * bool(spots[0].text), wrapped)
    else:
        spots = [spot for spot in spots if spot.text] or spots[:1]
        passage = TypedPart([(" " * bool(place), spot) for place, spot in enumerate(spots)])
    return TypedOption(line, passage, is_ticked, mark_end, notes, last)


def _take_options(draft: Unsettled, block: Block, lines: list[Line]) -> list[TypedOption]:
    options = [
        _option(line, block.wrapped.get(place, ()), block.option_notes.get(place, ()))
        for place, line in enumerate(lines)
        if line.shown.role != "struck"
    ]
    if lines[0].kind == "option":
        options.sort(key=lambda option: option.line.label)  # they may have stood in columns
        if len({option.line.label for option in options}) < len(options):
            raise Malformed("two options have the same letter: letter them in order")
    starred = [option.line.shown.lead.strip() == "*" for option in options]  # unless all are
    draft.marked = tuple(
        place
        for place, option in enumerate(options)
        if option.is_ticked or (starred[place] and not all(starred))
    )
    draft.may_be_several = any(line.mark is False or line.kind == "box" for line in lines)
    draft.is_ordered = lines[0].style != UNORDERED
    texts = [option.passage.text for option in options]
    are_twins = len(set(texts)) < len(texts) <= MAX_OPTIONS  # more are refused, and quickly
    spelt = [_spelt(option, block, lines) for option in options] if are_twins else []
    if are_told_apart(texts, spelt):
        texts = spelt
    elif any(line.shown.runs for line in lines):
        draft.looks = _looks(options)
    if not draft.statements and not draft.marked:
        options = _less_stars(draft, options, texts)
    labels = [o.line.label.lower() if "a" in o.line.style else o.line.label for o in options]
    draft.options = Options(texts, labels if all(labels) else ())
    return options


def _spelt(option: TypedOption, block: Block, lines: list[Line]) -> str:
    """An option with the formatting, or the layout, that may be all that tells it from another."""
    if wrapped := block.wrapped.get(lines.index(option.line)):
        first = [("", option.line.body)] * bool(option.line.text)
        beside = [line for own in block.wrapped.values() for line in own]
        return f"```\n{_laid_out(first, wrapped, beside).text}\n```"
    spot = option.passage.pieces[0][1]
    if spot.line.typed is not None and spot.end == option.line.whole.end:
        typed = spot.line.typed
        label_end = spot.line.typed_column(spot.start, is_end=True) if spot.start else 0
        has_own_markup = len(typed) - label_end > len(spot.text) and not typed.lstrip().startswith(
            "**"
        )
        return typed[label_end:].strip() if has_own_markup else spot.text
    return spot.line.with_signs(spot.start, spot.end)


def _looks(options: list[TypedOption]) -> list[frozenset[str]]:
    """Those of each option's text, and those of its letter that not all letters have."""
    spots = [option.passage.pieces[0][1] for option in options]
    texts = whole_looks([spot.line.shares(spot.start, spot.end) for spot in spots])
    lines = [option.line for option in options]
    labels = [
        frozenset(one.shown.shares(one.label_at, one.label_at + len(one.label))) for one in lines
    ]
    shared = frozenset.intersection(*labels) if labels else frozenset()
    return [text | (label - shared) for text, label in zip(texts, labels, strict=True)]


def _less_stars(
    draft: Unsettled, options: list[TypedOption], texts: list[str]
) -> list[TypedOption]:
    """A star may belong to the text (A*, *p), so it is a mark only for want of any other."""
    starred = [place for place, text in enumerate(texts) if text.strip("*") not in (text, "")]
    looks = list(draft.looks or [frozenset[str]()] * len(options))
    if len(starred) == len(options) or len(set(looks)) > 1:
        return options
    for place in starred:
        (before, spot), *rest = options[place].passage.pieces
        if not rest:
            spot = spot.within(
                len(spot.text) - len(spot.text.lstrip("*")), len(spot.text.rstrip("*"))
            )
            options[place] = options[place]._replace(passage=TypedPart([(before, spot)]))
            texts[place], looks[place] = spot.text, frozenset({"star"})
    draft.looks = looks
    return options
