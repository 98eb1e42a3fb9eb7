
/* The editor: what its buttons and keys do. */
const parsed = (html) => document.createRange().createContextualFragment(html);
const numberOf = (element) => element.closest("article")?.dataset.number;
const positionOf = (element) => Number(element.closest("[data-option]")?.dataset.option ?? NaN);
const under = (number, path) => (number ? `questions/${number}/${path}` : path);
let field = null; // the one form that is open, with what it edits

/** Takes a step on the server, and shows what it changed. */
async function step(path, body = {}) {
  let reply;
  try {
    reply = await ask(path, body);
  } catch (error) {
    if (!error.confirm) throw error;
    return (await agreed(error.message, "Change it anyway")) && step(path, { ...body, confirmed: true });
  }
  if (reply.revision) show(reply);
  return reply;
}

function agreed(question, yes) {
  $("agree").textContent = yes;
  $("asked").textContent = question;
  $("ask").returnValue = "";
  $("ask").showModal();
  return new Promise((resolve) => ($("ask").onclose = () => resolve($("ask").returnValue === "yes")));
}

/** The question that she is on stays where it is on the screen, whatever changes above it. */
function show(reply) {
  revision = reply.revision;
  const top = () => $(`q${reply.question}`)?.getBoundingClientRect().top;
  const before = top();
  const panels = Array.from($("summary").querySelectorAll("details"), ({ id, open }) => [id, open]);
  $("summary").innerHTML = reply.summary;
  for (const [id, open] of panels) $(id)?.toggleAttribute("open", open);
  $("bar").innerHTML = reply.bar;
  for (const html of reply.cards) list.replace(parsed(html).firstElementChild);
  list.restate();
  if (before !== undefined) scrollBy(0, top() - before);
  say(reply.said);
  fillSuggestions();
}

/** The control is drawn anew, so the focus goes to its like, or else to its question. */
function refocus(number, action, position) {
  const within = number ? $(`q${number}`) : document;
  const place = Number.isNaN(position) ? "" : `[data-option="${position}"] `;
  const like = action !== "accept" && within?.querySelector(`${place}[data-do="${action}"]:enabled`);
  (like || $(`q${number}`) || $("questions")).focus({ preventScroll: true });
  if (number) list.remember(number);
}

const isRetyped = () => field && [...field.form.querySelectorAll("textarea")].some((area) => area.value !== area.defaultValue);

async function openField(number, action, position, then = "text") {
  const question = await ask(`questions/${number}`);
  const form = $("field").content.firstElementChild.cloneNode(true);
  const { text, feedback } = form.elements;
  const card = $(`q${number}`);
  const labels = { stem: "The question", option: "The option", add: "A new wrong option" };
  text.previousElementSibling.textContent = labels[action];
  text.defaultValue = { stem: question.stem, option: question.options[position], add: "" }[action];
  feedback.parentElement.hidden = (question.feedback[position] ?? null) === null;
  feedback.defaultValue = question.feedback[position] ?? "";
  form.querySelector(".moves").hidden = action !== "option";
  form.querySelector("[data-do=up]").disabled = position === 0;
  form.querySelector("[data-do=down]").disabled = position === question.options.length - 1;
  form.dataset.option = position;
  let holder = form;
  if (action === "option") {
    holder = Object.assign(document.createElement("tr"), { className: "editing" });
    Object.assign(holder.insertCell(), { colSpan: 7 }).append(form);
    card.querySelector(`.tools[data-option="${position}"]`).parentElement.after(holder);
  } else card.querySelector(action === "stem" ? ".stem" : ".options").after(holder);
  field = { form, holder, number, action, position };
  [text, feedback].forEach(fit);
  const area = form.elements[then];
  area.focus();
  area.setSelectionRange(action === "option" ? 0 : area.value.length, area.value.length);
  form.scrollIntoView({ block: "nearest" });
}

