// One search or race on the page: its board, sentence, counts, lists and source.

import { BoardView } from "./board.js";
import { hasRoomForNotes } from "./cells.js";
import { cellName, describe, element } from "./data.js";
import { hasRoomForLines } from "./jumps.js";
import { keysOf } from "./legend.js";
import { bringIntoView, ListView } from "./lists.js";
import { Scene, surveyLists } from "./scene.js";

const CHARACTERS_OF_A_SOURCE = 600; // the lists get as much room as the source if they hold this many
const ROOM_OF_A_CARD = 130; // pixels

export class RunView {
  constructor(run, holder) {
    this.run = run;
    this.scene = new Scene(run);
    this.root = holder.appendChild(
      document.getElementById("run").content.firstElementChild.cloneNode(true),
    );
    this.part("h2").textContent = run.title;
    this.board = new BoardView(this.root, {
      picture: () => ({
        ...this.scene.change,
        starts: run.starts,
        labelWidth: run.labelWidth,
        look: (cell) => this.scene.look(cell),
      }),
      describe: (cell) => [describe(cell, true), ...this.knownOf(cell)].join("\n"),
    });
    const { characters, hasStale } = surveyLists(run);
    const share = Math.min(Math.max(characters / CHARACTERS_OF_A_SOURCE, 0.3), 1.3);
    this.root.style.setProperty("--lists", `${10 * share}fr`);
    this.root.style.setProperty("--titles", run.lists.length || 1);
    this.lists = run.lists.map((name) => new ListView(name, this.part(".lists")));
    if (run.hint) this.part(".lists").append(element("p", run.hint));
    this.advice = element("li");
    this.part(".legend").append(...keysOf(run, hasStale), this.advice);
    this.listSource();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  listSource() {
    const { source, firstLine } = this.run;
    this.root.classList.toggle("sourced", source.length > 0);
    for (const [n, line] of source.entries()) {
      const item = this.part(".source").appendChild(element("li", line.trimStart()));
      item.dataset.line = firstLine + n;
      item.style.setProperty("--indent", Math.max(line.search(/\S/), 0));
    }
  }

  // All that the run knows of a cell at this step, a line at a time.
  *knownOf(cell) {
    const { state, parent, facts, group } = this.scene.look(cell);
    const meaning = group < 0 && this.run.legend[state];
    const from = parent >= 0 && `reached from ${cellName(parent)}`;
    const now = [meaning, facts, from].filter(Boolean).join("; ");
    if (now) yield `Now: ${now}.`;
    const edges = this.scene.edges.flatMap(([source, target, name]) => {
      if (source === cell) return [`${name} to ${cellName(target)}`];
      return target === cell ? [`${name} from ${cellName(source)}`] : [];
    });
    if (edges.length) yield `Edges: ${edges.join(", ")}.`;
  }

  show(step, isPlaying) {
    this.scene.seek(step);
    const { sentence, counts, line, turn, hasFailed } = this.scene.change;
    this.part(".sentence").setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.part(".sentence").textContent = sentence;
    this.part(".counts").replaceChildren(
      ...this.run.counters.flatMap((name, n) => [
        element("span", `${name} `, element("b", counts[n].toLocaleString("en"))),
        " ",
      ]),
    );
    for (const [n, list] of this.lists.entries()) list.show(this.scene.lists[n], n ? 0 : turn);
    this.board.draw();
    this.advise();
    for (const list of this.lists) list.follow();
    this.light(line, hasFailed);
  }

  // Say what the small numbers are, or what the board is too small to show.
  advise() {
    const { notes, labelWidth, edgeClasses } = this.run;
    const { sheet } = this.board;
    if (!sheet) return;
    const hasNotes = hasRoomForNotes(sheet, labelWidth);
    const lines = edgeClasses.length ? "edges" : "parent";
    const missing = [!hasNotes && notes, !hasRoomForLines(sheet) && lines].filter(Boolean);
    const small = notes && hasNotes ? `small number: ${notes} · ` : "";
    const advice = `${small}point at a cell for ${missing.length ? `its ${missing.join(" and ")}` : "more"}`;
    if (advice === this.advice.textContent) return;
    this.advice.textContent = advice;
    this.board.draw(); // the legend may have taken a line from it
  }

  light(line, hasFailed) {
    const source = this.part(".source");
    const lit = line === null ? null : source.children[line - this.run.firstLine];
    source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    source.classList.toggle("failed", hasFailed);
    const { card } = this.board; // of the cell that is pointed at; it must not cover the line
    card.style.bottom = "";
    if (!lit) return;
    lit.setAttribute("aria-current", "step");
    bringIntoView(source, lit);
    const below = this.root.getBoundingClientRect().bottom - lit.getBoundingClientRect().top;
    if (lit.offsetHeight && below < ROOM_OF_A_CARD) card.style.bottom = `${below}px`;
  }

  // The step and the line at which it failed, in words, and the sentence that says how.
  get failure() {
    const { changes, hasFailed, source, firstLine } = this.run;
    if (!hasFailed) return null;
    const [, , , sentence, , line] = changes.at(-1);
    const step = changes.length - 1;
    const isListed = line !== null && line - firstLine in source;
    return {
      step,
      sentence,
      place: `step ${step.toLocaleString("en")}${isListed ? `, line ${line}` : ""}`,
    };
  }
}
