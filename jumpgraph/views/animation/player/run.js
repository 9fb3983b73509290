// One search or race on the page: its board, sentence, counts, lists and source.

import { BoardView, drawSign } from "./board.js";
import { BOARD, DATA, PALETTE } from "./data.js";
import { Scene } from "./scene.js";

const MOST_ROWS = 60;

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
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
    for (const line of run.source) {
      const indent = Math.max(line.search(/\S/), 0) / (DATA.runs.length > 2 ? 2 : 1); // narrow columns need the room
      const item = this.part(".source").appendChild(
        element("li", " ".repeat(indent) + line.trimStart()),
      );
      item.style.setProperty("--hang", `${indent + 4}ch`); // of a line that wraps
    }
    this.part(".source").hidden = !run.source.length;
    for (const [state, meaning] of Object.entries(run.legend)) {
      const swatch = Object.assign(element("canvas"), { width: 48, height: 48 });
      const pen = swatch.getContext("2d");
      swatch.style.width = "1.2em";
      pen.fillStyle = PALETTE.states[state][0];
      pen.fillRect(0, 0, 48, 48);
      drawSign(pen, state, 24, 24, 11, PALETTE.states[state][1]);
      this.part(".legend").append(element("li", swatch, meaning));
    }
    if (run.notes && Math.max(BOARD.width, BOARD.height) < 20)
      this.part(".legend").append(element("li", `small number: ${run.notes}`));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  show(step, isPlaying) {
    this.scene.seek(step);
    const { sentence, counts, line } = this.scene.change;
    this.part(".sentence").setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.part(".sentence").textContent = sentence;
    this.part(".counts").replaceChildren(
      ...this.run.counters.flatMap((name, n) => [
        element("span", `${name} `, element("b", counts[n].toLocaleString("en"))),
        " ",
      ]),
    );
    this.scene.lists.forEach((rows, n) => {
      const more = rows.length > MOST_ROWS ? [`… ${rows.length - MOST_ROWS} more`] : [];
      this.lists[n].replaceChildren(
        ...[...rows.slice(-MOST_ROWS).reverse(), ...more].map((row) => element("li", row)),
      );
    });
    this.board.draw();
    this.light(line);
  }

  // The source gets what is left of the window, so that the running line is always on screen.
  light(line) {
    const source = this.part(".source");
    const lit = line === null ? null : source.children[line - this.run.firstLine];
    source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    lit?.setAttribute("aria-current", "step");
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
