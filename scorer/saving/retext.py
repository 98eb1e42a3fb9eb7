"""Marked-up text changed to read otherwise, keeping its markup wherever its words stay."""

import html
import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from scorer.bank.html_text import APART, BLOCKS, tag_name, tidy
from scorer.bank.markup import VOID, Marked
from scorer.question import PICTURE
from scorer.saving.html_writing import serialised, to_html
from scorer.saving.splices import Splices, common_length

_MOST_PAIRS = 4_000_000  # of words to compare; past it, a stretch counts as wholly changed
_WORD = re.compile(rf"{re.escape(PICTURE)}|[^\W\d_]+|\s+|.")
_PIECE = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<!\[CDATA\[|\]\]>"
    r"""|<(?P<closes>/?)(?P<tag>[a-zA-Z][\w:-]*+)(?:"[^"<]*"|'[^'<]*'|[^<>])*+>|&#?\w+;|.""",
    re.DOTALL,
)
_INLINE = "b|strong|i|em|u|s|span|font|a|sup|sub|code|mark"
_CLOSING_TAGS = re.compile(rf"(?:</(?:{_INLINE})>)*")
_EMPTY = re.compile(rf"<({_INLINE}|p|li)(?:\s[^<>]*)?></\1>")
_WRAPPED = re.compile(
    r"((?:\s*<(?:p|div|span|font|b|strong|i|em)\b[^<>]*>)+)[^<>]+((?:</\w+>\s*)+)"
)
_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", "0123456789+-=()" * 2)
_OPAQUE = APART | {"script", "style", "annotation"}


class Retexted(NamedTuple):
    marked: Marked
    is_fresh: bool  # nothing of the old markup is left, but for its pictures


class _Letter(NamedTuple):
    """A character that shows, and the source that shows it."""

    shown: str
    start: int
    end: int
    depth: int  # of the elements round it


def retext(marked: Marked, text: str, *, emphasis: bool = False) -> Retexted:
    """`emphasis` says that the text spells out underlining, bold type and italics."""
    old = marked.read(emphasis=emphasis)
    if old.text == text:
        return Retexted(marked, False)
    pictures = min(len(old.media), text.count(PICTURE))
    if marked.format != "plain" and old.text and text:
        for source in _attempts(marked, old.text, text):
            attempt = marked._replace(source=source)
            new = attempt.read(emphasis=emphasis)
            if tidy(new.text) == tidy(text) and len(new.media) == pictures:
                return Retexted(attempt, False)
    return Retexted(fresh(marked, text, [serialised(one) for one in old.media]), True)


def fresh(like: Marked, text: str, media: list[str]) -> Marked:
    """The text alone, in the format of `like`."""
    bare, source = like._replace(source=text), to_html(text, media)
    if like.format == "plain" or (
        like.format == "markdown" and bare.read()[0] == text and not media
    ):
        return bare
    return like._replace(source=f"<div>{source}</div>" if like.format == "markdown" else source)


def modelled(model: Marked, text: str) -> Marked:
    """A new option that looks like another, so that it does not stand out."""
    new = fresh(Marked("", model.format), text, [])
    wrapped = _WRAPPED.fullmatch(model.source) if model.format != "plain" else None
    if not wrapped or re.search(r"\b(id|lang)=", wrapped[1]) or "<pre" in new.source:
        return new
    return new._replace(source=wrapped[1] + new.source + wrapped[2])


