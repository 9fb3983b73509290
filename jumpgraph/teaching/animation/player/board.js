// A board on its stage, where a large one pans, and the cell that is pointed at.

import {
  paintAxes,
  paintCells,
  paintLabels,
  paintOutline,
  paintSigns,
  paintThinWalls,
} from "./cells.js";
import { BOARD, isDark, OPEN, PALETTE } from "./data.js";
import { arrowsOf, paintArrows, paintTree } from "./jumps.js";
import { CELL_WITH_A_NUMBER, cellAt, GUTTER, Sheet, zoom } from "./sheet.js";

const FINGER = 28; // pixels

export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class BoardView {
  // `picture()` gives a change of scene, with { look(cell), starts, hasNotes, labelWidth }.
  // `describe(cell)` is what pointing tells. On a board that is played, `choose(cell)` jumps,
  // and `drawn()` is told whenever the view may have changed.
  constructor(root, { picture, describe, choose, drawn }) {
    Object.assign(this, { picture, describe, choose, drawn, pointed: -1, followed: -1 });
    this.stage = root.querySelector(".stage");
    this.card = root.querySelector(".pointed");
    this.canvas = this.stage.querySelector("canvas");
    this.pen = this.canvas.getContext("2d");
    this.listenToPointer();
    this.listenToKeys();
    this.stage.addEventListener("scroll", () => this.draw());
  }

  listenToPointer() {
    const on = (name, listener) => this.canvas.addEventListener(name, listener);
    const onSheet = (event) => [
      event.offsetX + this.stage.scrollLeft,
      event.offsetY + this.stage.scrollTop,
    ];
    const under = (event) => this.sheet.cellUnder(...onSheet(event));
    let dragged = 0; // pixels, with a mouse. A finger pans by itself
    let isMouse = true; // a finger cannot hover, so it points by a tap, and stops by another
    on("pointerdown", (event) => {
      isMouse = event.pointerType === "mouse";
      dragged = 0;
    });
    on("pointermove", (event) => {
      if (event.pointerType !== "mouse") return;
      if (event.buttons && this.pans) {
        this.stage.scrollBy(-event.movementX, -event.movementY);
        dragged += Math.hypot(event.movementX, event.movementY);
      }
      this.point(under(event));
    });
    on("pointerleave", (event) => event.pointerType === "mouse" && this.point(-1));
    on("mousedown", (event) => event.preventDefault()); // without the focus, the arrows keep stepping
    on("click", (event) => {
      if (dragged > 6) return;
      const cell = under(event);
      if (this.choose) this.choose(this.moveNear(onSheet(event), cell));
      else this.point(cell === this.pointed && !isMouse ? -1 : cell);
    });
    document.addEventListener("pointerdown", (event) => {
      if (!event.target.closest("canvas, #controls")) this.point(-1);
    });
  }

  // A finger is wider than a small cell, so a near miss takes the nearest legal move.
  moveNear([x, y], touched) {
    const moves = BOARD.moves[this.picture().focus];
    const away = (cell) => Math.hypot(...this.sheet.centre(cell).map((at, n) => at - [x, y][n]));
    const near = moves.filter((cell) => away(cell) < FINGER).sort((a, b) => away(a) - away(b));
    return moves.includes(touched) ? touched : (near[0] ?? touched);
  }

  listenToKeys() {
    this.canvas.addEventListener("focus", () => this.point(Math.max(this.picture().focus, 0)));
    this.canvas.addEventListener("blur", () => this.point(-1));
    this.canvas.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.choose?.(this.pointed);
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      const [down, right] = ARROWS[event.key];
      const [row, column] = BOARD.places[this.pointed < 0 ? this.followed : this.pointed] ?? [0, 0];
      const ahead = [1, 2].map((far) => cellAt(row + far * down, column + far * right));
      const next = ahead.find((cell) => cell >= 0); // slices lie a cell apart
      if (next === undefined) return;
      this.point(next);
      this.follow([next]);
    });
  }

  point(cell) {
    if (cell === this.pointed) return;
    this.pointed = cell;
    this.draw();
  }

  draw() {
    if (!this.stage.clientWidth) return;
    this.fit();
    const { pen, sheet, pointed, stage } = this;
    const picture = this.picture();
    const wanted = this.pans ? this.cellsAtWork(picture) : [];
    if (String(wanted) !== this.wanted) this.follow(wanted);
    this.wanted = String(wanted);
    this.followed = picture.focus;

    const view = { ...this.canvasSize, left: stage.scrollLeft, top: stage.scrollTop };
    const cells = this.pans ? sheet.cellsIn(view) : [...BOARD.places.keys()];
    this.arrows = arrowsOf(sheet, picture, pointed);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    pen.translate(-view.left, -view.top);
    paintCells(pen, sheet, picture, cells);
    paintOutline(pen, sheet, picture.focus, isDark() ? "#FFFFFF" : PALETTE.ink);
    paintOutline(pen, sheet, pointed, PALETTE.pointer);
    paintTree(pen, sheet, picture);
    paintThinWalls(pen, sheet);
    paintSigns(pen, sheet, picture, cells);
    paintArrows(pen, this.arrows);
    paintLabels(pen, sheet, picture, cells);
    const colours = [
      getComputedStyle(document.body).backgroundColor,
      getComputedStyle(stage).color,
    ];
    paintAxes(pen, sheet, view, colours);
    this.card.textContent = pointed < 0 ? "" : this.describe(pointed);
    this.drawn?.();
  }

  // The most important first. Between two moves, they are those on which somebody stands.
  cellsAtWork({ focus, move, path, starts, look }) {
    const ahead = this.choose ? BOARD.moves[focus] : (move ?? []);
    const atWork = [path.at(-1), focus, ...ahead].filter((cell) => cell >= 0);
    if (atWork.length) return atWork;
    const players = OPEN.filter((cell) => look(cell).tokens.length);
    players.sort((a, b) => this.isInSight(b) - this.isInSight(a));
    return [...players.slice(0, 1), ...Object.keys(starts).map(Number)];
  }

  isInSight(cell, edge = 0) {
    const { stage, sheet } = this;
    const [x, y] = sheet.centre(cell);
    const near = GUTTER + edge;
    const isAcross =
      x - stage.scrollLeft >= near && stage.scrollLeft + stage.clientWidth - x >= edge;
    return (
      isAcross && y - stage.scrollTop >= edge && stage.scrollTop + stage.clientHeight - y >= near
    );
  }

  fit() {
    const { canvas, stage } = this;
    const [across, down] = [stage.offsetWidth - 1, stage.offsetHeight - 1];
    const room = `${across} ${down} ${devicePixelRatio} ${zoom.isCloseUp}`;
    if (room === this.room) return;
    this.room = room;
    this.wanted = null;
    const sheet = new Sheet(across, down, Boolean(this.choose));
    const [width, height] = [Math.min(sheet.width, across), Math.min(sheet.height, down)];
    Object.assign(this, { sheet, canvasSize: { width, height } });
    this.pans = width < sheet.width || height < sheet.height;
    stage.classList.toggle("pans", this.pans);
    stage.classList.toggle("blank", sheet.size < CELL_WITH_A_NUMBER);
    stage.style.setProperty("--sheet-width", `${sheet.width}px`);
    stage.style.setProperty("--sheet-height", `${sheet.height}px`);
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const margin = `${Math.floor((down - height) / 2)}px 0 0 ${Math.floor((across - width) / 2)}px`;
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px`, margin });
    Object.assign(this.pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
  }

  // Bring the first of some cells into sight, and with it as many of the others as fit.
  follow(cells) {
    const { stage, sheet } = this;
    if (!this.pans || cells.every((cell) => this.isInSight(cell, 1.5 * sheet.size))) return;
    const room = [stage.clientWidth - GUTTER, stage.clientHeight - GUTTER];
    const seen = [sheet.centre(cells[0])];
    const ends = (points, axis) =>
      [Math.min, Math.max].map((f) => f(...points.map((p) => p[axis])));
    for (const point of cells.map((cell) => sheet.centre(cell))) {
      const spans = [0, 1].map((axis) => ends([...seen, point], axis));
      if (spans.every(([low, high], axis) => high - low + sheet.size <= room[axis]))
        seen.push(point);
    }
    const [[left, right], [top, bottom]] = [ends(seen, 0), ends(seen, 1)];
    stage.scrollTo((left + right - room[0]) / 2 - GUTTER, (top + bottom - room[1]) / 2);
  }
}
