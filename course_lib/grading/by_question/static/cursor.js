// Which answer the keys act on, with its guide above and its submission beside it.

import { address } from "./saving.js";

export const cards = [...document.querySelectorAll(".card")];
export const versionsOf = (card) => JSON.parse(card.dataset.versions);
export const cardWith = (id) => cards.find((card) => id in versionsOf(card));
export const countOf = (some) => some.reduce((sum, card) => sum + Object.keys(versionsOf(card)).length, 0);
export const stateOf = (card) => card.querySelector(".state").dataset;
export const guideOf = (card) => document.querySelector(`.guide[data-question="${CSS.escape(card?.dataset.question ?? document.body.dataset.tab)}"]`);
export const criteriaOf = (card) => [...guideOf(card)?.querySelectorAll("[data-id]") ?? []];
export const isWaiting = (card) => stateOf(card)[document.body.dataset.counts] === "1";
export const cursor = { card: undefined };

const list = document.getElementById("cards");
const panel = document.getElementById("evidence");
let isPanelWanted = false;

export function moveTo(card, scroll = true) {
  if (!card) return;
  const hasMoved = card !== cursor.card;
  cursor.card?.classList.remove("current");
  cursor.card = card;
  card.classList.add("current");
  for (const guide of document.querySelectorAll(".guide")) guide.hidden = guide !== guideOf(card);
  showTicks();
  if (hasMoved) showEvidence(isPanelWanted || "evidence" in card.dataset);
  if (scroll) bringIntoView(card);
}

// The end of the answer before stays in sight, with the mark that it has just been given.
function bringIntoView(card) {
  const room = Math.max(0, Math.min(110, list.clientHeight - card.offsetHeight - 16));
  list.scrollTop = card.offsetTop - room;
}

export function isInSight(card) {
  const top = card.offsetTop - list.scrollTop;
  return top < list.clientHeight - 20 && top + card.offsetHeight > 20;
}

export function step(by) {
  moveTo(cards[cards.indexOf(cursor.card) + by]);
}

export function nextWaiting() {
  const place = cards.indexOf(cursor.card);
  return [...cards.slice(place + 1), ...cards.slice(0, place + 1)].find(isWaiting);
}

function showTicks() {
  const ticks = JSON.parse(stateOf(cursor.card).ticks);
  for (const item of criteriaOf(cursor.card)) item.dataset.share = ticks[item.dataset.id] ?? 0;
}

export function toggleEvidence() {
  isPanelWanted = panel.hidden;
  showEvidence(isPanelWanted);
  moveTo(cursor.card);
}

async function showEvidence(isShown) {
  const { card } = cursor;
  panel.hidden = !(card && isShown);
  panel.replaceChildren();
  if (panel.hidden) return;
  const html = await fetched(address("/consegna", { id: card.id, domanda: card.dataset.question }));
  if (card !== cursor.card || panel.hidden) return;
  panel.replaceChildren(...html);
  const wanted = panel.querySelector(".wanted");
  panel.scrollTop = wanted && card.dataset.evidence !== "files" ? wanted.offsetTop - panel.clientHeight / 2 : 0;
}

async function fetched(url) {
  const text = await fetch(url).then((response) => response.text(), () => "Il comando «valuta» non risponde.");
  return new DOMParser().parseFromString(text, "text/html").body.childNodes;
}

panel.addEventListener("toggle", async ({ target }) => {
  if (target.open && target.dataset.address) {
    target.lastElementChild.replaceChildren(...await fetched(target.dataset.address));
  }
}, true);
