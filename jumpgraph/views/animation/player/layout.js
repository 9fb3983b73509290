// How the runs share the window, and where the parts of a run go. layout.css does the rest.

import { BOARD } from "./data.js";

const NARROWEST_RUN = 300; // pixels
const GAP = 10; // between two rows of runs, at most
const SCROLLING_RUN = 400; // its height
const ASPECT = (BOARD.width + 1) / (BOARD.height + 1);
export const IS_WIDE = ASPECT > 2.2;

const lowestRun = (width) => (width >= 900 ? 185 : 290);

// Of the grids in which all runs are in view, the one with the largest cells. Or else they scroll.
function bestGrid(main) {
  const count = main.childElementCount;
  const most = Math.max(Math.min(count, Math.floor(main.clientWidth / NARROWEST_RUN)), 1);
  const grids = Array.from({ length: most }, (_, n) => {
    const columns = n + 1;
    const width = main.clientWidth / columns;
    const height = main.clientHeight / Math.ceil(count / columns);
    return { columns, width, height, board: Math.min(width, 0.55 * height * ASPECT) };
  });
  const inView = grids.filter(({ width, height }) => height >= lowestRun(width));
  const scrolling = { ...grids.at(-1), height: Math.min(main.clientHeight, SCROLLING_RUN) };
  return inView.sort((a, b) => b.board - a.board)[0] ?? scrolling;
}

function arrangementOf(width, height, hasSource) {
  if (width >= 1.35 * height) return IS_WIDE ? "over" : "beside";
  return hasSource && !IS_WIDE && width >= 0.8 * height ? "paired" : "stacked";
}

export function arrange(main) {
  const { columns, width, height } = bestGrid(main);
  main.style.setProperty("--columns", columns);
  main.style.setProperty("--lowest", `${height - GAP}px`);
  main.style.setProperty("--aspect", ASPECT);
  for (const run of main.children) {
    const hasSource = run.matches("body:not(.folded) .sourced");
    run.dataset.arrangement = arrangementOf(width, height, hasSource);
  }
}
