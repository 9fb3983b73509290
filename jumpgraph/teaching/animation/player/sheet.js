// Where the cells lie on a sheet for a stage of some size. If it is the larger, the stage pans.

import { BOARD, CELL_AT } from "./data.js";

export const GUTTER = 20; // pixels for the numbers of the rows and columns
const IS_LONG = Math.max(BOARD.width / BOARD.height, BOARD.height / BOARD.width) > 2.2;
const LARGEST_CELL = 150;
const UNREADABLE_CELL = BOARD.hasNumbers ? 18 : 8;
const READABLE_CELL = BOARD.hasNumbers ? 34 : 16;
export const OVERHANG = BOARD.hasArcs
  ? Math.min(0.12 + 0.03 * Math.max(BOARD.width, BOARD.height), 1)
  : 0;

// In cells, between their middles.
export function span(from, to) {
  const [row, column] = BOARD.places[from];
  const [endRow, endColumn] = BOARD.places[to];
  return Math.hypot(endRow - row, endColumn - column);
}

export class Sheet {
  // A long, thin board pans along its length. One that is played on pans both ways.
  constructor(roomAcross, roomDown, isPlayed) {
    const sizeIn = (room, cells) =>
      Math.min(room / (cells + 2 * OVERHANG), (room - 2 * GUTTER) / cells);
    const across = sizeIn(roomAcross, BOARD.width);
    const down = sizeIn(roomDown, BOARD.height);
    this.size = Math.min(across, down, LARGEST_CELL);
    if (this.size < UNREADABLE_CELL && isPlayed) {
      this.size = Math.min(Math.max(across, down, READABLE_CELL - 6), READABLE_CELL);
    } else if (this.size < UNREADABLE_CELL && IS_LONG) {
      this.size = Math.min(Math.max(across, down), READABLE_CELL);
    }
    this.size = Math.max(this.size, 1);
    this.margin = Math.max(OVERHANG * this.size, GUTTER);
    this.width = Math.floor(BOARD.width * this.size + 2 * this.margin);
    this.height = Math.floor(BOARD.height * this.size + 2 * this.margin);
  }

  // Those of which a part lies in a box.
  cellsIn({ left, top, width, height }) {
    return [...BOARD.places.keys()].filter((cell) => {
      const [x, y] = this.centre(cell);
      const isAcross = x > left - this.size && x < left + width + this.size;
      return isAcross && y > top - this.size && y < top + height + this.size;
    });
  }

  // The middle of a cell, or a point so many cells to the right of it and below it.
  centre(cell, right = 0, down = 0) {
    const [row, column] = BOARD.places[cell];
    return [column + right, row + down].map((at) => this.margin + (at + 0.5) * this.size);
  }

  cellUnder(x, y) {
    return cellAt(...[y, x].map((at) => Math.floor((at - this.margin) / this.size)));
  }
}

export function cellAt(row, column) {
  if (column < 0 || column >= BOARD.width) return -1;
  return CELL_AT.get(row * BOARD.width + column) ?? -1;
}
