// The shape of a line from one cell to another. A head lies in the cell that it points at.

import { BOARD } from "./data.js";
import { showsNotes } from "./labels.js";
import { BARB } from "./pen.js";
import { CELL_WITH_A_NUMBER, OVERHANG, span } from "./sheet.js";

const PIECES = 24; // of an arc
const TAIL = 0.27; // cells, from the middle of the one that is left
const DEPTHS = [0.24, 0.3, 0.35, 0.4, 0.45]; // at which a tip may lie, from the middle of its cell

const between = (a, b, share) => a.map((at, axis) => at + share * (b[axis] - at));
const distance = ([x, y], [endX, endY]) => Math.hypot(endX - x, endY - y);

// A long jump bends to its left, so it never lies on its return. It lands `aside` of the middle.
function curve(sheet, from, to, depth, aside) {
  const length = span(from, to) || 1;
  const [x, y] = sheet.centre(from);
  const [dx, dy] = sheet.centre(to).map((at, axis) => (at - [x, y][axis]) / length);
  const slant = sheet.size / (Math.max(Math.abs(dx), Math.abs(dy)) || sheet.size);
  const reach = length - (TAIL + depth) * slant;
  const isStraight = length < 1.5;
  const bulge = isStraight ? 0 : Math.min(0.15 * reach, 0.36 + 0.04 * length, 0.25 + OVERHANG);
  return Array.from({ length: PIECES + 1 }, (_, n) => {
    const t = n / PIECES;
    const ahead = TAIL * slant + t * reach;
    const left = aside + 4 * t * (1 - t) * bulge;
    return [x + ahead * dx + left * dy, y + ahead * dy - left * dx];
  });
}

// Without a head. Where nobody jumps it is straight, and only numbers interrupt it.
export function lineOf(sheet, picture, from, to) {
  if (BOARD.hasArcs) return curve(sheet, from, to, 0.3, 0.08);
  const ends = [sheet.centre(from), sheet.centre(to)];
  const hasNumbers =
    (BOARD.hasNumbers && sheet.size >= CELL_WITH_A_NUMBER) || showsNotes(sheet, picture);
  const gap = hasNumbers ? TAIL / (span(from, to) || 1) : 0;
  return [between(...ends, gap), between(...ends, 1 - gap)];
}

// The shaft of a curve ends where its head begins.
function withHead(points, length) {
  const tip = points.at(-1);
  const last = Math.max(
    points.findLastIndex((point) => distance(point, tip) > length),
    0,
  );
  const base = between(tip, points[last], length / distance(points[last], tip));
  const shaft =
    distance(points[0], tip) > length ? [...points.slice(0, last + 1), base] : [base, base];
  return { points: shaft, head: [base, tip] };
}

// The corners of a head, and points between them.
function outlineOf([[x, y], tip]) {
  const [across, down] = [BARB * (y - tip[1]), BARB * (tip[0] - x)];
  const barbs = [1, -1].map((side) => [x + side * across, y + side * down]);
  const sides = [[tip, barbs[0]], [tip, barbs[1]], barbs];
  return sides.flatMap((ends) => [0, 0.25, 0.5, 0.75, 1].map((share) => between(...ends, share)));
}

function covers([x, y], { at, width, height, radius }) {
  if (radius) return distance([x, y], at) < radius + 1;
  return Math.abs(x - at[0]) < width / 2 + 1 && Math.abs(y - at[1]) < 0.42 * height + 1;
}

// { points, head }: as deep in its cell and as large as it can be, without covering a label.
export function arrowOf(sheet, [from, to], { aside, width }, labelsOn) {
  const longest = Math.min(6 + 2.6 * width, Math.max(0.26 * sheet.size, 7));
  const asides = [aside, aside + 0.12, aside - 0.14, 0.34, -0.34, 0.42];
  let arrow = null;
  for (const lengths of [[longest, 0.75 * longest], [0.5 * longest]]) {
    for (const side of asides) {
      for (const [length, depth] of lengths.flatMap((one) => DEPTHS.map((deep) => [one, deep]))) {
        const next = withHead(curve(sheet, from, to, depth, side), length);
        if (sheet.cellUnder(...next.head[1]) !== to) continue;
        arrow ??= next;
        if (sheet.size < 20) return arrow;
        const outline = outlineOf(next.head);
        const cells = new Set(outline.map((point) => sheet.cellUnder(...point)));
        const labels = [...cells].flatMap((cell) => (cell < 0 ? [] : labelsOn(cell)));
        if (!labels.some((label) => outline.some((point) => covers(point, label)))) return next;
      }
    }
  }
  return arrow ?? withHead(curve(sheet, from, to, 0, 0), longest);
}

// From a cell in some direction, to just beyond the edge of the board.
export function arrowOffTheBoard(sheet, from, [down, right]) {
  const [row, column] = BOARD.places[from];
  const toEdge = (at, by, side) =>
    by ? ((by > 0 ? side - 1 - at : at) + 0.5) / Math.abs(by) : 1e9;
  const length = Math.hypot(down, right);
  const edge = Math.min(toEdge(row, down, BOARD.height), toEdge(column, right, BOARD.width));
  const beyond = Math.min(edge + (0.9 * sheet.margin) / sheet.size / length, 1);
  const ends = [TAIL / length, beyond].map((far) => sheet.centre(from, far * right, far * down));
  return withHead(ends, Math.min(0.9 * sheet.margin, 0.4 * sheet.size));
}
