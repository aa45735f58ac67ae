// Turns rows that are pasted from a spreadsheet or a book into a Markdown table.

import { on, toast } from "./page.js";

const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];
const RANGE = String.raw`(\d{1,3})(?: ?[-–—] ?(\d{1,3})|\+)?`;
const ONLY_A_RANGE = new RegExp(`^${RANGE}$`);
const BOOK_ROW = new RegExp(String.raw`^(${RANGE}):?\s+(\S.*)$`);
const BOOK_HEADER = /^(\d{0,2}d(?:\d+|%)|roll)(?:\s+(.*))?$/i;
// A spreadsheet quotes a cell that has a line break or a tab.
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n)/g;

const number = (typed) => Number(typed) || 10 ** typed.length; // 00 is 100

function spreadsheetRows(text) {
  const rows = [[]];
  for (const [, quoted, bare, end] of `${text}\n`.matchAll(CELL)) {
    rows.at(-1).push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end === "\n") rows.push([]);
  }
  rows.pop();
  // Indented prose has tabs too, but nothing before them. "1.<tab>" is a word processor's list.
  const isTable = rows.length > 1 && rows.every((row) => row.length > 1) && rows.slice(1).some(([first]) => first);
  if (!isTable || rows.every(([first]) => /^(\d+[.)]|[-*•])?$/.test(first))) return null;
  return rows.every(([first]) => ONLY_A_RANGE.test(first)) ? [[dieFor(rows) ?? "Roll", "Result"], ...rows] : rows;
}

function bookRows(text) {
  const lines = text.split("\n").map((line) => line.trim()).filter(Boolean);
  const header = lines[0]?.match(BOOK_HEADER);
  const rows = [];
  let last = 0;
  for (const line of lines.slice(header ? 1 : 0)) {
    const [, range, low, high, words] = line.match(BOOK_ROW) ?? [];
    if (range && number(low) > last) {
      rows.push([range, words]);
      last = number(low);
    } else if (!rows.length) return null;
    else if (range && high) rows.push([range, words]); // out of order, which the page then points out
    else rows.at(-1)[1] += ` ${line}`; // the row was wrapped
  }
  const hasRanges = rows.some(([range]) => /\d\D+\d/.test(range));
  const die = header?.[1] ?? (rows.length > 2 && (dieFor(rows) ?? (hasRanges && "Roll")));
  return die && rows.length > 1 ? [[die, header?.[2] ?? "Result"], ...rows] : null;
}

/** Returns the die whose lowest and highest results are those of the rows, if there is one. */
function dieFor(rows) {
  const low = number(rows[0][0].match(/\d+/)[0]);
  const high = number(rows.at(-1)[0].match(/\d+/g).at(-1));
  if (low === 11 && high === 66) return "d66";
  return low <= 3 && USUAL_SIDES.includes(high / low) ? `${low > 1 ? low : ""}d${high / low}` : null;
}

function asMarkdown(rows) {
  const width = Math.max(...rows.map((row) => row.length));
  const cell = (text = "") => text.replaceAll("|", "\\|").replaceAll("\n", "<br>");
  const line = (row) => `| ${Array.from({ length: width }, (_, at) => cell(row[at])).join(" | ")} |`;
  return [rows[0], Array(width).fill("---"), ...rows.slice(1)].map(line).join("\n");
}

// Unlike setRangeText, this command keeps the browser's undo history, and fires an input event.
const insert = (text) => document.execCommand("insertText", false, text);

on("paste", "textarea[data-markdown]", (field, event) => {
  const pasted = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
  const rows = spreadsheetRows(pasted.replace(/^\n+|\n+$/g, "")) ?? bookRows(pasted);
  if (!rows) return;
  event.preventDefault();
  const start = field.selectionStart;
  const before = field.value.slice(0, start);
  const gap = before ? "\n\n".slice(before.slice(-2).match(/\n*$/)[0].length) : "";
  const table = `${gap}${asMarkdown(rows)}\n\n`;
  insert(table);
  const asText = () => {
    note.remove();
    if (!field.value.startsWith(table, start)) return;
    field.focus();
    field.setSelectionRange(start, start + table.length);
    insert(pasted);
  };
  const note = toast("Pasted as a table.", { good: true, choices: { "Paste as text": asText } });
});
