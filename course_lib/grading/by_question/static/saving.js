// Sends the teacher's changes one at a time and in order, and tries again until each is answered.

const RETRY_MS = 2000;
const UNREACHABLE = "Il comando «valuta» non risponde: se l'hai chiuso, ripetilo e apri il nuovo indirizzo.";
const token = new URLSearchParams(location.search).get("token");
const queue = [];

export const saving = {
  sent: 0,
  hasFailed: false,
  get isIdle() { return queue.length === 0; },
  whenIdle: () => {},
};

export function address(path, query = {}) {
  const esercizio = document.body.dataset.exercise;
  return `${path}?${new URLSearchParams({ ...query, esercizio, token })}`;
}

// `change.request` is called when its turn comes, so that it names the versions left by the others.
export function enqueue(change) {
  queue.push(change);
  saving.sent += 1;
  show("");
  if (queue.length === 1) work();
}

async function work() {
  while (queue.length) {
    const [change] = queue;
    const request = change.request();
    const { status, reply } = request ? await post(request) : { status: 200 };
    if (![200, 409, 422].includes(status)) {
      show(reply.problem);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      continue;
    }
    if (request) (status === 200 ? change.done : change.refused)(reply, status === 409);
    queue.shift();
    show("");
  }
  saving.whenIdle();
}

async function post({ url, body }) {
  try {
    const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
    const fallback = { problem: `Errore imprevisto (${response.status}): guarda il terminale.` };
    return { status: response.status, reply: await response.json().catch(() => fallback) };
  } catch {
    return { status: 0, reply: { problem: UNREACHABLE } };
  }
}

function show(problem) {
  const failure = document.getElementById("failure");
  saving.hasFailed = Boolean(problem);
  failure.hidden = !problem;
  failure.textContent = problem && `Le modifiche in rosso non sono salvate, e continuo a provare. ${problem}`;
  document.body.classList.toggle("failing", saving.hasFailed);
  document.getElementById("saved").textContent = problem ? "NON SALVATO" : queue.length ? "Salvo…" : "Tutto salvato";
}
