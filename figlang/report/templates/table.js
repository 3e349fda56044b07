"use strict";
// The table of texts. Only one page of rows is ever in the document, and always as text nodes.

const PAGE = 25;
const CLAMPED_FROM = 600; // characters
const MOST_GROUPS = 1000;
const KINDS = { s: "sarcasm", i: "idiom", m: "metaphor", w: "worn" };

const byId = (id) => document.getElementById(id);
const headings = [...byId("table").tHead.rows[0].cells];
const count = (number) => number.toLocaleString("en");
const fold = (text) => text.toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ");

// A piece is a string, or [string, the initials of its kinds, an idiom's meaning].
const rows = JSON.parse(byId("rows").textContent).map(
  ([number, pieces, sentiment, polarity, sarcasm, flags, group, date, rating]) => {
    const text = pieces.map((piece) => (typeof piece === "string" ? piece : piece[0])).join("");
    return { number, pieces, text, sentiment, polarity, sarcasm, flags, group, date, rating };
  },
);
let ordered = rows;
let matching = rows;
let first = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function highlight(piece) {
  if (typeof piece === "string") return piece;
  const [text, initials, meaning] = piece;
  const kinds = [...initials].map((initial) => KINDS[initial]).join(" ");
  return element("mark", { className: kinds, title: meaning ?? "" }, text);
}

function textCell(row) {
  const text = element("div", { dir: "auto" }, ...row.pieces.map(highlight));
  if (row.flags.includes("c")) {
    const notice = `… [the first ${byId("table").dataset.longest} characters; all were analysed]`;
    text.append(element("span", { className: "muted" }, notice));
  }
  if (row.text.length < CLAMPED_FROM) return [text];
  text.className = "clamped";
  const more = element("button", { className: "more" }, "Show all");
  more.onclick = () => {
    more.textContent = text.classList.toggle("clamped") ? "Show all" : "Show less";
  };
  return [text, more];
}

const CELLS = {
  number: (row) => [count(row.number)],
  text: textCell,
  sentiment: (row) => [element("span", { className: row.sentiment }, row.sentiment)],
  polarity: (row) => [row.polarity.toFixed(1).replace("-", "−")],
  sarcasm: (row) => [(row.sarcasm / 100).toFixed(2)],
};

function cell(row, heading) {
  const { key } = heading.dataset;
  const content = row[key] === null ? [] : (CELLS[key]?.(row) ?? [row[key]]);
  const made = element("td", { className: heading.className }, ...content);
  made.dataset.label = heading.textContent;
  return made;
}

function show(start) {
  first = start;
  const page = matching.slice(first, first + PAGE);
  const lines = page.map((row) => element("tr", {}, ...headings.map((h) => cell(row, h))));
  byId("table").tBodies[0].replaceChildren(...lines);
  byId("status").textContent = page.length
    ? `${count(first + 1)}–${count(first + page.length)} of ${count(matching.length)}` +
      (byId("sample") ? " in the sample" : "")
    : "No text matches.";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE >= matching.length;
}

// A search matches from the start of a word: "lid" finds "lids", but not "solid".
function pattern(word) {
  return new RegExp(word.replace(/[^\w\s]/g, "\\$&").replace(/^\w/, "\\b$&"));
}

function filter() {
  const words = fold(byId("search").value).split(" ").filter(Boolean).map(pattern);
  const [sentiment, flag, group] = ["sentiment", "flag", "group"].map((id) => byId(id)?.value);
  const flags = flag === "m" && byId("worn")?.checked ? ["m", "w"] : [flag];
  matching = ordered.filter(
    (row) =>
      (!sentiment || row.sentiment === sentiment) &&
      (!group || row.group === group) &&
      flags.some((letter) => row.flags.includes(letter)) &&
      words.every((word) => word.test((row.folded ??= fold(row.text)))),
  );
  show(0);
}

function sort(heading) {
  const { key } = heading.dataset;
  const opening = key === "sarcasm" ? "descending" : "ascending";
  const reversed = { ascending: "descending", descending: "ascending" };
  const direction = reversed[heading.getAttribute("aria-sort")] ?? opening;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", direction);
  const sign = direction === "ascending" ? 1 : -1;
  const compare = heading.className === "number" ? (a, b) => a - b : new Intl.Collator().compare;
  const filled = rows.filter((row) => row[key] !== null);
  ordered = filled.sort((a, b) => sign * compare(a[key], b[key]));
  ordered = ordered.concat(rows.filter((row) => row[key] === null));
  filter();
}

function turn(pages) {
  show(first + pages * PAGE);
  byId("texts").scrollIntoView();
}

const groups = [...new Set(rows.map((row) => row.group))].sort(new Intl.Collator().compare);
if (groups.length > MOST_GROUPS) byId("group")?.remove();
byId("group")?.append(...groups.map((name) => new Option(name, name)));
for (const id of ["search", "sentiment", "flag", "group", "worn"]) {
  byId(id)?.addEventListener("input", filter);
}
for (const heading of headings) heading.addEventListener("click", () => sort(heading));
for (const button of document.querySelectorAll("button.search")) {
  button.addEventListener("click", () => {
    for (const menu of document.querySelectorAll("select")) menu.value = "";
    byId("search").value = button.value;
    filter();
    byId("texts").scrollIntoView();
  });
}
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
filter();
