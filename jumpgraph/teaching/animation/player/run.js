// One search or race on the page: its board, sentence, counts, lists and source.

import { BoardView } from "./board.js";
import { BOARD, cellName, DATA, describe, element, isPhone, withCode } from "./data.js";
import { hasRoomForLines } from "./jumps.js";
import { hasRoomForNotes } from "./labels.js";
import { keysOf } from "./legend.js";
import { ListView } from "./lists.js";
import { Scene, surveyLists } from "./scene.js";
import { SourceView } from "./source.js";

const ROOM_OF_A_CARD = 130; // pixels
const SENTENCES_TO_MEASURE = 8;

export class RunView {
  constructor(run, holder) {
    this.run = run;
    this.scene = new Scene(run);
    this.root = holder.appendChild(
      document.getElementById("run").content.firstElementChild.cloneNode(true),
    );
    this.root.classList.toggle("sourced", run.sources.length > 0);
    this.part("h2 span").textContent = run.title;
    this.board = new BoardView(this.root, {
      picture: () => ({
        ...this.scene.change,
        starts: run.starts,
        hasNotes: Boolean(run.notes),
        labelWidth: run.labelWidth,
        stacksTrail: run.stacksTrail,
        look: (cell) => this.scene.look(cell),
      }),
      describe: (cell) => [describe(cell, run), ...this.knownOf(cell)].join("\n"),
    });
    const surveys = surveyLists(run);
    this.lists = run.lists.map((name, n) => {
      if (this.isListOfEdges(n)) return this.listOfEdges();
      const title = run.numbers[n] ? `${name}: ${run.numbers[n]}` : name;
      return new ListView(title, this.part(".lists"), surveys[n]);
    });
    this.part(".tip").append(...withCode(run.hint));
    this.part(".tip").hidden = !run.hint;
    for (const [name, fact] of Object.entries(run.facts)) {
      this.part(".facts").append(element("dt", name), element("dd", fact));
    }
    this.advice = element("li");
    const hasStale = surveys.some((survey) => survey.hasStale);
    this.part(".legend").append(...keysOf(run, hasStale), this.advice);
    this.source = new SourceView(this.root, run.sources);
    this.source.light(null, [], false);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  // All edges are on the board, and would fit no list. So it has those of the cell at work.
  isListOfEdges(n) {
    return this.run.edgeClasses.length > 0 && n === this.run.lists.length - 1;
  }

  listOfEdges() {
    const entries = BOARD.moves.reduce((most, moves) => Math.max(most, moves.length), 0);
    const longestClass = Math.max(...this.run.edgeClasses.map((name) => name.length));
    const characters = cellName(BOARD.places.length - 1).length + longestClass + 2;
    return new ListView("edges from this cell", this.part(".lists"), { entries, characters });
  }

  rowsOf(n) {
    if (!this.isListOfEdges(n)) return this.scene.lists[n];
    const { edges, focus } = this.scene.change;
    const own = edges.filter(([source]) => source === focus);
    return own.map(([, target, name]) => [`→${cellName(target)} ${name}`, false]);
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

  // These four serve layout.js. This one shows the longest sentences, one after another.
  *longestWords() {
    this.root.classList.remove("ended");
    const { changes, counters } = this.run;
    this.longest ??= [...new Set(changes.map((change) => change[3]))]
      .sort((a, b) => b.length - a.length)
      .slice(0, SENTENCES_TO_MEASURE);
    const counts = counters.map((_, n) => changes.reduce((most, c) => Math.max(most, c[4][n]), 0));
    for (const sentence of this.longest) yield this.say(`${sentence} …`, counts);
  }

  // With no size of type, the least in which each list shows an entry.
  heightOfLists(type) {
    if (!this.part(".lists").offsetWidth) return 0;
    if (!type) return 40 * this.lists.length;
    return this.lists.reduce((height, list) => height + list.layOut(type), 4);
  }

  heightOfRest() {
    this.part(".result").textContent = this.run.pathInWords;
    const most = BOARD.places.length > 400 ? 40 : 90; // a large board needs the room more
    const result = Math.min(this.part(".result").scrollHeight, most);
    const facts = this.part(".facts").scrollHeight + this.part(".tip").offsetHeight;
    const whole = Math.min(this.source.heightOf(Infinity), 0.5 * this.root.clientHeight);
    return {
      least: Math.min(result, isPhone() ? 22 : 60) + Math.min(facts, 22) + this.source.heightOf(2),
      usual: facts + Math.max(result + this.source.heightOf(2), this.source.heightOf(7)),
      whole: result + facts + whole,
    };
  }

  fit(isAbreast) {
    const room = this.part(".details").clientHeight;
    const type = Number.parseFloat(getComputedStyle(this.part(".lists")).fontSize);
    const { least } = this.heightOfRest();
    const wanted = this.heightOfLists(type);
    const share = Math.max(0.85 * (room - least), this.heightOfLists(0));
    const height = isAbreast ? room : wanted + least <= room + 1 ? wanted : share;
    this.root.style.setProperty("--lists", `${height}px`);
    this.source.fill((isAbreast ? room : room - height) - this.part(".facts").scrollHeight);
  }

  say(sentence, counts) {
    this.part(".sentence").textContent = sentence;
    this.part(".counts").replaceChildren(
      ...this.run.counters.flatMap((name, n) => [
        element("span", `${name} `, element("b", counts[n].toLocaleString("en"))),
        " ",
      ]),
    );
  }

  // Side by side, a run has `times`: the change that it shows at each tick of the clock.
  show(tick, isPlaying) {
    const { times, pathInWords } = this.run;
    this.scene.seek(times ? times[Math.min(tick, times.length - 1)] : tick);
    const { sentence, counts, turn, path } = this.scene.change;
    this.part(".sentence").setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.say(sentence, counts);
    this.part(".result").textContent = path.length ? pathInWords : "";
    this.root.classList.toggle("ended", path.length > 0);
    const mark = this.part("mark");
    mark.hidden = tick !== DATA.difference?.tick;
    mark.textContent = mark.hidden ? "" : `first difference: ${DATA.difference.turn}`;
    for (const [n, list] of this.lists.entries()) list.show(this.rowsOf(n), n ? 0 : turn);
    this.board.draw();
    this.advise();
    this.light();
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
    const more = missing.length ? `its ${missing.join(" and ")}` : "more";
    this.advice.textContent = `${small}point at a cell for ${more}`;
  }

  light() {
    const { file, lines, hasFailed } = this.scene.change;
    const lit = this.source.light(file, lines, hasFailed);
    const { card } = this.board; // of the cell that is pointed at; it must not cover the line
    card.style.bottom = "";
    if (!lit) return;
    const below = this.root.getBoundingClientRect().bottom - lit.getBoundingClientRect().top;
    if (lit.offsetHeight && below < ROOM_OF_A_CARD) card.style.bottom = `${below}px`;
  }

  // The step and the line at which it failed, in words, and the sentence that says how.
  get failure() {
    const { changes, hasFailed, sources, times } = this.run;
    if (!hasFailed) return null;
    const [sentence, , , , , , [line]] = changes.at(-1).slice(3);
    const step = (times ?? changes).length - 1;
    const place = `step ${step.toLocaleString("en")}`;
    return { step, sentence, place: line && sources.length ? `${place}, line ${line}` : place };
  }
}
