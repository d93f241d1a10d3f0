// The tree in a scrolling frame. Only what is in sight is drawn, so a large tree is as quick as a
// small one. Far out, a node with no room for its card is a dot.
const MARGIN = 16, LEVEL_GAP = 30;
const READABLE = 1.25; // The zoom at which a card's text is 16 pixels high.
const FAR_OUT = 0.45; // Below this zoom, cards no longer shrink with the tree.
const SMALLEST_CARDS = 0.7, LARGEST_FIT = 1.6, LARGEST_ZOOM = 4, DOT = 5;

class TreeView {
  constructor(frame, nodes, rounds) {
    Object.assign(this, { frame, nodes, rounds, step: 0, path: [], zoom: null });
    this.extent = frame.firstElementChild;
    this.svg = this.extent.firstElementChild;
    frame.onscroll = () => this.drawnAt !== this.scrollPlace() && this.draw();
    this.measureRoom();
  }

  // For each node, how far its middle is from that of the nearest one in its row.
  measureRoom() {
    const rows = new Map();
    this.nodes.forEach((node, index) => {
      Object.assign(node, { index, middle: node.box[0] + node.box[2] / 2 });
      const key = `${node.round} ${node.box[1]}`;
      if (!rows.has(key)) rows.set(key, []);
      rows.get(key).push(node);
    });
    for (const row of rows.values()) {
      row.sort((a, b) => a.middle - b.middle);
      row.forEach((node, at) => {
        const gaps = [row[at - 1], row[at + 1]].map((each) => Math.abs(each?.middle - node.middle));
        node.room = Math.min(...gaps.map((gap) => gap || Infinity));
      });
    }
  }

  show(step, path) {
    Object.assign(this, { step, path });
    this.follow();
  }

  fit() {
    this.zoom = Math.min(...this.fitting());
    this.follow();
  }

  zoomBy(factor) {
    const least = Math.min(...this.fitting(), FAR_OUT);
    this.zoom = Math.max(least, Math.min(LARGEST_ZOOM, this.currentZoom() * factor));
    this.follow();
  }

  treeSize() {
    return this.rounds[this.nodes[this.step].round];
  }

  // The zoom at which the tree's width fits, and the one for its height.
  fitting() {
    const room = [this.frame.offsetWidth, this.frame.offsetHeight];
    const fitted = (length, axis) => Math.max(room[axis] - 2 * MARGIN - 2, 1) / length;
    return this.treeSize().map((length, axis) => Math.min(LARGEST_FIT, fitted(length, axis)));
  }

  currentZoom() {
    const readable = this.frame.offsetWidth < 500 ? 1 : READABLE;
    return this.zoom ?? Math.max(readable, Math.min(...this.fitting()));
  }

  // Far out, each direction shrinks only until it fits, so a wide tree does not become a strip.
  scales() {
    const zoom = this.currentZoom();
    const apart = (fitted) => Math.max(zoom, Math.min(fitted, READABLE));
    return zoom >= FAR_OUT ? [zoom, zoom] : this.fitting().map(apart);
  }

  // Sizes the tree, and scrolls if the current node is near an edge or out of sight.
  follow() {
    const { frame, extent } = this, [across, down] = this.scales(), size = this.treeSize();
    extent.style.width = `${size[0] * across + 2 * MARGIN}px`;
    extent.style.height = `${size[1] * down + 2 * MARGIN}px`;
    const { middle, box } = this.nodes[this.step];
    const right = MARGIN + middle * across - frame.scrollLeft - frame.clientWidth / 2;
    const below = MARGIN + (box[1] + box[3] / 2) * down - frame.scrollTop - frame.clientHeight / 2;
    if (Math.abs(right) > (frame.clientWidth - box[2] * across) * 0.42) frame.scrollLeft += right;
    if (Math.abs(below) > (frame.clientHeight - box[3] * down) * 0.42) frame.scrollTop += below;
    this.draw();
  }

  scrollPlace() {
    return `${this.frame.scrollLeft} ${this.frame.scrollTop}`;
  }

  draw() {
    const { frame, extent, nodes, svg } = this, [across, down] = this.scales();
    const width = Math.min(frame.clientWidth, extent.offsetWidth);
    const height = Math.min(frame.clientHeight, extent.offsetHeight);
    const left = MARGIN - frame.scrollLeft, top = MARGIN - frame.scrollTop;
    const isNear = this.currentZoom() >= FAR_OUT;
    const cardScale = isNear ? across : Math.max(SMALLEST_CARDS, Math.min(down, 1));
    const hasCard = (node) =>
      isNear || (down >= SMALLEST_CARDS && node.room * across >= node.box[2] * cardScale + 2);
    const xOf = (node) => Math.round(left + node.middle * across);
    const yOf = (node) => Math.round(top + node.box[1] * down);
    const onPath = new Set(this.path), round = nodes[this.step].round;
    const strokes = new Strokes(), cards = [];
    for (const node of nodes) {
      const parent = nodes[node.parent] ?? node, x = xOf(node), y = yOf(node);
      const reach = node.box[2] * cardScale, fromX = xOf(parent);
      const isAside = Math.max(x, fromX) < -reach || Math.min(x, fromX) > width + reach;
      if (node.round !== round || isAside || y < -node.box[3] * down || yOf(parent) > height) continue;
      const state = node.index > this.step ? "ahead" : onPath.has(node) ? "path" : "seen";
      if (parent !== node) {
        const fromY = yOf(parent) + (hasCard(parent) ? parent.box[3] * cardScale : 0);
        const bend = Math.max(fromY, y - LEVEL_GAP * down), half = (bend + y) / 2;
        const way = isNear ? `V${bend}C${fromX} ${half} ${x} ${half} ${x} ${y}` : `L${x} ${y}`;
        strokes.add(`edge ${node.edge} ${state}${isNear ? "" : " far"}`, `M${fromX} ${fromY}${way}`);
      }
      if (x < -reach || x > width + reach) continue;
      const classes = `${node.outcome} ${state}${node.index === this.step ? " current" : ""}`;
      if (hasCard(node)) {
        const place = `translate(${x - reach / 2} ${y}) scale(${cardScale})`;
        cards.push(`<g data-node="${node.index}" class="${classes}" transform="${place}">${node.card}</g>`);
      } else if (node.outcome === "solution" || state === "path" || node.room * across > DOT) {
        strokes.add(`dot ${classes}`, `M${x} ${y}h0`);
      }
    }
    svg.setAttribute("width", width);
    svg.setAttribute("height", height);
    svg.innerHTML = strokes.markup() + cards.join("");
    this.drawnAt = this.scrollPlace();
  }
}

// Lines and dots of one look, gathered into one path. Far out many coincide, and are drawn once.
class Strokes {
  byClass = new Map();

  add(classes, path) {
    if (!this.byClass.has(classes)) this.byClass.set(classes, new Set());
    this.byClass.get(classes).add(path);
  }

  markup() {
    const layer = ([classes]) => 2 * classes.startsWith("dot") + classes.includes("path");
    const ordered = [...this.byClass].sort((a, b) => layer(a) - layer(b));
    return ordered.map(([classes, paths]) => `<path class="${classes}" d="${[...paths].join("")}"/>`).join("");
  }
}
