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
    const [sentence, counts, line, focus, fan, move, turn] = about;
    const isEnd = this.undos.length === this.run.changes.length;
    const ending = { path: isEnd ? this.run.path : [], hasFailed: isEnd && this.run.hasFailed };
    return { sentence, counts, line, focus, fan, move, turn, edges: this.edges, ...ending };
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

// What the lists of a run come to at their fullest, and whether a row is ever stale.
export function surveyLists(run) {
  let rows = 0;
  let mostRows = 0;
  let longest = 0;
  let hasStale = false;
  for (const [, edits] of run.changes) {
    for (const [, , row] of edits) {
      const [text, isStale] = row ?? ["", false];
      rows += row ? 1 : -1;
      mostRows = Math.max(mostRows, rows);
      longest = Math.max(longest, text.length);
      hasStale ||= isStale;
    }
  }
  return { characters: mostRows * (longest + 3), hasStale };
}
