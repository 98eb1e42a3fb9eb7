"""Rewrite docs/commands.md from each command's --help. With --check, fail if it is stale."""

import os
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


def reference() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    sections = (f"\n## {name}\n\n```text\n{help_of(name)}\n```\n" for name in project["scripts"])
    return INTRODUCTION + "".join(sections)


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    elif PAGE.read_text(encoding="utf-8") != reference():
        sys.exit(f"{PAGE} is stale. Run: python scripts/docs/commands_reference.py")
