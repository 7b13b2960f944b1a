// Draws the report from its data. Words and tags only ever become text nodes, never markup.
"use strict";

const PAGE = 50; // errors added at a time
const CONTEXT = 20; // tokens shown on each side of an error
const TAG_COLUMNS = ["tag", "precision", "recall", "f1", "gold", "predicted"];

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const percent = (share) => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);
const count = (number) => number.toLocaleString("en");
const folded = (word) => word.normalize("NFKC").toLowerCase().replaceAll("’", "'");

let system, errors, shown;
let sorting = { key: "gold", sign: -1 };

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

function fillTable(id, headings, rows) {
  const cell = (name) => (item) => (item.cellIndex === undefined ? element(name, {}, item) : item);
  const body = element("tbody", {});
  for (const row of rows) body.append(element("tr", {}, ...row.map(cell("td"))));
  byId(id).replaceChildren(
    element("thead", {}, element("tr", {}, ...headings.map(cell("th")))), body,
  );
}

function showSystem() {
  system = data.systems[byId("system").value];
  const { sentence, token, gold, predicted, confidence, unknown } = system.errors;
  errors = sentence.map((number, i) => ({
    sentence: number,
    token: token[i],
    key: folded(system.sentences[number][0][token[i]]),
    gold: system.tags[gold[i]],
    predicted: system.tags[predicted[i]],
    confidence: confidence && confidence[i],
    unknown: unknown && unknown[i],
  }));
  document.title = `Tagging evaluation: ${system.name}`;
  for (const id of ["about", "corpus", "signature"]) byId(id).textContent = system[id];
  byId("calibration").hidden = byId("error-order").hidden = !system.reliability;
  byId("reliability").innerHTML = system.reliability ?? ""; // our own chart: only numbers vary
  for (const id of ["gold", "predicted"]) {
    const tags = [...new Set(errors.map((error) => error[id]))].sort();
    byId(id).replaceChildren(new Option("any", ""), ...tags.map((tag) => new Option(tag, tag)));
  }
  drawHeatMap();
  drawTags();
  filterBy("", "");
}

function drawHeatMap() {
  const totals = new Map(), cells = new Map();
  const add = (map, key) => map.set(key, (map.get(key) ?? 0) + 1);
  for (const { gold, predicted } of errors) {
    add(totals, gold);
    add(totals, predicted);
    add(cells, JSON.stringify([gold, predicted]));
  }
  const most = [...cells.values()].reduce((a, b) => Math.max(a, b), 1);
  const tags = [...totals.keys()]
    .sort((a, b) => totals.get(b) - totals.get(a)).slice(0, byId("heat-size").value);

  function cell(gold, predicted) {
    const tokens = cells.get(JSON.stringify([gold, predicted]));
    if (!tokens) return element("td", { className: gold === predicted ? "same" : "" });
    const heat = Math.sqrt(tokens / most);
    const button = element("button", {
      title: `${gold} tagged as ${predicted}: ${count(tokens)}`,
      style: `background: hsl(18 85% ${97 - 62 * heat}%); color: ${heat > 0.8 ? "#fff" : "#111"}`,
      onclick: () => jumpTo(gold, predicted),
    }, String(tokens));
    Object.assign(button.dataset, { gold, predicted });
    return button;
  }
  fillTable(
    "heat",
    ["", ...tags.map((tag) => element("span", {}, tag))],
    tags.map((gold) => [element("th", {}, gold), ...tags.map((tag) => cell(gold, tag))]),
  );
}

function drawTags() {
  const { key, sign } = sorting;
  const order = (a, b) => (a === null) - (b === null) || sign * ((a > b) - (a < b));
  const headings = TAG_COLUMNS.map((column) => {
    const onclick = () => {
      sorting = { key: column, sign: column === key ? -sign : 1 };
      drawTags();
      byId("per-tag").querySelector("[aria-sort] button").focus();
    };
    const ariaSort = column !== key ? null : sign > 0 ? "ascending" : "descending";
    return element("th", { ariaSort }, element("button", { onclick }, column.replace("f1", "F1")));
  });
  const rows = [...system.perTag].sort((a, b) => order(a[key], b[key])).map((score) => [
    score.gold && score.recall < 1
      ? element("button", { onclick: () => jumpTo(score.tag, "") }, score.tag) : score.tag,
    ...[score.precision, score.recall, score.f1].map(percent),
    ...[score.gold, score.predicted].map(count),
  ]);
  fillTable("per-tag", headings, rows);
}

function jumpTo(gold, predicted) {
  filterBy(gold, predicted);
  byId("errors-heading").scrollIntoView({ behavior: "smooth" });
}

function filterBy(gold, predicted) {
  byId("gold").value = gold;
  byId("predicted").value = predicted;
  byId("word").value = "";
  drawErrors();
}

function drawErrors(limit = PAGE) {
  const word = folded(byId("word").value.trim());
  const gold = byId("gold").value, predicted = byId("predicted").value;
  const found = errors.filter((error) => error.key.startsWith(word)
    && (!gold || error.gold === gold) && (!predicted || error.predicted === predicted));
  shown = limit;
  fillTable(
    "errors", ["gold", "predicted", "confidence", "sentence", "place"],
    found.slice(0, shown).map(errorRow),
  );
  byId("count").textContent = `${count(found.length)} of ${count(errors.length)} errors`;
  byId("more").hidden = found.length <= shown;
  for (const cell of byId("heat").querySelectorAll("button")) {
    cell.classList.toggle("chosen", cell.dataset.gold === gold && cell.dataset.predicted === predicted);
  }
}

function errorRow({ sentence, token, gold, predicted, confidence, unknown }) {
  const [words, file, line] = system.sentences[sentence];
  const start = Math.max(token - CONTEXT, 0), end = token + 1 + CONTEXT;
  const text = element(
    "div", { dir: "auto" },
    `${start ? "… " : ""}${words.slice(start, token).join(" ")} `,
    element("mark", { className: unknown ? "unknown" : "" }, words[token]),
    ` ${words.slice(token + 1, end).join(" ")}${end < words.length ? " …" : ""}`,
  );
  const place = file ? `${file}:${line}` : `sentence ${sentence + 1}`;
  return [gold, predicted, percent(confidence), text, element("span", { className: "quiet" }, place)];
}

const names = data.systems.map((each) => each.name);
fillTable("summary", ["", ...names], data.summary);
byId("system").append(...names.map((name, number) => new Option(name, number)));
byId("warnings").append(...data.warnings.map((text) => element("p", { className: "warning" }, text)));
byId("chooser").hidden = names.length < 2;
byId("system").onchange = showSystem;
byId("heat-size").onchange = drawHeatMap;
for (const id of ["word", "gold", "predicted"]) byId(id).oninput = () => drawErrors();
byId("clear").onclick = () => filterBy("", "");
byId("more").onclick = () => drawErrors(2 * shown);
showSystem();
