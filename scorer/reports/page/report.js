"use strict";
const $ = (id) => document.getElementById(id);
const format = (number) => number.toLocaleString("en");

/** The list of questions. The address holds its filters, its order and the reader's place. */
function questionList() {
  const fields = $("filters").elements;
  const FILTERS = ["search", "show", "rule"];
  const AT_ONCE = Number($("questions").dataset.atOnce);
  const fold = (text) =>
    text
      .replace(/[‘’ʼ´]/g, "'")
      .replace(/[“”„]/g, '"')
      .replace(/[‐-―−]/g, "-")
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase();
  const described = (card) => ({ card, folded: null, ...card.dataset });

  const questions = Array.from($("list").children, described);
  let matching = [];
  let [first, last] = [0, 0]; // the part of `matching` that is drawn
  let typing = false; // one search is one step back, however many letters it has

  function matches(question, words) {
    const [show, rule] = [fields.show.value, fields.rule.value];
    const verdicts = show === "attention" ? ["error", "warning"] : [show];
    if (show && !verdicts.includes(question.verdict)) return false;
    if (rule && !question.rules.split(" ").includes(rule)) return false;
    return words.every((word) =>
      /^#\d+$/.test(word)
        ? word === `#${question.number}`
        : (question.folded ??= fold(question.text)).includes(word),
    );
  }

  function drawn({ card }) {
    if (card.firstElementChild.tagName === "NOSCRIPT") card.innerHTML = card.textContent;
    openMeasures(card);
    return card;
  }

  function widen(from, to) {
    [from, to] = [Math.max(0, Math.min(from, first)), Math.min(Math.max(to, last), matching.length)];
    $("list").prepend(...matching.slice(from, first).map(drawn));
    for (const question of matching.slice(last, to)) $("list").append(drawn(question));
    [first, last] = [from, to];
    for (const [id, left] of [["earlier", first], ["more", matching.length - last]]) {
      $(id).hidden = !left;
      $(id).textContent = `Show ${format(Math.min(left, AT_ONCE))} ${id} of ${format(left)}`;
    }
  }

  /** Filters and sorts, and draws the part that holds the question `number`, else the first. */
  function update(number) {
    const words = fold(fields.search.value).split(/\s+/).filter(Boolean);
    const key = (question) => Number(question[fields.sort.value || "rank"] ?? Infinity);
    matching = questions.filter((question) => matches(question, words));
    matching.sort((a, b) => key(a) - key(b) || a.rank - b.rank || a.number - b.number);
    const place = matching.findIndex((question) => question.number === number);
    first = last = place < 0 ? 0 : place - (place % AT_ONCE);
    $("list").replaceChildren();
    widen(first, first + AT_ONCE);
    showCount();
    return place;
  }

  function showCount() {
    const search = fields.search.value.trim();
    const chosen = (name) => fields[name].value && fields[name].selectedOptions[0].text.toLowerCase();
    const filters = [search && `“${search}”`, chosen("show"), chosen("rule")];
    const count = (some) => some.filter(({ verdict }) => verdict).length; // a dropped one has none
    const all = `${format(count(questions))} question${count(questions) === 1 ? "" : "s"}`;
    $("clear").hidden = !filters.some(Boolean);
    $("count").textContent = $("clear").hidden
      ? all
      : `${format(count(matching))} of ${all}: ${filters.filter(Boolean).join(", ")}`;
  }

  /** Such as "#show=error&sort=number&q12". */
  function address(number) {
    const set = [...FILTERS, "sort"].filter((name) => fields[name].value);
    const parts = set.map((name) => `${name}=${encodeURIComponent(fields[name].value)}`);
    return `#${[...parts, ...(number ? [`q${number}`] : [])].join("&")}`;
  }

  function followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    for (const name of [...FILTERS, "sort"]) {
      fields[name].value = wanted.get(name) ?? "";
      if (fields[name].selectedIndex < 0) fields[name].value = "";
    }
    typing = false;
    const place = update(location.hash.match(/[#&]q(\d+)$/)?.[1]);
    if (place >= 0) focusOn(place);
  }

  /** Shows what the fields ask for, staying at the question `number` if they leave it in. */
  function refilter(number, replace = false) {
    const place = update(number);
    history[replace ? "replaceState" : "pushState"](null, "", address());
    if (place >= 0) focusOn(place);
    else if ($("questions").getBoundingClientRect().top < 0) $("questions").scrollIntoView();
  }

  function clear() {
    if (!FILTERS.some((name) => fields[name].value)) return;
    const number = matching[reading()]?.number;
    for (const name of FILTERS) fields[name].value = "";
    typing = false;
    refilter(number);
  }

  /** Goes to a question, and lifts the filters if they hide it. */
  function goTo(number) {
    const place = matching.findIndex((question) => question.number === number);
    if (place >= first && place < last) return focusOn(place);
    if (place < 0) for (const name of FILTERS) fields[name].value = "";
    refilter(number, place >= 0);
  }

  const remember = (number) => history.replaceState(null, "", address(number));

  function focusOn(place) {
    if (!matching[place]) return;
    widen(place, place + 1);
    matching[place].card.focus({ preventScroll: true });
    matching[place].card.scrollIntoView();
    remember(matching[place].number);
  }

  /** The place of the question that has the focus, if it is in sight, else of the first that is. */
  function reading() {
    const top = Math.max(0, $("filters").getBoundingClientRect().bottom);
    const inSight = ({ card }) => {
      const box = card.getBoundingClientRect();
      return box.bottom > top + 1 && box.top < innerHeight;
    };
    const focused = matching.findIndex((q) => q.card.contains(document.activeElement) && inSight(q));
    return focused >= 0 ? focused : Math.max(first, matching.findIndex(inSight));
  }

  function step(by) {
    const place = reading();
    focusOn(matching[place]?.card.contains(document.activeElement) ? place + by : place);
  }

  function openMeasures(within) {
    for (const details of within.querySelectorAll(".measures")) details.open = fields.measures.checked;
  }

  /** Offers the rules that the overview lists, and the one that is chosen. */
  function listRules() {
    const chosen = fields.rule.value && fields.rule.selectedOptions[0];
    const options = Array.from(document.querySelectorAll("#rules a"), ({ dataset }) =>
      new Option(dataset.title, dataset.rule),
    );
    if (chosen && !options.some(({ value }) => value === chosen.value)) options.push(chosen);
    fields.rule.replaceChildren(new Option("Any", ""), ...options);
    fields.rule.value = chosen ? chosen.value : "";
  }

  /** Puts a new card where the old one stands, so that the list holds still under an edit. */
  function replace(card) {
    const question = questions.find(({ number }) => number === card.dataset.number);
    question.card.replaceWith(drawn({ card }));
    Object.assign(question, described(card));
  }

  const shortcuts = {
    "/": () => fields.search.select() || fields.search.focus(),
    j: () => step(1),
    k: () => step(-1),
    m: () => fields.measures.click(),
    Escape: clear,
  };
  addEventListener("keydown", (event) => {
    const inFilters = event.target.matches("#filters select, [type=search]") && event.key !== "Escape";
    if (inFilters || event.target.closest("dialog, article form, article select, textarea")) return;
    if (event.ctrlKey || event.metaKey || event.altKey || !shortcuts[event.key]) return;
    event.preventDefault();
    shortcuts[event.key]();
  });
  addEventListener("click", (event) => {
    const href = event.target.closest("a")?.getAttribute("href");
    if (!href?.startsWith("#") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (href === "#questions") return focusOn(first);
    if (/^#q\d+$/.test(href)) {
      const from = event.target.closest("article");
      if (from) remember(from.dataset.number);
      history.pushState(null, "", address());
      return goTo(href.slice(2));
    }
    const wanted = new URLSearchParams(href.slice(1)); // a count opens just what it counted
    for (const name of FILTERS) fields[name].value = wanted.get(name) ?? "";
    refilter();
    $("questions").focus({ preventScroll: true });
    $("questions").scrollIntoView();
  });
  $("filters").addEventListener("input", ({ target }) => {
    if (target === fields.measures) return openMeasures($("list"));
    refilter(undefined, typing && target === fields.search);
    typing = target === fields.search;
  });
  $("filters").addEventListener("submit", (event) => event.preventDefault());
  fields.search.addEventListener("keydown", ({ key }) => key === "Enter" && focusOn(first));
  $("clear").addEventListener("click", clear);
  for (const [id, by] of [["earlier", -AT_ONCE], ["more", AT_ONCE]]) {
    $(id).addEventListener("click", () => {
      const next = by < 0 ? first - 1 : last;
      widen(first + by, last + by);
      focusOn(next);
    });
  }
  $("print").addEventListener("click", () => print());
  addEventListener("beforeprint", () => {
    widen(0, Infinity);
    for (const panel of document.querySelectorAll("details.panel")) panel.open = true;
  });
  addEventListener("hashchange", followAddress);

  // The bar wraps on a narrow screen, and must cover no question that is scrolled to.
  const clearBar = () => document.documentElement.style.setProperty("--bar", `${$("filters").offsetHeight}px`);
  new ResizeObserver(clearBar).observe($("filters"));
  if (matchMedia("(max-width: 48rem)").matches) {
    for (const panel of document.querySelectorAll("details.panel")) panel.open = false;
  }
  $("filters").hidden = $("keys").hidden = false;
  listRules();
  clearBar();
  followAddress();
  return { goTo, remember, replace, restate: () => (listRules(), showCount()), shortcuts };
}

const list = $("list") && questionList();
