// The lines on a board. What would cover the cells is left out.

import { arrowOf, arrowOffTheBoard, lineOf } from "./arrows.js";
import { BOARD, isDark, MOVES_IN, OPEN, PALETTE } from "./data.js";
import { labelsOf } from "./labels.js";
import { addLine, DASHES, drawHead, drawShaft } from "./pen.js";
import { span } from "./sheet.js";

const LONG_PATH = 8; // cells; the tree gives way to a longer one
const MANY_EDGES = 70; // more are faint, but for the tree and those of the cell at work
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

export function paintTree(pen, sheet, picture) {
  const { look, path, edges } = picture;
  const isBusy = edges.length || (BOARD.hasArcs && path.length > LONG_PATH);
  if (isBusy || !hasRoomForLines(sheet)) return;
  pen.beginPath();
  for (const cell of OPEN) {
    if (look(cell).parent >= 0) addLine(pen, lineOf(sheet, picture, look(cell).parent, cell));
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

// All that stands out, from the bottom up. Each is { move, points, head, colour, width, dashes }.
export function arrowsOf(sheet, picture, pointed) {
  const { focus, fan, path, faults, stray, hasFailed } = picture;
  const labels = new Map();
  const labelsOn = (cell) => {
    if (!labels.has(cell)) labels.set(cell, labelsOf(sheet, picture, cell));
    return labels.get(cell);
  };
  const arrow = (move, look) => {
    const apart = picture.edges.length ? 0.08 + landingOf(...move) : BOARD.hasArcs ? 0.08 : 0;
    return { move, ...look, ...arrowOf(sheet, move, { aside: apart, ...look }, labelsOn) };
  };
  const line = (move, look) => ({ move, ...look, points: lineOf(sheet, picture, ...move) });
  const step = BOARD.hasArcs || sheet.size >= 20 ? arrow : line;

  const unit = Math.max(1.6, Math.min(sheet.size / 14, 5));
  const edges = edgesToShow(sheet, picture, pointed);
  const classes = new Map(edges.map(([from, to, name]) => [String([from, to]), name]));
  const isUnclassed = (move) => !classes.has(String(move));
  const spoken = picture.edge?.slice(0, 2) ?? picture.move; // of, in the sentence
  const isClassSpoken = spoken && !isUnclassed(spoken);
  const ofClass = (name) => ({ colour: PALETTE.edges[name] ?? PALETTE.ink, dashes: DASHES[name] });

  const fanned = fan ? (fan === "in" ? into : outOf)(focus) : [];
  const illegal = new Set(faults.map(String));
  const walked = isTangled(path) ? [] : movesOf(path).filter((move) => !illegal.has(String(move)));
  const onAMaze = Math.min(Math.max(sheet.size / 5, 3), hasFailed ? unit : 6);
  const ofPath = {
    colour: hasFailed ? PALETTE.ink : PALETTE.path,
    width: BOARD.hasArcs ? Math.max(3, unit * (path.length > LONG_PATH ? 0.7 : 1.2)) : onAMaze,
  };
  const ofFault = { colour: PALETTE.fault, width: Math.max(4, 1.5 * unit) };
  const isOther = (move) => String(move) !== String(spoken);
  const arrows = [
    ...edges
      .filter(([from, to]) => isOther([from, to]))
      .map(([from, to, name]) => {
        const isMinor = edges.length > MANY_EDGES && name !== "tree" && from !== focus;
        const width = (name === "tree" ? 0.6 : 0.5) * unit;
        return arrow([from, to], { ...ofClass(name), width, isFaint: isClassSpoken || isMinor });
      }),
    ...fanned
      .filter((move) => isUnclassed(move) && isOther(move))
      .map((move) => step(move, { colour: "#6B727C", width: 0.5 * unit, dashes: [2, 2.5] })),
    ...walked.map((move) => (BOARD.hasArcs || hasFailed ? step : line)(move, ofPath)),
    ...outOf(pointed)
      .filter(isUnclassed)
      .map((move) => step(move, { colour: PALETTE.pointer, width: 0.9 * unit })),
    ...faults.map((move) => arrow(move, ofFault)),
  ];
  if (stray) arrows.push({ ...ofFault, ...arrowOffTheBoard(sheet, path.at(-1), stray) });
  if (isClassSpoken) {
    const { colour } = ofClass(classes.get(String(spoken)));
    arrows.push(arrow(spoken, { colour, width: Math.max(4, 1.5 * unit) }));
  } else if (spoken) {
    arrows.push(step(spoken, { colour: PALETTE.ink, width: unit }));
  }
  return arrows;
}

// All classed edges, or else those of the cell in question.
function edgesToShow(sheet, { edges, focus }, pointed) {
  if (pointed < 0 && hasRoomForLines(sheet)) return edges;
  const cell = pointed < 0 ? focus : pointed;
  return edges.filter(([from, to]) => from === cell || to === cell);
}

export function paintArrows(pen, arrows) {
  const paint = (some, draw) => {
    for (const arrow of some) {
      pen.globalAlpha = arrow.isFaint ? 0.3 : 1;
      draw(arrow);
    }
    pen.globalAlpha = 1;
  };
  for (const layer of [true, false].map((is) => arrows.filter((a) => Boolean(a.isFaint) === is))) {
    paint(layer, ({ points, width }) => drawShaft(pen, points, "#FFFFFF", width + 2));
    paint(layer, ({ head, colour }) => head && drawHead(pen, head, colour));
    paint(layer, ({ points, colour, width, dashes }) =>
      drawShaft(pen, points, colour, width, dashes),
    );
  }
}
