// A board on a canvas that fills its stage, and the cell that is pointed at.

import {
  paintAxes,
  paintCells,
  paintLabels,
  paintOutline,
  paintThinWalls,
  paintTokens,
} from "./cells.js";
import { BOARD, isDark, PALETTE } from "./data.js";
import { arrowsOf, paintHeads, paintShafts, paintTree } from "./jumps.js";
import { cellAt, Sheet } from "./sheet.js";

export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class BoardView {
  // `picture()` gives { look(cell), starts, focus, fan, move, path, edges, hasFailed, labelWidth }.
  // `describe(cell)` is what pointing tells. On a board that is played, `choose(cell)` jumps.
  constructor(root, { picture, describe, choose }) {
    Object.assign(this, { picture, describe, choose, pointed: -1, followed: -1 });
    this.stage = root.querySelector(".stage");
    this.card = root.querySelector(".pointed");
    this.canvas = this.stage.querySelector("canvas");
    this.pen = this.canvas.getContext("2d");
    this.listenToPointer();
    this.listenToKeys();
  }

  listenToPointer() {
    const on = (name, listener) => this.canvas.addEventListener(name, listener);
    const under = (event) => this.sheet.cellUnder(event.offsetX, event.offsetY);
    let isMouse = true; // a finger cannot hover, so it points by a tap, and stops by another
    on("pointerdown", (event) => {
      isMouse = event.pointerType === "mouse";
    });
    on("pointermove", (event) => event.pointerType === "mouse" && this.point(under(event)));
    on("pointerleave", (event) => event.pointerType === "mouse" && this.point(-1));
    on("mousedown", (event) => event.preventDefault()); // without the focus, the arrows keep stepping
    on("click", (event) => {
      const cell = under(event);
      if (this.choose) this.choose(cell);
      else this.point(cell === this.pointed && !isMouse ? -1 : cell);
    });
    document.addEventListener("pointerdown", (event) => {
      if (!event.target.closest("canvas, #controls")) this.point(-1);
    });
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
      this.scrollTo(next);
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
    const { pen, sheet, pointed } = this;
    const picture = this.picture();
    this.arrows = arrowsOf(sheet, picture, pointed);
    pen.clearRect(0, 0, sheet.width, sheet.height);
    paintCells(pen, sheet, picture);
    paintAxes(pen, sheet, getComputedStyle(this.stage).color);
    paintOutline(pen, sheet, picture.focus, isDark() ? "#FFFFFF" : PALETTE.ink);
    paintOutline(pen, sheet, pointed, PALETTE.pointer);
    paintTree(pen, sheet, picture);
    paintShafts(pen, this.arrows);
    paintThinWalls(pen, sheet);
    paintLabels(pen, sheet, picture);
    paintHeads(pen, this.arrows);
    paintTokens(pen, sheet, picture);
    this.card.textContent = pointed < 0 ? "" : this.describe(pointed);
    if (picture.focus !== this.followed && picture.focus >= 0) this.scrollTo(picture.focus);
    this.followed = picture.focus;
  }

  fit() {
    const { canvas, stage } = this;
    const room = `${stage.clientWidth} ${stage.clientHeight} ${devicePixelRatio}`;
    if (room === this.room) return;
    this.room = room;
    this.followed = -1;
    this.sheet = new Sheet(stage.clientWidth - 1, stage.clientHeight - 1);
    const { width, height } = this.sheet;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
  }

  // Only a long row or column has anywhere to scroll.
  scrollTo(cell) {
    const [x, y] = this.sheet.centre(cell);
    this.stage.scrollTo(x - this.stage.clientWidth / 2, y - this.stage.clientHeight / 2);
  }
}
