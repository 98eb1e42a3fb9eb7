"""The docs' examples run, each page's in order, in a folder that holds a copy of examples/."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
COMMAND = re.compile(r"^(?:\$ )?(?:python3 scripts/run.py )?((?:score|kb-)\S* .*examples/.*)", re.M)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def commands(text):
    """Less those that serve a page until they are stopped."""
    found = [shlex.split(line, comments=True) for line in COMMAND.findall(text)]
    return [command for command in found if command[0] != "score-edit" or "--save-as" in command]


@pytest.fixture
def folder(examples, tmp_path):
    return shutil.copytree(examples, tmp_path / "examples").parent


@pytest.mark.parametrize("page", sorted(p for p in PAGES if commands("".join(blocks(p, "sh")))))
def test_commands(run, folder, page):
    for command in commands("".join(blocks(page, "sh"))):
        done = run(*command, cwd=folder, status=None)
        assert done.returncode in ((0, 1) if "--fail-on" in command else (0,)), done.stderr


@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "python")))
def test_python(run, folder, page):
    (folder / "page.py").write_text("".join(blocks(page, "python")), encoding="utf-8")
    assert "Warning" not in run("python", "page.py", cwd=folder).stderr


def test_the_readme_shows_real_output(run, folder):
    (shown,) = blocks("README.md", "console")
    (command,) = commands(shown)
    printed = run(*command, cwd=folder).stdout
    for excerpt in shown.partition("\n")[2].split("...\n"):
        assert excerpt in printed
