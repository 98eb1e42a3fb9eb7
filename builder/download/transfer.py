"""Resumable, verified downloads, one connection at a time."""

import hashlib
import os
import platform
import re
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3.util import Retry

from kb.errors import FoilscoreError

TIMEOUT_SECONDS = 60
TRIES = 4
BACKOFF_SECONDS = 1.0
_STEP = 1 << 16
_SAFE_NAME = re.compile(r"\w[\w.=+-]*", re.ASCII)


@dataclass(frozen=True)
class Remote:
    url: str
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        name = unquote(urlsplit(self.url).path).rpartition("/")[2]
        if not _SAFE_NAME.fullmatch(name):
            raise FoilscoreError(f"{self.url} has no usable file name. Try another --mirror.")
        return name

    def is_in(self, path: Path) -> bool:
        with path.open("rb") as file:
            return hashlib.file_digest(file, self.algorithm).hexdigest() == self.checksum.lower()


def user_agent() -> str:
    """In the form of Wikimedia's User-Agent policy, which asks for a way to reach the operator."""
    contact = quote(os.environ.get("FOILSCORE_CONTACT", "").strip(), safe="@:/;?=&+#% ")
    return (
        f"foilscore/{version('foilscore')} ({contact or 'kb-build, run by hand'}) "
        f"requests/{version('requests')} Python/{platform.python_version()}"
    )


class Client:
    def __init__(self, progress: bool) -> None:
        self._progress = progress
        self._session = requests.Session()
        # Offsets and checksums are those of the stored bytes.
        self._session.headers.update({"User-Agent": user_agent(), "Accept-Encoding": "identity"})
        retry = Retry(
            TRIES - 1,
            status_forcelist=(429, 500, 502, 503, 504),
            backoff_factor=BACKOFF_SECONDS,
            raise_on_status=False,
        )
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def text(self, url: str) -> str:
        """A small document; empty if the site has none there."""
        with self._get(url, {}, HTTPStatus.NOT_FOUND, stream=False) as response:
            return response.content.decode(errors="replace") if response.ok else ""

    def fetch(self, remote: Remote, folder: Path) -> Path:
        """A file gets its name only once it is verified; until then it ends in .part."""
        path, partial = folder / remote.name, folder / f"{remote.name}.part"
        if path.exists() and remote.is_in(path):
            return path
        folder.mkdir(exist_ok=True)
        for _ in range(2):  # what was resumed may have been the start of an older file
            self._complete(remote, partial)
            if remote.is_in(partial):
                return partial.replace(path)
            partial.unlink()
        raise FoilscoreError(
            f"{remote.url} arrived twice with the wrong {remote.algorithm} checksum. "
            "Try again later, or use another --mirror."
        )

    def _complete(self, remote: Remote, partial: Path) -> None:
        partial.touch()
        furthest, failures = partial.stat().st_size, 0
        while True:
            try:
                return self._append(remote, partial)
            except requests.RequestException as error:
                reached = partial.stat().st_size
                failures = 0 if reached > furthest else failures + 1
                furthest = max(furthest, reached)
                if failures == TRIES:
                    raise FoilscoreError(
                        f"{remote.url} keeps breaking off after {reached:,} bytes. "
                        "Run the command again to resume."
                    ) from error

    def _append(self, remote: Remote, partial: Path) -> None:
        start = partial.stat().st_size
        headers = {"Range": f"bytes={start}-"} if start else {}
        nothing_left = HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
        with self._get(remote.url, headers, nothing_left, stream=True) as response:
            if response.status_code == nothing_left:
                return
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:  # the server cannot resume
                start = 0
            length = response.headers.get("Content-Length", "")
            with (
                partial.open("ab" if start else "wb") as file,
                tqdm(
                    desc=remote.name,
                    initial=start,
                    total=start + int(length) if length.isdecimal() else None,
                    unit="B",
                    unit_scale=True,
                    disable=None if self._progress else True,
                ) as bar,
            ):
                for data in response.iter_content(_STEP):
                    bar.update(file.write(data))

    def _get(
        self, url: str, headers: dict[str, str], expected: HTTPStatus, stream: bool
    ) -> requests.Response:
        """A success, or the one failure that the caller expects."""
        place = url.partition("?")[0]
        try:
            response = self._session.get(
                url, headers=headers, timeout=TIMEOUT_SECONDS, stream=stream
            )
        except requests.RequestException as error:
            raise FoilscoreError(
                f"Could not reach {place} ({type(error).__name__}). Check the address and the "
                "connection, and run the command again to resume."
            ) from error
        if response.ok or response.status_code == expected:
            return response
        response.close()
        remedy = "Try again later, or use another --mirror."
        if response.status_code in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
            remedy = (
                "Wikimedia asks clients for a contact: set FOILSCORE_CONTACT to your e-mail "
                "address or web page, and try again."
            )
        raise FoilscoreError(f"{place} answered with HTTP status {response.status_code}. {remedy}")
