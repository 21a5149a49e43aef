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
  [typed.value, known, entry.hidden] = [text, choices, false];
  submit = () => onSubmit(suggestions.querySelector(".chosen")?.textContent ?? typed.value);
  showProblem("");
  suggest();
  typed.focus();
}

export function editCriterion(item, isExpected, consequence, onSubmit) {
  for (const name of ["text", "points", "if_missing"]) form.elements[name].value = item?.dataset[name] ?? "";
  dialog.className = isExpected ? "expected" : "comment";
  dialog.querySelector("[data-do=remove]").hidden = !item;
  document.getElementById("consequence").textContent = consequence;
  submit = (action = "edit") => onSubmit({ action, ...Object.fromEntries(new FormData(form)) });
  showProblem("");
  dialog.showModal();
}

export const removeCriterion = () => submit("remove");

// Also for the keys that were pressed ahead, before the box had opened.
export function pressInEditor(key) {
  if (key === "Enter") return isEditing() ? submit() : undefined;
  if (key === "ArrowDown") return chooseNext();
  if (key === "Backspace") typed.value = typed.value.slice(0, -1);
  else if (key.length === 1) typed.value += key;
  return suggest();
}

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
    Object.assign(document.createElement("li"), { textContent: text })));
}

function chooseNext() {
  const chosen = suggestions.querySelector(".chosen");
  chosen?.classList.remove("chosen");
  (chosen ? chosen.nextSibling : suggestions.firstChild)?.classList.add("chosen");
}

typed.addEventListener("input", suggest);
typed.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.shiftKey || event.isComposing) return;
  if (event.key === "Enter") entry.requestSubmit();
  else if (event.key === "ArrowDown" && suggestions.firstChild) chooseNext();
  else return;
  event.preventDefault();
  event.stopPropagation();
});
suggestions.addEventListener("click", ({ target }) => {
  if (!target.matches("li")) return;
  typed.value = target.textContent;
  entry.requestSubmit();
});