function fit(area) {
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + 2}px`;
}

function closeField() {
  if (!field) return;
  const { holder, number, action, position } = field;
  holder.remove();
  field = null;
  refocus(number, action, position);
  fillSuggestions();
}

/** Whether the form is now closed: a refusal leaves her words in it. */
async function submitField() {
  if (!field) return true;
  const { form, number, action, position } = field;
  const { text, feedback } = form.elements;
  const body = { option: position, text: text.value };
  if (!feedback.parentElement.hidden) body.feedback = feedback.value;
  try {
    const isBlankAddition = action === "add" && !text.value.trim();
    if (!isBlankAddition && !(await step(under(number, action), body))) return false;
  } catch (error) {
    showFault(error, form);
    text.focus();
    return false;
  }
  closeField();
  return true;
}

/** An open form is taken as done, so that no click loses what she typed. */
function leaveField() {
  if (!isRetyped()) closeField();
  return submitField();
}

let suggesting = false;
/** One question at a time, only those in sight, and none while she types: edits come first. */
async function fillSuggestions() {
  const inSight = (box) => box.bottom > -100 && box.top < innerHeight + 300;
  const next = [...document.querySelectorAll(".wanted")].find((p) => inSight(p.getBoundingClientRect()));
  if (suggesting || field || !next) return;
  suggesting = true;
  await lastInLine;
  const reply = await ask(under(numberOf(next), "suggestions")).catch(() => null);
  next.innerHTML = reply?.html ?? "<button type=button class=tool data-do=suggest>Suggest options</button>";
  next.classList.remove("wanted");
  suggesting = false;
  fillSuggestions();
}

async function describeSaving() {
  $("save").querySelector(".fault").textContent = "";
  $("saving").replaceChildren(); // no button until she has been told what this format loses
  $("saving").innerHTML = (await ask(`saving?format=${$("format").value}`)).html;
}

async function download() {
  const response = await send(`download?format=${$("format").value}`, {});
  const name = decodeURIComponent(response.headers.get("File-Name"));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  $("save").close();
  $("unsaved").textContent = $("unsaved").textContent.replace("not yet saved", "downloaded");
  say(`Checked, and saved to your downloads as ${name}.`);
}

async function move(number, action, from, to) {
  await step(under(number, action), { option: from });
  await openField(number, "option", to);
  field.form.querySelector(`[data-do=${action}]:enabled`)?.focus();
}

async function travel(action) {
  const { question } = await step(action);
  if (question) list.goTo(question);
}

/** What a button does in its turn. Any other `data-do` is a change that the server names alike. */
const actions = {
  stem: ({ number }) => openField(number, "stem", NaN),
  add: ({ number }) => openField(number, "add", NaN),
  option: ({ number, position, then }) => openField(number, "option", position, then),
  up: ({ number, position }) => move(number, "up", position, position - 1),
  down: ({ number, position }) => move(number, "down", position, position + 1),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  files: () => $("files").showModal(),
  save() {
    $("save").showModal();
    return describeSaving();
  },
  download,
  suggest({ number }) {
    const place = $(`q${number}`).querySelector(".suggestions");
    place.textContent = "Looking for options…";
    place.classList.add("wanted");
    fillSuggestions();
  },
  async take({ number, text, target }) {
    await step(under(number, target ? "option" : "add"), { option: target ? +target : null, text });
    refocus(number, "take", NaN);
  },
};

/** These do not wait their turn, since a step may be waiting for them. */
const atOnce = {
  cancel: closeField,
  dismiss: (control) => control.closest("dialog").close(),
  agree: () => $("ask").close("yes"),
  reload: () => location.reload(),
};

function act(control) {
  const action = control.dataset.do;
  if (atOnce[action]) return atOnce[action](control);
  const [number, position] = [numberOf(control), positionOf(control)];
  const target = control.closest(".suggestions")?.querySelector("select")?.value;
  const shown = revision;
  inTurn(async () => {
    if (number && revision !== shown && !control.isConnected) return; // its question has changed
    if (!(await leaveField())) return;
    if (actions[action]) return actions[action]({ ...control.dataset, number, position, target });
    const { rule, mark } = control.dataset;
    await step(under(number, action), { option: position, rule, mark });
    refocus(number, action, position);
  }).catch((error) => showFault(error, control));
}

addEventListener("click", async ({ target, detail }) => {
  const control = target.closest("[data-do], [data-post]");
  if (detail > 1 && control?.closest("article")) return; // by now another button may stand there
  if (control?.dataset.do) return act(control);
  if (control) {
    if (control.dataset.ask && !(await agreed(control.dataset.ask, control.textContent))) return;
    if (!(await inTurn(leaveField))) return;
    return postAndReload(control.dataset.post, {}, control);
  }
  const text = target.closest(".stem, .options tbody th");
  const edit = text?.closest(".stem, tr").querySelector("[data-do=stem], [data-do=option]");
  if (edit && getSelection().isCollapsed) act(edit);
});

if (list) {
  const press = (action, within = $("bar")) => {
    const control = within?.querySelector(`[data-do=${action}]`);
    if (control) act(control);
  };
  list.shortcuts.e = () => press("stem", document.activeElement.closest("article"));
  addEventListener("keydown", (event) => {
    const { key, shiftKey, target } = event;
    const inField = target.closest(".field") && !event.isComposing;
    const chord = (event.ctrlKey || event.metaKey) && !target.closest("dialog") && key.toLowerCase();
    if (inField && key === "Escape") closeField();
    else if (inField && key === "Enter" && !shiftKey && target.matches("textarea")) inTurn(submitField);
    else if (chord === "s") press("save");
    else if (target.matches("textarea, [type=search]")) return;
    else if (chord === "z" || chord === "y") press(chord === "y" || shiftKey ? "redo" : "undo");
    else return;
    event.preventDefault();
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.matches(".field")) inTurn(submitField);
  });
  addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  addEventListener("beforeunload", (event) => isRetyped() && event.preventDefault());
  addEventListener("scroll", fillSuggestions, { passive: true });
  new MutationObserver(fillSuggestions).observe($("list"), { childList: true });
  $("format").addEventListener("change", () =>
    inTurn(describeSaving).catch((error) => showFault(error, $("format"))),
  );
  fillSuggestions();
}
