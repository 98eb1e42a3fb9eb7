"""`--wiki` against a loopback server that is laid out as Wikimedia's and DBpedia's sites are."""

import bz2
import hashlib
import json
import random
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pyoxigraph
import pytest

import builder.download
from builder.download import catalogue, download, transfer
from kb.errors import FoilscoreError
from kb.store import KnowledgeBase

CONTENT = random.Random(0).randbytes(300_000)
NAME = "simplewiki-20260301-pages-articles-multistream.xml.bz2"
PATH = f"/simplewiki/20260301/{NAME}"


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=server.root)

    def log_message(self, *_):
        pass

    def do_GET(self):
        site, url = self.server, urlsplit(self.path)
        site.requests.append((url.path, self.headers))
        file = site.root / url.path.lstrip("/")
        if site.statuses.get(url.path):
            self.send_error(site.statuses[url.path].pop(0))
        elif url.path == "/sparql":
            # The Databus drops the Accept header of a GET, and Virtuoso's default is XML.
            asked, formats = parse_qs(url.query), pyoxigraph.QueryResultsFormat
            format = formats.JSON if asked.get("format") == ["json"] else formats.XML
            self.reply(200, site.databus.query(asked["query"][0]).serialize(format=format))
        elif file.is_file():
            content, asked = file.read_bytes(), site.resumes and self.headers["Range"]
            start = int(asked[6:-1]) if asked else 0
            status = 416 if start >= len(content) > 0 else 206 if asked else 200
            self.reply(status, content[start:], site.breaks_after)
        else:
            super().do_GET()

    def reply(self, status, body, limit=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:limit])


class Site(ThreadingHTTPServer):
    resumes, breaks_after = True, None

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        self.requests, self.statuses, self.databus = [], {}, pyoxigraph.Store()

    def put(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content)

    def classic(self, date, files, status="done"):
        listed = {name: {"sha1": hashlib.sha1(data).hexdigest()} for name, data in files.items()}
        jobs = {"jobs": {"articlesmultistreamdump": {"status": status, "files": listed}}}
        for name, data in {**files, "dumpstatus.json": json.dumps(jobs).encode()}.items():
            self.put(f"simplewiki/{date}/{name}", data)

    def with_sums(self, folder, files):
        sums = "".join(f"{hashlib.sha256(d).hexdigest()}  {name}\n" for name, d in files.items())
        for name, data in {**files, "SHA256SUMS": sums.encode()}.items():
            self.put(f"{folder}/{name}", data)

    def publish(self, artifact, version, name, content):
        self.put(f"repo/{version}/{name}", content)
        bus = f"https://databus.dbpedia.org/{artifact}"
        turtle = f"""
            @prefix dcat: <http://www.w3.org/ns/dcat#> .
            @prefix databus: <https://dataid.dbpedia.org/databus#> .
            <{bus}/{version}> databus:artifact <{bus}> ; dcat:distribution [
                dcat:downloadURL <{self.url}/repo/{version}/{name}> ;
                databus:sha256sum "{hashlib.sha256(content).hexdigest()}" ] ."""
        self.databus.load(turtle, pyoxigraph.RdfFormat.TURTLE)

    def ranges(self):
        return [headers["Range"] for path, headers in self.requests if path == PATH]


@pytest.fixture
def site(tmp_path, monkeypatch):
    with Site(tmp_path / "site") as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(transfer, "BACKOFF_SECONDS", 0)
        # No test can reach the live sites, even without a mirror.
        monkeypatch.setattr(builder.download, "WIKIMEDIA", server.url)
        monkeypatch.setattr(catalogue, "DATABUS_SPARQL", f"{server.url}/sparql")
        server.classic("20260301", {NAME: CONTENT, NAME.replace(".xml", "-index.txt"): b"index"})
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "downloads" / "simplewiki").mkdir(parents=True)
    return tmp_path / "downloads"


def fetched(site, folder):
    dumps, _ = download("simplewiki", folder, site.url)
    return [path.read_bytes() for path in dumps]


