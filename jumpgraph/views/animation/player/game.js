// "Try it yourself": jump from the start by hand. The classes and distances come from Python.

import { BoardView } from "./board.js";
import { BOARD, cellName, counted, DATA, GOALS } from "./data.js";
import { element } from "./run.js";
import { UNSEEN } from "./scene.js";

export class Game {
  constructor(root) {
    this.root = root;
    this.board = new BoardView(
      root.querySelector(".stage"),
      () => this.picture(),
      (cell) => this.jump(cell),
    );
    const players = root.querySelector("#player");
    players.append(...DATA.starts.map(([name, cell]) => new Option(`from ${name}’s start`, cell)));
    players.hidden = DATA.starts.length < 2;
    players.onchange = root.querySelector("#again").onclick = () =>
      this.begin(Number(players.value));
    root.querySelector("#undo").onclick = () => this.undo();
    this.begin(DATA.starts[0][1]);
  }

  get here() {
    return this.path.at(-1);
  }

  begin(start) {
    this.path = [start];
    this.show();
  }

  jump(cell) {
    if (cell === undefined || cell < 0) return;
    if (!BOARD.moves[this.here].includes(cell))
      return this.show(`${cellName(cell)} is not one jump away. `);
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
      look,
      starts: { [this.path[0]]: "S" },
      focus: this.here,
      fan: "out",
      move: null,
      edges: [],
      path: this.path,
    };
  }

  verdict() {
    const { here, path } = this;
    const moves = path.length - 1;
    const shortest = BOARD.distances[path[0]];
    if (GOALS.has(here)) {
      const comparison =
        moves === shortest
          ? "That is the shortest possible."
          : `The shortest path takes ${shortest}.`;
      return `You reached the goal in ${counted(moves, "move")}. ${comparison}`;
    }
    if (BOARD.distances[here] >= 0)
      return `You are on ${cellName(here)} after ${counted(moves, "move")}. Choose a jump.`;
    const slip = path.findIndex((cell) => BOARD.distances[cell] < 0);
    const when = slip
      ? `The goal went out of reach with move ${slip}`
      : "The goal is out of reach from the start";
    if (BOARD.moves[here].length === 0) {
      const why =
        BOARD.jumps[here] === 0
          ? "it holds 0"
          : "every jump from it leaves the board or lands on a wall";
      return `${when}. ${cellName(here)} is a sink: ${why}.`;
    }
    const isTrapped = BOARD.classNames[BOARD.classes[here]] === "trapped";
    return `${when}. ${isTrapped ? "From here every play ends in a sink." : "From here you can circle for ever, but never reach it."}`;
  }

  show(remark = "") {
    const choices = this.root.querySelector("#choices");
    const hadFocus = choices.contains(document.activeElement);
    choices.replaceChildren(
      ...BOARD.moves[this.here].map((cell, n) => {
        const button = element("button", `${n + 1}: ${cellName(cell)}`);
        return Object.assign(button, { onclick: () => this.jump(cell), title: `Jump (${n + 1})` });
      }),
    );
    this.root.querySelector("#undo").disabled = this.path.length < 2;
    if (hadFocus) (choices.firstChild ?? this.root.querySelector("#undo")).focus();
    this.root.querySelector(".sentence").textContent = remark + this.verdict();
    this.root.querySelector("#route").textContent = this.path.map(cellName).join(" → ");
    this.board.draw();
  }
}
