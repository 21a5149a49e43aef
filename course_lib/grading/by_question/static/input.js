// Keys and clicks take effect strictly in order, each once the one before is saved.

import { actions } from "./actions.js";
import { criteriaOf, cursor, moveTo } from "./cursor.js";
import { closeEditors, draft, isEditing, pressInEditor } from "./editors.js";
import { announce, message, tell } from "./notices.js";
import { saving } from "./saving.js";

const KEYS = {
  ArrowDown: "down", j: "down", ArrowUp: "up", k: "up", r: "reload", Delete: "clear",
  ...Object.fromEntries([...document.querySelectorAll("[data-key]")].map(({ dataset }) => [dataset.key, dataset.do])),
};
const waiting = [];
let isBusy = false;
let ignored = 0;

// An input gives false if what follows it can no longer mean what the teacher meant.
async function inTurn(input) {
  if (saving.isStalled) return void (ignored += 1);
  waiting.push(input);
  if (isBusy) return;
  isBusy = true;
  while (waiting.length) if (await waiting.shift()() === false) waiting.length = 0;
  isBusy = false;
  document.getElementById("saved").textContent = "Tutto salvato";
  if (ignored && !message.open) tell("Ora è tutto salvato, ma ho ignorato i tasti premuti durante l'attesa: riparti dalla risposta evidenziata.");
  ignored = 0;
}

function act(name, ...details) {
  announce();
  return actions[name](...details);
}

function press(key) {
  if (key === "Escape") return closeEditors();
  if (isEditing()) return pressInEditor(key);
  if (/^[1-9]$/.test(key)) return message.open || act("tick", criteriaOf(cursor.card)[key - 1]);
  const name = KEYS[key] ?? KEYS[key.toLowerCase()];
  return message.open || !name || act(name);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isKnown = key in KEYS || key.toLowerCase() in KEYS || /^[1-9]$/.test(key);
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !(key === "z" && !isEditing());
  const isForControl = target.matches("select") || (key === "Enter" && target.matches("a, button, summary"));
  const isOurs = isBusy ? isKnown || key.length === 1 : isKnown && !isEditing() && !message.open && !isForControl;
  if (key !== "Escape" && (isShortcut || !isOurs)) return;
  event.preventDefault();
  // A key held down must not mark the whole class.
  if (!event.repeat || ["down", "up"].includes(KEYS[key])) inTurn(() => press(key));
});

addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-do]");
  const card = target.closest(".card");
  // Or Enter would work the link or the fold that was clicked, and no longer move on.
  if (detail && !isEditing() && !target.closest("select, dialog")) document.getElementById("cards").focus({ preventScroll: true });
  if (isEditing() && !target.closest("form")) return;
  if (button) inTurn(() => act(button.dataset.do, button.closest("[data-id]"), button));
  else if (card) inTurn(() => moveTo(card, false));
});

addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => pressInEditor("Enter"));
});
addEventListener("change", ({ target }) => { if (target.matches("select") && target.value) location = target.value; });
addEventListener("beforeunload", (event) => { if (saving.isStalled || waiting.length || draft()) event.preventDefault(); });
