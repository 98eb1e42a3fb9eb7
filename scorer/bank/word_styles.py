"""What a Word file's styles and lists add to a paragraph: its looks, and its number or letter."""

from collections.abc import Iterator

from scorer.bank.notation import list_label
from scorer.bank.shown import hue_of
from scorer.bank.xml_file import Element, local_name

_FIRST_LABELS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_SWITCHES = {"b": "bold", "i": "italic", "u": "underline", "strike": "struck", "dstrike": "struck"}
_SWITCHES |= {"vanish": "hidden", "bdr": "a frame"}
_OFF = ("0", "false", "off", "none", "nil", "white")
_MAX_ANCESTORS = 20


def value_of(element: Element | None, path: str) -> str:
    found = None if element is None else element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else attribute(found, "val")


def attribute(element: Element, name: str) -> str:
    return next((str(text) for key, text in element.items() if str(key).endswith("}" + name)), "")


def looks_of(settings: Element | None) -> dict[str, str | None]:
    """By the setting that gives it. None takes away what a style gave."""
    looks: dict[str, str | None] = {}
    for setting in () if settings is None else settings:
        name = local_name(setting)
        if name in _SWITCHES or name == "highlight":
            is_on = attribute(setting, "val") not in _OFF
            looks[name] = _SWITCHES.get(name, name) if is_on else None
        elif name == "color":
            looks[name] = hue_of(attribute(setting, "val"))
        elif name == "shd":
            looks[name] = (hue := hue_of(attribute(setting, "fill"))) and f"{hue} shading"
    return looks


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in styles.iter("{*}style")}
        self._looks: dict[str, dict[str, str | None]] = {}

    def lineage(self, name: str) -> Iterator[Element]:
        """A style, then the one that it is based on, and so on."""
        for _ in range(_MAX_ANCESTORS):
            if not name or (style := self._styles.get(name)) is None:
                return
            yield style
            name = value_of(style, "basedOn")

    def looks(self, name: str) -> dict[str, str | None]:
        if name not in self._looks:
            self._looks[name] = {"b": "bold"} if name == "Strong" else {}
            for style in reversed(list(self.lineage(name))) if name != "Hyperlink" else ():
                self._looks[name] |= looks_of(style.find("{*}pPr")) | looks_of(style.find("{*}rPr"))
        return self._looks[name]


class Lists:
    """Counts automatic numbers as Word does."""

    def __init__(self, numbering: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(each, "numId"): each for each in numbering.iter("{*}num")}
        schemes = {attribute(one, "abstractNumId"): one for one in numbering.iter("{*}abstractNum")}
        # A list style's levels are defined once, and other schemes only name the style.
        defining = {value_of(scheme, "styleLink"): name for name, scheme in schemes.items()}
        self._real = {
            name: defining.get(value_of(scheme, "numStyleLink") or "-", name)
            for name, scheme in schemes.items()
        }
        self._levels = {
            (name, attribute(level, "ilvl")): level
            for name, scheme in schemes.items()
            for level in scheme.iterfind("{*}lvl")
        }
        self._depths = {value_of(level, "pStyle"): at[1] for at, level in self._levels.items()}
        self._counts: dict[str, dict[str, int]] = {}
        self._begun: set[tuple[str, str]] = set()

    def label(self, settings: Element | None) -> str:
        """Such as "3. " or "• ", for the paragraph with these settings."""
        style = value_of(settings, "pStyle")
        sources = [settings, *(one.find("{*}pPr") for one in self._styles.lineage(style))]
        if not (list_id := _first(sources, "numPr/numId")):
            return ""
        depth = _first(sources, "numPr/ilvl") or self._depths.get(style or "-", "0")
        scheme = self._real.get(value_of(self._lists.get(list_id), "abstractNumId"))
        if not scheme or (level := self._levels.get((scheme, depth))) is None:
            return ""
        counts, start = self._counts.setdefault(scheme, {}), value_of(level, "start")
        for override in self._lists[list_id].iterfind("{*}lvlOverride"):
            if attribute(override, "ilvl") == depth:
                level = next(override.iterfind("{*}lvl"), level)
                if value_of(override, "startOverride") and (list_id, depth) not in self._begun:
                    start = value_of(override, "startOverride")  # the count begins afresh
                    counts.pop(depth, None)
        self._begun.add((list_id, depth))
        first = int(start) if start.isdecimal() and len(start) < 7 else 1
        counts[depth] = counts.get(depth, first - 1) + 1
        self._counts[scheme] = {key: count for key, count in counts.items() if key <= depth}
        if (format := value_of(level, "numFmt")) in ("bullet", "none"):
            return "• " * (format == "bullet")
        return f"{list_label(counts[depth], _FIRST_LABELS.get(format, '1'))}. "


def _first(sources: list[Element | None], path: str) -> str:
    return next(filter(None, (value_of(source, path) for source in sources)), "")