def test_takes_the_newest_finished_dump_without_its_index(site, folder, capsys):
    site.classic("20260201", {"simplewiki-20260201-pages-articles.xml.bz2": b"old"})
    site.classic("20260401", {"simplewiki-20260401-pages-articles.xml.bz2": b"ne"}, "in-progress")
    site.put("other/mediawiki_content_current/simplewiki/2026-04-01/xml/bzip2/part.bz2", b"ne")
    assert fetched(site, folder) == [CONTENT]
    assert "from the dump alone" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("date", "expected"), [("2026-03-01", [CONTENT]), ("2026-04-01", [b"first", b"second"])]
)
def test_a_content_export_wins_only_if_newer(site, folder, date, expected):
    parts = {
        f"simplewiki-{date}-p10p20.xml.bz2": b"second",
        f"simplewiki-{date}-p2p9.xml.bz2": b"first",
    }
    site.with_sums(f"other/mediawiki_content_current/simplewiki/{date}/xml/bzip2", parts)
    assert fetched(site, folder) == expected


def test_dbpedia_comes_from_the_newest_release_on_the_databus(site, folder):
    for artifact, name in catalogue.DBPEDIA_FILES.items():
        site.publish(artifact, "2021.12.01", name, b"old")
        site.publish(artifact, "2022.12.01", name, name.encode())
        site.publish(artifact, "2023.12.01", "instance-types_lang=de_specific.ttl.bz2", b"German")
    _, dbpedia = download("simplewiki", folder)
    assert [path.read_text() for path in dbpedia] == list(catalogue.DBPEDIA_FILES.values())


def publish_all(site):
    for artifact, name in catalogue.DBPEDIA_FILES.items():
        site.publish(artifact, "2022.12.01", name, name.encode())


@pytest.mark.parametrize("fault", ["not listed", "down", "file gone", "wrong checksum"])
def test_without_dbpedia_the_dump_alone_is_fetched(site, folder, capsys, fault):
    types = "repo/2022.12.01/instance-types_lang=en_specific.ttl.bz2"
    if fault != "not listed":
        publish_all(site)
    site.statuses = {"down": {"/sparql": [503] * 9}, "file gone": {f"/{types}": [404]}}.get(
        fault, {}
    )
    site.put(types, b"other")
    (dump,), dbpedia = download("simplewiki", folder)
    assert (dump.read_bytes(), dbpedia) == (CONTENT, [])
    assert "DBpedia cannot be had. The KB is built from the dump alone" in capsys.readouterr().err


def test_dbpedias_files_of_an_earlier_run_serve_while_it_is_down(site, folder, capsys):
    publish_all(site)
    _, first = download("simplewiki", folder)
    site.statuses["/sparql"] = [503] * 9
    assert download("simplewiki", folder)[1] == first != []
    assert "earlier run" in capsys.readouterr().err


def test_a_mirror_serves_dbpedia_too_and_the_databus_is_not_asked(site, folder):
    site.with_sums("dbpedia", {"types.ttl": b"types"})
    _, (types,) = download("SimpleWiki", folder, f"{site.url}/")
    assert types.read_bytes() == b"types"
    assert "/sparql" not in dict(site.requests)


@pytest.mark.parametrize(
    ("left", "resumes", "ranges"),
    [
        (CONTENT[:1000], True, ["bytes=1000-"]),
        (CONTENT, True, ["bytes=300000-"]),
        (CONTENT[:1000], False, ["bytes=1000-"]),
        (b"of another file", True, ["bytes=15-", None]),
    ],
    ids=["begun", "finished", "server cannot resume", "stale"],
)
def test_resumes(site, folder, left, resumes, ranges):
    site.resumes = resumes
    (folder / "simplewiki" / f"{NAME}.part").write_bytes(left)
    assert fetched(site, folder) == [CONTENT]
    assert site.ranges() == ranges


def test_goes_on_after_every_broken_connection(site, folder):
    site.breaks_after = 70_000
    assert fetched(site, folder) == [CONTENT]
    assert len(site.ranges()) == 5


