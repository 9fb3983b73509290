// A board on a canvas. Every state has a sign in its corner as well as a colour.

import { BOARD, CELL_AT, describe, GOALS, MOVES_IN, OPEN, PALETTE, sliceName } from "./data.js";
import { addLine, DASHES, drawSign } from "./pen.js";

const GUTTER = 20; // pixels for the numbers of the rows and columns
const LONG_PATH = 8;
const SMALLEST_CELL_OF_A_ROW = 26; // pixels; a long row scrolls rather than shrink further
export const IS_WIDE = BOARD.width > 3 * BOARD.height;
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export const isDark = () => document.documentElement.dataset.theme === "dark";

function groundOf(look) {
  if (look.group >= 0) return PALETTE.groups[look.group % PALETTE.groups.length];
  return look.state === "unseen" && isDark() ? ["#444D59", "#FFFFFF"] : PALETTE.states[look.state];
}

export class BoardView {
  // `picture()` gives { look(cell), starts, focus, fan, move, path, edges, hasFailed }.
  // A board on which cells can be chosen is a game, and gives nothing away.
  constructor(stage, picture, onChoose = null) {
    Object.assign(this, { stage, picture, pointed: -1, isGame: onChoose !== null });
    this.canvas = stage.querySelector("canvas");
    this.pen = this.canvas.getContext("2d");
    const under = (event) =>
      this.cellAt(event.offsetY / this.size - this.margin, event.offsetX / this.size - this.margin);
    this.canvas.addEventListener("pointermove", (event) => this.point(under(event)));
    this.canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && this.point(-1),
    );
    this.canvas.addEventListener("blur", () => this.point(-1));
    this.canvas.addEventListener("mousedown", (event) => event.preventDefault()); // the arrows keep stepping
    this.canvas.addEventListener("click", (event) => {
      this.point(under(event));
      onChoose?.(under(event));
    });
    this.canvas.addEventListener("focus", () => this.point(Math.max(this.picture().focus, 0)));
    this.canvas.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (event.key === "Enter") onChoose?.(this.pointed);
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const [row, column] = BOARD.places[Math.max(this.pointed, 0)];
      const next = [1, 2]
        .map((far) => this.cellAt(row + far * step[0], column + far * step[1]))
        .find((cell) => cell >= 0);
      if (next !== undefined) this.point(next);
    });
    this.point(-1);
  }

  cellAt(row, column) {
    if (column < 0 || column >= BOARD.width) return -1;
    return CELL_AT.get(Math.floor(row) * BOARD.width + Math.floor(column)) ?? -1;
  }

  point(cell) {
    const changed = cell !== this.pointed;
    this.pointed = cell;
    this.stage.querySelector(".pointed").textContent =
      cell < 0 ? "Point at a cell to see its jumps." : describe(cell, !this.isGame);
    if (changed) this.draw();
  }

  centre(cell) {
    const [row, column] = BOARD.places[cell];
    return [(column + 0.5 + this.margin) * this.size, (row + 0.5 + this.margin) * this.size];
  }

  // All of the window's height, less what must stay in sight below the board.
  tallest() {
    const runs = this.stage.closest("main").childElementCount;
    const isFolded = document.body.classList.contains("folded");
    if (window.self !== window.top) return [440, 300][runs - 1] ?? 230; // in a notebook
    const below = runs === 1 ? 110 : isFolded ? 175 : [300, 385][Math.min(runs, 3) - 2];
    const top = this.stage.getBoundingClientRect().top + scrollY;
    return innerWidth < 760 || IS_WIDE
      ? innerHeight * (IS_WIDE ? 0.42 : 0.6)
      : Math.max(innerHeight - top - below, 200);
  }

  get hasRoomForNotes() {
    return this.size >= (BOARD.isMaze ? 24 : 30);
  }

  fit() {
    const overhang = BOARD.isMaze
      ? 0
      : Math.min(0.12 + 0.03 * Math.max(BOARD.width, BOARD.height), 1.5); // of arcs
    const sizeIn = (room, cells) =>
      Math.min(room / (cells + 2 * overhang), (room - 2 * GUTTER) / cells);
    this.size = Math.min(
      sizeIn(this.stage.clientWidth - 1, BOARD.width),
      sizeIn(this.tallest(), BOARD.height),
      150,
    );
    if (BOARD.height <= 2) this.size = Math.max(this.size, SMALLEST_CELL_OF_A_ROW);
    this.margin = Math.max(overhang, GUTTER / this.size);
    const [width, height] = [BOARD.width, BOARD.height].map((side) =>
      Math.floor((side + 2 * this.margin) * this.size),
    );
    Object.assign(this.canvas, {
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
  }

  draw() {
    if (!this.stage.clientWidth) return;
    this.fit();
    this.shown = this.picture();
    this.cells();
    this.axes();
    this.jumps();
    for (const cell of OPEN) this.label(cell, this.shown.look(cell), this.shown.starts[cell]);
    this.outlines();
  }

  get lineWidth() {
    return Math.max(1.6, Math.min(this.size / 14, 5));
  }

  get gap() {
    return this.size > 7 ? Math.max(0.5, this.size / 40) : 0;
  }

  cells() {
    const { pen, size, gap, shown: picture } = this;
    const edge = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    BOARD.places.forEach((_, cell) => {
      const isWall = !BOARD.classNames[BOARD.classes[cell]];
      const [x, y] = this.centre(cell);
      const [left, top, right, bottom] = [
        x - size / 2 + gap,
        y - size / 2 + gap,
        x + size / 2 - gap,
        y + size / 2 - gap,
      ].map(edge);
      pen.fillStyle = isWall
        ? isDark()
          ? "#000000"
          : PALETTE.wall
        : groundOf(picture.look(cell))[0];
      pen.fillRect(left, top, right - left, bottom - top);
    });
  }

  // The search tree, then the jumps from the focus, the path, and the latest move.
  jumps() {
    const { pen, size, shown: picture } = this;
    const { focus, fan, move, path, edges, hasFailed } = picture;
    const isTangled = !BOARD.isMaze && path.length > LONG_PATH;
    pen.lineCap = pen.lineJoin = "round";
    pen.beginPath();
    for (const cell of isTangled || edges.length ? [] : OPEN)
      if (picture.look(cell).parent >= 0) this.trace(picture.look(cell).parent, cell);
    const strokeStyle = isDark() && !BOARD.isMaze ? "#9AA5B1" : "#5B6572A0";
    Object.assign(pen, { strokeStyle, lineWidth: Math.min(2, Math.max(0.7, size / 22)) });
    pen.stroke();
    const outOf = (cell) => (cell < 0 ? [] : BOARD.moves[cell].map((to) => [cell, to]));
    const into = (cell) => (cell < 0 ? [] : MOVES_IN[cell].map((from) => [from, cell]));
    for (const [from, to, name] of edges) {
      const colour = PALETTE.edges[name] ?? PALETTE.ink;
      this.arrows([[from, to]], colour, 0.6, { dashes: DASHES[name], isCurved: true });
    }
    if (fan)
      this.arrows((fan === "in" ? into : outOf)(focus), PALETTE.ink, 0.55, { dashes: [2, 2.5] });
    const onAMaze = Math.min(Math.max(size / 2, 5), 14) / this.lineWidth; // up to half a cell
    const weight = BOARD.isMaze ? onAMaze : isTangled ? 0.5 : 1.2;
    const moves = path.slice(1).map((to, n) => [path[n], to]);
    this.arrows(moves, PALETTE.path, weight);
    if (move)
      this.arrows([move], hasFailed ? "#E00000" : PALETTE.ink, hasFailed ? 2 : 1, {
        isCurved: hasFailed,
      });
    this.arrows(outOf(this.pointed), "#882255", 0.9);
  }

  outlines() {
    const { pen, size, gap } = this;
    const [ink, paper] = isDark() ? ["#FFFFFF", "#14171B"] : [PALETTE.ink, "#FFFFFF"];
    for (const [cell, colour] of [
      [this.shown.focus, ink],
      [this.pointed, "#CC79A7"],
    ]) {
      if (cell < 0) continue;
      const [x, y] = this.centre(cell);
      const half = Math.max(size / 2 - gap, 4);
      for (const [strokeStyle, extra] of [
        [paper, 2],
        [colour, 0],
      ]) {
        Object.assign(pen, { strokeStyle, lineWidth: Math.max(2, size / 18) + extra });
        pen.strokeRect(x - half, y - half, 2 * half, 2 * half);
      }
    }
  }

  // Every sentence names cells by row and column.
  axes() {
    const { pen, size } = this;
    const [rows, columns] = [1, ...BOARD.shape].slice(-2);
    const edge = this.margin * size;
    const every =
      [1, 2, 5, 10, 20, 50].find((n) => n * size >= (Math.max(rows, columns) > 10 ? 22 : 14)) ??
      100;
    Object.assign(pen, {
      font: `${Math.min(16, Math.max(11, size / 4))}px system-ui, sans-serif`,
      textBaseline: "middle",
      textAlign: "center",
    });
    pen.fillStyle = getComputedStyle(this.stage).getPropertyValue("--muted");
    const number = (length, side, write) => {
      for (let at = 0; at < length; at++) {
        const inSlice = at % (side + 1);
        if (inSlice < side && inSlice % every === 0) write(inSlice, edge + (at + 0.5) * size);
      }
    };
    number(BOARD.height, rows, (text, y) => pen.fillText(text, edge - GUTTER / 2, y, GUTTER));
    number(BOARD.width, columns, (text, x) =>
      pen.fillText(text, x, edge + BOARD.height * size + GUTTER * 0.55),
    );
    pen.textAlign = "left";
    const slices = BOARD.places.length / (rows * columns);
    for (let slice = 0; slices > 1 && slice < slices; slice++) {
      const [x, y] = this.centre(slice * rows * columns);
      pen.fillText(
        sliceName(slice * rows * columns),
        x - size / 2,
        y - size / 2 - 9,
        columns * size,
      );
    }
  }

  // Add a jump to the pen's path, and return its last two points. It bends to its left.
  trace(from, to, isCurved = !BOARD.isMaze) {
    const [x, y] = this.centre(from);
    const [endX, endY] = this.centre(to);
    const dx = endX - x;
    const dy = endY - y;
    const length = Math.hypot(dx, dy) / this.size || 1;
    const bulge = isCurved ? Math.min(0.2 * length, 0.42 + 0.04 * length) : 0;
    const margin = isCurved ? 0.3 / Math.hypot(length, 4 * bulge) : 0;
    const pieces = bulge ? 16 : 1;
    const meetsToken = dx > 0 && this.shown.look(to).token;
    const span = 1 - margin * (meetsToken ? 2.8 : 2);
    const points = Array.from({ length: pieces + 1 }, (_, n) => {
      const t = margin + (n / pieces) * span;
      const lift = (4 * t * (1 - t) * bulge) / length;
      return [x + t * dx + lift * dy, y + t * dy - lift * dx];
    });
    addLine(this.pen, points);
    return points.slice(-2);
  }

  arrows(moves, colour, weight, { dashes = [], isCurved = false } = {}) {
    const { pen } = this;
    const width = this.lineWidth * weight;
    for (const [style, extra] of [
      ["#FFFFFF", Math.min(2.5, this.size / 12, 5 * weight)],
      [colour, 0],
    ]) {
      Object.assign(pen, { strokeStyle: style, fillStyle: style, lineWidth: width + extra });
      for (const [from, to] of moves) {
        pen.beginPath();
        pen.setLineDash(extra ? [] : dashes.map((dash) => dash * width));
        const [[beforeX, beforeY], [x, y]] = this.trace(from, to, isCurved || !BOARD.isMaze);
        const angle = Math.atan2(y - beforeY, x - beforeX);
        pen.stroke();
        pen.setLineDash([]);
        if (BOARD.isMaze && !isCurved && (moves.length > 1 || this.size < 20)) continue;
        pen.beginPath();
        pen.moveTo(x, y);
        for (const turn of [-0.42, 0.42])
          pen.lineTo(
            x - (4 + 2 * width) * Math.cos(angle + turn),
            y - (4 + 2 * width) * Math.sin(angle + turn),
          );
        pen.closePath();
        pen.fill();
        pen.stroke();
      }
    }
  }

  label(cell, look, start) {
    const { pen, size } = this;
    const [x, y] = this.centre(cell);
    const [ground, ink] = groundOf(look);
    const write = (text, dx, dy, height, align = "center", colours = [ground, ink]) => {
      Object.assign(pen, {
        font: `600 ${height}px system-ui, sans-serif`,
        textAlign: align,
        textBaseline: "middle",
      });
      Object.assign(pen, { strokeStyle: colours[0], fillStyle: colours[1], lineWidth: height / 5 });
      for (const verb of ["strokeText", "fillText"])
        pen[verb](text, x + dx * size, y + dy * size, Math.max(size * 0.8, height));
    };
    const isRoomy = this.hasRoomForNotes;
    const isFree = BOARD.isMaze && !isRoomy;
    if (
      look.state !== "unseen" &&
      size >= 5 &&
      !look.token &&
      look.group < 0 &&
      !(isFree && look.state === "path")
    ) {
      const shift = isFree ? 0 : 0.33 * size;
      drawSign(pen, look.state, x + shift, y - shift, size * (isFree ? 0.22 : 0.075), ink);
    }
    if (look.state === "stuck")
      drawSign(pen, "stuck", x + 0.33 * size, y - 0.33 * size, size * 0.075, ink);
    if (GOALS.has(cell))
      write("★", 0, 0.02, Math.max(size * 0.6, 16), "center", ["#FFFFFF", PALETTE.ink]);
    else if (!BOARD.isMaze && size >= 11)
      write(BOARD.jumps[cell], 0, 0.02, size * (isRoomy ? 0.4 : 0.6));
    if (isRoomy && look.note)
      write(
        look.note,
        0.45,
        BOARD.isMaze ? 0.3 : 0.34,
        size * (BOARD.isMaze ? 0.36 : 0.22),
        "right",
      );
    if (look.group >= 0 && (isRoomy || (isFree && size >= 11)))
      write(
        `#${look.group}`,
        isRoomy ? 0.43 : 0,
        isRoomy ? -0.32 : 0,
        size * (isRoomy ? 0.2 : 0.45),
        isRoomy ? "right" : "center",
      );
    const name = look.token || start;
    if (name) {
      const shift = BOARD.isMaze ? 0 : -0.3;
      const radius = Math.max(size * (BOARD.isMaze ? 0.32 : 0.17), 7);
      pen.beginPath();
      pen.arc(x + shift * size, y + shift * size, radius, 0, 7);
      Object.assign(pen, { fillStyle: "#FFFFFF", strokeStyle: PALETTE.ink, lineWidth: 1.5 });
      pen.fill();
      pen.stroke();
      write(name, shift, shift + 0.01, radius * (name.length > 1 ? 0.95 : 1.3), "center", [
        "#FFFFFF",
        PALETTE.ink,
      ]);
    }
  }
}
