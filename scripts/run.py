"""Run a command in the checkout's own environment, which is set up first if need be.

    python3 scripts/run.py score examples/mcq.json
    python3 scripts/run.py pytest

It needs only Python. The environment is .venv, with the versions that the requirements files pin.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHONS = ("3.13", "3.12", "3.11")  # for which every pin has a wheel
VERSION = ".".join(map(str, sys.version_info[:2]))
BAD_USAGE = 2
INTERRUPTED = 130


class Failure(Exception):
    """What stops the command from starting, and the remedy."""


def main(command: str, *arguments: str) -> int:
    install("requirements.txt", "--editable", str(ROOT))
    if not command.startswith(("score", "kb-")):
        install("requirements-dev.txt")
    program = shutil.which(command, path=str(PROGRAMS))
    if program is None:
        raise Failure(f"there is no command {command!r} in {PROGRAMS}.")
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command, which ends itself
    status = subprocess.call([program, *arguments], env={**os.environ, "PATH": path})
    return 128 - status if status < 0 else status


def check_python() -> None:
    """Refuse a Python on which pip would try to compile the libraries, and fail minutes later."""
    platform = sysconfig.get_platform()
    if VERSION not in PYTHONS:
        kind = f"Python {VERSION}"
    elif platform in ("win32", "win-arm64"):
        kind = f"a Python for {platform}, not the Windows installer marked 64-bit"
    elif sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        kind = "not the standard build"
    else:
        return
    other = next((other for other in PYTHONS if shutil.which(f"python{other}")), None)
    get = "" if other and other != VERSION else f"Get {PYTHONS[0]} from python.org/downloads. "
    start = f"py -{other or PYTHONS[0]}" if os.name == "nt" else f"python{other or PYTHONS[0]}"
    raise Failure(
        f"foilscore needs Python {PYTHONS[-1]} to {PYTHONS[0]}, and this is {kind}. "
        f"{get}Run: {start} scripts/run.py {' '.join(sys.argv[1:])}"
    )


def install(requirements: str, *also: str) -> None:
    """Install a requirements file, unless neither it nor the project has changed since."""
    sources = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    state = hashlib.sha256(sources + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"{requirements}.installed"
    is_usable = all(shutil.which(name, path=str(PROGRAMS)) for name in ("python", "pip"))
    if is_usable and stamp.exists() and stamp.read_text() == state:
        return
    if not (is_usable and any(ENVIRONMENT.glob("*.installed"))):
        create_environment()
    print(f"Installing {requirements} into {ENVIRONMENT}; allow a few minutes.", file=sys.stderr)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--disable-pip-version-check"]
    pinned = ["--quiet", "--requirement", str(ROOT / requirements), *also]
    if subprocess.call(pip + pinned, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise Failure("pip failed, for the reason above. Mend that and run the command again.")
    compile_all = [str(PROGRAMS / "python"), "-m", "compileall", "-q", "builder", "kb", "scorer"]
    subprocess.call(compile_all, cwd=ROOT, stdout=sys.stderr)  # pip skips an editable project
    stamp.write_text(state)


def create_environment() -> None:
    """One that a failed try on another Python left is cleared."""
    check_python()
    try:
        venv.create(ENVIRONMENT, clear=is_foreign(), with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        raise Failure(
            f"could not create {ENVIRONMENT}: {error}. On Debian or Ubuntu, install python3-venv."
        ) from error


def is_foreign() -> bool:
    """Whether another version of Python made the environment."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    return settings.exists() and f"= {VERSION}." not in settings.read_text(encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        sys.exit(BAD_USAGE)
    try:
        sys.exit(main(*sys.argv[1:]))
    except Failure as failure:
        print(f"error: {failure}", file=sys.stderr)
        sys.exit(BAD_USAGE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
