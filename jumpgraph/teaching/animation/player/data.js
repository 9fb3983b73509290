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

export const isPhone = () => innerWidth < 760 || innerHeight < 500;
export const isDark = () => document.documentElement.dataset.theme === "dark";

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}

// What stands in backquotes is code.
export const withCode = (text) =>
  text.split("`").map((part, n) => (n % 2 ? element("code", part) : part));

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

export function coordinatesOf(cell) {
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

export const MOVE = BOARD.hasArcs ? "jump" : "move"; // nobody jumps in a maze

// Without a `run`, whose cost counts, nothing is said about the way to the goal.
export function describe(cell, run) {
  const name = cellName(cell);
  const moves = BOARD.moves[cell];
  if (isWall(cell)) return `${name} is a wall.`;
  const price = BOARD.prices ? ` Its price is ${figure(BOARD.prices[cell])}.` : "";
  if (GOALS.has(cell)) return `${name} is a goal.${price}`;
  const verb = BOARD.hasArcs ? `jumps ${BOARD.jumps[cell]}` : "leads";
  const ways = moves.length ? `${verb} to ${moves.map(cellName).join(" ")}` : "has no move";
  const facts = `${name} ${ways}.${price}`;
  if (!run) return facts;
  const kind = BOARD.hasArcs ? `${BOARD.classNames[BOARD.classes[cell]]}: ` : "";
  if (BOARD.distances[cell] < 0) {
    return kind ? `${facts} It is ${kind}no path to a goal.` : `${facts} It has no path to a goal.`;
  }
  if (!run.hasCosts) {
    return `${facts} It is ${kind}${counted(BOARD.distances[cell], "move")} from a goal.`;
  }
  const { noun, least } = DATA.costs;
  return `${facts} Its cheapest path to a goal has ${noun} ${figure(least[cell])}.`;
}
