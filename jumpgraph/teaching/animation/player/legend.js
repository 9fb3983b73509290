// What the colours, the signs and the lines of one run mean.

import { BOARD, DATA, element, PALETTE } from "./data.js";
import { isTangled } from "./jumps.js";
import { DASHES, drawShaft, drawSign } from "./pen.js";

const SIDE = 48; // of a swatch, in its own pixels

function swatchOf(colours, line = null) {
  const swatch = Object.assign(element("canvas"), { width: SIDE * (line ? 2 : 1), height: SIDE });
  const pen = swatch.getContext("2d");
  for (const [n, colour] of colours.entries()) {
    pen.fillStyle = colour;
    pen.fillRect((SIDE * n) / colours.length, 0, SIDE, SIDE);
  }
  if (line) {
    const across = [0, 2 * SIDE].map((x) => [x, SIDE / 2]);
    pen.lineCap = "round";
    drawShaft(pen, across, "#FFFFFF", 16);
    drawShaft(pen, across, line.colour, 10, line.dashes);
  }
  return swatch;
}

function frame(swatch, colour) {
  const pen = Object.assign(swatch.getContext("2d"), { strokeStyle: colour, lineWidth: SIDE / 3 });
  pen.strokeRect(0, 0, SIDE, SIDE);
}

// Those of the board itself.
export function* keysOfTheBoard(isFirst = true) {
  if (BOARD.hasArcs && isFirst) {
    yield Object.assign(element("li", "number: jump length"), { className: "of-numbers" });
  }
  if (BOARD.walls.length) yield element("li", swatchOf([PALETTE.wall]), "wall");
  if (BOARD.doors.length) yield element("li", "→ one-way door");
  if (BOARD.prices) {
    const colours = PALETTE.terrain.map(([ground]) => ground);
    yield element("li", swatchOf(colours), `${BOARD.meaning}, darker if dearer`);
  }
}

export function* keysOf(run, hasStale) {
  const hasLine = run.path.length > 1 && !isTangled(run.path);
  const stateOfPath = run.hasFailed ? "wrong" : "path";
  const colour = run.hasFailed ? PALETTE.ink : PALETTE.path;
  for (const [state, meaning] of Object.entries(run.legend)) {
    const [ground, ink] = PALETTE.states[state];
    const line = hasLine && state === stateOfPath ? { colour } : null;
    const swatch = swatchOf([ground], line);
    if (state === "trail" && run.stacksTrail) frame(swatch, PALETTE.states.frontier[0]);
    if (!line) drawSign(swatch.getContext("2d"), state, SIDE / 2, SIDE / 2, 11, ink);
    yield element("li", swatch, meaning);
  }
  if (run.faults.length || run.stray) {
    yield element("li", swatchOf([], { colour: PALETTE.fault }), "illegal move");
  }
  yield* keysOfTheBoard(run === DATA.runs[0]);
  if (run.hasGroups) {
    const colours = PALETTE.groups.slice(0, 4).map(([ground]) => ground);
    yield element("li", swatchOf(colours), "components");
  }
  for (const name of run.edgeClasses) {
    const line = { colour: PALETTE.edges[name] ?? PALETTE.ink, dashes: DASHES[name] };
    yield element("li", swatchOf([], line), `${name} edge`);
  }
  if (!hasStale) return;
  const meaning = element("span", `: ${DATA.meaningOfStale}`);
  meaning.className = "meaning";
  yield Object.assign(element("li", element("s", "stale"), meaning), {
    title: DATA.meaningOfStale,
  });
}
