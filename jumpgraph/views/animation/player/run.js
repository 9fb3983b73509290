// One search or race on the page: its board, sentence, counts, lists and source.

import { BoardView } from "./board.js";
import { DATA, PALETTE } from "./data.js";
import { addLine, DASHES, drawSign } from "./pen.js";
import { Scene } from "./scene.js";

const MOST_ROWS = 60;

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}

function swatchOf(colours) {
  const swatch = Object.assign(element("canvas"), { width: 48, height: 48 });
  const pen = swatch.getContext("2d");
  swatch.style.width = "1.2em";
  for (const [n, colour] of colours.entries()) {
    pen.fillStyle = colour;
    pen.fillRect((48 * n) / colours.length, 0, 48, 48);
  }
  return swatch;
}

// Show the rows that fit whole, the next to leave first, and say how many more there are.
function fill(list, rows) {
  list.replaceChildren(
    ...rows
      .slice(-MOST_ROWS)
      .reverse()
      .map((row) => element("li", row)),
  );
  const more = element("li");
  const isClipped = () => list.scrollHeight > list.clientHeight;
  if (rows.length <= MOST_ROWS && !isClipped()) return;
  const bottom = list.getBoundingClientRect().bottom;
  const hidden = [...list.children].filter((item) => item.getBoundingClientRect().bottom > bottom);
  for (const item of hidden) item.remove();
  list.append(more);
  for (;;) {
    more.textContent = `… ${rows.length - list.childElementCount + 1} more`;
    if (!isClipped() || list.childElementCount < 3) return;
    more.previousSibling.remove();
  }
}

export class RunView {
  constructor(run, holder) {
    this.run = run;
    this.scene = new Scene(run);
    this.root = holder.appendChild(
      document.getElementById("run").content.firstElementChild.cloneNode(true),
    );
    this.part("h2").textContent = run.title;
    this.board = new BoardView(this.part(".stage"), () => ({
      ...this.scene.change,
      starts: run.starts,
      look: (cell) => this.scene.look(cell),
    }));
    this.lists = run.lists.map((name) => {
      const list = element("ol");
      this.part(".lists").append(element("div", element("h3", name), list));
      return list;
    });
    for (const [n, line] of run.source.entries()) {
      const indent = Math.max(line.search(/\S/), 0) / (DATA.runs.length > 2 ? 2 : 1); // narrow columns need the room
      const item = this.part(".source").appendChild(
        element("li", " ".repeat(indent) + line.trimStart()),
      );
      item.dataset.line = run.firstLine + n;
      item.style.setProperty("--hang", `${indent + 4}ch`); // of a line that wraps
    }
    this.part(".source").hidden = !run.source.length;
    this.notes = element("li", `small number: ${run.notes}`);
    this.part(".legend").append(...this.keys(), this.notes);
    if (run.hint) this.part(".lists").append(element("p", run.hint));
  }

  *keys() {
    for (const [state, meaning] of Object.entries(this.run.legend)) {
      const [ground, ink] = PALETTE.states[state];
      const swatch = swatchOf([ground]);
      drawSign(swatch.getContext("2d"), state, 24, 24, 11, ink);
      yield element("li", swatch, meaning);
    }
    if (this.run.hasGroups) {
      const colours = PALETTE.groups.slice(0, 4).map(([ground]) => ground);
      yield element("li", swatchOf(colours), "components, numbered in the order found");
    }
    for (const name of this.run.edgeClasses) {
      const swatch = swatchOf(["#FFFFFF"]);
      const pen = swatch.getContext("2d");
      Object.assign(pen, { strokeStyle: PALETTE.edges[name] ?? PALETTE.ink, lineWidth: 8 });
      pen.setLineDash((DASHES[name] ?? []).map((dash) => 2 + 4 * dash));
      addLine(pen, [
        [0, 24],
        [48, 24],
      ]);
      pen.stroke();
      yield element("li", swatch, `${name} edge`);
    }
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  show(step, isPlaying) {
    this.scene.seek(step);
    const { sentence, counts, line, hasFailed } = this.scene.change;
    this.part(".sentence").setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.part(".sentence").textContent = sentence;
    this.part(".counts").replaceChildren(
      ...this.run.counters.flatMap((name, n) => [
        element("span", `${name} `, element("b", counts[n].toLocaleString("en"))),
        " ",
      ]),
    );
    for (const [n, rows] of this.scene.lists.entries()) fill(this.lists[n], rows);
    this.board.draw();
    this.notes.hidden = !(this.run.notes && this.board.hasRoomForNotes);
    this.light(line, hasFailed);
  }

  // The source gets what is left of the window, so that the running line is always on screen.
  light(line, hasFailed) {
    const source = this.part(".source");
    const lit = line === null ? null : source.children[line - this.run.firstLine];
    source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    lit?.setAttribute("aria-current", "step");
    source.classList.toggle("failed", hasFailed);
    const room = innerHeight - source.getBoundingClientRect().top - scrollY - 45;
    source.style.maxHeight =
      window.self === window.top && innerWidth >= 760 ? `${Math.max(room, 70)}px` : "";
    if (
      lit &&
      (lit.offsetTop < source.scrollTop ||
        lit.offsetTop + lit.offsetHeight > source.scrollTop + source.clientHeight)
    ) {
      source.scrollTop = lit.offsetTop + (lit.offsetHeight - source.clientHeight) / 2;
    }
  }
}
