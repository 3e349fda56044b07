// The table of texts. The address holds its whole state, and the controls only change the address.

const PAGE = 25;
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const headings = [...byId("table").tHead.rows[0].cells];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const parameters = () => new URLSearchParams(location.hash.match(/^#texts\?(.*)/)?.[1]);
let query, matching, drawn, editing;

const CELLS = {
  number: (row) => [row.number.toLocaleString("en")],
  text: (row) => textCell(row, query),
  sentiment: (row) => {
    const onTheme = query.sentiment(row);
    const overall = onTheme === row.sentiment ? "" : `on this; ${row.sentiment} overall`;
    return [element("span", { className: onTheme }, onTheme), element("small", { className: "muted" }, overall)];
  },
  polarity: (row) => [row.polarity.toFixed(1).replace("-", "−")],
  sarcasm: (row) => [(row.sarcasm / 100).toFixed(2)],
};

function cell(row, heading) {
  const { key } = heading.dataset;
  const content = row[key] === null ? [] : (CELLS[key]?.(row) ?? [element("bdi", {}, row[key])]);
  const made = element("td", { className: heading.className }, ...content);
  made.dataset.label = heading.textContent;
  return made;
}

function sorted(rows, { sort, order }) {
  const heading = headings.find((one) => one.dataset.key === sort);
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  if (!heading) return rows;
  const sign = order === "descending" ? -1 : 1;
  heading.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
  const compare = heading.className === "number" ? (a, b) => a - b : new Intl.Collator().compare;
  const filled = rows.filter((row) => row[sort] !== null).sort((a, b) => sign * compare(a[sort], b[sort]));
  return filled.concat(rows.filter((row) => row[sort] === null));
}

function showControls() {
  for (const control of form.elements) {
    const value = query.filters[control.name] ?? "";
    if (control.options && ![...control.options].some((option) => option.value === value)) {
      control.add(new Option(value, value));
    }
    if (control.value !== value) control.value = value;
    const label = control.closest("label");
    label.hidden = "unlessEmpty" in label.dataset && !value && control !== document.activeElement;
    label.classList.toggle("set", Boolean(value));
  }
}

function describe() {
  const uses = matching.flatMap((row) => query.uses(row));
  const words = uses.reduce((sum, use) => sum + use.words, 0);
  const figures = `${counted(uses.length, "use")}${words ? ` (${counted(words, "word")})` : ""} in `;
  return `${query.countsUses ? figures : ""}${counted(matching.length, "text")}${byId("sample") ? " in the sample" : ""}`;
}

function show() {
  if (drawn === (drawn = parameters().toString()) && matching) return;
  query = new Query(parameters());
  matching = sorted(ROWS.filter((row) => query.matches(row)), query.filters);
  const pages = Math.max(Math.ceil(matching.length / PAGE), 1);
  const page = Math.min(Math.max(parseInt(query.filters.page) || 1, 1), pages);
  const [first, rows] = [(page - 1) * PAGE, matching.slice((page - 1) * PAGE, page * PAGE)];
  byId("table").tBodies[0].replaceChildren(...rows.map((row) => element("tr", {}, ...headings.map((h) => cell(row, h)))));
  showControls();
  const set = [...form.querySelectorAll(".set")].map((label) => `${label.firstChild.textContent}: ${label.control.value}`);
  byId("status").textContent = `${describe()}${pages > 1 ? `, ${first + 1}–${first + rows.length} shown` : ""}`;
  byId("printed").textContent =
    `${set.length ? `Filtered by ${set.join("; ")}. ` : ""}This print has ${counted(rows.length, "row")}, ` +
    `with long texts shortened. It leaves out ${counted(matching.length - rows.length, "matching row")} ` +
    `and ${counted(ROWS.length - matching.length, "other")}.`;
  byId("clear").hidden = !set.length;
  byId("download").disabled = !matching.length;
  for (const [id, target] of [["previous", page - 1], ["next", page + 1]]) {
    byId(id).disabled = target < 1 || target > pages;
    byId(id).onclick = () => {
      change({ page: target });
      reveal();
    };
  }
}

/** Put new values in the address. Typing on in one field adds one step to Back, not one a key. */
function change(values, field = null) {
  const changed = parameters();
  for (const [key, value] of Object.entries({ page: "", ...values })) {
    value ? changed.set(key, value) : changed.delete(key);
  }
  history[field && field === editing ? "replaceState" : "pushState"]({}, "", `#texts?${changed}`);
  editing = field;
  show();
}

function reveal() {
  byId("texts").scrollIntoView();
  byId("texts").querySelector("h2").focus({ preventScroll: true });
}

function follow() {
  editing = null;
  show();
  if (location.hash.startsWith("#texts?")) reveal();
}

/** A spreadsheet would run a cell that starts like a formula, so an apostrophe goes first. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${value.replace(/^(?=[\t\r\n]|\s*[-+=@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
}

function download() {
  const value = (row, key) => (key === "sarcasm" && row.sarcasm ? row.sarcasm / 100 : row[key]);
  const lines = [
    [...headings.map((heading) => heading.textContent), "Themes"],
    ...matching.map((row) => [...headings.map((h) => value(row, h.dataset.key)), themesOf(row).join("; ")]),
  ];
  const file = new Blob(["\ufeff", lines.map((line) => `${line.map(csvCell)}\r\n`).join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "texts.csv" }).click();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => change({ [target.name]: target.value }, target.options ? null : target));
for (const heading of headings) {
  heading.addEventListener("click", () => {
    const opening = heading.dataset.key === "sarcasm" ? "descending" : "ascending";
    const reversed = { ascending: "descending", descending: "ascending" };
    change({ sort: heading.dataset.key, order: reversed[heading.getAttribute("aria-sort")] ?? opening });
  });
}
byId("download").addEventListener("click", download);
addEventListener("hashchange", follow);
// A link to the address that is already open changes nothing, but should still lead to the rows.
addEventListener("click", ({ target }) => target.closest("a")?.getAttribute("href") === location.hash && follow());
follow();
