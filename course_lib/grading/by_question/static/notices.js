// A message that must be read, and a line of news that need not.

export const message = document.getElementById("message");
const news = document.getElementById("news");

// Enter does not close it: whoever is marking at speed must stop and read.
export function tell(text) {
  message.firstChild.textContent = text;
  if (!message.open) message.showModal();
  message.focus();
}

export function announce(...content) {
  news.replaceChildren(...content);
  news.hidden = !content.some(Boolean);
}
