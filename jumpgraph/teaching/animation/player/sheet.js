// Where the cells lie on a sheet for a stage of some size. If it is the larger, the stage pans.

import { BOARD, CELL_AT, isPhone } from "./data.js";

export const GUTTER = 20; // pixels for the numbers of the rows and columns
const IS_LONG = Math.max(BOARD.width / BOARD.height, BOARD.height / BOARD.width) > 2.2;
const LARGEST_CELL = 150;
const UNREADABLE_CELL = BOARD.hasNumbers ? 18 : 8;
export const CELL_WITH_A_NUMBER = 11;
const BLANK_CELL = BOARD.hasNumbers ? CELL_WITH_A_NUMBER : 5; // too small for its number, or for any colour
const READABLE_CELL = BOARD.hasNumbers ? 34 : 24;
export const CELL_WITH_NOTES = BOARD.hasNumbers ? 25 : 20;
export const OVERHANG = BOARD.hasArcs
  ? Math.min(0.12 + 0.03 * Math.max(BOARD.width, BOARD.height), 1)
  : 0;

// In cells, between their middles.
export function span(from, to) {
  const [row, column] = BOARD.places[from];
  const [endRow, endColumn] = BOARD.places[to];
  return Math.hypot(endRow - row, endColumn - column);
}

// Whether the user has asked for a close-up, or for the whole board. Until then it is null.
export const zoom = { isCloseUp: null };

export class Sheet {
  // Unasked, it is a close-up where the whole board would be of no use.
  constructor(roomAcross, roomDown, isPlayed) {
    const sizeIn = (room, cells) =>
      Math.min(room / (cells + 2 * OVERHANG), (room - 2 * GUTTER) / cells);
    const across = sizeIn(roomAcross, BOARD.width);
    const down = sizeIn(roomDown, BOARD.height);
    const whole = Math.max(Math.min(across, down, LARGEST_CELL), 1);
    const smallest = isPlayed || IS_LONG ? UNREADABLE_CELL : isPhone() ? BLANK_CELL : 0;
    this.hasTwoViews = whole < 0.7 * READABLE_CELL;
    this.isCloseUp = this.hasTwoViews && (zoom.isCloseUp ?? whole < smallest);
    const close = Math.min(Math.max(across, down, READABLE_CELL - 4), READABLE_CELL);
    this.size = this.isCloseUp ? close : whole;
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
