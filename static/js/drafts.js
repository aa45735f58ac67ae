// Stores drafts: what has been typed in this browser and has not reached the server yet.
//
// A draft has an owner (a seat), a name (its field or form) and a random id, so two tabs that type
// in the same field don't overwrite each other. autosave.js and form-drafts.js decide what it holds.

const PREFIX = "toughluck:draft:";
const LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;
const NO_SEAT = "none";

const owner = document.body.dataset.seat ?? NO_SEAT;
// Another database at the same address uses the same seat ids, so the campaign is part of the key.
const scope = `${PREFIX}${owner}:${document.body.dataset.campaign ?? ""}:`;
const STORAGES = ["localStorage", "sessionStorage"];

/** Returns what `use` returns for the named storage, or null if the browser refuses. */
function withStorage(name, use) {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
}

const keysIn = (storage, prefix) => withStorage(storage, Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];
const read = (storage, key) => withStorage(storage, (items) => JSON.parse(items.getItem(key)));
const write = (storage, key, value) => withStorage(storage, (items) => items.setItem(key, JSON.stringify(value)) ?? true);
const remove = (storage, key) => withStorage(storage, (items) => items.removeItem(key));

// Each sign-out has a timestamp. Pages loaded before it can't write drafts, and drafts written before it are invalid.
const signOutKey = (seat) => `toughluck:signed-out:${seat}`;
const lastSignOut = (seat) => read("localStorage", signOutKey(seat));
const signOutAtLoad = lastSignOut(owner);
let signedOutHere = false;

const isSignedOut = () => signedOutHere || lastSignOut(owner) !== signOutAtLoad;

const unstored = new Set(); // drafts whose last write was refused

export class Draft {
  /** Starts a draft. One that is `tabOnly` survives a reload and Back, but ends with its tab. */
  static create(name, tabOnly = false) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    return new Draft(tabOnly ? "sessionStorage" : "localStorage", `${scope}${name}|${id}`);
  }

  /** Returns this seat's drafts whose names start with `prefix`, oldest first. */
  static all(prefix) {
    if (isSignedOut()) return [];
    const found = stored(scope + prefix).map((draft) => [draft, read(draft.storage, draft.key)?.at]);
    return found.filter(([, at]) => at).sort(([, one], [, other]) => one - other).map(([draft]) => draft);
  }

  constructor(storage, key) {
    Object.assign(this, { storage, key });
  }

  /** Returns the content, or null if this tab or another has discarded the draft. */
  read() {
    return read(this.storage, this.key)?.content ?? null;
  }

  write(content) {
    // Writing the same again could undo a keystroke that another tab has just stored.
    if (JSON.stringify(content) === this.known && !unstored.has(this)) return;
    this.known = JSON.stringify(content);
    const record = { content, at: Date.now(), signOut: signOutAtLoad };
    if (!isSignedOut() && write(this.storage, this.key, record)) return unstored.delete(this);
    // An older version must not come back in place of this one.
    remove(this.storage, this.key);
    unstored.add(this);
  }

  /** Returns the content as `read` does, and notes that this tab has seen it. */
  take() {
    const content = this.read();
    this.known = JSON.stringify(content);
    return content;
  }

  /** Whether another tab has written or discarded this draft since this one wrote or took it. */
  get changedElsewhere() {
    return !unstored.has(this) && JSON.stringify(this.read()) !== this.known;
  }

  discard() {
    unstored.delete(this);
    remove(this.storage, this.key);
  }
}

function stored(prefix) {
  return STORAGES.flatMap((storage) => keysIn(storage, prefix).map((key) => new Draft(storage, key)));
}

/** Calls `handle` whenever another tab may have changed a draft. A sleeping tab misses storage events. */
export function onChangeElsewhere(handle) {
  addEventListener("storage", ({ key }) => (!key || key.startsWith(scope) || key === signOutKey(owner)) && handle());
  addEventListener("pageshow", ({ persisted }) => persisted && handle());
  document.addEventListener("visibilitychange", () => document.hidden || handle());
}

/** Returns the clause with which the offline banner says what happens to typed text. */
export function draftStatus() {
  const probe = "toughluck:probe";
  const works = write("localStorage", probe, true) && !unstored.size && !isSignedOut();
  remove("localStorage", probe);
  if (!works) return "keep this page open, since this browser can't store what you type.";
  return document.querySelector("[data-draft=tab]") ? "keep this tab open until you have sent what you type." : "what you type is kept.";
}

function forget(seats) {
  signedOutHere ||= seats.includes(owner);
  for (const seat of seats) {
    for (const draft of stored(`${PREFIX}${seat}:`)) draft.discard();
    write("localStorage", signOutKey(seat), Date.now());
  }
}

// A tab that learns of a sign-out late must not delete drafts written since the next sign-in.
document.addEventListener("table:signed-out", () => isSignedOut() || forget([owner]), { capture: true });
document.addEventListener("submit", ({ target: { dataset } }) => {
  if ("forgets" in dataset) forget([...(dataset.forgets.match(/\d+/g) ?? []), NO_SEAT]);
});

// Only a draft that could not be stored is lost by leaving.
addEventListener("beforeunload", (event) => unstored.size && !isSignedOut() && event.preventDefault());

// Every page clears away the drafts, of any seat, that have expired, are void or have been accepted.
const accepted = document.cookie.match(/(?:^|; )toughluck_accepted=([^;]+)/)?.[1];
for (const draft of stored(PREFIX)) {
  const record = read(draft.storage, draft.key);
  const seat = draft.key.slice(PREFIX.length).split(":")[0];
  const current = Date.now() - record?.at < LIFETIME_MS && record.signOut === lastSignOut(seat);
  if (!current || (accepted && record.content.submittedAs === accepted)) draft.discard();
}
