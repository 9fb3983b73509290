// The cells of a board. Where there is room, every state has a sign as well as a colour.

import { BOARD, isDark, isWall, PALETTE, sliceName } from "./data.js";
import { labelsOf, showsNotes } from "./labels.js";
import { addLine, drawHead, drawShaft, drawSign, write } from "./pen.js";
import { GUTTER } from "./sheet.js";

const ON_PAPER = ["#FFFFFF", PALETTE.ink];
const INSIDE_A_FRAME = 0.66; // of the side of a cell

// The ground of a cell, and the ink for it. Where walls are blocks, the floor is never dark.
function coloursOf(look, cell) {
  if (look.hue >= 0) return PALETTE.groups[look.hue];
  if (look.state !== "unseen") return PALETTE.states[look.state];
  if (BOARD.prices) return PALETTE.terrain[BOARD.shades[cell]];
  return isDark() && !BOARD.walls.length ? ["#444D59", "#FFFFFF"] : PALETTE.states.unseen;
}

// A frame shows what the colour of the search would hide: dear ground, or a place on the stack.
function frameOf(look, cell, { stacksTrail }) {
  if (stacksTrail && look.state === "trail" && look.hue < 0) return PALETTE.states.frontier[0];
  return BOARD.prices && BOARD.shades[cell] > 0 && PALETTE.terrain[BOARD.shades[cell]][0];
}

const gapOf = (sheet) =>
  sheet.size > 7 && !BOARD.thinWalls.length ? Math.max(0.5, sheet.size / 40) : 0;

export function paintCells(pen, sheet, picture, cells) {
  const onAPixel = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  function fill(cell, colour, half) {
    const [x, y] = sheet.centre(cell);
    const [left, top, right, bottom] = [x - half, y - half, x + half, y + half].map(onAPixel);
    pen.fillStyle = colour;
    pen.fillRect(left, top, right - left, bottom - top);
  }
  const half = sheet.size / 2 - gapOf(sheet);
  for (const cell of cells) {
    const look = picture.look(cell);
    const ground = isWall(cell) ? PALETTE.wall : coloursOf(look, cell)[0];
    const frame = !isWall(cell) && frameOf(look, cell, picture);
    if (frame) fill(cell, frame, half);
    fill(cell, ground, frame ? INSIDE_A_FRAME * half : half);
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
    drawShaft(pen, [tail, middle], "#FFFFFF", Math.max(sheet.size / 22, 1) + 2);
    drawShaft(pen, [tail, middle], PALETTE.ink, Math.max(sheet.size / 22, 1));
    drawHead(pen, door, PALETTE.ink, sheet.size / 5);
  }
}

export function paintSigns(pen, sheet, picture, cells) {
  const isRoomy = showsNotes(sheet, picture);
  for (const cell of sheet.size >= 7 ? cells : []) {
    paintSign(pen, sheet, cell, picture.look(cell), isRoomy);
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

export function paintLabels(pen, sheet, picture, cells) {
  for (const cell of cells) {
    for (const { text, at, width, height, radius, isPlain } of labelsOf(sheet, picture, cell)) {
      if (radius) {
        Object.assign(pen, { fillStyle: "#FFFFFF", strokeStyle: PALETTE.ink, lineWidth: 1.5 });
        pen.beginPath();
        pen.arc(...at, radius, 0, 7);
        pen.fill();
        pen.stroke();
      }
      const colours = isPlain ? ON_PAPER : coloursOf(picture.look(cell), cell);
      write(pen, text, at, height, colours, Math.max(width, height));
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

// Every sentence names cells by row and column. So where the board pans, these stay in view.
export function paintAxes(pen, { size, margin }, view, [ground, colour]) {
  const left = Math.max(margin - GUTTER, view.left);
  const below = Math.min(margin + BOARD.height * size, view.top + view.height - GUTTER);
  pen.fillStyle = ground;
  if (left + GUTTER > margin + 2) pen.fillRect(left, view.top, GUTTER, view.height);
  if (below < margin + BOARD.height * size - 2) pen.fillRect(view.left, below, view.width, GUTTER);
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
  for (const [row, y] of ticks(BOARD.height, rows)) {
    if (y < below) pen.fillText(row, left + GUTTER / 2, y, GUTTER);
  }
  for (const [column, x] of ticks(BOARD.width, columns)) {
    if (x > left + GUTTER) pen.fillText(column, x, below + GUTTER * 0.55);
  }
  if (BOARD.places.length === rows * columns) return;
  pen.textAlign = "left";
  for (let first = 0; first < BOARD.places.length; first += rows * columns) {
    const [y, x] = BOARD.places[first].map((at) => margin + at * size);
    pen.fillText(sliceName(first), x, y - 9, columns * size);
  }
}
