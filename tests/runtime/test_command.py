"""How a command ends when something goes wrong that nobody foresaw."""

import sys

import pytest

from kb.command import run


class Panic(BaseException):
    pass


@pytest.mark.parametrize("fault", [KeyError("x"), EOFError("x"), MemoryError(), Panic("x")])
@pytest.mark.parametrize("debug", ["", "1"])
def test_an_unexpected_fault_never_looks_like_a_finding(fault, debug, monkeypatch, capsys):
    def command() -> None:
        raise fault

    monkeypatch.setenv("FOILSCORE_DEBUG", debug)
    monkeypatch.setattr(sys, "argv", ["score"])
    with pytest.raises(SystemExit) as ended:
        run(command)
    told = capsys.readouterr().err
    assert ended.value.code == 2
    assert f"error: unexpected {type(fault).__name__}" in told
    assert "score --setup" in told
    assert ("Traceback" in told) == bool(debug)
