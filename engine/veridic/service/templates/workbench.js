
const byId = (id) => document.getElementById(id);
const editor = byId("rules");
const FIELDS = ["rules", "answer", "question", "context"];
// A rule edit runs no model, so it goes at once. New text does, so it waits for a pause in the typing.
const TEXT_PAUSE_MS = 600;

const tables = {};
let timer, running, outdated, shownText;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function call(path, body) {
  const token = byId("token").value.trim();
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
  byId("login").hidden = response.status !== 401;
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function fail(error) {
  const message = error instanceof TypeError ? "The service does not answer. Is it still running?" : error?.message;
  Object.assign(byId("failure"), { hidden: !error, textContent: message });
}

function trial() {
  const chosen = (id) => all(`#${id} input:checked`).map((box) => Number(box.value));
  return {
    rules: editor.value,
    tables,
    answer: byId("answer").value,
    question: byId("question").value,
    contexts: byId("context").value.split(/^===$/m).filter((text) => text.trim()),
    sources: chosen("sources"),
    packs: chosen("packs"),
    explain: all(".trial-rule[open]").map((rule) => rule.dataset.rule),
    facts: all(".claim").length ? all(".claim[open]").map((claim) => Number(claim.id.replace("claim-", ""))) : null,
  };
}

// One request at a time: the edits made meanwhile go together in the next.
async function run() {
  clearTimeout(timer);
  outdated = running;
  if (running) return;
  running = true;
  const started = performance.now();
  const sent = trial();
  byId("status").textContent = "Checking…";
  let reply = {};
  try {
    reply = await call("workbench/run", sent);
    fail(null);
  } catch (error) {
    fail(error);
  }
  drawProblems(reply.problems ?? []);
  byId("result").classList.toggle("stale", !reply.html);
  if (reply.html) drawResult(reply.html, JSON.stringify({ ...sent, rules: "", tables: {}, packs: [], explain: [], facts: [] }));
  const took = Math.round(performance.now() - started);
  byId("status").textContent = reply.html ? `Checked in ${took} ms` : "Not checked: mend the error first";
  running = false;
  if (outdated) run();
}

function drawResult(html, text) {
  const before = new Map(all("#result .card").map((card) => [card.id, card]));
  const first = !byId("result").childElementCount;
  const asked = all(".trial-rule[open]").map((rule) => rule.dataset.rule);
  const focus = document.activeElement.closest("#result details[id]")?.id;
  // The server's own templates made this, with every text escaped.
  byId("result").innerHTML = html;
  for (const card of all("#result .card")) {
    const old = before.get(card.id);
    card.open = old?.open ?? false;
    if (!old || text !== shownText) continue;
    const changed = old.dataset.verdict !== card.dataset.verdict;
    const was = changed ? element("span", { className: "was" }, `was ${old.dataset.verdict}`) : old.querySelector(".was");
    if (was) card.querySelector(".line").append(was);
  }
  for (const rule of all(".trial-rule")) rule.open = asked.includes(rule.dataset.rule);
  if (focus) byId(focus)?.querySelector("summary").focus({ preventScroll: true });
  if (first) document.querySelector("#result .claim.REJECTED")?.setAttribute("open", "");
  shownText = text;
}

function drawProblems(problems) {
  const kind = (problem) => (problem.warning ? "INSUFFICIENT" : "REJECTED");
  const item = (problem) => {
    const title = element("strong", {}, `${problem.warning ? "Warning" : "Error"}, ${problem.place}: `);
    const onclick = () => problem.line && goTo(problem.line, problem.column);
    const text = `${problem.message}\n${problem.fix}`;
    return element("li", {}, element("button", { type: "button", className: kind(problem), onclick }, title, text));
  };
  byId("problems").replaceChildren(...problems.map(item));
  [...byId("gutter").children].forEach((number, index) => {
    const problem = problems.find((each) => each.line === index + 1);
    number.className = problem ? kind(problem) : "";
  });
}

function numberLines() {
  const gutter = byId("gutter");
  const lines = editor.value.split("\n").length;
  while (gutter.childElementCount < lines) gutter.append(element("div", {}, gutter.childElementCount + 1));
  while (gutter.childElementCount > lines) gutter.lastChild.remove();
  gutter.scrollTop = editor.scrollTop;
}

function goTo(line, column) {
  const position = editor.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  editor.focus();
  editor.setSelectionRange(position, position);
  editor.scrollTop = byId("gutter").children[line - 1]?.offsetTop - editor.clientHeight / 2;
}

// The indent of the cursor's line, and one step more under a key such as "when:".
function nextIndent() {
  const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
  return line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "  " : "");
}

// execCommand is the only way to insert text that Undo can take back.
const type = (text) => document.execCommand("insertText", false, text);

function addCondition(fact) {
  const end = `${editor.value}\n`.indexOf("\n", editor.selectionEnd);
  editor.focus();
  editor.setSelectionRange(end, end);
  type(`\n${nextIndent()}- ${fact}`);
}

async function openFile(file) {
  if (/\.ya?ml$/i.test(file.name)) {
    const text = await file.text();
    editor.focus();
    editor.select();
    type(text);
    return;
  }
  // As bytes, since a spreadsheet's CSV is often not UTF-8.
  const bytes = new Uint8Array(await file.arrayBuffer());
  tables[file.name] = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  Object.assign(byId("tables"), { hidden: false, textContent: `Tables: ${Object.keys(tables).join(", ")}` });
}

async function start() {
  try {
    const setup = await call("workbench/setup");
    for (const [id, lead] of Object.entries({ sources: " ", packs: " Also apply " })) {
      const box = (name, value) => element("label", {}, element("input", { type: "checkbox", value, checked: true }), `${lead}${name}`);
      byId(id).replaceChildren(...setup[id].map(box));
    }
    run();
  } catch (error) {
    fail(error);
  }
}

document.querySelector(".inputs").addEventListener("input", ({ target }) => {
  if (target.id === "file") return;
  if (target === editor) numberLines();
  clearTimeout(timer);
  if (target === editor || target.type === "checkbox") run();
  else timer = setTimeout(run, TEXT_PAUSE_MS);
});
editor.addEventListener("scroll", numberLines);
editor.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  type(`\n${nextIndent()}`);
});
byId("result").addEventListener("click", ({ target }) => target.matches(".facts button") && addCondition(target.textContent));
// Facts and conditions are worked out only for what is open, which keeps an edit quick on a long answer.
byId("result").addEventListener("toggle", ({ target }) => {
  const unfilled = target.matches(".trial-rule[open], .claim[open]") && !target.querySelector(".facts, pre:not(:empty)");
  if (unfilled && !byId("result").matches(".stale")) run();
}, true);
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const files = [...target.files];
  target.value = "";
  for (const file of files) await openFile(file);
  run();
});
byId("save").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([editor.value], { type: "application/yaml" }));
  element("a", { href, download: "rules.yaml" }).click();
});

// A reload keeps the work, and closing the tab forgets it.
addEventListener("pagehide", () => FIELDS.forEach((id) => sessionStorage.setItem(id, byId(id).value)));
for (const id of FIELDS) byId(id).value = sessionStorage.getItem(id) ?? byId(id).value;
numberLines();
start();
