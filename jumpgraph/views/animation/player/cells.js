// The cells of a board. Where there is room, every state has a sign as well as a colour.

import { BOARD, GOALS, isDark, isWall, OPEN, PALETTE, sliceName } from "./data.js";
import { addLine, drawHead, drawShaft, drawSign, write } from "./pen.js";
import { GUTTER } from "./sheet.js";

const SMALLEST_NOTE = 10; // pixels
const ON_PAPER = ["#FFFFFF", PALETTE.ink];
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [1, -1],
];

export const hasRoomForNotes = (sheet, characters) =>
  sheet.size >= Math.max(BOARD.hasNumbers ? 28 : 20, 0.58 * SMALLEST_NOTE * characters);

// The ground of a cell, and the ink for it.
function coloursOf(look, cell) {
  if (look.hue >= 0) return PALETTE.groups[look.hue];
  if (look.state === "unseen" && BOARD.prices) return PALETTE.terrain[BOARD.shades[cell]];
  return look.state === "unseen" && isDark() ? ["#444D59", "#FFFFFF"] : PALETTE.states[look.state];
}

const gapOf = (sheet) =>
  sheet.size > 7 && !BOARD.thinWalls.length ? Math.max(0.5, sheet.size / 40) : 0;

export function paintCells(pen, sheet, picture) {
  const half = sheet.size / 2 - gapOf(sheet);
  const onAPixel = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  const wall = isDark() ? "#000000" : PALETTE.wall;
  for (const cell of BOARD.places.keys()) {
    const [x, y] = sheet.centre(cell);
    const [left, top, right, bottom] = [x - half, y - half, x + half, y + half].map(onAPixel);
    pen.fillStyle = isWall(cell) ? wall : coloursOf(picture.look(cell), cell)[0];
    pen.fillRect(left, top, right - left, bottom - top);
  }
}

export function paintThinWalls(pen, sheet) {
  const colour = isDark() ? "#FFFFFF" : PALETTE.ink;
  const onCanvas = (ends) => ends.map((end) => sheet.centre(0, ...end));
  pen.beginPath();
  for (const wall of BOARD.thinWalls) addLine(pen, onCanvas(wall));
  const width = Math.min(Math.max(sheet.size / 10, 1), 5);
  // A dark rim sets a white wall off from cells that the search has coloured.
  Object.assign(pen, { strokeStyle: PALETTE.ink, lineWidth: isDark() ? 2 * width : width });
  pen.stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke();
  for (const door of BOARD.doors.map(onCanvas)) {
    const [tail, tip] = door;
    const middle = tail.map((at, axis) => (at + 3 * tip[axis]) / 4);
    drawShaft(pen, [tail, middle], colour, Math.max(sheet.size / 22, 1));
    drawHead(pen, door, colour, sheet.size / 5);
  }
}

export function paintLabels(pen, sheet, picture) {
  const isRoomy = hasRoomForNotes(sheet, picture.labelWidth);
  for (const cell of sheet.size >= 7 ? OPEN : []) {
    const look = picture.look(cell);
    paintSign(pen, sheet, cell, look, isRoomy);
    paintNumbers(pen, sheet, cell, look, isRoomy);
  }
  for (const goal of GOALS) {
    const lift = isRoomy && picture.look(goal).note ? -0.1 : 0.02;
    const isAside = BOARD.numbers[goal] && sheet.size >= 20; // its price is in the middle
    const place = isAside ? sheet.centre(goal, -0.32, -0.3) : sheet.centre(goal, 0, lift);
    write(pen, "★", place, Math.max(sheet.size * (isAside ? 0.36 : 0.55), 16), ON_PAPER);
  }
}

function paintSign(pen, sheet, cell, look, isRoomy) {
  const { size } = sheet;
  const [, ink] = coloursOf(look, cell);
  if (look.state === "unseen" || look.group >= 0) return;
  if (look.tokens.length && look.state !== "stuck") return;
  if (!BOARD.hasNumbers && !isRoomy) {
    if (look.state !== "path") drawSign(pen, look.state, ...sheet.centre(cell), 0.22 * size, ink);
  } else if (size >= 16) {
    drawSign(pen, look.state, ...sheet.centre(cell, 0.33, -0.33), 0.075 * size, ink);
  }
}

