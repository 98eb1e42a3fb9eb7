"""Write docs/rules.md's reference section from the rules' docstrings."""

import inspect
import re
from pathlib import Path
from typing import Any

from scorer.rules import RULES, SEVERITIES
from scorer.rules.registry import Rule

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
START = "<!-- From here on, scripts/docs/rules_reference.py writes this page from the code. -->"


def page(old: str) -> str:
    """The page with a fresh reference after its mark."""
    rules = sorted(RULES.values(), key=lambda rule: (SEVERITIES.index(rule.severity), rule.name))
    rows = [f"| [`{r.name}`](#{r.name}) | {r.severity} | {r.summary} |" for r in rules]
    table = "\n".join(["| rule | severity | finds |", "|---|---|---|", *rows])
    parts = [
        START,
        "## The rules",
        table,
        "In the examples the key is in bold.",
        *map(entry, rules),
    ]
    return old.partition(START)[0] + "\n\n".join(parts) + "\n"


def entry(rule: Rule[Any]) -> str:
    language = "English only" if rule.needs_english else "any language"
    parts = [f"### {rule.name}", f"Severity: {rule.severity}; {language}."]
    for paragraph in (inspect.getdoc(rule.check) or "").split("\n\n"):
        if labelled := re.fullmatch(r"(Why|Bad|Better): (.*)", " ".join(paragraph.split())):
            stem, *options = labelled[2].replace("_", r"\_").split(" | ")
            listed = [f"- **{o[1:]}**" if o.startswith("*") else f"- {o}" for o in options]
            paragraph = "\n".join([f"*{labelled[1]}:* {stem}", *listed])
        parts.append(paragraph)
    return "\n\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
