// What the other modules share: request headers, events, and telling the user of a problem.

const TOAST_MS = 8000;

export const UNREACHABLE = "Can't reach the server.";

export function headers() {
  // Read each time: signing in on another tab changes the token.
  const csrf = document.cookie.match(/(?:^|; )toughluck_csrf=([^;]*)/)?.[1] ?? "";
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  return { "X-CSRFToken": csrf, Seat: document.body.dataset.seat, Today: today };
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function announce(name, target = document, detail = null) {
  target.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
}

/** Per-tab storage that survives a reload. If the browser refuses storage, nothing is kept. */
export const memory = {
  key: (name) => `toughluck:${document.body.dataset.seat}:${name}`,
  get(name) {
    try {
      return JSON.parse(sessionStorage.getItem(this.key(name)));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      if (value === null) sessionStorage.removeItem(this.key(name));
      else sessionStorage.setItem(this.key(name), JSON.stringify(value));
    } catch {
      // Nothing depends on it.
    }
  },
};

/** Reads a persistent setting of this device, or sets it and returns it. */
export function setting(name, value) {
  try {
    if (value === undefined) return JSON.parse(localStorage.getItem(`toughluck:${name}`));
    localStorage.setItem(`toughluck:${name}`, JSON.stringify(value));
  } catch {
    // Without storage, a choice lasts as long as the page.
  }
  return value;
}

/** Returns the text that was typed in a field after `sent` was submitted. */
export function typedSince(field, sent) {
  const text = sent.get(field.name) ?? "";
  return field.value.startsWith(text) ? field.value.slice(text.length) : field.value;
}

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Returns the name by which a person knows a field, or a group of fields. */
export function labelOf(element) {
  const label = element.labels?.[0] ?? element.querySelector("legend");
  return element.getAttribute("aria-label") ?? label?.textContent.trim().replace(/\s*\*$/, "") ?? element.name;
}

/** The selector of the fields that take typed text. */
export const TEXT_FIELD = "input:not([type=checkbox], [type=radio]), textarea";

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

export const closeButton = (onclick) => make("button", { type: "button", ariaLabel: "Dismiss", onclick }, "×");

/** Shows a message and returns its element. `choices` maps the labels of its buttons to their handlers. */
export function toast(text, { stays = false, good = false, choices = {} } = {}) {
  clearToasts();
  const close = closeButton(() => note.remove());
  const buttons = Object.entries(choices).map(([label, onclick]) => make("button", { type: "button", className: "button", onclick }, label));
  const note = make("p", { className: stays ? "stays" : good ? "fine" : "" }, make("span", {}, text), ...buttons, close);
  document.getElementById("toasts")?.append(note);
  if (!stays) setTimeout(() => note.remove(), TOAST_MS);
  return note;
}

export function clearToasts() {
  for (const old of document.querySelectorAll("#toasts > :not(.stays)")) old.remove();
}

/** Returns the message for a failed request, using the server's if it sent one. */
export function explain(status, type, text) {
  if (type?.startsWith("text/plain")) return text;
  if (status === 404) return "That is gone, or this browser has lost its seat. Reload the page.";
  if (status === 403) return "This page has expired. Reload it and try again.";
  return "The server could not do that. Try again.";
}

/** Shows an error inside its form, or in a toast if the form has no place for it. */
export function complain(element, text) {
  const place = element.closest("form")?.querySelector(".problem");
  if (place) place.textContent = text;
  else if (text) toast(text);
}
