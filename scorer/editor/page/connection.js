
/* The editor's pages: talking to the program that serves them. */
let revision = $("desk").dataset.revision;
let lastInLine = Promise.resolve();
let underWay = 0;

/** Runs after all that was asked for before it, so that each step starts from the last. */
function inTurn(work) {
  underWay++;
  const result = lastInLine.then(work).finally(() => underWay--);
  lastInLine = result.catch(() => {});
  return result;
}

/** The response. A refusal is thrown, with `confirm` set if it only waits for her word. */
async function send(path, body) {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Revision: revision, ...(isJson && { "Content-Type": "application/json" }) },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => null);
  $("stopped").hidden = Boolean(response) && response.status !== 403;
  if (!$("stopped").hidden) throw new Error("The editor has stopped, so this was not done.");
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(reply.error ?? reply.confirm), { confirm: "confirm" in reply });
}
const ask = async (path, body) => (await send(path, body)).json();

/** Tells of a fault beside the control that led to it. */
function showFault(error, control) {
  const near = control?.matches(".zone")
    ? control.nextElementSibling
    : control?.closest("form, dialog, .draft")?.querySelector(":scope > .fault");
  if (near) near.textContent = error.message;
  else say(error.message, true);
}

function say(text, failed = false) {
  $("said").textContent = text;
  $("said").classList.toggle("failed", failed);
}

/** For what changes the whole page. Another bank starts with no filters. */
async function postAndReload(path, body, control) {
  document.body.classList.add("busy");
  try {
    await inTurn(async () => {
      await send(path, body);
      if (/^(bank|close|drafts)/.test(path)) history.replaceState(null, "", location.pathname);
      else list.remember();
      scrollTo(0, 0); // where the outcome is told
      location.reload();
      await new Promise(() => {}); // nothing more may start from this page
    });
  } catch (error) {
    showFault(error, control);
    document.body.classList.remove("busy");
  }
}

function upload(zone, files) {
  const largest = Number($("desk").dataset.largest);
  if (files.reduce((bytes, file) => bytes + file.size + 1000, 0) > largest) {
    return showFault(new Error(`That is over the limit of ${largest / 1e6} MB. Split it.`), zone);
  }
  const form = new FormData();
  for (const file of files) form.append("file", file);
  if (files.length) postAndReload(zone.dataset.upload, form, zone);
}

addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  upload(target.closest(".zone"), [...target.files]);
  target.value = "";
});

// With no bank open the whole page takes a file. Else the zones open, for her to say what it is.
const zoneAt = (target) => target.closest?.(".zone") ?? document.querySelector(".alone .zone");
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "dragover" && $("files") && !$("files").open) $("files").showModal();
    const zone = zoneAt(event.target);
    zone?.classList.toggle("over", name === "dragover");
    if (name !== "drop" || !zone) return;
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      showFault(new Error("That is a folder. Drop the files in it or, for a quiz package, its zip."), zone);
    } else upload(zone, [...event.dataTransfer.files]);
  });
}

function showProgress({ task, done, total }) {
  $("task").textContent = `${task}…`;
  $("counted").textContent = total ? `${format(done)} of ${format(total)}` : "";
  if (total) Object.assign($("progress"), { max: total, value: done });
}

/** Notices the end of slow work, another tab's changes, and those of another program. */
async function watch() {
  const known = revision;
  const state = document.hidden ? null : await ask("state").catch(() => null);
  if (state && !underWay && known === revision) {
    if (state.revision !== revision) {
      if (!document.querySelector(".field")) return location.reload();
      $("outdated").hidden = false;
    }
    if (state.progress && $("progress")) showProgress(state.progress);
    $("on-disk").hidden = !state.changedOnDisk;
  }
  setTimeout(watch, $("progress") ? 400 : 1500);
}
watch();

const tabs = new BroadcastChannel(location.pathname);
tabs.onmessage = ({ data }) => {
  $("twin").hidden = data === "closed";
  if (data === "opened") tabs.postMessage("here");
};
tabs.postMessage("opened");
addEventListener("pagehide", () => tabs.postMessage("closed"));
