// A row's text with its highlights, always as text nodes.

const WHOLE_UP_TO = 700; // characters; of a longer text, only the stretches asked for show at first
const CONTEXT = 110; // characters on each side of such a stretch
const STRETCHES = 5;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function noteOn({ kind, word, meaning, domain, strength, hasNovelty }) {
  const score = (strength / 100).toFixed(2);
  if (kind === "hit") return "";
  if (kind === "idiom") return `${word}: ${meaning}`;
  const name = kind === "worn" ? "worn-out metaphor" : kind;
  return `${name}${hasNovelty ? ", novelty" : ""} ${score}${domain ? `, from ${domain}` : ""}`;
}

/** The text from one offset to another, cut wherever a span starts or ends. */
function highlighted(text, spans, from, to) {
  const inside = spans.filter((span) => span.start < to && span.end > from);
  const edges = inside.flatMap((span) => [span.start, span.end]).filter((edge) => edge > from && edge < to);
  const cuts = [...new Set([from, to, ...edges])].sort((a, b) => a - b);
  const made = document.createDocumentFragment();
  let [covering, next] = [[], 0];
  cuts.slice(1).forEach((end, index) => {
    while (inside[next]?.start < end) covering.push(inside[next++]);
    covering = covering.filter((span) => span.end >= end);
    const piece = text.slice(cuts[index], end);
    if (!covering.length) return made.append(piece);
    const mark = element("mark", { className: covering.map((span) => span.kind).join(" ") }, piece);
    const note = covering.map(noteOn).filter(Boolean).join("; ");
    if (note) mark.setAttribute("aria-description", note);
    if (note) mark.tabIndex = 0;
    made.append(mark);
  });
  return made;
}

/** The stretches around some spans, ending between words, and joined where they meet. */
function stretchesAround(text, spans) {
  const stretches = [];
  for (const span of spans) {
    const [early, late] = [span.start - CONTEXT, Math.min(span.end, span.start + WHOLE_UP_TO) + CONTEXT];
    const start = early > 0 ? early + text.slice(early, span.start).search(/\s/) + 1 : 0;
    const end = Math.min(late + Math.max(text.slice(late, late + 30).search(/\s/), 0), text.length);
    const last = stretches.at(-1);
    if (last && start <= last.end && end - last.start <= WHOLE_UP_TO) last.end = Math.max(last.end, end);
    else if (!last || end > last.end) stretches.push({ start: Math.max(start, Math.min(last?.end ?? 0, span.start)), end });
  }
  return stretches;
}

function textCell(row, query) {
  const { text } = row;
  const byStart = (a, b) => a.start - b.start;
  const chosen = query.uses(row);
  const narrowest = [query.hits(row), chosen].flat();
  const wanted = (narrowest.length ? narrowest : query.mentions(row)).sort(byStart);
  const hits = wanted.map(({ start, end }) => ({ start, end, kind: "hit" }));
  const isChosen = new Set(chosen);
  const spans = [...row.uses.filter((use) => use.kind !== "worn" || isChosen.has(use)), ...hits].sort(byStart);
  const body = element("div", { dir: "auto" });
  const themes = element("div", { className: "source" }, ...themesOf(row).slice(0, 6).map((name) => element("span", {}, name)));
  const whole = [{ start: 0, end: text.length }];
  const stretches = stretchesAround(text, wanted.length ? wanted : [{ start: 0, end: WHOLE_UP_TO / 2 }]);
  const draw = (some) => {
    body.replaceChildren();
    for (const { start, end } of some) {
      body.append(element("p", {}, start ? "…" : "", highlighted(text, spans, start, end), end < text.length ? "…" : ""));
    }
  };
  draw(text.length <= WHOLE_UP_TO ? whole : stretches.slice(0, STRETCHES));
  if (text.length <= WHOLE_UP_TO) return [body, themes];
  const views = [["Show less", stretches.slice(0, STRETCHES)], ["Show the whole text", whole]];
  if (stretches.length > STRETCHES) views.splice(1, 0, [`Show all ${wanted.length} matches`, stretches]);
  const buttons = views.map(([name, some], index) =>
    element("button", { className: "more", type: "button", hidden: index === 0, onclick: () => {
      draw(some);
      buttons.forEach((button, other) => (button.hidden = other === index));
      buttons[index ? 0 : 1].focus({ preventScroll: index > 0 });
    } }, name));
  return [body, ...buttons, themes];
}

function themesOf(row) {
  return [...new Set(row.mentions.map((mention) => mention.theme))];
}