def test_gives_up_when_no_try_gets_further(site, folder):
    site.breaks_after, site.resumes = 70_000, False
    with pytest.raises(FoilscoreError, match="keeps breaking off"):
        fetched(site, folder)


def test_a_whole_file_is_kept_and_a_damaged_one_fetched_again(site, folder):
    fetched(site, folder)
    fetched(site, folder)
    assert len(site.ranges()) == 1
    (folder / "simplewiki" / NAME).write_bytes(b"damaged")
    assert fetched(site, folder) == [CONTENT]


def test_a_wrong_checksum_leaves_nothing_new_and_the_older_dump(site, folder):
    older = folder / "simplewiki" / "simplewiki-20260201-pages-articles.xml.bz2"
    older.write_bytes(b"old")
    site.put(PATH[1:], CONTENT[::-1])
    with pytest.raises(FoilscoreError, match="wrong sha1 checksum"):
        fetched(site, folder)
    assert list(older.parent.iterdir()) == [older]


def test_a_new_dump_replaces_the_older_and_nothing_else(site, folder):
    for name in ("simplewiki-20260201-pages-articles.xml.bz2", "notes.txt"):
        (folder / "simplewiki" / name).touch()
    fetched(site, folder)
    assert {path.name for path in (folder / "simplewiki").iterdir()} == {NAME, "notes.txt"}


def test_waits_out_a_busy_server(site, folder):
    site.statuses[PATH] = [503, 429]
    assert fetched(site, folder) == [CONTENT]


@pytest.mark.parametrize(("status", "remedy"), [(403, "FOILSCORE_CONTACT"), (404, "--mirror")])
def test_a_refusal_names_the_remedy(site, folder, status, remedy):
    site.statuses[PATH] = [status]
    with pytest.raises(FoilscoreError, match=f"{NAME}.*{status}.*{remedy}"):
        fetched(site, folder)


def test_every_request_names_the_client_and_the_contact(site, folder, monkeypatch):
    monkeypatch.setenv("FOILSCORE_CONTACT", "ada@example.org")
    fetched(site, folder)
    (agent,) = {headers["User-Agent"] for _, headers in site.requests}
    assert agent.startswith("foilscore/") and " (ada@example.org) " in agent


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (b"<html>", "not a dump's status"),
        (b"[]", "not a dump's status"),
        (b'{"jobs": {"articlesdump": {"status": "done", "files": {"a": {}}}}}', "no finished dump"),
        (
            rb'{"jobs": {"articlesdump": {"status": "done", "files": {"..\\a": {"sha1": ""}}}}}',
            "no usable file name",
        ),
    ],
)
def test_a_bad_status_file(site, folder, status, message):
    site.put("simplewiki/20260301/dumpstatus.json", status)
    with pytest.raises(FoilscoreError, match=message):
        fetched(site, folder)


def test_bad_arguments_are_refused_without_a_request(site, folder):
    with pytest.raises(FoilscoreError, match="simplewiki or enwiki"):
        download("dewiki", folder, site.url)
    with pytest.raises(FoilscoreError, match="--dump"):
        download("enwiki", folder, str(site.root))
    assert site.requests == []


def test_the_command_downloads_and_builds(site, run, tmp_path):
    dump = b"""<mediawiki xml:lang="en"><page><title>Saale</title><ns>0</ns><revision>
        <text>The Saale is a river, like the [[Orla]].</text></revision></page></mediawiki>"""
    site.classic("20260301", {NAME: bz2.compress(dump)})
    types = b"""<http://dbpedia.org/resource/Orla> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type>
        <http://dbpedia.org/ontology/River> ."""
    site.with_sums("dbpedia", {"types.ttl": types})
    arguments = "--wiki", "simplewiki", "--mirror", site.url, "--workers", 1
    run("kb-build", *arguments, env={"FOILSCORE_CACHE": tmp_path / "cache"})
    kb = KnowledgeBase.open(None)
    assert kb.manifest["counts"]["articles"] == 1
    assert [kb.taxonomy.label(cls) for cls in kb.types(kb.entity("Orla"))] == ["river"]
