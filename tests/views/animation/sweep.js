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

// A long row scrolls, so there only the cell at work must be seen.
function isBoardSeen({ canvas, sheet }, focus) {
  if (Math.min(BOARD.height, BOARD.width) > 2) return isSeen(canvas);
  const { left, top } = canvas.getBoundingClientRect();
  const [x, y] = sheet.centre(Math.max(focus, 0), -0.5, -0.5);
  return focus < 0 || isSeen(canvas, new DOMRect(left + x, top + y, sheet.size, sheet.size));
}

function* faultsOfList({ list }, rows) {
  const more = list.querySelector("button");
  if (!more && list.children.length !== rows.length) yield "a list lacks rows";
  if (rows.length === 0) return;
  const atWork = list.querySelector("[aria-current]"); // none, after a race that nobody wins
  if (atWork && !isSeen(atWork)) yield "the row at work is hidden";
  const before = list.scrollTop;
  list.scrollTop = list.scrollHeight;
  if (!isSeen(list.lastChild)) yield "the end of a list is out of reach";
  list.scrollTop = before;
}

function* faultsOfRun(run) {
  if (!isBoardSeen(run.board, run.scene.change.focus)) yield "the board is cut";
  if (!isSeen(run.part(".sentence"))) yield "the caption is cut";
  const lit = run.part(".source [aria-current]");
  if (lit && !isSeen(lit)) yield "the lit line is cut";
  for (const [n, list] of run.lists.entries()) yield* faultsOfList(list, run.scene.lists[n]);
}

function* faultsOfControls() {
  if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways";
  for (const control of document.querySelectorAll(".bar > *, #failures button")) {
    if (control.offsetParent && !isSeen(control)) yield `${control.id || "a button"} is cut`;
  }
}

// Where the runs do not fit in the window together, each is judged when it has been scrolled to.
function faultsOfEveryStep(stride) {
  const faults = new Map();
  for (let step = 0; step <= lastStep; step += stride) {
    seek(step);
    const found = [...faultsOfControls()];
    for (const run of runs) {
      if (innerWidth < 1280) run.root.scrollIntoView({ block: "nearest" });
      found.push(...faultsOfRun(run));
    }
    for (const fault of found) faults.set(fault, [...(faults.get(fault) ?? []), step]);
  }
  return [...faults].map(([fault, steps]) => `${fault} at ${steps.length} steps, from ${steps[0]}`);
}

function faultsOfTheGame() {
  set("isGame", true);
  game.jump(BOARD.moves[game.here][0]);
  const faults = [...faultsOfControls()];
  if (!isBoardSeen(game.board, game.here)) faults.push("the board of the game is cut");
  if (!isSeen(game.root.querySelector(".sentence"))) faults.push("the game's caption is cut");
  return faults;
}

window.sweep = (stride) => [...faultsOfEveryStep(stride), ...faultsOfTheGame()];
