"""Write docs/rules.md's reference section from the rules' docstrings."""

import re
from pathlib import Path
from typing import Any

from scorer.rules import RULES, SEVERITIES
from scorer.rules.registry import Rule

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
START = "<!-- From here on, scripts/docs/rules_reference.py writes this page from the code. -->"


def page(old: str) -> str:
    """The page with a fresh reference after its mark."""
    parts = [START]
    for severity in SEVERITIES:
        rules = (RULES[name] for name in sorted(RULES) if RULES[name].severity == severity)
        parts += [f"## {severity.capitalize()}s", *map(entry, rules)]
    return old.partition(START)[0] + "\n\n".join(parts) + "\n"


def entry(rule: Rule[Any]) -> str:
    about, *labelled = re.split(
        r" (Why|Bad|Better): ", " ".join((rule.check.__doc__ or "").split())
    )
    why, bad, better = labelled[1::2]
    return (
        f"### {rule.name}\n\n**{rule.title}.**{'' if rule.needs_english else '†'} {about} "
        f"*Why:* {why}\\\n*Bad:* {example(bad)}\\\n*Better:* {example(better)}"
    )


def example(text: str) -> str:
    stem, *options = text.replace("_", r"\_").split(" | ")
    listed = "; ".join(f"**{o[1:]}**" if o.startswith("*") else o for o in options)
    return f"{stem} ({listed})" if options else stem


if __name__ == "__main__":
    PAGE.write_text(page(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
