"""The files that describe the project stay true to it."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
REPIN = "run scripts/pin_requirements.sh"


def pins(file):
    lines = (ROOT / file).read_text().splitlines()
    found = [re.fullmatch(r"([\w-]+)==(\S+)( ; .*)?", line) for line in lines if line[0] != "#"]
    assert all(found), "each line is a name and an exact version"
    return {(pin[1], pin[2]) for pin in found}


@pytest.mark.parametrize(
    ("file", "wanted"),
    [("requirements.txt", PROJECT["dependencies"]), ("requirements-dev.txt", EXTRAS)],
)
def test_every_dependency_is_pinned(file, wanted):
    pinned = pins(file)
    for requirement in map(Requirement, wanted):
        if (name := canonicalize_name(requirement.name)) != PROJECT["name"]:
            fits = [version in requirement.specifier for pin, version in pinned if pin == name]
            assert any(fits) and (all(fits) or requirement.marker), f"{name}: {REPIN}"


def test_developers_get_the_versions_that_users_get():
    assert pins("requirements.txt") <= pins("requirements-dev.txt")


def test_the_reference_of_commands_is_current(run):
    run("python", ROOT / "scripts" / "docs" / "commands_reference.py", "--check")


def test_links_between_pages_lead_somewhere():
    broken = [
        f"{page.name}: {target}"
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for target in re.findall(r"\]\((?!\w+:)([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert not broken


def test_the_notices_name_every_dependency():
    named = re.findall(r"[\w-]+", (ROOT / "THIRD-PARTY-NOTICES.md").read_text(encoding="utf-8"))
    assert {Requirement(line).name for line in PROJECT["dependencies"]} <= set(named)
