"use strict";
// The rows that _table.py wrote, and the filters on them.

const DATA = JSON.parse(document.getElementById("rows").textContent);
const SENTIMENTS = ["negative", "neutral", "positive"];
const FLAGS = { sarcastic: "s", hyperbolic: "h", mixed: "x", agrees: "a", disagrees: "d" };

/** Lower case, without accents, and with straight quotes. */
function fold(text) {
  const plain = /[^\0-\x7f]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text;
  return plain.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/ς/g, "σ");
}

/** Python counts an emoji as one character, and JavaScript as two. */
function offsetsIn(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return (offset) => offsets[offset];
}

function inFours(numbers, read) {
  return Array.from({ length: numbers.length / 4 }, (_, i) => read(...numbers.slice(4 * i, 4 * i + 4)));
}

const ROWS = DATA.rows.map(
  ([number, text, sentiment, polarity, sarcasm, flags, groups, date, rating, rated, label, uses, said]) => {
    const at = offsetsIn(text);
    const row = { number, text, sentiment, polarity, sarcasm, flags, date, rating, rated, class: label };
    DATA.columns.forEach((column, index) => (row[`by.${column}`] = groups[index]));
    row.uses = inFours(uses, (term, start, end, strength) => {
      const [kind, word, meaning, domain, words, hasNovelty] = DATA.terms[term];
      return { start: at(start), end: at(end), kind, word, meaning, domain, words, hasNovelty, strength };
    });
    row.mentions = inFours(said, (theme, side, start, end) => (
      { start: at(start), end: at(end), theme: DATA.themes[theme], sentiment: SENTIMENTS[side] }
    ));
    return row;
  },
);

/** The filters of an address. Each of their methods answers for one row. */
class Query {
  constructor(parameters) {
    this.filters = Object.fromEntries([...parameters].filter(([, value]) => value));
    const { kind, domain, word, search = "" } = this.filters;
    this.kinds = kind && !FLAGS[kind] ? kind.split(" or ") : null;
    this.countsUses = Boolean(this.kinds || domain || word);
    // A search matches from the start of a word: "lid" finds "lids", but not "solid".
    this.patterns = (fold(search).match(/\S+/g) ?? []).map(
      (typed) => new RegExp(typed.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/^\w/, "\\b$&"), "g"),
    );
    this.exact = ["class", ...DATA.columns.map((column) => `by.${column}`)].filter((key) => this.filters[key]);
  }

  uses(row) {
    const { domain, word } = this.filters;
    return row.uses.filter(
      (use) =>
        this.countsUses &&
        (!this.kinds || this.kinds.includes(use.kind)) &&
        (!domain || use.domain === domain) &&
        (!word || use.word.toLowerCase() === word.trim().toLowerCase()),
    );
  }

  mentions(row) {
    return row.mentions.filter((mention) => mention.theme === this.filters.theme);
  }

  /** With a theme, the sentiment is that of what the text says on it. */
  sentiment(row) {
    return this.filters.theme ? this.mentions(row)[0]?.sentiment : row.sentiment;
  }

  matches(row) {
    const { sentiment, from, to, kind, rated, no } = this.filters;
    return (
      (sentiment ? this.sentiment(row) === sentiment : SENTIMENTS.includes(this.sentiment(row))) &&
      this.exact.every((key) => row[key] === this.filters[key]) &&
      (!from || (row.date && row.date >= from)) &&
      (!to || (row.date && row.date <= to)) &&
      (!FLAGS[kind] || row.flags.includes(FLAGS[kind])) &&
      (!rated || rated.split(" or ").includes(row.rated)) &&
      (!no || row.number === Number(no)) &&
      (!this.countsUses || this.uses(row).length > 0) &&
      this.patterns.every((pattern) => (row.folded ??= fold(row.text)).search(pattern) >= 0)
    );
  }

  /** Where the search's words stand in the text as it was written. */
  hits(row) {
    if (!this.patterns.length) return [];
    const origins = [];
    for (const { 0: character, index } of row.text.matchAll(/[^]/gu)) {
      origins.push(...Array(fold(character).length).fill(index));
    }
    return this.patterns
      .flatMap((pattern) => [...row.folded.matchAll(pattern)])
      .map(({ 0: found, index }) => ({ start: origins[index], end: origins[index + found.length] ?? row.text.length }));
  }
}
