"""Rewrite docs/commands.md from each command's --help. With --check, fail if it is stale."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Written by scripts/docs/commands_reference.py from each command's --help. Do not edit. -->

Results go to standard output, in UTF-8. Progress and messages go to standard error.

| exit status | meaning |
|---|---|
| 0 | done |
| 1 | `score` made a finding at or above `--fail-on` |
| 2 | bad input or usage; after a malformed question, the report on the others is still written |

| variable | what it moves | default |
|---|---|---|
| `FOILSCORE_HOME` | the knowledge base that `kb-build` writes for `score` | your data folder |
| `FOILSCORE_CACHE` | the language models, and other downloads | your cache folder |
"""


def help_of(command: str) -> str:
    program = Path(sysconfig.get_path("scripts")) / command
    environment = os.environ | {"COLUMNS": "80"}
    text = subprocess.check_output([program, "--help"], encoding="utf-8", env=environment)
    return text.replace(f"{command}.exe", command).strip()


def compact(help_text: str, shown: set[str]) -> str:
    """An option to a line. One that an earlier command has shown is only named."""
    head, _, listing = help_text.partition("\nOptions:\n")
    entries = (re.split(r"\s{2,}", text.strip()) for text in re.split(r"\n(?=  -)", listing))
    options = [f"{flag:20}  {' '.join(words)}" for flag, *words in entries if "--help" not in flag]
    lines = [f"  {option}" for option in options if option not in shown]
    if repeated := [option.split()[0].rstrip(",") for option in options if option in shown]:
        lines.append(f"  As above: {', '.join(repeated)}")
    shown.update(options)
    return "\n".join([head, *lines])


def reference() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    shown: set[str] = set()
    helps = {name: compact(help_of(name), shown) for name in project["scripts"]}
    sections = (f"\n## {name}\n\n```text\n{text}\n```\n" for name, text in helps.items())
    return INTRODUCTION + "".join(sections)


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    elif PAGE.read_text(encoding="utf-8") != reference():
        sys.exit(f"{PAGE} is stale. Run: python scripts/docs/commands_reference.py")
