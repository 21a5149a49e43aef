// What each key and button does. Scores and comments are worked out by the server alone.

import { cards, cursor, guideOf, isWaiting, moveTo, nextWaiting, seenIn, stateOf, step, toggleEvidence } from "./cursor.js";
import { ask, closeEditors, draft, editCriterion, isEditing, removeCriterion, showProblem } from "./editors.js";
import { address, enqueue, saving } from "./saving.js";

const query = new URLSearchParams(location.search);
const { exercise, tab } = document.body.dataset;
const message = document.getElementById("message");
const news = document.getElementById("news");
const MEMORY = `${query.get("token")}/${exercise}/${tab}`;
const memory = { undo: [], ...JSON.parse(sessionStorage.getItem(MEMORY)) };
const lastMarked = {};
let mustReload = false;
let wantsNext = false;

const cardWith = (id) => cards.find((card) => id in seenIn(card));
const items = (card) => [...guideOf(card)?.querySelectorAll("[data-id]") ?? []];

function change(card, question, body) {
  const isFromEditor = isEditing();
  if (isFromEditor && !saving.isIdle) return;
  card?.classList.add("saving");
  enqueue({
    request: () => ({ url: address("/modifica", { domanda: question }), body: { seen: card && seenIn(card), ...body } }),
    done: (reply) => {
      memory.undo.push(reply.number);
      if (isFromEditor) closeEditors();
      take(reply);
      if (body.action === "points") next();
    },
    refused: ({ problem }, isStale) => {
      card?.classList.remove("saving");
      if (isFromEditor && !isStale) return showProblem(problem);
      refuse(problem, isStale, card);
    },
  });
}

function mark(action, body = {}) {
  const { card } = cursor;
  if (!card) return;
  change(card, card.dataset.question, { action, ...body });
}

function score(action, body) {
  mark(action, body);
  if (cursor.card) lastMarked[cursor.card.dataset.question] = cursor.card.id;
}

// A change of rubric bears on any answer, so the page is read again.
function take(reply) {
  const [id] = Object.keys(reply.versions ?? {});
  const card = cardWith(id);
  if (!card || Object.keys(seenIn(card)).length !== Object.keys(reply.versions).length) {
    memory.news = id ? "" : `Griglia salvata. Risposte aggiornate: ${reply.followed}.`;
    mustReload = true;
    return card;
  }
  card.dataset.seen = JSON.stringify(reply.versions);
  card.querySelector(".state").outerHTML = reply.state;
  card.classList.remove("saving");
  if (reply.rubric) guideOf(card).querySelector(".criteria").innerHTML = reply.rubric;
  moveTo(cursor.card, card !== cursor.card);
  const count = cards.filter(isWaiting).reduce((sum, one) => sum + Object.keys(seenIn(one)).length, 0);
  document.querySelector("nav [aria-current] .count").textContent = count || "✓";
  return card;
}

function refuse(problem, isStale, card) {
  const text = draft() ? `${problem} Avevi scritto: «${draft()}»` : problem;
  closeEditors();
  moveTo(card);
  tell(text);
  if (isStale) [memory.message, mustReload] = [text, true];
}

// Enter does not close it: whoever is marking at speed must stop and read.
function tell(text) {
  message.firstChild.textContent = text;
  if (!message.open) message.showModal();
  message.focus();
}

function announce(...content) {
  news.replaceChildren(...content);
  news.hidden = !content.some(Boolean);
}

function next() {
  const card = nextWaiting();
  wantsNext = !card;
  if (card) moveTo(card);
  else if (saving.isIdle) finish();
}

function finish() {
  wantsNext = false;
  if (cards.some(isWaiting)) return moveTo(cards.find(isWaiting));
  const other = [...document.querySelectorAll("nav a:not([aria-current])")].find((link) => !link.textContent.includes("✓"));
  const button = Object.assign(document.createElement("button"), {
    textContent: other ? `Passa a «${other.firstChild.textContent.trim()}»` : "Scrivi i risultati",
    onclick: () => (other ?? document.getElementById("results")).click(),
  });
  announce("Qui hai finito. ", button);
  button.focus();
}

function edit(item, isExpected) {
  const { question } = guideOf(cursor.card).dataset;
  const holding = cards.filter((card) => card.dataset.question === question && item?.dataset.id in JSON.parse(stateOf(card).ticks));
  const holders = holding.reduce((sum, card) => sum + Object.keys(seenIn(card)).length, 0);
  const seen = item ? { [item.dataset.id]: item.dataset.version } : {};
  editCriterion(item, isExpected, holders, (body) => change(null, question, { ...body, seen, about: isExpected ? "expected" : "comment" }));
}

