// Where the cells, and the arcs between them, lie on a canvas of some size.

import { BOARD, CELL_AT } from "./data.js";

export const GUTTER = 20; // pixels for the numbers of the rows and columns
const LARGEST_CELL = 150;
const SMALLEST_CELL_OF_A_ROW = 26; // a long row or column scrolls rather than shrink further
const OVERHANG = BOARD.hasArcs ? Math.min(0.12 + 0.03 * Math.max(BOARD.width, BOARD.height), 1) : 0;
const PIECES = 16; // of an arc

// In cells, between their middles.
export function span(from, to) {
  const [row, column] = BOARD.places[from];
  const [endRow, endColumn] = BOARD.places[to];
  return Math.hypot(endRow - row, endColumn - column);
}

export class Sheet {
  constructor(roomAcross, roomDown) {
    const sizeIn = (room, cells) =>
      Math.min(room / (cells + 2 * OVERHANG), (room - 2 * GUTTER) / cells);
    const across = sizeIn(roomAcross, BOARD.width);
    const down = sizeIn(roomDown, BOARD.height);
    this.size = Math.min(across, down, LARGEST_CELL);
    if (BOARD.height <= 2) this.size = Math.max(this.size, Math.min(SMALLEST_CELL_OF_A_ROW, down));
    if (BOARD.width <= 2) this.size = Math.max(this.size, Math.min(SMALLEST_CELL_OF_A_ROW, across));
    this.size = Math.max(this.size, 1);
    this.margin = Math.max(OVERHANG * this.size, GUTTER);
    this.width = Math.floor(BOARD.width * this.size + 2 * this.margin);
    this.height = Math.floor(BOARD.height * this.size + 2 * this.margin);
  }

  // The middle of a cell, or a point so many cells to the right of it and below it.
  centre(cell, right = 0, down = 0) {
    const [row, column] = BOARD.places[cell];
    return [column + right, row + down].map((at) => this.margin + (at + 0.5) * this.size);
  }

  cellUnder(x, y) {
    return cellAt(...[y, x].map((at) => Math.floor((at - this.margin) / this.size)));
  }

  // A jump bends to its left, so it never lies on its return. It lands `aside` of the middle.
  arc(from, to, aside = 0) {
    const length = span(from, to) || 1;
    const [x, y] = this.centre(from);
    const [endX, endY] = this.centre(to);
    const dx = (endX - x) / length;
    const dy = (endY - y) / length;
    const reach = length - 0.58;
    const bulge = Math.min(0.17 * reach, 0.36 + 0.04 * length);
    return Array.from({ length: PIECES + 1 }, (_, n) => {
      const t = n / PIECES;
      const ahead = 0.24 + t * reach;
      const left = 0.12 * (1 - t) + (0.06 + aside) * t + 4 * t * (1 - t) * bulge;
      return [x + ahead * dx + left * dy, y + ahead * dy - left * dx];
    });
  }

  // Where nobody jumps, a step is a straight line. It leaves the numbers free.
  line(from, to) {
    if (BOARD.hasArcs) return this.arc(from, to);
    const [down, right] = BOARD.places[to].map((at, axis) => at - BOARD.places[from][axis]);
    const gap = BOARD.hasNumbers && this.size >= 11 ? 0.27 / (span(from, to) || 1) : 0;
    return [this.centre(from, gap * right, gap * down), this.centre(to, -gap * right, -gap * down)];
  }
}

export function cellAt(row, column) {
  if (column < 0 || column >= BOARD.width) return -1;
  return CELL_AT.get(row * BOARD.width + column) ?? -1;
}
