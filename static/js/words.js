// Fields that save themselves. Each save names the text it started from, so that a clash shows.

import { UNREACHABLE, explain, headers, make, memory, on, toast } from "./page.js";
import { cursor } from "./stream.js";

const PAUSE_MS = 700;
const RETRY_MS = 3000;
const TIMEOUT_MS = 10000;

class Draft {
  constructor(field) {
    this.field = field;
    this.base = field.defaultValue; // the server's text, as this field last knew it
    this.clean = field.defaultValue; // what the field shows when there is nothing to save
    this.savedAt = 0; // the journal entry of its last save
    this.unheard = new Set(); // texts that were sent without an answer, and may have landed
  }

  get dirty() {
    return this.field.value !== this.clean || this.unheard.size > 0;
  }

  later(delay) {
    memory.set(this.field.id, { text: this.field.value, base: this.base });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), delay);
  }

  async save() {
    clearTimeout(this.timer);
    if (this.saving || this.clashing) return;
    if (!this.dirty) return this.settle();
    const typed = this.field.value;
    this.saving = true;
    const reply = await send(this.field.dataset.place, typed, this.base);
    this.saving = false;
    if (reply.later) {
      this.unheard.add(squeezed(typed));
      this.mark("unsaved", `Not saved yet. ${reply.later}`);
      this.later(RETRY_MS);
    } else if (reply.problem) {
      this.unheard.clear();
      this.mark("unsaved", `Not saved. ${reply.problem}`);
      if (!this.field.isConnected) return this.handBack();
      if (this.field.value !== typed) this.save();
    } else if ("theirs" in reply) {
      if (this.unheard.has(squeezed(reply.theirs))) this.keepMine(reply.theirs);
      else if (this.field.isConnected) this.showClash(reply.theirs);
      else this.handBack();
    } else {
      Object.assign(this, { base: reply.text, clean: typed, savedAt: reply.entry });
      this.unheard.clear();
      this.save();
    }
  }

  /** With nothing to save, follow the server, unless the stream is still behind our own save. */
  settle() {
    if (this.dirty || this.saving || this.clashing) return;
    this.mark("", "");
    memory.set(this.field.id, null);
    const text = this.field.defaultValue;
    if (cursor < this.savedAt || text === this.base) return;
    const { value: old, selectionStart, selectionEnd } = this.field;
    this.field.value = this.base = this.clean = text;
    // Words that came in above the caret push it along.
    const moved = (at) => (text.startsWith(old.slice(0, at)) ? at : Math.max(0, at + text.length - old.length));
    if (document.activeElement === this.field) this.field.setSelectionRange(moved(selectionStart), moved(selectionEnd));
  }

  handBack() {
    memory.set(this.field.id, null);
    toast(`That field is gone. You had typed: ${this.field.value}`, { stays: true });
  }

  keepMine(theirs) {
    this.base = this.clean = theirs;
    this.clashing = false;
    this.unheard.clear();
    this.save();
  }

  showClash(theirs) {
    this.clashing = true;
    const choice = (label, text) =>
      make("button", { type: "button", className: "button", onclick: () => {
        this.field.value = text();
        this.field.focus();
        this.keepMine(theirs);
      } }, label);
    const joint = this.field.matches("textarea") ? "\n" : " / ";
    const both = () => [theirs, ...this.field.value.split("\n").filter((line) => !theirs.split("\n").includes(line))].join(joint);
    this.mark(
      "clash",
      "Somebody else changed this meanwhile, to:",
      make("q", {}, theirs),
      make("span", { className: "buttons" },
        choice("Keep mine", () => this.field.value),
        choice("Use theirs", () => theirs),
        choice("Keep both", both)),
    );
  }

  mark(state, ...content) {
    const note = document.getElementById(`note-${this.field.dataset.place}`);
    if (!note || (state !== "clash" && note.textContent === content[0])) return;
    note.dataset.state = state;
    note.replaceChildren(...content.filter(Boolean));
  }
}

const drafts = new Map();
const squeezed = (text) => text.trim().replace(/\s+/g, " ");

function draftOf(field) {
  if (!drafts.has(field)) drafts.set(field, new Draft(field));
  return drafts.get(field);
}

/** The server's answer, or in `later` why there is none yet, where asking again might get one. */
async function send(place, text, base) {
  try {
    const response = await fetch(document.body.dataset.words, {
      method: "POST",
      headers: headers(),
      body: new URLSearchParams({ place, text, base }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const type = response.headers.get("Content-Type");
    if (response.status >= 500 || response.status === 429) {
      return { later: type?.startsWith("text/plain") ? await response.text() : UNREACHABLE };
    }
    if (type === "application/json") return await response.json();
    return { problem: explain(response.status, type, await response.text()) };
  } catch {
    return { later: UNREACHABLE };
  }
}

htmx.registerExtension("words", {
  htmx_before_morph_node(element, { oldNode: field, newNode }) {
    if (!field.matches("[data-place]")) return true;
    const draft = draftOf(field);
    if (field.defaultValue !== newNode.defaultValue) {
      const { value, selectionStart, selectionEnd } = field;
      field.defaultValue = newNode.defaultValue;
      // A field that nobody has typed in follows its default, and that is for `settle` to decide.
      if (field.value !== value) Object.assign(field, { value, selectionStart, selectionEnd });
    }
    draft.settle();
    return false;
  },
});

on("input", "[data-place]", (field) => draftOf(field).later(PAUSE_MS));
on("focusout", "[data-place]", (field) => draftOf(field).save());
on("keydown", "input[data-place]", (field, event) => event.key === "Enter" && draftOf(field).save());

function saveAll() {
  for (const draft of drafts.values()) if (draft.dirty) draft.save();
}
document.addEventListener("table:connected", saveAll);
document.addEventListener("visibilitychange", saveAll);

document.addEventListener("table:painted", () => {
  for (const [field, draft] of drafts) {
    if (field.isConnected) {
      draft.settle();
      continue;
    }
    drafts.delete(field);
    // Its place may outlast it, as a scene's title outlasts the scene, so saving is still tried.
    draft.clashing = false;
    draft.save();
  }
});

for (const field of document.querySelectorAll("[data-place]")) {
  const unsaved = memory.get(field.id);
  if (!unsaved) continue;
  draftOf(field).base = unsaved.base;
  field.value = unsaved.text;
  draftOf(field).save();
}

addEventListener("beforeunload", (event) => {
  if (![...drafts.values()].some((draft) => draft.dirty)) return;
  saveAll();
  event.preventDefault();
});
