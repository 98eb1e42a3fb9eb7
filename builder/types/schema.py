"""What DBpedia's ontology and infobox mappings come to, once read. Both can be hashed."""

from typing import NamedTuple

ROOT = "Thing"


class MappingRule(NamedTuple):
    """The class that a template gives when one of its parameters passes a test."""

    dbo_class: str
    parameter: str = ""
    operator: str = "otherwise"  # or isSet, equals, contains
    value: str = ""


class ClassRow(NamedTuple):
    """A DBpedia class as a KB stores it."""

    label: str
    parents: tuple[int, ...]
    synsets: tuple[int, ...]  # the WordNet nouns that it covers, with all below them


Ontology = tuple[tuple[str, tuple[str, ...]], ...]
"""Each class with its parents, by local name. ROOT is first, and above all; there is no loop."""

Mappings = tuple[tuple[str, tuple[MappingRule, ...]], ...]
"""Each `template_key` with its cases; the first that holds wins."""


def template_key(name: str) -> str:
    """One spelling for the names under which a template is called."""
    return " ".join(name.replace("_", " ").lower().split())
