"""Fetching the language models, from a server on this machine."""

import hashlib
import io
import os
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from kb.errors import FoilscoreError
from scorer.runtime.resources import PINNED, Models, fetch

PARSER = PINNED["parser"].name


def package():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as tar:
        entry = tarfile.TarInfo(f"site-packages/en_core_web_sm/{PARSER}/ner/model")
        entry.size = 6
        tar.addfile(entry, io.BytesIO(b"parser"))
    return packed.getvalue()


FILES = {"parser.tar.bz2": package(), "model.safetensors": b"tensors", "model.onnx": b"weights"}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name = self.path.rpartition("/")[2]
        self.send_response(200)
        self.send_header("Content-Length", len(FILES[name]))
        self.send_header("ETag", sha256(name))
        self.send_header("X-Repo-Commit", PINNED["encoder"].revision)
        self.end_headers()
        return name

    def do_GET(self):
        name = self.do_HEAD()
        self.server.served.append(name)
        time.sleep(0.02)  # long enough for first runs to overlap
        self.wfile.write(self.server.files[name])

    def log_message(self, *_):
        pass


def sha256(name):
    return hashlib.sha256(FILES[name]).hexdigest()


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.served = dict(FILES), []
        url = f"http://127.0.0.1:{server.server_port}"
        parser = replace(PINNED["parser"], channel=f"{url}/channel", package="parser.tar.bz2")
        monkeypatch.setitem(PINNED, "parser", replace(parser, sha256=sha256(parser.package)))
        for role, name in [("encoder", "onnx/model.onnx"), ("entailment", "model.safetensors")]:
            files = {name: sha256(name.rpartition("/")[2])}
            monkeypatch.setitem(PINNED, role, replace(PINNED[role], files=files))
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_first_runs_that_race_download_each_file_once(hub, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        models, *_ = pool.map(fetch, [tmp_path] * 4)
    assert (models.parser / "ner" / "model").read_bytes() == b"parser"
    assert (models.encoder / "model.onnx").read_bytes() == b"weights"
    assert sorted(hub.served) == sorted(FILES)


def test_the_cache_is_the_default_and_a_copy_of_it_serves_offline(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("FOILSCORE_CACHE", str(tmp_path))
    fetch()
    (tmp_path / "models").rename(tmp_path / "copy")
    assert fetch(tmp_path / "copy", offline=True, verify=True).parser.parent == tmp_path / "copy"


def test_offline_fetches_nothing_and_gives_the_remedy(hub, tmp_path):
    with pytest.raises(FoilscoreError, match="score --setup"):
        fetch(tmp_path, offline=True)
    assert not hub.served


@pytest.mark.parametrize(
    ("name", "content"),
    [("parser.tar.bz2", FILES["parser.tar.bz2"][:20]), ("model.onnx", b"changed")],
    ids=["cut short", "wrong checksum"],
)
def test_a_bad_download_is_not_kept_and_the_next_run_recovers(hub, tmp_path, name, content):
    hub.files[name] = content
    with pytest.raises(FoilscoreError, match="could not fetch"):
        fetch(tmp_path)
    assert not list(tmp_path.rglob(name))
    hub.files[name] = FILES[name]
    assert (fetch(tmp_path).encoder / "model.onnx").read_bytes() == b"weights"


def test_what_a_killed_run_left_is_cleared(hub, tmp_path):
    (left := tmp_path / f".{PARSER}.partial" / "unpacked").mkdir(parents=True)
    fetch(tmp_path)
    assert not left.parent.exists()


def test_the_first_model_asked_for_brings_the_others(hub, tmp_path):
    models = Models(tmp_path)
    assert not hub.served
    assert models.parser.is_dir()
    assert (Models(tmp_path, offline=True).entailment / "model.safetensors").is_file()


def test_a_model_that_is_not_asked_for_is_not_missed(hub, tmp_path):
    (fetch(tmp_path).entailment / "model.safetensors").unlink()
    models = Models(tmp_path, offline=True)
    assert models.encoder.is_dir()
    with pytest.raises(FoilscoreError, match=r"nli-deberta.* missing or damaged"):
        assert models.entailment


@pytest.mark.parametrize(
    ("name", "content", "later", "verify"),
    [
        ("model.onnx", b"wei", 0, False),
        ("model.onnx", b"changed", 5, False),
        ("model.onnx", b"changed", 0, True),
        ("inventory.json", b"{}", 0, False),
        ("inventory.json", b"[1]", 0, False),
    ],
)
def test_a_damaged_model_is_fetched_again(hub, tmp_path, name, content, later, verify):
    file = fetch(tmp_path).encoder / name
    written = file.stat().st_mtime_ns + later * 10**9
    file.write_bytes(content)
    os.utime(file, ns=(written, written))
    with pytest.raises(FoilscoreError, match="damaged"):
        fetch(tmp_path, offline=True, verify=verify)
    assert (fetch(tmp_path, verify=verify).encoder / "model.onnx").read_bytes() == b"weights"