const changing = {
  tick: (item) => item && score("tick", { about: item.dataset.id }),
  full: () => { score("full"); next(); },
  zero: () => { score("zero"); next(); },
  like: () => { score("like", { about: lastMarked[cursor.card?.dataset.question] ?? "" }); next(); },
  confirm: () => { mark("confirm"); next(); },
  clear: () => mark("clear"),
  points: () => ask("Punti per questa risposta", "", [], (text) => score("points", { text })),
  comment: () => {
    const known = items(cursor.card).filter((item) => item.matches(".comment")).map((item) => item.dataset.text);
    ask("Commento per lo studente. Resta nella griglia; con ↓ ne scegli uno già scritto.", "", known, (text) => mark("comment", { text }));
  },
  rewrite: () => ask("Il commento di questa sola risposta. Maiusc+Invio va a capo.", stateOf(cursor.card).comment ?? "", [], (text) => mark("rewrite", { text })),
  edit: (item) => edit(item, item.matches(".expected")),
  add: (_item, button) => edit(null, button.dataset.kind === "expected"),
  remove: removeCriterion,
  undo: () => enqueue({
    request: () => memory.undo.length && { url: address("/modifica"), body: { action: "undo", about: String(memory.undo.at(-1)) } },
    done: (reply) => { memory.undo.pop(); moveTo(take(reply)); },
    refused: ({ problem }, isStale) => { memory.undo.pop(); refuse(problem, isStale); },
  }),
  results: () => {
    if (!saving.isIdle && message.open) return;
    tell("Scrivo i risultati…");
    enqueue({
      request: () => ({ url: address("/risultati"), body: {} }),
      done: ({ html }) => { tell(""); message.firstChild.innerHTML = html; },
      refused: ({ problem }) => tell(problem),
    });
  },
};
const looking = {
  next,
  evidence: toggleEvidence,
  names: () => document.body.classList.toggle("named"),
  unfold: (_item, button) => { for (const item of items(cursor.card)) item.hidden = false; button.remove(); },
  close: closeEditors,
  reload: () => location.reload(),
  split: () => {
    query.set("singole", query.get("singole") ? "" : "1");
    query.set("domanda", tab);
    location.search = query;
  },
  down: () => step(1),
  up: () => step(-1),
};

function act(name, ...details) {
  announce();
  if (name in looking) looking[name](...details);
  else if (!saving.hasFailed && !mustReload) changing[name](...details);
  if (isEditing()) moveTo(cursor.card);
}

const KEYS = {
  ArrowDown: "down", j: "down", ArrowUp: "up", k: "up", r: "reload", Delete: "clear",
  ...Object.fromEntries([...document.querySelectorAll("[data-key]")].map(({ dataset }) => [dataset.key, dataset.do])),
};

addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Escape") return closeEditors();
  const isForControl = event.target.matches("select") || (key === "Enter" && event.target.matches("a, button, summary"));
  const isShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
  const name = /^[1-9]$/.test(key) ? "tick" : KEYS[key];
  if (isEditing() || message.open || isForControl || isShortcut || !name) return;
  event.preventDefault();
  // A key held down must not mark the whole class.
  if (!event.repeat || name === "down" || name === "up") act(name, items(cursor.card)[key - 1]);
});

addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-do]");
  if (!button) return isEditing() || moveTo(target.closest(".card"), false);
  if (detail) button.blur();
  if (!isEditing() || button.closest("form")) act(button.dataset.do, button.closest("[data-id]"), button);
});
addEventListener("change", ({ target }) => { if (target.matches("select") && target.value) location = target.value; });

addEventListener("beforeunload", (event) => { if (!saving.isIdle || draft()) event.preventDefault(); });
addEventListener("pagehide", () => sessionStorage.setItem(MEMORY, JSON.stringify({ ...memory, at: cursor.card?.id })));
saving.whenIdle = () => (mustReload ? location.reload() : wantsNext && finish());

// Nothing changes under the teacher's eyes: news from another window is only announced.
const versionsIn = (page) => [...page.querySelectorAll(".card")].flatMap((card) => Object.entries(seenIn(card))).sort().join();
addEventListener("focus", async () => {
  const { sent, isIdle } = saving;
  const response = await fetch(location).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (page && isIdle && saving.sent === sent && versionsIn(page) !== versionsIn(document)) {
    announce("Nel frattempo sono cambiati dei voti o delle consegne: premi R per vederli.");
  }
});

// A reload must come back to this tab, even once it has no work left.
query.set("domanda", tab);
history.replaceState(null, "", `?${query}`);
moveTo(cardWith(memory.at) ?? cards.find(isWaiting) ?? cards[0]);
closeEditors();
announce(memory.news ?? "");
if (memory.message) tell(memory.message);
memory.news = memory.message = "";
