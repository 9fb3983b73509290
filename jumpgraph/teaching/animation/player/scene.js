// The recorded changes of one run, played forwards and backwards. Nothing here draws.

export const UNSEEN = {
  state: "unseen",
  parent: -1,
  note: "",
  facts: "",
  group: -1,
  hue: -1,
  tokens: [],
};
export const UNFINISHED = { path: [], faults: [], stray: null, hasFailed: false };

export class Scene {
  constructor(run) {
    this.run = run;
    this.looks = new Map();
    this.lists = run.lists.map(() => []); // each back to front, so that a stack's top is cheap
    this.edges = [];
    this.undos = [];
    this.seek(0);
  }

  get change() {
    const about = this.run.changes[this.undos.length - 1].slice(3);
    const [sentence, counts, focus, fan, move, turn, lines, file] = about;
    const isEnd = this.undos.length === this.run.changes.length;
    const { path, faults, stray, hasFailed } = isEnd ? this.run : UNFINISHED;
    const edges = { edges: this.edges, edge: this.undos.at(-1).edge };
    return {
      sentence,
      counts,
      focus,
      fan,
      move,
      turn,
      lines,
      file,
      path,
      faults,
      stray,
      hasFailed,
      ...edges,
    };
  }

  look(cell) {
    return this.looks.get(cell) ?? UNSEEN;
  }

  seek(step) {
    const wanted = Math.min(step + 1, this.run.changes.length);
    while (this.undos.length < wanted) this.apply(this.run.changes[this.undos.length]);
    while (this.undos.length > wanted) this.undo(this.undos.pop());
  }

  apply([looks, rows, edge]) {
    const undo = { looks: looks.map(([cell]) => [cell, this.look(cell)]), rows: [], edge };
    if (edge) this.edges.push(edge);
    for (const [cell, state, parent, note, facts, group, hue, tokens] of looks) {
      this.looks.set(cell, { state, parent, note, facts, group, hue, tokens });
    }
    for (const row of rows) undo.rows.push(this.edit(row));
    this.undos.push(undo);
  }

  undo({ looks, rows, edge }) {
    if (edge) this.edges.pop();
    for (const [cell, look] of looks) this.looks.set(cell, look);
    for (const row of rows.reverse()) this.edit(row);
  }

  // Insert a row, or remove one for null, and return the edit that takes it back.
  edit([number, position, row]) {
    const list = this.lists[number];
    if (row === null) return [number, position, list.splice(list.length - 1 - position, 1)[0]];
    list.splice(list.length - position, 0, row);
    return [number, position, null];
  }
}

// What each list of a run comes to at its fullest, and whether a row of it is ever stale.
export function surveyLists(run) {
  const surveys = run.lists.map(() => ({ now: 0, entries: 0, characters: 1, hasStale: false }));
  for (const [, edits] of run.changes) {
    for (const [number, , row] of edits) {
      const survey = surveys[number];
      const [text, isStale] = row ?? ["", false];
      survey.now += row ? 1 : -1;
      survey.entries = Math.max(survey.entries, survey.now);
      survey.characters = Math.max(survey.characters, text.length);
      survey.hasStale ||= isStale;
    }
  }
  return surveys;
}
