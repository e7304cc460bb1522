// The HTML report.  Text from the profile and the sources reaches the page only as text nodes.
// SPDX-License-Identifier: GPL-3.0-or-later

/**
 * @typedef {"lines" | "branches" | "functions" | "conditions"} Measure
 * @typedef {{covered: number, total: number}} Total
 * @typedef {Record<Measure, Total>} Totals
 * @typedef {{name: string, path: string, has_source: boolean, is_stale: boolean, totals: Totals}} SourceFile
 * @typedef {{function: string, file?: ?string, line?: number}} Place
 * @typedef {Place & {count: number, share: number, value?: number}} Value
 * @typedef {Place & {total: number, share: number, site: number, values: Value[]}} Spot
 * @typedef {{root: string, is_of_patch: boolean, runs: number, newest: ?string, totals: Totals,
 *   labels: string[], files: SourceFile[],
 *   hot_functions: Spot[], call_sites: Spot[], value_sites: Spot[]}} Index
 * @typedef {{line: number, terms: number, never_true: number[], never_false: number[]}} Decision
 * @typedef {{count: bigint, is_exception: boolean}} Branch
 * @typedef {{count: bigint, labels: number[], branches: Branch[], decisions: Decision[]}} Line
 * @typedef {{functions: {function: string, line: number, count: number}[],
 *   decisions: Decision[], label_sets: number[][]}} FileDetails
 * @typedef {{name: string, path: string, totals: Totals, file?: SourceFile, children: Map<string, Entry>}} Entry
 * @typedef {Node | string} Content
 */

const ROWS_PER_CHUNK = 200;
const LEGEND = ["✓ ran", "◐ ran in part", "✗ never ran", "Longer bars are hotter lines."];
const OPEN_ROWS = 60; // Folders start open as long as the table stays this short.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Index} */
const index = JSON.parse(byId("index").textContent ?? "");

/** @type {Measure[]} */
const measures = ["lines", "branches", "functions", "conditions"];
if (index.totals.conditions.total === 0) measures.pop();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {Record<string, string>} attributes
 * @param {string} text
 * @param {(pressed: HTMLButtonElement) => void} action
 */
function button(attributes, text, action) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", () => action(made));
  return made;
}

const numberFormat = new Intl.NumberFormat("en");
/** @param {number | bigint} value */
const grouped = (value) => numberFormat.format(value);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** Only all is 100.0%, and only nothing 0.0%.
 * @param {Total} total */
function percentage({ covered, total }) {
  if (total === 0) return "–";
  const tenths = Math.max(Math.round((1000 * covered) / total), covered > 0 ? 1 : 0);
  return `${(Math.min(tenths, covered < total ? 999 : 1000) / 10).toFixed(1)}%`;
}

/** @param {number} share */
const bar = (share) =>
  element("span", { class: "bar", "aria-hidden": "true" }, element("span", { style: `width: ${100 * share}%` }));

/** @param {SourceFile} file @param {number} [line] */
const address = (file, line) => `#file=${encodeURIComponent(file.name)}${line ? `&line=${line}` : ""}`;

/** @param {string} text */
const title = (text) => element("h1", { tabindex: "-1" }, text);

/** @param {Totals} totals */
function summary(totals) {
  const cards = measures.map((measure) => {
    const { covered, total } = totals[measure];
    return element("div", {}, element("dt", {}, capitalised(measure)),
      element("dd", {}, element("b", {}, percentage(totals[measure])), `${grouped(covered)} of ${grouped(total)}`));
  });
  return element("dl", { class: "totals" }, ...cards);
}

/**
 * @param {string[]} titles Those that start with # head numbers.
 * @param {Content[][][]} rows
 */
function table(titles, rows) {
  /** @param {number} column */
  const kind = (column) => ({ class: titles[column].startsWith("#") ? "number" : "" });
  const heads = titles.map((text, column) => element("th", { scope: "col", ...kind(column) }, text.replace("#", "")));
  const body = element("tbody");
  for (const row of rows)
    body.append(element("tr", {}, ...row.map((cell, column) => element("td", kind(column), ...cell))));
  return element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body);
}

// The tree of folders and files.

/** @type {{by: Measure | "name" | "missed", descending: boolean, filter: string, open: ?Set<string>}} */
const tree = { by: "name", descending: false, filter: "", open: null };

