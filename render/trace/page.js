// Steps through the search: the board, its description and the controls.
const element = (id) => document.getElementById(id);
const { nodes, shapes, lines, rounds, cell, opensAt } = JSON.parse(element("data").textContent);
const treeView = new TreeView(element("view"), nodes, rounds);
const last = nodes.length - 1;
const LARGEST_BOARD_ZOOM = 2.2, RULER = 0.7 * cell, MOST_NUMBERS = 25;

// All boards are drawn to one scale, even where they grow.
const boardWidth = nodes.reduce((most, node) => Math.max(most, node.size[0]), 0);
element("board").style.setProperty("--widest", `${(boardWidth + RULER) * LARGEST_BOARD_ZOOM}px`);
element("lines").classList.toggle("used", lines.length > 0);
document.body.classList.toggle("no-board", boardWidth === 0);

let step = -1;
let timer = null;

function pathTo(index) {
  const path = [];
  for (let at = index; at !== null && at >= 0; at = nodes[at].parent) path.push(nodes[at]);
  return path.reverse();
}

function show(wanted) {
  step = Math.max(0, Math.min(last, Math.round(wanted) || 0));
  const path = pathTo(step);
  drawBoard(path);
  describe(path);
  treeView.show(step, path);
  element("slider").value = step;
  element("solution").disabled = nextSolution() < 0;
}

function drawBoard(path) {
  const present = new Set();
  for (const node of path) {
    for (const shape of node.changed) present.delete(shape) || present.add(shape);
  }
  const layered = [...present].map((shape) => shapes[shape]).sort((a, b) => a[0] - b[0]);
  const { size: [width, height], marks } = nodes[step];
  const marked = marks.map(([row, col]) =>
    `<rect class="changed" x="${col * cell}" y="${row * cell}" width="${cell}" height="${cell}"/>`);
  const markup = [...layered.map((shape) => shape[1]), ...marked, rulers(width, height)];
  element("board").innerHTML = markup.join("");
  const box = [-RULER, -RULER, boardWidth + RULER + 3, height + RULER + 3];
  element("board").setAttribute("viewBox", box.join(" "));
  element("lines").textContent = nodes[step].lines.map((line) => lines[line]).join("\n");
}

// The numbers of the rows and columns. A large board has every fifth one, in larger print.
function rulers(width, height) {
  const every = Math.max(width, height) > MOST_NUMBERS * cell ? 5 : 1, texts = [];
  for (let number = every; number * cell <= Math.max(width, height); number += every) {
    const middle = (number - 0.5) * cell;
    if (middle < width) texts.push(`<text x="${middle}" y="-8">${number}</text>`);
    if (middle < height) texts.push(`<text x="${-RULER / 2}" y="${middle + 6}">${number}</text>`);
  }
  return `<g class="ruler" font-size="${every > 1 ? 24 : 17}">${texts.join("")}</g>`;
}

function describe(path) {
  const node = nodes[step], isRoot = node.parent === null;
  const name = isRoot ? node.label : `node ${node.number}`;
  element("heading").textContent = name[0].toUpperCase() + name.slice(1);
  element("choice").textContent = isRoot || !node.label ? "" : `choice: ${node.label}`;
  element("outcome").textContent = node.words;
  element("outcome").className = node.outcome;
  element("hindsight").textContent = node.hindsight;
  element("hindsight").classList.toggle("viable", node.viable === true);
  const facts = [`Depth ${path.length - 1}`];
  if (rounds.length > 1) {
    facts.push(`round ${node.round + 1} of ${rounds.length}`);
  }
  if (!isRoot && node.parent !== step - 1) {
    const parent = nodes[node.parent];
    facts.push(`a child of ${parent.parent === null ? "the root" : "node " + parent.number}`);
  }
  element("move").textContent = facts.join(", ");
}

const nextSolution = () => nodes.findIndex((node, at) => at > step && node.outcome === "solution");

function enlarge() {
  element("enlarge").setAttribute("aria-pressed", document.body.classList.toggle("enlarged"));
  treeView.follow();
}

function pause() {
  clearInterval(timer);
  timer = null;
  element("play").textContent = "Play";
}

function play() {
  pause();
  if (step === last) show(0);
  element("play").textContent = "Pause";
  timer = setInterval(() => {
    show(step + 1);
    if (step === last) pause();
  }, 1000 / element("speed").value);
}

function go(index) {
  pause();
  show(index);
}

const actions = {
  first: () => go(0),
  back: () => go(step - 1),
  play: () => (timer ? pause() : play()),
  forward: () => go(step + 1),
  last: () => go(last),
  solution: () => nextSolution() >= 0 && go(nextSolution()),
  smaller: () => treeView.zoomBy(1 / 1.3),
  larger: () => treeView.zoomBy(1.3),
  fit: () => treeView.fit(),
  enlarge,
};
const keys = {
  Home: "first", End: "last", ArrowLeft: "back", ArrowRight: "forward", " ": "play",
  PageUp: "back", PageDown: "forward", // What a presenter's clicker sends.
  s: "solution", "-": "smaller", "+": "larger", "=": "larger", f: "fit", b: "enlarge",
};

for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
element("slider").oninput = (event) => go(Number(event.target.value));
element("speed").onchange = () => timer && play();
element("view").onclick = (event) => {
  const group = event.target.closest("[data-node]");
  if (group) go(Number(group.dataset.node));
};
document.onkeydown = (event) => {
  const action = actions[keys[event.key] ?? keys[event.key.toLowerCase()]];
  const isForControl = event.key === " " && event.target.matches("button, select");
  if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
// After a click, the space bar should play, and not press that button again.
document.onclick = (event) => event.detail && event.target.closest("button")?.blur();
window.onresize = () => treeView.follow();
show(opensAt);
