"""`score-edit`: fix a bank in the browser, and save it."""

import os
import threading
import webbrowser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kb.command import tell
from kb.errors import FoilscoreError
from scorer.commands import run_scoring
from scorer.commands.options import Columns, Documents, Kb, Model, Models, Offline

if TYPE_CHECKING:
    from scorer.editor.desk import Desk


def edit(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A bank. Without one, drop it on the page.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="The port to listen on; 0 is any free one.")
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    save_as: Annotated[
        Path | None,
        Option(metavar="OUT", help="Only convert, to .xml, .gift, .zip, .csv, .xlsx or .json."),
    ] = None,
    documents: Documents = None,
    responses: Annotated[
        Path | None, Option(metavar="FILE", help="Learners' answers or counts, as CSV or XLSX.")
    ] = None,
    accepted: Annotated[
        Path | None, Option(metavar="FILE", help="Keep accepted findings here, as score does.")
    ] = None,
    columns: Columns = None,
    kb: Kb = None,
    model: Model = "full",
    models: Models = None,
    offline: Offline = False,
) -> None:
    """Review a bank in the browser, fix it there, and save it in its own format or in another.

    The page is served to this computer alone, until Ctrl-C. Unsaved edits are kept for next time.
    """
    if not file and (save_as or documents or responses):
        raise FoilscoreError("name the bank too, as in: score-edit bank.xml --save-as bank.gift")
    if file and save_as:
        return _convert(file, save_as, columns)

    from scorer import Scorer
    from scorer.editor.desk import Desk, Launch
    from scorer.runtime.output import check_destination

    if accepted:
        check_destination(accepted, filter(None, [file, responses]))
    settings = Launch(partial(Scorer, kb, model, models, offline), columns, accepted)
    settings.given = {"texts": documents or [], "responses": [responses] if responses else []}
    return _serve(Desk(settings), file, port, no_browser)


def _convert(file: Path, out: Path, columns: str | None) -> None:
    from scorer.saving import convert

    for loss in convert(file, out, columns=columns):
        tell(f"not carried: {loss}")
    tell(f"Saved as {out}.")


def _serve(desk: "Desk", file: Path | None, port: int, no_browser: bool) -> None:
    from scorer.editor.draft import Draft
    from scorer.editor.server import listening

    with listening(desk, port) as (guard, serve):
        if file:
            desk.open(Draft.of_file(file))
        print(guard.link, flush=True)
        tell("The editor is at that link. Keep this window open while you work; Ctrl-C stops it.")
        if not no_browser:  # some browsers return only when they are closed
            link = guard.single_use_link()
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        try:
            serve()
        finally:
            with desk.lock:
                if desk.copy and desk.copy.edits:
                    tell(f"Your changes to {desk.copy.draft.name} are kept for next time.")
                desk.close()
    if desk.progress:  # a normal exit would wait for the encoder to finish its batches
        os._exit(0)


def main() -> None:
    run_scoring(edit)
