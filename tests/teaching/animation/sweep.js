// Runs inside a page. Each function returns what is wrong with the layout, as sentences.

const SLACK = 1.5; // pixels

// Whether all of a box can be seen, in the window and in each box that scrolls around the element.
function isSeen(element, box = element.getBoundingClientRect()) {
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
  for (let around = element.parentElement; around; around = around.parentElement) {
    if (getComputedStyle(around).overflowY !== "visible")
      frames.push(around.getBoundingClientRect());
  }
  const holds = (frame) =>
    box.left > frame.left - SLACK &&
    box.right < frame.right + SLACK &&
    box.top > frame.top - SLACK &&
    box.bottom < frame.bottom + SLACK;
  return box.height > 0 && frames.every(holds);
}

// Where a board pans, only the cell at work must be seen.
function isBoardSeen({ canvas, sheet, stage, pans }, focus) {
  if (!isSeen(canvas)) return false;
  if (!pans || focus < 0) return true;
  const { left, top } = canvas.getBoundingClientRect();
  const [x, y] = sheet.centre(focus, -0.5, -0.5);
  const corner = [left + x - stage.scrollLeft, top + y - stage.scrollTop];
  return isSeen(canvas, new DOMRect(...corner, sheet.size, sheet.size));
}

const isProjected = () => innerWidth >= 1280;

function* faultsOfList({ list }, rows) {
  if (!list.offsetParent) return; // it is folded away
  const more = list.querySelector("button");
  if (!more && list.children.length !== rows.length) yield "a list lacks rows";
  if (rows.length === 0) return;
  const mustBeWhole = isProjected() && BOARD.places.length <= 100;
  if (mustBeWhole && !(isSeen(list.firstChild) && isSeen(list.lastChild))) yield "a list scrolls";
  const atWork = list.querySelector("[aria-current]"); // none, after a race that nobody wins
  if (atWork && !isSeen(atWork)) yield "the row at work is hidden";
  const before = list.scrollTop;
  list.scrollTop = list.scrollHeight;
  if (!isSeen(list.lastChild)) yield "the end of a list is out of reach";
  list.scrollTop = before;
}

// The text is measured anew, and the head is tried against it as the canvas fills it.
function coversALabel({ pen, sheet, picture }, { head, move }) {
  const [[x, y], tip] = head;
  const [across, down] = [BARB * (y - tip[1]), BARB * (tip[0] - x)];
  const shape = new Path2D(`M${tip}L${[x + across, y + down]}L${[x - across, y - down]}Z`);
  pen.resetTransform();
  return move.some((cell) =>
    labelsOf(sheet, picture(), cell).some(({ text, at, width, height }) => {
      pen.font = `600 ${height}px system-ui, sans-serif`;
      const half = Math.min(pen.measureText(text).width, width) / 2;
      const shares = [-1, -0.5, 0, 0.5, 1];
      const isUnder = (u, v) =>
        pen.isPointInPath(shape, at[0] + u * half, at[1] + 0.35 * v * height);
      return shares.some((u) => shares.some((v) => isUnder(u, v)));
    }),
  );
}

function* faultsOfArrows(board) {
  const { sheet } = board;
  for (const arrow of board.arrows.filter(({ head }) => head)) {
    const [base, tip] = arrow.head;
    const [from, to] = arrow.move.map((cell) => sheet.centre(cell));
    if (sheet.cellUnder(...tip) !== arrow.move[1]) yield "an arrow ends in another cell";
    if (String(arrow.points.at(-1)) !== String(base)) yield "a shaft stops short of its head";
    const way = (a, b) => Math.atan2(b[1] - a[1], b[0] - a[0]);
    if (Math.cos(way(base, tip) - way(from, to)) < 0.8) yield "a head points another way";
    if (sheet.size >= 28 && coversALabel(board, arrow)) yield "a head covers a label";
  }
}

function* faultsOfRun(run) {
  if (!isBoardSeen(run.board, run.scene.change.focus)) yield "the board is cut";
  const { sheet, pans } = run.board;
  const isTiny = sheet.size < (runs.length > 2 && !isProjected() ? 11 : 14);
  if (BOARD.width <= 11 && BOARD.height <= 8 && (isTiny || pans)) yield "the board has collapsed";
  const sentence = run.part(".sentence");
  if (!isSeen(sentence) || sentence.scrollHeight > sentence.clientHeight + SLACK) {
    yield "the caption is cut";
  }
  const lit = [...run.root.querySelectorAll(".source [aria-current]")].at(-1);
  if (lit?.offsetParent && !isSeen(lit)) yield "the lit line is cut";
  const result = run.part(".result");
  if (result.textContent && !isSeen(result)) yield "the path is cut";
  const isShort = isProjected() && run.run.path.length <= 25;
  if (isShort && result.scrollHeight > result.clientHeight + SLACK) yield "the path scrolls";
  for (const [n, list] of run.lists.entries()) yield* faultsOfList(list, run.rowsOf(n));
  yield* new Set(faultsOfArrows(run.board));
}

function* faultsOfControls() {
  if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways";
  for (const control of document.querySelectorAll(".bar > *, #failures button")) {
    if (control.offsetParent && !isSeen(control)) yield `${control.id || "a button"} is cut`;
  }
}

const placesOfBoards = () =>
  JSON.stringify(runs.map(({ board }) => board.stage.getBoundingClientRect()));

function faultsOfEveryStep(stride) {
  const faults = new Map();
  const places = placesOfBoards();
  for (let step = 0; step < lastStep + stride; step += stride) {
    seek(step);
    const found = [...faultsOfControls(), ...runs.flatMap((run) => [...faultsOfRun(run)])];
    if (placesOfBoards() !== places) found.push("a board has moved");
    for (const fault of found) faults.set(fault, [...(faults.get(fault) ?? []), step]);
  }
  return [...faults].map(([fault, steps]) => `${fault} at ${steps.length} steps, from ${steps[0]}`);
}

function faultsOfTheGame() {
  set("isGame", true);
  game.jump(BOARD.moves[game.here][0]);
  const faults = [...faultsOfControls()];
  if (!isBoardSeen(game.board, game.here)) faults.push("the board of the game is cut");
  if (BOARD.hasNumbers && game.board.sheet.size < 18) faults.push("the game shows no numbers");
  if (!isSeen(game.root.querySelector(".sentence"))) faults.push("the game's caption is cut");
  return faults;
}

window.sweep = (stride) => [...faultsOfEveryStep(stride), ...faultsOfTheGame()];
