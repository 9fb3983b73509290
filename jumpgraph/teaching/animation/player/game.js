// "Try it yourself": jump from the start by hand. The classes and distances come from Python.

import { BoardView } from "./board.js";
import {
  BOARD,
  cellName,
  coordinatesOf,
  counted,
  DATA,
  describe,
  element,
  figure,
  GOALS,
  MOVE,
} from "./data.js";
import { keysOfTheBoard } from "./legend.js";
import { recall, remember } from "./memory.js";
import { UNFINISHED, UNSEEN } from "./scene.js";
import { span } from "./sheet.js";

const LONGEST_SENTENCE = 120; // characters
const MOST_BUTTONS = 8;

// The page may have been written anew, for another board, since a game was kept.
const isAPlay = ([start, ...rest]) =>
  DATA.starts.some(([, cell]) => cell === start) &&
  rest.every((cell, n) => BOARD.moves[n ? rest[n - 1] : start].includes(cell));

export class Game {
  constructor(root) {
    this.root = root;
    this.board = new BoardView(root, {
      picture: () => this.picture(),
      describe: (cell) => describe(cell, null),
      choose: (cell) => this.jump(cell),
      drawn: () => this.say(),
    });
    this.part(".legend").append(...keysOfTheBoard(), element("li"));
    const players = root.querySelector("#player");
    players.append(...DATA.starts.map(([name, cell]) => new Option(`from ${name}’s start`, cell)));
    players.hidden = DATA.starts.length < 2;
    players.onchange = root.querySelector("#again").onclick = () =>
      this.begin(Number(players.value));
    root.querySelector("#undo").onclick = () => this.undo();
    const kept = recall("game");
    this.path = kept && isAPlay(kept) ? kept : [DATA.starts[0][1]];
    players.value = this.path[0];
    this.show();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  // These four serve layout.js, as those of a run do.
  *longestWords() {
    const sentence = this.part(".sentence");
    const now = sentence.textContent;
    sentence.textContent = "mn ".repeat(LONGEST_SENTENCE / 3.6);
    yield;
    sentence.textContent = now;
  }

  heightOfLists() {
    return 0;
  }

  heightOfRest() {
    return { least: 50, usual: 100, whole: 100 };
  }

  fit() {
    this.board.draw();
  }

  get here() {
    return this.path.at(-1);
  }

  // A direction keeps its place, with no `cell` if it has no move. Of many, only the legal show.
  get choices() {
    const from = coordinatesOf(this.here);
    const all = BOARD.directions.map(([words, step]) => {
      const landing = `(${from.map((at, axis) => at + step[axis] * BOARD.jumps[this.here])})`;
      return { words, cell: BOARD.moves[this.here].find((cell) => cellName(cell) === landing) };
    });
    return all.length > MOST_BUTTONS ? all.filter(({ cell }) => cell !== undefined) : all;
  }

  begin(start) {
    this.path = [start];
    this.show();
  }

  jump(cell) {
    if (cell === undefined || cell < 0) return;
    if (!BOARD.moves[this.here].includes(cell))
      return this.show(`${cellName(cell)} is not one ${MOVE} away. `);
    this.path.push(cell);
    this.show();
  }

  // The jump that goes straight along a row or a column of the sheet, if there is one.
  jumpTowards(down, right) {
    const [row, column] = BOARD.places[this.here];
    const leadsThere = (cell) =>
      Math.sign(BOARD.places[cell][0] - row) === down &&
      Math.sign(BOARD.places[cell][1] - column) === right;
    this.jump(BOARD.moves[this.here].findLast(leadsThere));
  }

  undo() {
    if (this.path.length > 1) this.path.pop();
    this.show();
  }

  picture() {
    const walked = new Set(this.path);
    const next = new Set(BOARD.moves[this.here]);
    const state = (cell) =>
      next.has(cell)
        ? "frontier"
        : !walked.has(cell)
          ? "unseen"
          : GOALS.has(this.here)
            ? "path"
            : "trail";
    const look = (cell) => ({ ...UNSEEN, state: state(cell) });
    return {
      ...UNFINISHED,
      look,
      starts: { [this.path[0]]: "S" },
      focus: this.here,
      fan: "out",
      move: null,
      edges: [],
      hasNotes: false,
      path: this.path,
    };
  }

  // What the path has cost so far, the least that a whole one costs, and the words for them.
  score() {
    const [start] = this.path;
    const moves = this.path.length - 1;
    const told = counted(moves, "move");
    if (!DATA.runs[0].hasCosts) {
      const least = BOARD.distances[start];
      return { told, isBest: moves === least, best: "shortest", least: `takes ${least}` };
    }
    const { noun, ofMoves, least } = DATA.costs;
    const costOf = (from, n) => ofMoves[from][BOARD.moves[from].indexOf(this.path[n + 1])];
    const cost = this.path.slice(0, -1).reduce((total, from, n) => total + costOf(from, n), 0);
    return {
      told: `${told}, of ${noun} ${figure(cost)} in all`,
      isBest: cost <= least[start] * (1 + 1e-9),
      best: "cheapest",
      least: `has ${noun} ${figure(least[start] ?? 0)}`,
    };
  }

  verdict() {
    const { here, path } = this;
    const { told, isBest, best, least } = this.score();
    if (GOALS.has(here)) {
      const comparison = isBest ? `That is the ${best} possible.` : `The ${best} path ${least}.`;
      return `You reached the goal in ${told}. ${comparison}`;
    }
    if (BOARD.distances[here] >= 0)
      return `You are on ${cellName(here)} after ${told}. Choose a ${MOVE}.`;
    const slip = path.findIndex((cell) => BOARD.distances[cell] < 0);
    const when = slip
      ? `The goal went out of reach with move ${slip}`
      : "The goal is out of reach from the start";
    if (!BOARD.hasArcs) return `${when}.`;
    if (BOARD.moves[here].length === 0) {
      const why =
        BOARD.jumps[here] === 0
          ? "it holds 0"
          : "every jump from it leaves the board or meets a wall";
      return `${when}. ${cellName(here)} is a sink: ${why}.`;
    }
    const isTrapped = BOARD.classNames[BOARD.classes[here]] === "trapped";
    return `${when}. ${isTrapped ? "From here every play ends in a sink." : "From here you can circle for ever, but never reach it."}`;
  }

  // Where the nearest goal is, if none can be seen.
  bearing() {
    if (!this.board.pans || BOARD.goals.some((goal) => this.board.isInSight(goal))) return "";
    const goal = BOARD.goals.reduce((a, b) => (span(this.here, b) < span(this.here, a) ? b : a));
    const [down, right] = BOARD.places[goal].map((at, axis) => at - BOARD.places[this.here][axis]);
    const way = (far, back, on) => (far ? [`${Math.abs(far)} ${far < 0 ? back : on}`] : []);
    const ways = [...way(down, "up", "down"), ...way(right, "left", "right")];
    return ` The goal is at ${[cellName(goal), ...ways].join(", ")}.`;
  }

  say() {
    const sentence = this.remark + this.verdict() + this.bearing();
    if (this.part(".sentence").textContent !== sentence)
      this.part(".sentence").textContent = sentence;
  }

  show(remark = "") {
    const choices = this.part("#choices");
    const focused = [...choices.children].indexOf(document.activeElement);
    choices.replaceChildren(
      ...this.choices.map(({ words, cell }, n) => {
        const button = Object.assign(element("button", words), { disabled: cell === undefined });
        const title = button.disabled ? "" : `To ${cellName(cell)} (key ${n + 1})`;
        return Object.assign(button, { onclick: () => this.jump(cell), title });
      }),
    );
    this.part("#undo").disabled = this.path.length < 2;
    const enabled = [choices.children[focused], ...choices.children].find(
      (b) => b?.disabled === false,
    );
    if (focused >= 0) (enabled ?? this.part("#undo")).focus();
    this.remark = remark;
    this.say();
    this.part("#route").textContent = this.path.map(cellName).join(" → ");
    this.board.pointed = -1;
    this.board.draw();
    remember("game", this.path);
  }
}
