// The box for a comment or a score, and the dialog for an item of the rubric.

const entry = document.getElementById("entry");
const typed = document.getElementById("typed");
const suggestions = document.getElementById("suggestions");
const dialog = document.getElementById("criterion");
const form = dialog.querySelector("form");
const MOST_SUGGESTED = 6;
let known = [];
let submit = () => {};

export const isEditing = () => !entry.hidden || dialog.open;
export const draft = () => (dialog.open ? form.elements.text.value : entry.hidden ? "" : typed.value);

// An editor stays open until its change is saved, so that a refusal loses nothing.
export function ask(label, text, choices, onSubmit) {
  entry.querySelector("label").textContent = label;
  [typed.value, known, submit, entry.hidden] = [text, choices, onSubmit, false];
  showProblem("");
  suggest();
  typed.focus();
}

export function editCriterion(item, isExpected, holders, onSubmit) {
  for (const name of ["text", "points", "if_missing"]) form.elements[name].value = item?.dataset[name] ?? "";
  dialog.className = isExpected ? "expected" : "comment";
  dialog.querySelector("[data-do=remove]").hidden = !item;
  document.getElementById("holders").textContent = item
    ? `Risposte che hanno questa voce: ${holders}. Voti e commenti già dati si aggiornano.` : "";
  submit = (action = "edit") => onSubmit({ action, ...Object.fromEntries(new FormData(form)) });
  showProblem("");
  dialog.showModal();
}

export const removeCriterion = () => submit("remove");

export function showProblem(text) {
  for (const place of document.querySelectorAll(".problem")) place.textContent = text;
}

export function closeEditors() {
  entry.hidden = true;
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  document.getElementById("cards").focus({ preventScroll: true });
}

function suggest() {
  const words = typed.value.toLowerCase().split(/\s+/);
  const matching = known.filter((text) => words.every((word) => text.toLowerCase().includes(word)));
  suggestions.replaceChildren(...matching.slice(0, MOST_SUGGESTED).map((text) =>
    Object.assign(document.createElement("li"), { textContent: text, onclick: () => submit(text) })));
}

typed.addEventListener("input", suggest);
typed.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    entry.requestSubmit();
  } else if (event.key === "ArrowDown" && suggestions.firstChild) {
    event.preventDefault();
    const chosen = suggestions.querySelector(".chosen");
    chosen?.classList.remove("chosen");
    (chosen ? chosen.nextSibling : suggestions.firstChild)?.classList.add("chosen");
  }
});
entry.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(suggestions.querySelector(".chosen")?.textContent ?? typed.value);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
