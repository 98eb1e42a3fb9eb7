"""DBpedia's infobox-to-class mappings, from an export of the mappings wiki."""

import re

from lxml import etree

from builder.pieces import InputFile
from builder.types.schema import MappingRule, Mappings, template_key
from kb.errors import FoilscoreError

TITLE_PREFIX = "Mapping en:"


_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_REDIRECT = re.compile(rf"\s*#REDIRECT\s*\[\[{TITLE_PREFIX}([^\]]+)", re.IGNORECASE)
# Only these fields decide the class. Picking them out is far quicker than a parse.
_FIELD = re.compile(r"\|\s*(mapToClass|templateProperty|operator|value)\s*=([^|{}]*)")
_CONDITION = re.compile(r"\{\{\s*Condition\b")


def read_mappings(file: InputFile, root: etree._Element) -> Mappings:
    mappings: dict[str, tuple[MappingRule, ...]] = {}
    redirects: dict[str, str] = {}
    for page in root.iterfind("{*}page"):
        title, text = page.findtext("{*}title") or "", page.findtext(".//{*}text") or ""
        if not title.startswith(TITLE_PREFIX):
            continue
        template = template_key(title.removeprefix(TITLE_PREFIX))
        if redirect := _REDIRECT.match(text):
            redirects[template] = template_key(redirect[1])
        elif cases := _cases(text):
            mappings[template] = cases
    if not mappings:
        raise FoilscoreError(
            f"{file.path} maps no English template to a class. Give DBpedia's Mapping_en.xml."
        )
    aliases = {name: mappings[to] for name, to in redirects.items() if to in mappings}
    return tuple((aliases | mappings).items())


def _cases(text: str) -> tuple[MappingRule, ...]:
    plain, *conditions = _CONDITION.split(_COMMENT.sub("", text))
    cases = []
    for part in conditions or [plain]:
        fields: dict[str, str] = {}
        for name, value in _FIELD.findall(part):
            fields.setdefault(name, value.strip())
            if name == "mapToClass":  # the fields after it belong to property mappings
                break
        if fields.get("mapToClass", "owl:Thing") != "owl:Thing":
            cases.append(
                MappingRule(
                    fields["mapToClass"],
                    fields.get("templateProperty", ""),
                    fields.get("operator", "otherwise"),
                    fields.get("value", "").lower(),
                )
            )
    return tuple(cases)
