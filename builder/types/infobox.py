"""What an article's wikitext says of its type: the infobox and the categories."""

import re
from collections.abc import Iterator
from functools import cache

from builder.types.schema import MappingRule, template_key

# The infobox stands at the top, after at most a few notices; the categories stand at the end.
_TOP = 6000
_INFOBOX_LENGTH = 8000
_BOTTOM = 3000

_TEMPLATE = re.compile(r"\{\{([^|{}<]{0,40}[Bb]ox[^|{}<]{0,60})[|<}]")
_IS_INFOBOX = re.compile(
    r"\binfobox\b|^(?:automatic )?(?:taxo|species|chem|drug|geo|star|virus)box"
)
_CATEGORY = re.compile(r"\[\[[Cc]ategory: ?([^\]|\n]{1,200})")


def typed_parts(wikitext: bytes) -> str:
    """The top and the bottom, which are all that is read here."""
    head = _TOP + _INFOBOX_LENGTH
    ends = wikitext[:head], wikitext[max(head, len(wikitext) - _BOTTOM) :]
    return b"".join(ends).decode(errors="ignore")


def infoboxes(wikitext: str) -> Iterator[tuple[str, int]]:
    """The `template_key` and the position of each infobox at the top of an article."""
    for template in _TEMPLATE.finditer(wikitext, 0, _TOP):
        name = template_key(template[1]).removeprefix("template:")
        if _IS_INFOBOX.search(name):
            yield name, template.start()


def mapped_class(cases: tuple[MappingRule, ...], wikitext: str, start: int) -> str | None:
    """The class of the first case that holds for the infobox at `start`."""
    if cases[0].operator == "otherwise":
        return cases[0].dbo_class
    end = wikitext.find("\n==", start, start + _INFOBOX_LENGTH)
    found = _parameters(cases).findall(wikitext, start, end if end > 0 else start + _INFOBOX_LENGTH)
    parameters = dict(reversed(found))
    for case in cases:
        value = parameters.get(case.parameter, "").strip().lower()
        if (
            case.operator == "otherwise"
            or (case.operator == "isSet" and value)
            or (case.operator == "equals" and value == case.value)
            or (case.operator == "contains" and case.value in value)
        ):
            return case.dbo_class
    return None


@cache
def _parameters(cases: tuple[MappingRule, ...]) -> re.Pattern[str]:
    """Finds the name and value of just the parameters that `cases` test."""
    names = "|".join(sorted({re.escape(case.parameter) for case in cases if case.parameter}))
    return re.compile(rf"\|\s*+({names})\s*+=((?:\[\[[^\]\n]{{1,200}}\]\]|[^|<}}\n])*+)")


def categories(wikitext: str) -> list[str]:
    return _CATEGORY.findall(wikitext, max(0, len(wikitext) - _BOTTOM))
