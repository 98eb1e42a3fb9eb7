"""The two language models: fetched once, pinned and checksummed, then read from disk."""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kb.errors import FoilscoreError
from kb.paths import cache_folder

PARSER = "en_core_web_sm-3.8.0"
PARSER_CHANNEL = "conda-forge"
PARSER_PACKAGE = f"spacy-model-{PARSER}-pyhd8ed1ab_0.conda"
PARSER_BYTES = 12_733_133
PARSER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"

ENCODER_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
ENCODER = f"all-MiniLM-L6-v2-{ENCODER_REVISION[:8]}"
ENCODER_SHA256 = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
}

INVENTORY = "inventory.json"  # each file's size and checksum, as it was fetched
BY_HAND = (
    "On a machine without a network, run `score --setup --models DIR` elsewhere, "
    "copy DIR here and pass `--models DIR`."
)

Download = Callable[[Path], Path]  # fills a scratch folder, and returns the model's folder in it


@dataclass(frozen=True)
class Models:
    """Folders on this machine."""

    parser: Path  # for spacy.load
    encoder: Path  # holds model.onnx and tokenizer.json


def fetch(folder: Path | str | None = None, offline: bool = False, verify: bool = False) -> Models:
    """The models in `folder` (default: the user's cache), downloaded if missing or damaged.

    Models that are present cost a look at their files' sizes or, with `verify`, their checksums.
    """
    root = Path(folder).expanduser() if folder else cache_folder() / "models"
    for name, download in ((PARSER, _download_parser), (ENCODER, _download_encoder)):
        if _is_whole(root / name, verify):
            continue
        if offline:
            raise FoilscoreError(
                f"the language model {root / name} is missing or damaged, and --offline forbids "
                f"fetching it. Run `score --setup` once. {BY_HAND}"
            )
        _install(root / name, download)
    return Models(root / PARSER, root / ENCODER)


def _is_whole(model: Path, verify: bool) -> bool:
    try:
        return all(
            (model / name).stat().st_size == size and (not verify or _sha256(model / name) == sha)
            for name, (size, sha) in json.loads((model / INVENTORY).read_bytes()).items()
        )
    except (OSError, ValueError):
        return False


def _install(model: Path, download: Download) -> None:
    """One process downloads while any others wait, and the model appears whole or not at all."""
    from filelock import FileLock

    model.parent.mkdir(parents=True, exist_ok=True)
    scratch = model.with_name(f".{model.name}.partial")
    with FileLock(model.with_name(f".{model.name}.lock")):
        if _is_whole(model, verify=True):
            return
        print(f"Fetching {model.name} into {model.parent}, once only.", file=sys.stderr)
        shutil.rmtree(scratch, ignore_errors=True)  # left by a run that was killed
        scratch.mkdir()
        try:
            fetched = download(scratch)
            _write_inventory(fetched)
            shutil.rmtree(model, ignore_errors=True)
            fetched.rename(model)
        except Exception as error:  # each client has a family of errors of its own
            raise FoilscoreError(
                f"could not fetch {model.name}: {str(error).rstrip('.')}. "
                f"Check the connection and run the command again. {BY_HAND}"
            ) from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _write_inventory(model: Path) -> None:
    inventory = {
        path.relative_to(model).as_posix(): (path.stat().st_size, _sha256(path))
        for path in sorted(model.rglob("*"))
        if path.is_file()
    }
    (model / INVENTORY).write_text(json.dumps(inventory, indent=1), encoding="utf-8")


def _download_parser(scratch: Path) -> Path:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer, extract
    from tqdm import tqdm

    url = f"{Channel(PARSER_CHANNEL).base_url}noarch/{PARSER_PACKAGE}"
    package = scratch / PARSER_PACKAGE
    with (
        package.open("wb") as file,
        tqdm.wrapattr(file, "write", total=PARSER_BYTES, desc=PARSER, disable=None) as counted,
        ThreadPoolExecutor(1) as thread,  # in a notebook, this thread has an event loop already
    ):
        client = Client.default_client(timeout=600)
        thread.submit(asyncio.run, download_to_writer(client, url, counted)).result()
    _check(package, PARSER_SHA256)
    extract(package, scratch / "unpacked")
    return scratch / "unpacked" / "site-packages" / "en_core_web_sm" / PARSER


def _download_encoder(scratch: Path) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    model = scratch / ENCODER
    model.mkdir()
    for name, sha256 in ENCODER_SHA256.items():
        hf_hub_download(
            ENCODER_REPOSITORY, name, revision=ENCODER_REVISION, local_dir=scratch, token=False
        )
        file = scratch / name
        _check(file, sha256)
        file.rename(model / file.name)
    return model


def _check(file: Path, sha256: str) -> None:
    if _sha256(file) != sha256:
        raise FoilscoreError(f"{file.name} arrived with the wrong checksum")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
