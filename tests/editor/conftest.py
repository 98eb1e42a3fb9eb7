import os
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import pytest

BANK = """\
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="multichoice">
  <name><text>Windpipe</text></name>
  <questiontext format="html"><text><![CDATA[<p>Which tube carries <b>air</b> to the lungs?</p>]]></text></questiontext>
  <answer fraction="100"><text>trachea</text><feedback><text>Well done.</text></feedback></answer>
  <answer fraction="0"><text>esophagus</text></answer>
  <answer fraction="0"><text>windpipe</text><feedback><text>That is its common name.</text></feedback></answer>
</question>
<question type="multichoice">
  <name><text>Planet</text></name>
  <questiontext format="html"><text><![CDATA[Which planet is <i>not</i> <a href="sky.html">rocky</a>?]]></text></questiontext>
  <answer fraction="0"><text>Venus</text></answer>
  <answer fraction="100"><text>Saturn</text></answer>
  <answer fraction="0"><text>Mars</text></answer>
</question>
<question type="multichoice">
  <name><text>Primes</text></name>
  <questiontext format="html"><text>Which numbers are prime?</text></questiontext>
  <single>false</single>
  <answer fraction="50"><text>2</text></answer>
  <answer fraction="50"><text>3</text></answer>
  <answer fraction="0"><text>4</text></answer>
  <answer fraction="0"><text>6</text></answer>
</question>
<question type="essay">
  <name><text>Breathing</text></name>
  <questiontext format="html"><text>Describe a breath.</text></questiontext>
</question>
</quiz>
"""  # noqa: E501


@pytest.fixture
def bank(tmp_path):
    (path := tmp_path / "quiz.xml").write_text(BANK, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def score_edit():
    """Starts the real command, and gives its process and its link. It ends by being killed."""

    @contextmanager
    def started(*arguments):
        program = Path(sysconfig.get_path("scripts")) / "score-edit"
        command = [program, "--no-browser", "--kb", "core", *map(str, arguments)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ
        ) as process:
            try:
                yield process, process.stdout.readline().strip()
            finally:
                process.kill()

    return started
