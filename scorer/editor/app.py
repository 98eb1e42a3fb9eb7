"""The editor's addresses. Each change names the revision that its page shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import quote

from flask import Blueprint, Flask, abort, current_app, request
from flask.typing import ResponseReturnValue as Reply
from werkzeug.exceptions import HTTPException

from kb.errors import FoilscoreError
from kb.printable import printable
from scorer.editor import views
from scorer.editor.changes import CHANGES, Request
from scorer.editor.desk import Desk, Notice
from scorer.editor.draft import Draft, Shelf, Step, Upload
from scorer.editor.live_review import LiveReview
from scorer.editor.working_copy import WouldLose
from scorer.saving import FORMATS

LARGEST_UPLOAD = 200_000_000  # bytes
LARGEST_EDIT = 1_000_000
CONFLICT = 409
Value = TypeVar("Value")
routes = Blueprint("editor", __name__)


def create_app(desk: Desk) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_EDIT
    app.extensions["desk"] = desk
    app.extensions["page"] = views.ReviewPage()
    app.register_blueprint(routes)
    return app


def _desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk


def _review_page() -> views.ReviewPage:
    page: views.ReviewPage = current_app.extensions["page"]
    return page


@contextmanager
def _current_desk() -> Iterator[Desk]:
    """The desk, if the page that asks shows it as it is."""
    with (desk := _desk()).lock:
        if desk.progress or request.headers.get("Revision") != desk.revision:
            abort(CONFLICT, "This bank was changed in another tab. Reload this page to go on.")
        yield desk


@contextmanager
def _current_review() -> Iterator[LiveReview]:
    with _current_desk() as desk:
        yield desk.live or abort(CONFLICT, "No bank is open. Reload this page.")


def _field(name: str, kind: type[Value]) -> Value | None:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else abort(400)
    return value if value is None or type(value) is kind else abort(400)


def _index(live: LiveReview, number: int, *, kept: bool = True) -> int:
    known = live.indexes if kept else range(len(live.copy.originals))
    return number - 1 if number - 1 in known else abort(404, "There is no such question.")


def _suffix() -> str | None:
    suffix = request.args.get("format") or None
    return suffix if suffix is None or suffix in FORMATS else abort(404, "There is no such format.")


def _uploads() -> list[Upload]:
    request.max_content_length = LARGEST_UPLOAD
    return [Upload(file.filename or "", file.stream) for file in request.files.getlist("file")]


@routes.app_errorhandler(HTTPException)
def _refused(error: HTTPException) -> Reply:
    crashed = "Something went wrong in foilscore; its window tells more. Your changes are kept."
    return {"error": crashed if error.code == 500 else error.description}, error.code or 500


@routes.errorhandler(FoilscoreError)
@routes.errorhandler(OSError)
def _failed(error: Exception) -> Reply:
    kind = "confirm" if isinstance(error, WouldLose) else "error"
    return {kind: views.in_page_terms(printable(str(error)), _desk().copy)}, 422


@routes.get("/")
def page() -> Reply:
    with (desk := _desk()).lock:
        common = {"desk": desk, "largest": LARGEST_UPLOAD}
        if desk.progress:
            return views.render("waiting.html", **common, title=desk.copy and desk.copy.draft.name)
        told, desk.notices = desk.notices, []
        notices = [each._replace(text=views.in_page_terms(each.text)) for each in told]
        if not desk.live:
            drafts = Draft.unfinished()
            return views.render("start.html", **common, notices=notices, drafts=drafts, title="")
        return _review_page().whole(desk.live, **common, notices=notices)


@routes.get("/state")
def state() -> Reply:
    with (desk := _desk()).lock:
        progress = desk.progress
        return {
            "revision": desk.revision,
            "progress": progress and progress._asdict(),
            "changedOnDisk": bool(not progress and desk.copy and desk.copy.changed_on_disk()),
        }


@routes.post("/bank")
def open_bank() -> Reply:
    uploads = _uploads()
    if len(uploads) != 1:
        raise FoilscoreError("Open one bank at a time.")
    with _current_desk() as desk:
        desk.open(Draft.of_upload(uploads[0]))
    return {}


@routes.post("/drafts/<key>/<any(resume, forget):action>")
def use_draft(key: str, action: str) -> Reply:
    with _current_desk() as desk:
        draft = next((d for d in Draft.unfinished() if d.folder.name == key), None) or abort(404)
        if action == "resume":
            desk.open(draft)
        else:
            with draft.claim():
                draft.delete()
    return {}


@routes.post("/close")
def close_bank() -> Reply:
    with _current_desk() as desk:
        desk.close()
    return {}


@routes.post("/<any(texts, responses):shelf>")
def attach(shelf: Shelf) -> Reply:
    uploads = _uploads()
    with _current_review():
        _desk().attach(shelf, uploads)
    return {}


@routes.get("/questions/<int:number>")
def question(number: int) -> Reply:
    """Its exact texts, to fill the fields that edit them."""
    with _current_review() as live:
        index = _index(live, number)
        edit, feedback = live.copy.edit(index), live.copy.feedback(index)
        return {"stem": edit.stem, "options": [o.text for o in edit.options], "feedback": feedback}


@routes.get("/questions/<int:number>/suggestions")
def suggestions(number: int) -> Reply:
    with _current_review() as live:
        suggested = live.suggesting(_index(live, number))
    return {"html": views.render("suggestions.html", review=suggested())}


@routes.post(f"/questions/<int:number>/<any({', '.join(map(repr, CHANGES))}):kind>")
def change(number: int, kind: str) -> Reply:
    asked = Request(_field("option", int), _field("text", str) or "", _field("feedback", str))
    confirmed = bool(_field("confirmed", bool))
    return _step(
        lambda live: live.copy.change(_index(live, number, kept=False), kind, asked, confirmed)
    )


@routes.post("/accept")
@routes.post("/questions/<int:number>/accept")
def accept(number: int | None = None) -> Reply:
    rule, mark = _field("rule", str), _field("mark", str)
    return _step(lambda live: live.accept(_index_or_none(live, number), rule, mark))


@routes.post("/restore")
@routes.post("/questions/<int:number>/restore")
def restore(number: int | None = None) -> Reply:
    return _step(lambda live: live.restore(_index_or_none(live, number)))


def _index_or_none(live: LiveReview, number: int | None) -> int | None:
    return None if number is None else _index(live, number)


@routes.post("/undo")
def undo() -> Reply:
    return _step(lambda live: live.copy.undo(), "Undone. ")


@routes.post("/redo")
def redo() -> Reply:
    return _step(lambda live: live.copy.redo(), "Redone. ")


def _step(take: Callable[[LiveReview], Step | None], lead: str = "") -> Reply:
    """Take a step, and send the parts of the page that it changes."""
    with _current_review() as live, live.copy.all_or_nothing():
        if not (step := take(live)):
            return {}
        live.update()
        _desk().touch()
        index = live.copy.index_of(step)
        return {
            "revision": _desk().revision,
            "said": printable(f"{lead}{step.label}."),
            "question": None if index is None else str(index + 1),
            **_review_page().changed_parts(live),
        }


@routes.get("/saving")
def saving() -> Reply:
    """What she should know before she saves in a format."""
    with _current_review() as live:
        copy, suffix = live.copy, _suffix()
        losses = views.losses(copy, suffix)
        return {"html": views.render("saving.html", copy=copy, suffix=suffix, losses=losses)}


@routes.post("/download")
def download() -> Reply:
    with _current_review() as live:
        name, content = live.copy.download(_suffix())
    return content, {"Content-Type": "application/octet-stream", "File-Name": quote(name)}


@routes.post("/overwrite")
def overwrite() -> Reply:
    with _current_review() as live:
        if not live.copy.draft.source:
            raise FoilscoreError("A bank that was dropped on the page is saved by downloading it.")
        live.copy.overwrite()
        _desk().notices.append(Notice(f"Your changes are saved in {live.copy.draft.name}."))
        _desk().review_anew()
    return {}


@routes.post("/reread")
def reread() -> Reply:
    with _current_review() as live:
        live.copy.read()
        _desk().review_anew()
    return {}


@routes.post("/forget-orphans")
def forget_orphans() -> Reply:
    with _current_review() as live:
        live.copy.forget_orphans()
        _desk().touch()
    return {}