/** @param {string} name @param {string} path @returns {Entry} */
function newEntry(name, path) {
  const none = () => ({ covered: 0, total: 0 });
  const totals = { lines: none(), branches: none(), functions: none(), conditions: none() };
  return { name, path, totals, children: new Map() };
}

/** @param {SourceFile[]} files */
function buildTree(files) {
  const top = newEntry("", "");
  for (const file of files) {
    let entry = top;
    for (const name of file.name.split(/(?<=.\/)/s)) {
      const child = entry.children.get(name) ?? newEntry(name, entry.path + name);
      entry.children.set(name, child);
      entry = child;
      for (const measure of measures) {
        entry.totals[measure].covered += file.totals[measure].covered;
        entry.totals[measure].total += file.totals[measure].total;
      }
    }
    entry.file = file;
  }
  return top;
}

/** @param {Entry} top */
function foldersOpenAtFirst(top) {
  const open = new Set();
  const queue = [...top.children.values()];
  let rows = queue.length;
  for (const entry of queue)
    if (!entry.file && (queue.length === 1 || rows + entry.children.size <= OPEN_ROWS)) {
      open.add(entry.path);
      rows += entry.children.size;
      queue.push(...entry.children.values());
    }
  return open;
}

/** @param {Entry} entry */
const missedLines = (entry) => entry.totals.lines.total - entry.totals.lines.covered;

/** @param {Entry} a @param {Entry} b */
function compareEntries(a, b) {
  const { by, descending } = tree;
  const byName = Number(!!a.file) - Number(!!b.file) || a.name.localeCompare(b.name, "en", { numeric: true });
  /** @param {Total} total */
  const share = ({ covered, total }) => (total ? covered / total : 1);
  const order = by === "name" ? byName
    : by === "missed" ? missedLines(a) - missedLines(b) : share(a.totals[by]) - share(b.totals[by]);
  return (descending ? -order : order) || byName;
}

/** @param {Entry} entry @param {number} depth @param {Content} name */
function treeRow(entry, depth, name) {
  const cells = measures.map((measure) => {
    const { covered, total } = entry.totals[measure];
    const amounts = element("span", { class: "quiet" }, total ? `${grouped(covered)} / ${grouped(total)}` : "");
    const cell = element("td", { class: "number" }, amounts, element("span", { class: "share" }, percentage({ covered, total })));
    if (measure === "lines") cell.append(" ", bar(covered / total));
    return cell;
  });
  cells.splice(1, 0, element("td", { class: "number" }, grouped(missedLines(entry))));
  return element("tr", {}, element("td", { style: `padding-left: ${0.6 + 1.3 * depth}em` }, name), ...cells);
}

/** @param {HTMLElement} body */
function drawTree(body) {
  const filter = tree.filter.toLowerCase();
  const top = buildTree(index.files.filter((file) => file.name.toLowerCase().includes(filter)));
  const open = (tree.open ??= foldersOpenAtFirst(top));
  /** @param {Entry} entry */
  const toggle = (entry) => {
    if (!open.delete(entry.path)) open.add(entry.path);
    drawTree(body);
    [...body.querySelectorAll("button")].find((again) => again.dataset.path === entry.path)?.focus();
  };
  /** @param {Entry} folder @param {number} depth */
  const draw = (folder, depth) => {
    for (const entry of [...folder.children.values()].sort(compareEntries)) {
      const isOpen = filter !== "" || open.has(entry.path);
      const attributes = { class: "folder", "aria-expanded": `${isOpen}`, "data-path": entry.path };
      const name = entry.file ? element("a", { href: address(entry.file) }, entry.name)
        : button(attributes, entry.name, () => toggle(entry));
      body.append(treeRow(entry, depth, name));
      if (isOpen) draw(entry, depth + 1);
    }
  };
  body.replaceChildren();
  draw(top, 0);
  if (top.children.size === 0)
    body.append(element("tr", {}, element("td", { class: "quiet" }, filter ? "No file matches." : "No line has code.")));
}

/** @param {HTMLElement} body */
function sortingHeads(body) {
  /** @type {(typeof tree.by)[]} */
  const columns = ["name", "lines", "missed", ...measures.slice(1)];
  const markSorted = () =>
    heads.forEach((head, i) =>
      head.setAttribute("aria-sort", columns[i] !== tree.by ? "none" : tree.descending ? "descending" : "ascending"));
  const heads = columns.map((column) =>
    element("th", { scope: "col", class: column === "name" ? "" : "number" },
      button({}, column === "missed" ? "Missed lines" : capitalised(column), () => {
        tree.descending = tree.by === column ? !tree.descending : column === "missed";
        tree.by = column;
        markSorted();
        drawTree(body);
      })));
  markSorted();
  return heads;
}

