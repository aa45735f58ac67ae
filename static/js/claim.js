// Polls a "That's me" request, and reloads the page once the GM has answered or it has ended.

const POLL_MS = 1000;
const TIMEOUT_MS = 10000;

async function poll() {
  const options = { method: "HEAD", redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch(location.href, options).catch(() => null);
  if (response?.type === "opaqueredirect" || [404, 410].includes(response?.status)) return location.reload();
  const problem = document.getElementById("claim-problem");
  const text = response?.status === 202 ? "" : "Can't reach the server. Trying again.";
  if (problem.textContent !== text) problem.textContent = text;
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