def _attempts(marked: Marked, old: str, new: str) -> Iterator[str]:
    """The source with the changed words replaced, in each way that may be right."""
    old_words, new_words = _words(old), _words(new)
    letters = _sources_of(old_words, marked.source)
    changes = [(a, b, "".join(new_words[c:d])) for a, b, c, d in _changes(old_words, new_words)]
    usual: Callable[[str], str] = str if marked.format == "markdown" else to_html
    ways = [(False, usual), (True, usual), (True, lambda words: usual(words.translate(_LEVEL)))]
    if "<pre" in marked.source:  # where white space needs no markup
        ways.insert(0, (True, lambda words: html.escape(words, quote=False)))
    for within, spell in ways:
        splices = Splices(marked.source)
        for first, last, words in changes:
            gone = [letter for word in letters[first:last] for letter in word]
            for letter in gone:
                splices.replace(letter.start, letter.end, "")
            if gone:  # the new words take the plainest look among those that they replace
                at = min(gone, key=lambda letter: (letter.shown.isspace(), letter.depth)).start
            elif first and letters[first - 1]:
                at = letters[first - 1][-1].end
                if not within and (tags := _CLOSING_TAGS.match(marked.source, at)):
                    at = tags.end()
            else:
                at = next((word[0].start for word in letters[last:] if word), len(marked.source))
            splices.replace(at, at, spell(words))
        yield _without_emptied(splices.text(), marked.source)


def _words(text: str) -> list[str]:
    return [text[slice(*word.span())] for word in _WORD.finditer(text.translate(_LEVEL))]


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """The spans that differ. A space that happens to match does not part two of them."""
    done = done_new = 0
    for at, at_new, size in [*_matches(old, new), (len(old), len(new), 0)]:
        is_between = at > done and at_new > done_new and at + size < len(old)
        if not (size == 1 and old[at] == " " and is_between):
            if at > done or at_new > done_new:
                yield done, at, done_new, at_new
            done, done_new = at + size, at_new + size


def _matches(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """Runs that are alike: where each starts in either, and its length."""
    head = common_length(old, new)
    tail = common_length(old[head:][::-1], new[head:][::-1])
    one, other = old[head : len(old) - tail], new[head : len(new) - tail]
    runs = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    if len(one) * len(other) <= _MOST_PAIRS:
        blocks = SequenceMatcher(None, one, other).get_matching_blocks()
        runs[1:1] = [(head + a, head + b, size) for a, b, size in blocks]
    return [run for run in runs if run[2]]


def _sources_of(words: list[str], source: str) -> list[list[_Letter]]:
    """The letters of each word, or none if the reader made it up, as it does a list's numbers."""
    letters = list(_letters(source))
    shown = list(_WORD.finditer("".join(letter.shown for letter in letters).translate(_LEVEL)))
    solid = [n for n, word in enumerate(words) if not word.isspace()]
    solid_shown = [n for n, word in enumerate(shown) if not word[0].isspace()]
    runs = _matches([words[n].translate(_LEVEL) for n in solid], [shown[n][0] for n in solid_shown])
    pairs = {solid[a + n]: solid_shown[b + n] for a, b, size in runs for n in range(size)}
    for step in (1, -1):  # a space goes with the word before it, or else with the one after
        for at, at_shown in [(a + step, b + step) for a, b in pairs.items()]:
            is_within = 0 <= at < len(words) and 0 <= at_shown < len(shown)
            if is_within and words[at].isspace() and shown[at_shown][0].isspace():
                pairs.setdefault(at, at_shown)
    return [
        letters[slice(*shown[pairs[n]].span())] if n in pairs else [] for n in range(len(words))
    ]


def _letters(source: str) -> Iterator[_Letter]:
    depth = hidden = 0
    for piece in _PIECE.finditer(source):
        start, end = piece.span()
        if piece["tag"]:
            name = tag_name(piece["tag"])
            step = 0 if name in VOID or piece[0].endswith("/>") else -1 if piece["closes"] else 1
            depth, hidden = depth + step, hidden + step * (name in _OPAQUE)
            shown = {"img": PICTURE, "br": "\n"}.get(name, "")
            if name in BLOCKS - {"br"} or name in ("td", "th"):
                shown, end = "\n", start  # it parts words, but is not to be removed with them
        else:
            shown = html.unescape(piece[0]) if end - start == 1 or piece[0][0] == "&" else ""
        if not hidden:
            yield from (_Letter(character, start, end, depth) for character in shown)


def _without_emptied(source: str, original: str) -> str:
    while True:
        shorter = _EMPTY.sub(lambda empty: empty[0] * (empty[0] in original), source)
        if shorter == source:
            return source
        source = shorter