function filesView() {
  const body = element("tbody");
  const filter = element("input", { type: "search", value: tree.filter });
  filter.addEventListener("input", () => {
    tree.filter = filter.value;
    drawTree(body);
  });
  drawTree(body);
  return [
    title(index.is_of_patch ? "Changed lines" : "All files"),
    summary(index.totals),
    element("div", { class: "tools" }, element("label", {}, "Find a file ", filter)),
    element("table", {}, element("thead", {}, element("tr", {}, ...sortingHeads(body))), body),
  ];
}

// One file's source.  html.c describes the block that it comes from.

/** @param {SourceFile} file */
async function unpack(file) {
  const block = document.querySelectorAll("script.file")[index.files.indexOf(file)];
  const packed = Uint8Array.from(atob(block.textContent ?? ""), (letter) => letter.charCodeAt(0));
  // @ts-ignore: TypeScript 4 does not know this class.
  const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const text = new TextDecoder().decode(await new Response(inflated).arrayBuffer());
  const end = text.indexOf("\n\n");
  const [head, ...rows] = text.slice(0, end).split("\n");
  /** @type {FileDetails} */
  const details = JSON.parse(head);
  /** @type {Map<number, Line>} */
  const lines = new Map();
  for (const row of rows) {
    const [number, count, labels, ...branches] = row.split(" ");
    lines.set(Number(number), {
      count: BigInt(count),
      labels: details.label_sets[Number(labels)],
      branches: branches.map((word) => ({ count: BigInt(word.replace("e", "")), is_exception: word[0] === "e" })),
      decisions: [],
    });
  }
  for (const decision of details.decisions) lines.get(decision.line)?.decisions.push(decision);
  const source = text.slice(end + 2).split(/\r\n|\r|\n/);
  if (source[source.length - 1] === "") source.pop();
  return { functions: details.functions, lines, source };
}

/** @param {number[]} ranges Pairs of a first label and a count. */
const labelCount = (ranges) => ranges.reduce((sum, value, i) => sum + (i % 2) * value, 0);

/** @param {Line} line */
function stateOf(line) {
  if (line.count === 0n) return { name: "missed", sign: "✗", words: "never ran" };
  if (line.branches.some((branch) => branch.count === 0n)
      || line.decisions.some((decision) => decision.never_true.length + decision.never_false.length > 0))
    return { name: "partly", sign: "◐", words: "ran in part" };
  return { name: "ran", sign: "✓", words: "ran" };
}

/** @param {Line} line */
function describeBranches(line) {
  const branches = line.branches.map(({ count, is_exception }, i) =>
    `Branch ${i + 1}${is_exception ? " (exception)" : ""}: ${count ? `taken ${grouped(count)}×` : "never taken"}`);
  /** @param {Decision} decision @param {number} i */
  const gaps = (decision, i) => [
    ...decision.never_true.map((term) => `Decision ${i + 1}: term ${term + 1} of ${decision.terms} never made it true`),
    ...decision.never_false.map((term) => `Decision ${i + 1}: term ${term + 1} of ${decision.terms} never made it false`),
  ];
  return [...branches, ...line.decisions.flatMap(gaps)];
}

/** @param {Line} line */
function describeTests({ labels }) {
  const names = [];
  for (let i = 0; i < labels.length; i += 2) names.push(index.labels.slice(labels[i], labels[i] + labels[i + 1]));
  return names.flat().map((name) => name || "(runs without a label)");
}

/** A button that shows a list below its row, in place of any other.
 * @param {string} text @param {string} meaning @param {() => string[]} items */
function disclosure(text, meaning, items) {
  return button({ "aria-expanded": "false", "aria-label": meaning }, text, (pressed) => {
    const row = /** @type {Element} */ (pressed.closest(".row"));
    const wasOpen = pressed.getAttribute("aria-expanded") === "true";
    for (const other of row.querySelectorAll("button")) other.setAttribute("aria-expanded", "false");
    if (row.nextElementSibling?.matches(".details")) row.nextElementSibling.remove();
    if (wasOpen) return;
    const list = element("ul");
    for (const item of items()) list.append(element("li", {}, item));
    pressed.setAttribute("aria-expanded", "true");
    row.after(element("div", { class: "details", role: "row", tabindex: "0" }, element("div", { role: "cell" }, list)));
  });
}

