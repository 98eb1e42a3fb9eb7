"""Where Wikimedia and DBpedia list their current files and those files' checksums."""

import json
import re
from collections.abc import Callable
from urllib.parse import urlencode

from builder.download.transfer import Client, Remote
from kb.errors import FoilscoreError

WIKIMEDIA = "https://dumps.wikimedia.org"
DATABUS_SPARQL = "https://databus.dbpedia.org/sparql"

# The dump has the links, anchors and texts; DBpedia adds the taxonomy and its own types.
DBPEDIA_FILES = {
    "ontologies/dbpedia.org/ontology--DEV": "ontology--DEV_type=parsed.nt",
    "dbpedia/mappings/instance-types": "instance-types_lang=en_specific.ttl.bz2",
}
_NEWEST_FILE = """
PREFIX dcat: <http://www.w3.org/ns/dcat#>
PREFIX databus: <https://dataid.dbpedia.org/databus#>
SELECT ?url ?sha256 WHERE {{
  ?version databus:artifact <https://databus.dbpedia.org/{artifact}> ; dcat:distribution ?part .
  ?part dcat:downloadURL ?url ; databus:sha256sum ?sha256 .
  FILTER(STRENDS(STR(?url), "/{name}"))
}} ORDER BY DESC(STR(?version)) LIMIT 1
"""
_DATED_FOLDER = re.compile(r"""href=["']?(?:[^"'>\s]*/)?(\d{4}-?\d\d-?\d\d)/""", re.IGNORECASE)
_SHA256_LINE = re.compile(r"^([0-9a-f]{64}) [ *](?:\./)?(\S+)", re.MULTILINE | re.IGNORECASE)
_ARTICLE_JOBS = ("articlesmultistreamdump", "articlesdump")


def current_dump(client: Client, site: str, wiki: str) -> list[Remote]:
    """The newest finished dump. Of two of one day, the classic: it has only the articles."""
    layouts: dict[str, Callable[[Client, str], list[Remote]]] = {
        f"{site}/{wiki}": _classic_dump,
        f"{site}/other/mediawiki_content_current/{wiki}": _content_export,
    }
    runs = [
        (date.replace("-", ""), f"{folder}/{date}", files_of)
        for folder, files_of in layouts.items()
        for date in set(_DATED_FOLDER.findall(client.text(f"{folder}/")))
    ]
    for _, folder, files_of in sorted(runs, key=lambda run: run[0], reverse=True):
        if files := files_of(client, folder):
            return sorted(files, key=_numbers_in_name)
    raise FoilscoreError(
        f"{site} lists no finished dump of {wiki}. A mirror's address must be that of the folder "
        f"that holds {wiki}/. Or download a dump yourself, and give it with --dump."
    )


def dbpedia_files(client: Client, mirror: str | None) -> list[Remote]:
    if not mirror:
        return [_newest_on_databus(client, *file) for file in DBPEDIA_FILES.items()]
    if listed := _listed_files(client, f"{mirror}/dbpedia"):
        return listed
    raise FoilscoreError(f"{mirror} has no dbpedia/SHA256SUMS.")


def _classic_dump(client: Client, folder: str) -> list[Remote]:
    url = f"{folder}/dumpstatus.json"
    try:
        jobs = json.loads(client.text(url) or "{}").get("jobs", {})
        done = [jobs[job] for job in _ARTICLE_JOBS if jobs.get(job, {}).get("status") == "done"]
        return [
            Remote(f"{folder}/{name}", "sha1", str(file["sha1"]))
            for job in done[:1]
            for name, file in job["files"].items()
            if "-index" not in name
        ]
    except KeyError:  # the checksums are still to come
        return []
    except (ValueError, TypeError, AttributeError) as error:
        raise FoilscoreError(f"{url} is not a dump's status. Try another --mirror.") from error


def _content_export(client: Client, folder: str) -> list[Remote]:
    """An export has its list of checksums only once it is finished."""
    return [r for r in _listed_files(client, f"{folder}/xml/bzip2") if r.url.endswith(".bz2")]


def _listed_files(client: Client, folder: str) -> list[Remote]:
    listed = _SHA256_LINE.findall(client.text(f"{folder}/SHA256SUMS"))
    return [Remote(f"{folder}/{name}", "sha256", checksum) for checksum, name in listed]


def _newest_on_databus(client: Client, artifact: str, name: str) -> Remote:
    # The Databus passes a GET on without its Accept header, and the default answer is XML.
    query = {"query": _NEWEST_FILE.format(artifact=artifact, name=name), "format": "json"}
    answer = client.text(f"{DATABUS_SPARQL}?{urlencode(query)}")
    try:
        row = json.loads(answer)["results"]["bindings"][0]
        return Remote(row["url"]["value"], "sha256", row["sha256"]["value"])
    except (ValueError, LookupError, TypeError) as error:
        raise FoilscoreError(f"{DATABUS_SPARQL} does not list {name}.") from error


def _numbers_in_name(remote: Remote) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", remote.name)]
