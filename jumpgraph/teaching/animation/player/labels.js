// The words and numbers on a cell, and where they stand. Arrows keep their heads clear of them.

import { BOARD, GOALS, isWall } from "./data.js";
import { CELL_WITH_A_NUMBER, CELL_WITH_NOTES } from "./sheet.js";

const SMALLEST_NOTE = 10; // pixels
const DIGIT = 0.7; // ems, in the widest of the usual fonts
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [1, -1],
];

export const hasRoomForNotes = (sheet, characters) =>
  sheet.size >= Math.max(CELL_WITH_NOTES, 0.58 * SMALLEST_NOTE * characters);

export const showsNotes = (sheet, { hasNotes, labelWidth }) =>
  hasNotes && hasRoomForNotes(sheet, labelWidth);

// Each is { text, at, width, height }. One that `isPlain` is white; a token has a `radius`.
export function labelsOf(sheet, picture, cell) {
  if (isWall(cell)) return [];
  const { size } = sheet;
  const { note, group, tokens } = picture.look(cell);
  const isRoomy = showsNotes(sheet, picture);
  const labels = [];
  const put = (text, right, down, height, look) => {
    const width = Math.min(DIGIT * height * text.length, Math.max(0.9 * size, height));
    labels.push({ text, at: sheet.centre(cell, right, down), width, height, ...look });
  };

  const number = size >= CELL_WITH_A_NUMBER && BOARD.numbers[cell];
  const small = Math.max(SMALLEST_NOTE, size * (BOARD.hasNumbers ? 0.19 : 0.3));
  const hasNote = isRoomy && note;
  const hasGroup = group >= 0 && size >= (BOARD.hasNumbers ? 44 : 16);
  if (number) put(number, 0, isRoomy ? -0.08 : 0.03, size * (isRoomy || size > 50 ? 0.38 : 0.55));
  if (BOARD.hasNumbers) {
    if (hasNote) put(note, 0, size >= 60 ? 0.21 : 0.25, small);
    if (hasGroup) put(`#${group}`, 0.24, -0.35, Math.max(SMALLEST_NOTE, 0.17 * size));
  } else {
    if (hasNote) put(note, 0, hasGroup ? 0.22 : 0.04, small);
    if (hasGroup) put(`#${group}`, 0, hasNote ? -0.22 : 0, small);
  }

  const isTaken = BOARD.hasNumbers ? number && size >= 20 : hasNote || hasGroup; // the middle
  if (GOALS.has(cell)) {
    const [right, down] = isTaken ? [-0.31, -0.31] : [0, hasNote ? -0.12 : 0.02];
    const height = Math.max(size * (isTaken ? 0.4 : 0.48), isTaken ? 14 : 16);
    put("★", right, down, height, { isPlain: true });
  }
  const names = picture.starts[cell] ? [picture.starts[cell]] : tokens;
  const isInTheMiddle = !BOARD.hasNumbers && !isTaken && names.length === 1;
  const radius = Math.max(
    size * (isInTheMiddle ? 0.3 : 0.16),
    (isTaken || number) && size < 36 ? 5.5 : 7,
  );
  const clear = number ? Math.min(0.14 + radius / size, 0.55) : 0; // of the number
  const shift = isInTheMiddle ? 0 : Math.max(0.33, clear, names.length > 1 ? radius / size : 0);
  for (const [n, text] of names.entries()) {
    const at = sheet.centre(cell, ...CORNERS[n].map((way) => way * shift));
    const height = radius * (text.length > 1 ? 0.95 : 1.3);
    labels.push({ text, at, width: 1.8 * radius, height, radius, isPlain: true });
  }
  return labels;
}
