// Opens the page where it was left, and watches for changes made elsewhere.

import { memory } from "./actions.js";
import { cards, cardWith, isWaiting, moveTo, versionsOf } from "./cursor.js";
import { closeEditors } from "./editors.js";
import "./input.js";
import { announce, tell } from "./notices.js";
import { saving } from "./saving.js";

// A reload must come back to this tab, even once it has no work left.
const query = new URLSearchParams(location.search);
query.set("domanda", document.body.dataset.tab);
history.replaceState(null, "", `?${query}`);

announce(memory.news ?? "");
moveTo(cardWith(memory.at) ?? cards.find(isWaiting) ?? cards[0]);
closeEditors();
if (memory.message) tell(memory.message);
memory.news = memory.message = "";

// Nothing changes under the teacher's eyes: news from another window is only announced.
const versionsIn = (page) => [...page.querySelectorAll(".card")].flatMap((card) => Object.entries(versionsOf(card))).sort().join();
addEventListener("focus", async () => {
  const { sent } = saving;
  const response = await fetch(location).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (page && saving.sent === sent && versionsIn(page) !== versionsIn(document)) {
    announce("Nel frattempo sono cambiati dei voti o delle consegne: premi R per vederli.");
  }
});