/**
 * @param {SourceFile} file
 * @param {number} number
 * @param {string} text
 * @param {Line | undefined} line
 * @param {bigint} largest The file's highest count.
 */
function sourceRow(file, number, text, line, largest) {
  const [place, sign, count, branches, tests, code]
    = ["", "", "count", "", "", "code"].map((kind) => element("span", { role: "cell", class: kind }));
  place.append(element("a", { href: address(file, number), tabindex: "-1" }, `${number}`));
  code.append(text);
  const row = element("div", { role: "row", class: "row", id: `line-${number}`, tabindex: "-1" },
    place, sign, count, branches, tests, code);
  if (!line) return row;

  const state = stateOf(line);
  row.classList.add(state.name);
  sign.append(element("span", { role: "img", "aria-label": state.words }, state.sign));
  count.append(grouped(line.count));
  count.style.setProperty("--level", `${(100 * Math.log1p(Number(line.count))) / Math.log1p(Number(largest) || 1)}%`);
  const all = line.branches.length, taken = line.branches.filter((branch) => branch.count > 0n).length;
  if (all + line.decisions.length > 0)
    branches.append(disclosure(`${taken}/${all}`, `${taken} of ${all} branches taken`, () => describeBranches(line)));
  const labels = labelCount(line.labels);
  if (labels > 0) tests.append(disclosure(grouped(labels), counted(labels, "test"), () => describeTests(line)));
  return row;
}

/** @param {Element | null | undefined} row */
function goToRow(row) {
  if (!(row instanceof HTMLElement)) return;
  document.querySelector(".current")?.classList.remove("current");
  row.classList.add("current");
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "center", inline: "start" });
}

/** @param {1 | -1} step */
function goToGap(step) {
  const rows = [...document.querySelectorAll(".missed, .partly, .current")];
  const here = rows.findIndex((row) => row.matches(".current"));
  goToRow(rows[(Math.max(here, step < 0 ? 0 : -1) + step + rows.length) % rows.length]);
}

/** @param {SourceFile} file @param {Map<number, Line>} lines @param {string[]} source */
function sourceTable(file, lines, source) {
  const largest = [...lines.values()].reduce((most, { count }) => (count > most ? count : most), 0n);
  const hasTests = index.labels.length > 1;
  const widths = `--count-width: ${Math.max(grouped(largest).length + 2, 8)}ch; --tests-width: ${hasTests ? 8 : 0}ch`;
  const titles = ["Line", "", "Count", "Branches", hasTests ? "Tests" : "", "Source"].map((text) =>
    element("span", { role: "columnheader", class: text === "Source" ? "code" : "" }, text));
  const rows = element("div", { role: "table", class: "source", "aria-label": "Source", style: widths },
    element("div", { role: "row", class: "row titles" }, ...titles));
  // Code past the end of a source that has changed, or is missing, still gets its rows.
  const numbers = [...source.map((_, i) => i + 1), ...[...lines.keys()].filter((number) => number > source.length)];
  for (let first = 0; first < numbers.length; first += ROWS_PER_CHUNK) {
    const chunk = numbers.slice(first, first + ROWS_PER_CHUNK);
    rows.append(element("div", { role: "rowgroup", class: "chunk", style: `--rows: ${chunk.length}` },
      ...chunk.map((number) => sourceRow(file, number, source[number - 1] ?? "", lines.get(number), largest))));
  }
  return rows;
}

/** @param {SourceFile} file */
async function sourceView(file) {
  const { functions, lines, source } = await unpack(file);
  const notice = !file.has_source ? `${file.path} could not be read, so only its counts are shown.`
    : file.is_stale ? "This file is newer than its build, so counts may be on the wrong lines." : "";
  const functionRows = functions.map(({ function: name, line, count }) =>
    [[element("a", { href: address(file, line) }, name)], [`${line}`], [count ? grouped(count) : "✗ never called"]]);
  return [
    title(file.name),
    summary(file.totals),
    notice && element("p", { class: "notice" }, notice),
    element("details", {}, element("summary", {}, counted(functions.length, "function")),
      table(["Function", "#Line", "#Calls"], functionRows)),
    element("div", { class: "tools" },
      button({ "aria-keyshortcuts": "n" }, "Next gap (n)", () => goToGap(1)),
      button({ "aria-keyshortcuts": "p" }, "Previous gap (p)", () => goToGap(-1)),
      ...LEGEND.map((text) => element("span", { class: "quiet" }, text))),
    sourceTable(file, lines, source),
  ];
}

