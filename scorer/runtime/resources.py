"""The language models: fetched once, pinned and checksummed, then read from disk."""

import hashlib
import json
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kb.errors import FoilscoreError
from kb.paths import cache_folder

INVENTORY = "inventory.json"  # each file's size and checksum, as it was fetched
BY_HAND = (
    "On a machine without a network, run `score --setup --models DIR` elsewhere, "
    "copy DIR here and pass `--models DIR`."
)


@dataclass(frozen=True)
class CondaModel:
    """A spaCy pipeline in a conda package."""

    name: str
    channel: str
    package: str
    size: int
    sha256: str

    def download(self, scratch: Path) -> Path:
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        from rattler import Channel, Client
        from rattler.package_streaming import download_to_writer, extract
        from tqdm import tqdm

        url = f"{Channel(self.channel).base_url}noarch/{self.package}"
        package = scratch / self.package
        with (
            package.open("wb") as file,
            tqdm.wrapattr(file, "write", total=self.size, desc=self.name, disable=None) as counted,
            ThreadPoolExecutor(1) as thread,  # in a notebook, this thread has an event loop already
        ):
            client = Client.default_client(timeout=600)
            thread.submit(asyncio.run, download_to_writer(client, url, counted)).result()
        _check(package, self.sha256)
        extract(package, scratch / "unpacked")
        return scratch / "unpacked" / "site-packages" / self.name.partition("-")[0] / self.name


@dataclass(frozen=True)
class HubModel:
    """Some files of one revision on the Hugging Face Hub. They are kept side by side."""

    repository: str
    revision: str
    size: int
    files: dict[str, str]  # the SHA-256 of each

    @property
    def name(self) -> str:
        return f"{self.repository.partition('/')[2]}-{self.revision[:8]}"

    def download(self, scratch: Path) -> Path:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download

        model = scratch / self.name
        model.mkdir()
        for name, sha256 in self.files.items():
            hf_hub_download(
                self.repository, name, revision=self.revision, local_dir=scratch, token=False
            )
            file = scratch / name
            _check(file, sha256)
            file.rename(model / file.name)
        return model


Pinned = CondaModel | HubModel

PINNED: dict[str, Pinned] = {
    "parser": CondaModel(
        "en_core_web_sm-3.8.0",
        "conda-forge",
        "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
        12_733_133,
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    ),
    "encoder": HubModel(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        91_334_623,
        {
            "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
    ),
    "entailment": HubModel(
        "cross-encoder/nli-deberta-v3-xsmall",
        "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        292_009_796,
        {
            "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
            "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
        },
    ),
}
SIGNATURE = "|".join(f"{role}:{model.name}" for role, model in PINNED.items())


class Models:
    """The models in `folder` (default: the user's cache), each looked for when it is asked for.

    If that one is missing or damaged, all that are get fetched, unless `offline` forbids it: a
    user who has seen one download expects to need no network again.
    """

    def __init__(self, folder: Path | str | None = None, offline: bool = False) -> None:
        self.folder = Path(folder).expanduser() if folder else cache_folder() / "models"
        self._offline = offline

    @property
    def parser(self) -> Path:
        """For spacy.load."""
        return self._ready(PINNED["parser"])

    @property
    def encoder(self) -> Path:
        return self._ready(PINNED["encoder"])

    @property
    def entailment(self) -> Path:
        return self._ready(PINNED["entailment"])

    def complete(self, verify: bool = False) -> None:
        """Fetch every model that is missing or damaged. `verify` takes each file's checksum."""
        for model in PINNED.values():
            if not _is_whole(self.folder / model.name, verify):
                self._fetch(model)

    def _ready(self, model: Pinned) -> Path:
        if not _is_whole(self.folder / model.name):
            self._fetch(model)
            self.complete()
        return self.folder / model.name

    def _fetch(self, model: Pinned) -> None:
        """One process downloads while any others wait. The model appears whole or not at all."""
        target = self.folder / model.name
        if self._offline:
            raise FoilscoreError(
                f"the language model {target} is missing or damaged, and --offline forbids "
                f"fetching it. Run `score --setup` once. {BY_HAND}"
            )
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        scratch = self.folder / f".{model.name}.partial"
        with FileLock(self.folder / f".{model.name}.lock"):
            if _is_whole(target, verify=True):
                return
            size = f"{model.size / 1e6:.0f} MB"
            print(f"Fetching {model.name} ({size}) into {self.folder}, once only.", file=sys.stderr)
            shutil.rmtree(scratch, ignore_errors=True)  # left by a run that was killed
            scratch.mkdir()
            try:
                fetched = model.download(scratch)
                _write_inventory(fetched)
                shutil.rmtree(target, ignore_errors=True)
                fetched.rename(target)
            except Exception as error:  # each client has a family of errors of its own
                raise FoilscoreError(
                    f"could not fetch {model.name}: {str(error).rstrip('.')}. "
                    f"Check the connection and run the command again. {BY_HAND}"
                ) from error
            finally:
                shutil.rmtree(scratch, ignore_errors=True)


def fetch(folder: Path | str | None = None, offline: bool = False, verify: bool = False) -> Models:
    """All the models, at once."""
    models = Models(folder, offline)
    models.complete(verify)
    return models


def _is_whole(model: Path, verify: bool = False) -> bool:
    """Checksums are slow, so without `verify` only files newer than the inventory have theirs."""
    inventory = model / INVENTORY
    try:
        checked = inventory.stat().st_mtime_ns
        files = json.loads(inventory.read_bytes())
        found = {name: (model / name).stat() for name in files}
        doubtful = [name for name in files if verify or found[name].st_mtime_ns > checked]
        if any(found[name].st_size != size for name, (size, _) in files.items()) or any(
            _sha256(model / name) != files[name][1] for name in doubtful
        ):
            return False
    except (OSError, ValueError, TypeError, AttributeError):  # the inventory is damaged too
        return False
    if doubtful:
        with suppress(OSError):  # a copy may be read-only
            os.utime(inventory)
    return bool(files)


def _write_inventory(model: Path) -> None:
    inventory = {
        path.relative_to(model).as_posix(): (path.stat().st_size, _sha256(path))
        for path in sorted(model.rglob("*"))
        if path.is_file()
    }
    (model / INVENTORY).write_text(json.dumps(inventory, indent=1), encoding="utf-8")


def _check(file: Path, sha256: str) -> None:
    if _sha256(file) != sha256:
        raise FoilscoreError(f"{file.name} arrived with the wrong checksum")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
