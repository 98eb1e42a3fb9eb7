"""What the start of a dump says of it, and whether it is one that a KB can be built from."""

import re
from dataclasses import dataclass

from lxml import etree

from builder.pieces import InputFile
from builder.sources.mediawiki.namespaces import Namespaces
from builder.sources.mediawiki.pages import pull_parser
from kb.errors import FoilscoreError

_ROOT = re.compile(rb"<mediawiki(?:\s[^<>]*)?>")
_INDEX_LINE = re.compile(rb"\d+:\d+:.")
_ENGLISH = re.compile(rb"en(-.*)?|simple", re.IGNORECASE)
_WANTED = "Give a pages-articles dump of an English wiki, such as enwiki or simplewiki."


@dataclass(frozen=True)
class Header:
    root: bytes  # the opening tag
    namespaces: Namespaces


def is_index(file: InputFile) -> bool:
    """A multistream dump's index, which is never needed: any bzip2 file can be split."""
    return "index" in file.path.name and bool(_INDEX_LINE.match(file.head()))


def read_header(file: InputFile, any_language: bool) -> Header:
    head = file.head()
    root = _ROOT.search(head)
    if not root:
        raise FoilscoreError(
            f"{file.path} is not a MediaWiki XML dump. {_WANTED} "
            "Plain texts go to --corpus, and DBpedia's files to --dbpedia."
        )
    if b"<!DOCTYPE" in head[: root.start()]:
        raise FoilscoreError(
            f"{file.path} has a DOCTYPE, which no MediaWiki dump has, and XML entities are never "
            "expanded. Remove the DOCTYPE, or export the pages again."
        )
    parser = pull_parser("namespace", "dbname", "model", "text")
    try:
        parser.feed(head[root.start() :])
    except etree.XMLSyntaxError as error:
        raise file.damaged(f"not well-formed XML ({error.msg})") from error
    elements = [e for _, e in parser.read_events() if isinstance(e, etree._Element)]

    def named(tag: str) -> list[etree._Element]:
        return [element for element in elements if element.tag.rpartition("}")[2] == tag]

    if any(e.text in ("wikidatawiki", "wikibase-item") for e in named("dbname") + named("model")):
        raise FoilscoreError(f"{file.path} is a Wikidata dump, which has no articles. {_WANTED}")
    texts = named("text")
    if not any(e.text for e in texts) and any(e.get("id") for e in texts):
        raise FoilscoreError(f"{file.path} is a stub dump, without the pages' text. {_WANTED}")
    language = re.search(rb"""xml:lang=["']([\w-]+)""", root[0])
    if language and not any_language and not _ENGLISH.fullmatch(language[1]):
        raise FoilscoreError(
            f"{file.path} is not in English (its language is {language[1].decode()!r}), and "
            f"foilscore judges English questions. {_WANTED} "
            "Or pass --any-language to build it anyway."
        )
    numbered = [(e.text, e.get("key", "")) for e in named("namespace")]
    names = {name: int(key) for name, key in numbered if name and re.fullmatch(r"-?\d{1,9}", key)}
    return Header(root[0], Namespaces(names))
