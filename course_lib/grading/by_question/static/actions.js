// What each key and button does. Scores and comments are worked out by the server alone.

import { cards, cardWith, countOf, criteriaOf, cursor, guideOf, isInSight, isWaiting, moveTo, nextWaiting, stateOf, step, toggleEvidence, versionsOf } from "./cursor.js";
import { ask, closeEditors, draft, editCriterion, isEditing, removeCriterion, showProblem } from "./editors.js";
import { announce, message, tell } from "./notices.js";
import { address, send } from "./saving.js";

const query = new URLSearchParams(location.search);
const { exercise, tab } = document.body.dataset;
const MEMORY = `${query.get("token")}/${exercise}/${tab}`;

// It outlasts a reload. `done` has this tab's changes, the last one last.
export const memory = { done: [], ...JSON.parse(sessionStorage.getItem(MEMORY)) };
addEventListener("pagehide", () => sessionStorage.setItem(MEMORY, JSON.stringify({ ...memory, at: cursor.card?.id })));

// No input is taken until the new page is there.
function reload() {
  closeEditors();
  location.reload();
  return new Promise(() => {});
}

async function change(question, body) {
  const rubric = Object.fromEntries(criteriaOf(cursor.card).map(({ dataset }) => [dataset.id, dataset.version]));
  const reply = await send(address("/modifica", { domanda: question }), { rubric, ...body });
  if (reply.problem) return refused(reply);
  const [id] = Object.keys(body.answers ?? {});
  memory.done.push({ number: reply.number, question, id, givesScore: reply.hasScore });
  closeEditors();
  return take(reply);
}

function refused({ problem, isStale }) {
  if (isStale) {
    memory.message = draft() ? `${problem} Avevi scritto: «${draft()}»` : problem;
    return reload();
  }
  (isEditing() ? showProblem : tell)(problem);
  return false;
}

// A change of rubric bears on any answer, and a card may have been regrouped: both need a reload.
function take({ versions, state, rubric, rewritten }) {
  const ids = Object.keys(versions);
  const card = cardWith(ids[0]);
  if (!card || countOf([card]) !== ids.length) {
    memory.news = ids.length ? "" : `Griglia salvata. Risposte aggiornate: ${rewritten}.`;
    moveTo(card);
    return reload();
  }
  card.dataset.versions = JSON.stringify(versions);
  card.querySelector(".state").outerHTML = state;
  if (rubric) guideOf(card).querySelector(".criteria").innerHTML = rubric;
  moveTo(card, card !== cursor.card);
  document.querySelector("nav [aria-current] .count").textContent = countOf(cards.filter(isWaiting)) || "✓";
  return true;
}

function mark(action, body = {}) {
  const { card } = cursor;
  return change(card.dataset.question, { action, answers: versionsOf(card), ...body });
}

const markAndGoOn = async (action, body) => await mark(action, body) && next();

function next() {
  const card = nextWaiting();
  if (card) return moveTo(card);
  const other = [...document.querySelectorAll("nav a:not([aria-current])")].find((link) => !link.textContent.includes("✓"));
  const button = Object.assign(document.createElement("button"), {
    textContent: other ? `Passa a «${other.firstChild.textContent.trim()}»` : "Scrivi i risultati",
    onclick: () => (other ?? document.getElementById("results")).click(),
  });
  announce("Qui hai finito. ", button);
  return button.focus();
}

function write(label, text, choices, onSubmit) {
  const count = countOf([cursor.card]);
  ask(count > 1 ? `${label} Vale per tutte e ${count}: con Esc e poi S le separi.` : label, text, choices, onSubmit);
  moveTo(cursor.card);
}

function edit(item, isExpected) {
  const { question } = guideOf(cursor.card).dataset;
  const criterion = item?.dataset.id ?? "";
  const holders = cards.filter((card) => card.dataset.question === question && criterion in JSON.parse(stateOf(card).ticks));
  const consequence = item ? `Risposte che hanno questa voce: ${countOf(holders)}. Voti e commenti già dati si aggiornano.`
    : isExpected ? "La riceve chi ha già tutte le altre voci; nelle altre risposte valutate va spuntata." : "";
  editCriterion(item, isExpected, consequence, (body) => change(question, { ...body, criterion, is_expected: isExpected }));
}

async function undo() {
  const last = memory.done.pop();
  if (!last) return announce("In questa pagina non c'è niente da annullare.");
  const reply = await send(address("/modifica", { domanda: last.question, annulla: last.number }), {});
  return reply.problem ? refused(reply) : take(reply);
}

async function writeResults() {
  tell("Scrivo i risultati…");
  const response = await fetch(address("/risultati"), { method: "POST" }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  tell(reply?.problem ?? "Non ho scritto i risultati: guarda il terminale.");
  if (reply?.html) message.firstChild.innerHTML = reply.html;
}

const onAnswer = {
  tick: (item) => !item || mark("tick", { criterion: item.dataset.id }),
  full: () => markAndGoOn("full"),
  zero: () => markAndGoOn("zero"),
  confirm: () => markAndGoOn("confirm"),
  clear: () => mark("clear"),
  like: () => {
    const { id, dataset } = cursor.card;
    const last = memory.done.findLast((done) => done.givesScore && done.question === dataset.question && done.id !== id);
    return markAndGoOn("like", { like: last?.id ?? "" });
  },
  points: () => write("Punti.", "", [], (text) => markAndGoOn("points", { text })),
  comment: () => {
    const known = criteriaOf(cursor.card).filter((item) => item.matches(".comment")).map((item) => item.dataset.text);
    write("Commento da riusare; con ↓ ne scegli uno già scritto.", "", known, (text) => mark("comment", { text }));
  },
  note: () => write("Commento personale, che non entra nella griglia.", stateOf(cursor.card).note, [], (text) => mark("note", { text })),
};

// After scrolling, the answer that the teacher is reading may not be the one that would be marked.
function guarded(name) {
  return (item) => {
    if (!cursor.card) return false;
    if (!isInSight(cursor.card)) {
      announce("I tasti valgono per questa risposta. Per valutarne un'altra, prima fai clic su quella.");
      moveTo(cursor.card);
    } else if (cursor.card.dataset.question || ["confirm", "zero", "clear"].includes(name)) return onAnswer[name](item);
    else announce("Questo dubbio riguarda l'intera consegna: accettala con A, o dalle zero con 0.");
    return false;
  };
}

export const actions = {
  ...Object.fromEntries(Object.keys(onAnswer).map((name) => [name, guarded(name)])),
  next,
  undo,
  reload,
  results: writeResults,
  edit: (item) => edit(item, item.matches(".expected")),
  add: (_item, button) => edit(null, button.dataset.kind === "expected"),
  remove: removeCriterion,
  close: closeEditors,
  down: () => step(1),
  up: () => step(-1),
  evidence: toggleEvidence,
  names: () => void document.body.classList.toggle("named"),
  unfold: (_item, button) => {
    for (const item of criteriaOf(cursor.card)) item.hidden = false;
    button.remove();
  },
  split: () => {
    query.set("singole", query.get("singole") ? "" : "1");
    query.set("domanda", tab);
    location.search = query;
    return new Promise(() => {});
  },
};