// The number, with the note below it and the component above it.
function paintNumbers(pen, sheet, cell, look, isRoomy) {
  const { size } = sheet;
  const put = (text, right, down, height) =>
    write(pen, text, sheet.centre(cell, right, down), height, coloursOf(look, cell), 0.92 * size);
  const small = Math.max(SMALLEST_NOTE, size * (BOARD.hasNumbers ? 0.19 : 0.3));
  const hasNote = isRoomy && look.note;
  if (BOARD.numbers[cell] && size >= 11) {
    put(BOARD.numbers[cell], 0, isRoomy ? -0.06 : 0.03, size * (isRoomy ? 0.38 : 0.6));
  }
  if (hasNote) put(look.note, 0, BOARD.hasNumbers && size >= 60 ? 0.23 : 0.3, small);
  if (look.group < 0) return;
  if (!BOARD.hasNumbers && size >= 16) put(`#${look.group}`, 0, hasNote ? -0.22 : 0, small);
  if (BOARD.hasNumbers && size >= 44) put(`#${look.group}`, 0.26, -0.34, small);
}

// The start, and the players: each in a corner of the cell.
export function paintTokens(pen, sheet, picture) {
  for (const cell of OPEN) {
    const start = picture.starts[cell];
    const names = start ? [start] : picture.look(cell).tokens;
    const isInTheMiddle = !BOARD.hasNumbers && names.length === 1;
    const radius = Math.max(sheet.size * (isInTheMiddle ? 0.3 : 0.17), 7);
    const isCrowded = names.length > 1;
    const shift = isInTheMiddle ? 0 : Math.max(0.3, isCrowded ? radius / sheet.size : 0);
    for (const [n, name] of names.entries()) {
      const [x, y] = sheet.centre(cell, ...CORNERS[n].map((way) => way * shift));
      Object.assign(pen, { fillStyle: "#FFFFFF", strokeStyle: PALETTE.ink, lineWidth: 1.5 });
      pen.beginPath();
      pen.arc(x, y, radius, 0, 7);
      pen.fill();
      pen.stroke();
      write(
        pen,
        name,
        [x, y + 0.5],
        radius * (name.length > 1 ? 0.95 : 1.3),
        ON_PAPER,
        1.8 * radius,
      );
    }
  }
}

export function paintOutline(pen, sheet, cell, colour) {
  if (cell < 0) return;
  const [x, y] = sheet.centre(cell);
  const half = Math.max(sheet.size / 2 - gapOf(sheet), 4);
  const width = Math.max(2, sheet.size / 18);
  pen.beginPath();
  // In a room, a square would pass for four walls.
  if (BOARD.thinWalls.length) pen.arc(x, y, 0.76 * half, 0, 7);
  else pen.rect(x - half, y - half, 2 * half, 2 * half);
  Object.assign(pen, { strokeStyle: isDark() ? "#14171B" : "#FFFFFF", lineWidth: width + 2 });
  pen.stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke();
}

// Every sentence names cells by row and column.
export function paintAxes(pen, { size, margin }, colour) {
  const [rows, columns] = [1, ...BOARD.shape].slice(-2);
  const apart = Math.max(rows, columns) > 10 ? 22 : 14; // pixels
  const every = [1, 2, 5, 10, 20, 50].find((n) => n * size >= apart) ?? 100;
  const font = `${Math.min(16, Math.max(11, size / 4))}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", fillStyle: colour });
  function* ticks(length, side) {
    for (let at = 0; at < length; at++) {
      const inSlice = at % (side + 1);
      if (inSlice < side && inSlice % every === 0) yield [inSlice, margin + (at + 0.5) * size];
    }
  }
  const below = margin + BOARD.height * size + GUTTER * 0.55;
  for (const [row, y] of ticks(BOARD.height, rows)) {
    pen.fillText(row, margin - GUTTER / 2, y, GUTTER);
  }
  for (const [column, x] of ticks(BOARD.width, columns)) pen.fillText(column, x, below);
  if (BOARD.places.length === rows * columns) return;
  pen.textAlign = "left";
  for (let first = 0; first < BOARD.places.length; first += rows * columns) {
    const [y, x] = BOARD.places[first].map((at) => margin + at * size);
    pen.fillText(sliceName(first), x, y - 9, columns * size);
  }
}
