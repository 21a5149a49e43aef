// Sends one change, and says plainly if it is slow or has failed.

const SLOW_MS = 2000;
const RETRY_MS = 2000;
const UNREACHABLE = "Il comando «valuta» non risponde: se l'hai chiuso, ripetilo e apri il nuovo indirizzo.";
const token = new URLSearchParams(location.search).get("token");

export const saving = { sent: 0, isStalled: false };

export function address(path, query = {}) {
  const esercizio = document.body.dataset.exercise;
  return `${path}?${new URLSearchParams({ ...query, esercizio, token })}`;
}

// Tries again for as long as the cause may pass. A refusal comes back with its `problem`.
export async function send(url, body) {
  saving.sent += 1;
  stall("");
  const slow = setTimeout(stall, SLOW_MS, "Sto ancora salvando: aspetta.");
  let reply;
  while ((reply = await post(url, body)).mayPass) {
    clearTimeout(slow);
    stall(`L'ultima modifica non è salvata, e continuo a provare. ${reply.problem}`);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  clearTimeout(slow);
  stall("");
  return reply;
}

async function post(url, body) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body) }).catch(() => null);
  if (!response) return { problem: UNREACHABLE, mayPass: true };
  const unexpected = { problem: `Non ho salvato, per un errore imprevisto (${response.status}): guarda il terminale.` };
  const reply = await response.json().catch(() => unexpected);
  return { ...reply, mayPass: response.status === 503, isStale: response.status === 409 };
}

function stall(text) {
  saving.isStalled = Boolean(text);
  Object.assign(document.getElementById("failure"), { hidden: !text, textContent: text });
  document.body.classList.toggle("stalled", saving.isStalled);
  document.getElementById("saved").textContent = text ? "NON SALVATO" : "Salvo…";
}
