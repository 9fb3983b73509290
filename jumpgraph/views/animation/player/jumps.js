// The lines on a board. What would cover the cells is left out.

import { BOARD, isDark, MOVES_IN, OPEN, PALETTE } from "./data.js";
import { addLine, DASHES, drawHead, drawShaft } from "./pen.js";
import { span } from "./sheet.js";

const LONG_PATH = 8; // cells; the tree gives way to a longer one
const MOST_INK = 0.15; // the share of a cell that the lines of a tree may cover

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const movesOf = (path) => path.slice(1).map((to, n) => [path[n], to]);
const outOf = (cell) => (cell < 0 ? [] : BOARD.moves[cell].map((to) => [cell, to]));
const into = (cell) => (cell < 0 ? [] : MOVES_IN[cell].map((from) => [from, cell]));
const SPANS = OPEN.flatMap(outOf).map((move) => span(...move));
const MEAN_SPAN = sum(SPANS) / SPANS.length || 1;

const widthOfTree = (sheet) => Math.min(2, Math.max(0.7, sheet.size / 22));
export const hasRoomForLines = (sheet) => (MEAN_SPAN * widthOfTree(sheet)) / sheet.size < MOST_INK;

// Such a path crosses the board so often that only its cells can be shown.
export function isTangled(path) {
  const length = sum(movesOf(path).map((move) => span(...move)));
  return BOARD.hasArcs && length > Math.max(OPEN.length / 4, 6 * (BOARD.width + BOARD.height));
}

export function paintTree(pen, sheet, { look, path, edges }) {
  const isBusy = edges.length || (BOARD.hasArcs && path.length > LONG_PATH);
  if (isBusy || !hasRoomForLines(sheet)) return;
  pen.beginPath();
  for (const cell of OPEN) {
    if (look(cell).parent >= 0) addLine(pen, sheet.line(look(cell).parent, cell));
  }
  pen.strokeStyle = isDark() && BOARD.hasArcs ? "#9AA5B1" : "#5B6572A0";
  pen.lineWidth = widthOfTree(sheet);
  pen.stroke();
}

// Jumps that come to a cell from one side land beside each other, the longest furthest out.
function landingOf(from, to) {
  const way = (cell) =>
    String(BOARD.places[cell].map((at, axis) => Math.sign(at - BOARD.places[to][axis])));
  const alike = MOVES_IN[to].filter((other) => way(other) === way(from));
  const shorter = alike.filter((other) => span(other, to) < span(from, to));
  return (0.38 * shorter.length) / Math.max(alike.length - 1, 2);
}

// All that stands out, from the bottom up. Each arrow is { points, colour, width, dashes, hasHead }.
export function arrowsOf(sheet, picture, pointed) {
  const { focus, fan, move, path, hasFailed } = picture;
  const unit = Math.max(1.6, Math.min(sheet.size / 14, 5));
  const arc = (from, to, look) => ({
    points: sheet.arc(from, to, picture.edges.length ? landingOf(from, to) : 0),
    hasHead: true,
    ...look,
  });
  const line = (from, to, look) =>
    BOARD.hasArcs ? arc(from, to, look) : { points: sheet.line(from, to), ...look };

  const edges = edgesToShow(sheet, picture, pointed);
  const classed = new Set(edges.map(([from, to]) => `${from} ${to}`));
  const isUnclassed = ([from, to]) => !classed.has(`${from} ${to}`);
  const isSound = ([from, to]) => !(hasFailed && from === move?.[0] && to === move[1]);
  const fanned = fan ? (fan === "in" ? into : outOf)(focus) : [];
  const steps = isTangled(path) ? [] : movesOf(path);
  const onAMaze = Math.min(Math.max(sheet.size / 3, 3), BOARD.hasNumbers ? 6 : 12);
  const ofPath = BOARD.hasArcs
    ? Math.max(3, unit * (path.length > LONG_PATH ? 0.7 : 1.2))
    : onAMaze;
  const ink = { colour: PALETTE.ink, width: unit, hasHead: sheet.size >= 20 || BOARD.hasArcs };
  const arrows = [
    ...edges.map(([from, to, name]) => {
      const colour = PALETTE.edges[name] ?? PALETTE.ink;
      return arc(from, to, { colour, width: 0.55 * unit, dashes: DASHES[name] });
    }),
    ...fanned
      .filter(isUnclassed)
      .map((jump) => line(...jump, { colour: "#6B727C", width: 0.5 * unit, dashes: [2, 2.5] })),
    ...steps.filter(isSound).map((jump) => line(...jump, { colour: PALETTE.path, width: ofPath })),
    ...outOf(pointed)
      .filter(isUnclassed)
      .map((jump) => line(...jump, { ...ink, colour: PALETTE.pointer, width: 0.9 * unit })),
  ];
  if (move && hasFailed) {
    arrows.push(arc(...move, { colour: PALETTE.fault, width: Math.max(4, 1.6 * unit) }));
  } else if (move && isUnclassed(move)) {
    arrows.push(line(...move, ink));
  }
  return arrows;
}

// All classed edges, or else those of the cell in question.
function edgesToShow(sheet, { edges, focus }, pointed) {
  if (pointed < 0 && hasRoomForLines(sheet)) return edges;
  const cell = pointed < 0 ? focus : pointed;
  return edges.filter(([from, to]) => from === cell || to === cell);
}

export function paintShafts(pen, arrows) {
  const shaftOf = ({ points, hasHead }) =>
    hasHead && points.length > 2 ? points.slice(0, -1) : points;
  for (const arrow of arrows) drawShaft(pen, shaftOf(arrow), "#FFFFFF", arrow.width + 2);
  for (const arrow of arrows) {
    drawShaft(pen, shaftOf(arrow), arrow.colour, arrow.width, arrow.dashes);
  }
}

export function paintHeads(pen, arrows) {
  for (const { points, colour, width, hasHead } of arrows) {
    if (hasHead) drawHead(pen, points, colour, 6 + 2.6 * width);
  }
}
