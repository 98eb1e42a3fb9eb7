"""Compares the builder's links and words with those of a full mwparserfromhell parse.

python scripts/measure/wikitext_accuracy.py DUMP [--every N]
"""

import argparse
import html
import re
from collections import Counter
from pathlib import Path

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from builder.pieces import InputFile
from builder.sources.mediawiki.header import read_header
from builder.sources.mediawiki.namespaces import Destination, Namespaces
from builder.sources.mediawiki.pages import pages
from builder.sources.mediawiki.wikitext import article_title, extract
from kb.text import normal_titles, spaced_words

_NOT_PROSE = {"ref", "references", "table", "source", "syntaxhighlight", "pre"}
_LEAK = re.compile(rb"\|\s*\w+\s*=|\|\||\|-|\bthumb\||\|\d+px|<ref|\b(?:style|colspan|rowspan)=")


def parsed(wikitext: str, namespaces: Namespaces) -> tuple[list[str], bytes]:
    """Every link to an article, and the prose: no notes, tables, code, images or addresses."""
    code = mwparserfromhell.parse(wikitext)
    targets = [article_title(str(link.title), namespaces) for link in code.filter_wikilinks()]
    for node in code.filter():
        if isinstance(node, Tag) and str(node.tag).strip().lower() in _NOT_PROSE:
            node.contents = ""
        elif (
            isinstance(node, Wikilink)
            and namespaces.destination(str(node.title)) is Destination.HIDDEN
        ):
            node.text = " "
        elif isinstance(node, ExternalLink):
            node.url = ""
    show_inline_templates(code)
    return [target for target in targets if target], html.unescape(code.strip_code()).encode()


def show_inline_templates(code: Wikicode) -> None:
    """Puts in place of each template the words that it shows: none, for most."""
    for place, node in enumerate(code.nodes):
        if isinstance(node, Template):
            name, _, first = str(node.name).strip().lower().partition(":")
            values = [p.value for p in node.params if str(p.name).strip().isdigit()]
            for value in values:
                show_inline_templates(value)
            code.nodes[place] = Text(" ".join(_shown(name, first, values)))
        else:
            for child in node.__children__():
                show_inline_templates(child)


def _shown(name: str, first: str, values: list[Wikicode]) -> list[str]:
    words = [value.strip_code() for value in values]
    if name in ("convert", "cvt"):  # up to the unit after the last number that has one
        numbers = [at for at in range(0, len(words) - 1, 2) if re.search(r"\d$", words[at])]
        return words[: max(numbers, default=0) + 2]
    if name in ("nowrap", "nobr") or name.startswith("lang-"):
        return words[:1]
    return {"formatnum": [first], "lang": words[1:2]}.get(name, [])


def compare(name: str, pairs: list[tuple[Counter[object], Counter[object]]]) -> None:
    shared = sum((ours & theirs).total() for ours, theirs in pairs)
    found, wanted = (sum(counts.total() for counts in side) for side in zip(*pairs, strict=True))
    print(
        f"{name}: {wanted:,} expected, precision {shared / found:.4f}, "
        f"recall {shared / wanted:.4f}, F1 {2 * shared / (found + wanted):.4f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take one page in so many")
    arguments = parser.parse_args()
    file = InputFile(arguments.dump)
    namespaces = read_header(file, any_language=True).namespaces
    every = pages((data for _, data in file.stream()), b"", closed=True)
    links, words, leaks = [], [], 0
    for page in list(every)[:: arguments.every]:
        ours = extract([page.text], namespaces)
        targets, prose = parsed(page.text.decode(), namespaces)
        links.append(
            (
                Counter[object](normal_titles(ours.targets.strings())),
                Counter[object](normal_titles(targets)),
            )
        )
        words.append((_words(ours.texts[0]), _words(prose)))
        if leaked := _LEAK.findall(ours.texts[0]):
            leaks += len(leaked)
            print(f"markup left in {page.title}: {leaked[:5]}")
    compare("links", links)
    compare("words", words)
    print(f"markup left in the text of {len(words):,} pages: {leaks} places")


def _words(text: bytes) -> Counter[object]:
    return Counter(spaced_words(text).decode(errors="ignore").split())


if __name__ == "__main__":
    main()
