"use strict";
const element = (id) => document.getElementById(id);
const { nodes, shapes, lines, outcomes } = JSON.parse(element("data").textContent);
const view = element("view");
const rounds = [...view.children];
const last = nodes.length - 1;
const SMALLEST_FIT = 0.55, LARGEST_FIT = 1.5, ZOOM_TO_FOLLOW = 0.9, LARGEST_BOARD_ZOOM = 2.2;

for (const group of view.querySelectorAll("[data-node]")) nodes[group.dataset.node].group = group;
// All boards are drawn to one scale, even where they grow.
const boardWidth = nodes.reduce((most, node) => Math.max(most, node.size[0]), 0);
element("board").style.maxWidth = `${boardWidth * LARGEST_BOARD_ZOOM}px`;
element("lines").classList.toggle("used", lines.length > 0);

let step = -1;
let zoom = null; // Null until the reader chooses one.
let timer = null;

function pathTo(index) {
  const path = [];
  for (let at = index; at !== null && at >= 0; at = nodes[at].parent) path.push(nodes[at]);
  return path.reverse();
}

function show(wanted) {
  const next = Math.max(0, Math.min(last, Math.round(wanted) || 0));
  for (const node of pathTo(step)) node.group.classList.remove("path", "current");
  for (let at = Math.min(step, next) + 1; at <= Math.max(step, next); at++) {
    nodes[at].group.classList.toggle("seen", at <= next);
  }
  step = next;
  const path = pathTo(step);
  for (const node of path) node.group.classList.add("path");
  nodes[step].group.classList.add("current");
  for (const round of rounds) round.classList.toggle("shown", round === currentRound());
  drawBoard(path);
  describe(path);
  resize();
  element("slider").value = step;
  element("solution").disabled = nextSolution() < 0;
}

function drawBoard(path) {
  const present = new Set();
  for (const node of path) {
    for (const shape of node.changed) present.delete(shape) || present.add(shape);
  }
  const layered = [...present].map((shape) => shapes[shape]).sort((a, b) => a[0] - b[0]);
  element("board").innerHTML = layered.map((shape) => shape[1]).join("");
  element("board").setAttribute("viewBox", `-3 -3 ${boardWidth + 6} ${nodes[step].size[1] + 6}`);
  element("lines").textContent = nodes[step].lines.map((line) => lines[line]).join("\n");
}

function describe(path) {
  const node = nodes[step], isRoot = node.parent === null;
  const name = isRoot ? node.label : `node ${node.number}`;
  element("heading").textContent = name[0].toUpperCase() + name.slice(1);
  element("choice").textContent = isRoot || !node.label ? "" : `choice: ${node.label}`;
  element("outcome").textContent = outcomes[node.outcome];
  element("outcome").className = node.outcome;
  element("hindsight").textContent = node.hindsight;
  element("hindsight").classList.toggle("viable", node.viable === true);
  const facts = [`Depth ${path.length - 1}`];
  if (rounds.length > 1) {
    facts.push(`round ${rounds.indexOf(currentRound()) + 1} of ${rounds.length}`);
  }
  if (!isRoot && node.parent !== step - 1) {
    const parent = nodes[node.parent];
    facts.push(`a child of ${parent.parent === null ? "the root" : "node " + parent.number}`);
  }
  element("move").textContent = facts.join(", ");
}

const currentRound = () => nodes[step].group.ownerSVGElement;
const nextSolution = () => nodes.findIndex((node, at) => at > step && node.outcome === "solution");

function fittingZoom() {
  const { width, height } = currentRound().viewBox.baseVal;
  return Math.min(LARGEST_FIT, (view.offsetWidth - 2) / width, (view.offsetHeight - 2) / height);
}

const currentZoom = () => zoom ?? (fittingZoom() < SMALLEST_FIT ? ZOOM_TO_FOLLOW : fittingZoom());

// Sizes the tree, and scrolls if the current node is near an edge or out of sight.
function resize() {
  const round = currentRound(), { width, height } = round.viewBox.baseVal;
  round.style.width = `${width * currentZoom()}px`;
  round.style.height = `${height * currentZoom()}px`;
  const card = nodes[step].group.querySelector("rect").getBoundingClientRect();
  const frame = view.getBoundingClientRect();
  const right = (card.left + card.right - frame.left - frame.right) / 2;
  const down = (card.top + card.bottom - frame.top - frame.bottom) / 2;
  if (Math.abs(right) > (frame.width - card.width) * 0.42) view.scrollLeft += right;
  if (Math.abs(down) > (frame.height - card.height) * 0.42) view.scrollTop += down;
}

function zoomTo(wanted) {
  zoom = wanted;
  resize();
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
  smaller: () => zoomTo(currentZoom() / 1.3),
  larger: () => zoomTo(Math.min(4, currentZoom() * 1.3)),
  fit: () => zoomTo(fittingZoom()),
};
const keys = {
  Home: "first", End: "last", ArrowLeft: "back", ArrowRight: "forward", " ": "play",
  PageUp: "back", PageDown: "forward", // What a presenter's clicker sends.
  s: "solution", "-": "smaller", "+": "larger", "=": "larger", f: "fit",
};

for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
element("slider").oninput = (event) => go(Number(event.target.value));
element("speed").onchange = () => timer && play();
view.onclick = (event) => {
  const group = event.target.closest("[data-node]");
  if (group) go(Number(group.dataset.node));
};
document.onkeydown = (event) => {
  const action = actions[keys[event.key] ?? keys[event.key.toLowerCase()]];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
// Or a button that has the focus would take the space bar for a click as well.
document.onkeyup = (event) => event.key === " " && event.preventDefault();
window.onresize = resize;
show(0);
