// What Python recorded about the board, and how its cells are put into words.

export const DATA = JSON.parse(document.getElementById("data").textContent);
export const { board: BOARD, palette: PALETTE } = DATA;
export const GOALS = new Set(BOARD.goals);
const WALLS = new Set(BOARD.walls);
export const isWall = (cell) => WALLS.has(cell);
export const OPEN = [...BOARD.classes.keys()].filter((cell) => !isWall(cell));
export const CELL_AT = new Map(
  BOARD.places.map(([row, column], cell) => [row * BOARD.width + column, cell]),
);
export const MOVES_IN = BOARD.moves.map(() => []);
for (const [cell, targets] of BOARD.moves.entries()) {
  for (const target of targets) MOVES_IN[target].push(cell);
}

export const isDark = () => document.documentElement.dataset.theme === "dark";

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// A cost, with two decimals unless it is whole.
export function figure(cost) {
  const digits = Math.abs(cost - Math.round(cost)) < 1e-9 ? 0 : 2;
  return cost.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

function coordinatesOf(cell) {
  const coordinates = [];
  let rest = cell;
  for (const side of [...BOARD.shape].reverse()) {
    coordinates.unshift(rest % side);
    rest = Math.floor(rest / side);
  }
  return coordinates;
}

export const cellName = (cell) => `(${coordinatesOf(cell)})`;
export const sliceName = (cell) => `slice ${coordinatesOf(cell).slice(0, -2)}`;

// Without `mayTell`, nothing is said about the way to the goal.
export function describe(cell, mayTell) {
  const kind = BOARD.classNames[BOARD.classes[cell]];
  const moves = BOARD.moves[cell];
  if (isWall(cell)) return `${cellName(cell)} is a wall.`;
  const price = BOARD.prices ? ` Its price is ${figure(BOARD.prices[cell])}.` : "";
  if (GOALS.has(cell)) return `${cellName(cell)} is a goal: winning, at distance 0.${price}`;
  const verb = BOARD.hasArcs ? `jumps ${BOARD.jumps[cell]}` : "leads";
  const jumps = moves.length ? `${verb} to ${moves.map(cellName).join(" ")}` : "has no move";
  const facts = `${cellName(cell)} ${jumps}.${price}`;
  if (!mayTell) return facts;
  if (kind !== "winning") return `${facts} It is ${kind}: no path to a goal.`;
  const distance = `${counted(BOARD.distances[cell], "move")} from a goal`;
  if (!DATA.costs) return `${facts} It is ${kind}: ${distance}.`;
  const cheapest = `${DATA.costs.noun} ${figure(DATA.costs.least[cell])}`;
  return `${facts} It is ${distance}; its cheapest path has ${cheapest}.`;
}
