"""Tells links to articles from links to files, categories and other wikis."""

import re
from collections.abc import Mapping
from enum import Enum, auto

_FILE, _CATEGORY = 6, 14
_CANONICAL = """
    media special talk user user_talk wikipedia wikipedia_talk project project_talk wp wt file_talk
    image_talk mediawiki mediawiki_talk template template_talk help help_talk category_talk portal
    portal_talk draft module
"""
_OTHER_SITES = """
    w wikt wiktionary n wikinews b wikibooks q wikiquote s wikisource species wikispecies v
    wikiversity voy wikivoyage d wikidata c commons m meta metawikipedia mw phab bugzilla wikimedia
    foundation wmf doi hdl arxiv google imdbtitle imdbname iso639-3 wikia memoryalpha http https
"""
# Language codes are written in lower case, which sets them apart from titles like "CSI: Miami".
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")


class Destination(Enum):
    ARTICLE = auto()
    ELSEWHERE = auto()  # the link's label is part of the text
    HIDDEN = auto()  # an image, a category or a translation: not part of the text


class Namespaces:
    def __init__(self, local_names: Mapping[str, int]) -> None:
        """`local_names` are the dump's own, with their numbers."""
        names = (_CANONICAL + _OTHER_SITES).split()
        self._prefixes = {name.replace("_", " "): Destination.ELSEWHERE for name in names}
        self._local = {name.lower() for name in local_names} or set(_CANONICAL.split())
        self._local |= {"file", "image", "category"}
        for name, number in {**local_names, "file": 6, "image": 6, "category": 14}.items():
            hidden = number in (_FILE, _CATEGORY)
            self._prefixes[name.lower()] = Destination.HIDDEN if hidden else Destination.ELSEWHERE

    def holds_article(self, title: str) -> bool:
        """For the pages of old dumps, which do not give their namespace."""
        prefix, colon, _ = title.partition(":")
        return not colon or prefix.lower() not in self._local

    def destination(self, target: str) -> Destination:
        prefix, colon, rest = target.partition(":")
        if not colon:
            return Destination.ARTICLE
        prefix = prefix.replace("_", " ").strip()
        if not prefix:  # a leading colon shows what would be hidden
            inner = self.destination(rest.lstrip(": _"))
            return Destination.ELSEWHERE if inner is Destination.HIDDEN else inner
        if len(prefix) == 1 and prefix.isupper() and rest.startswith(" "):  # "V: The Final Battle"
            return Destination.ARTICLE
        if known := self._prefixes.get(prefix.lower()):
            return known
        return Destination.HIDDEN if _LANGUAGE.fullmatch(prefix) else Destination.ARTICLE