// Hot code.

/** The file's path is the compiler's, so after a move only its end is the same.
 * @param {Place} place */
function functionLink(place) {
  const file = index.files.find(({ path }) => path === place.file)
    ?? index.files.find(({ name }) => place.file?.endsWith(`/${name}`));
  return file ? element("a", { href: address(file, place.line) }, place.function) : place.function;
}

/** @param {Place} place */
const whereIs = ({ file, line }) =>
  file ? `${file.startsWith(`${index.root}/`) ? file.slice(index.root.length + 1) : file}:${line}` : "";

/** @param {number} share */
const shareOf = (share) => [element("span", { class: "share" }, `${(100 * share).toFixed(1)}%`), " ", bar(share)];

/** @param {string} heading @param {string} meaning @param {string} column @param {Spot[]} sites */
function siteSection(heading, meaning, column, sites) {
  /** @param {Value} value */
  const item = (value) => element("li", {}, ...shareOf(value.share), " ",
    value.value === undefined ? functionLink(value) : `${value.value}`);
  const rows = sites.map((site) => [[functionLink(site)], [whereIs(site)], [`${site.site + 1}`],
    [grouped(site.total)], [element("ul", {}, ...site.values.map(item))]]);
  return sites.length === 0 ? [] : [
    element("h2", {}, heading),
    element("p", { class: "quiet" }, meaning),
    table(["Function", "Defined at", "#Site", "#Times", column], rows),
  ];
}

function hotView() {
  const functions = index.hot_functions.map((spot) =>
    [[functionLink(spot)], [whereIs(spot)], [grouped(spot.total)], shareOf(spot.share)]);
  return [
    title("Hot code"),
    element("h2", {}, "Functions"),
    element("p", { class: "quiet" }, "By the sum of their arc counters."),
    table(["Function", "Defined at", "#Sum", "#Share"], functions),
    ...siteSection("Call targets", "Where each function's indirect calls went.", "Targets", index.call_sites),
    ...siteSection("Common values", "Divisors, and the sizes of memory operations.", "Values", index.value_sites),
  ];
}

// The address says what is shown, so that links and the back button work.

const project = index.root.split("/").pop() || "/";
/** @type {SourceFile | undefined} */
let shownFile;

/** @param {boolean} movesFocus */
async function show(movesFocus) {
  const asked = location.hash;
  const wanted = new URLSearchParams(asked.slice(1));
  const file = index.files.find(({ name }) => name === wanted.get("file"));
  const isHot = !file && wanted.get("view") === "hot";
  if (!file || file !== shownFile) {
    const content = file ? await sourceView(file) : isHot ? hotView() : filesView();
    if (location.hash !== asked) return;
    shownFile = file;
    byId("view").replaceChildren(...content);
    document.title = `${file?.name ?? (isHot ? "Hot code" : "Coverage")} – ${project}`;
    for (const [id, isCurrent] of Object.entries({ "to-files": !file && !isHot, "to-hot": isHot }))
      if (isCurrent) byId(id).setAttribute("aria-current", "page");
      else byId(id).removeAttribute("aria-current");
    scrollTo(0, 0);
    if (movesFocus) document.querySelector("h1")?.focus();
  }
  goToRow(document.getElementById(`line-${wanted.get("line")}`));
}

byId("project").textContent = `Coverage of ${project}`;
byId("runs").textContent = [
  counted(index.runs, "run"),
  index.labels.length > 1 && counted(index.labels.length - 1, "test"),
  index.newest && `the last on ${new Date(index.newest).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" })}`,
].filter(Boolean).join(", ");
addEventListener("hashchange", () => show(true));
addEventListener("keydown", (event) => {
  if (shownFile && !event.ctrlKey && !event.metaKey && !event.altKey && (event.key === "n" || event.key === "p"))
    goToGap(event.key === "n" ? 1 : -1);
});
show(false);
