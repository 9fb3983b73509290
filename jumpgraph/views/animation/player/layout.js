// How the runs share the window. Each part of a run gets the room that it needs at its largest,
// so nothing moves as the steps go by. layout.css does the rest.

import { BOARD } from "./data.js";
import { GUTTER } from "./sheet.js";

const ASPECT = (BOARD.width + 1) / (BOARD.height + 1);
export const IS_WIDE = ASPECT > 2.2;
const MOST_CELLS_WITH_WHOLE_LISTS = 100;

// All in pixels.
const GAP = 6; // between two rows of runs
const SCROLLING_RUN = 400; // its height
const LOWEST_BOARD = 130;
const TYPE = { smallest: 10, usual: 14, largest: 22 }; // of the lists

export const isPhone = () => innerWidth < 760 || innerHeight < 500;
const isFolded = () => document.body.classList.contains("folded");
const most = (views, measure) => Math.max(...views.map(measure));

// Those in which all runs are in view, the largest board first; and last, one that scrolls.
function gridsFor(main) {
  const count = main.childElementCount;
  const narrowest = isPhone() ? 165 : 240;
  const widest = Math.max(Math.min(count, Math.floor(main.clientWidth / narrowest)), 1);
  const grids = Array.from({ length: widest }, (_, n) => {
    const rows = Math.ceil(count / (n + 1));
    const height = Math.floor((main.clientHeight + GAP) / rows) - GAP;
    return gridOf(n + 1, main.clientWidth / (n + 1), height);
  });
  const inView = grids.filter(({ height, isBeside }) => height >= (isBeside ? 160 : 230));
  const { columns, width } = grids[Math.max(Math.min(widest, Math.floor(innerWidth / 300)), 1) - 1];
  const scrolling = gridOf(columns, width, Math.min(main.clientHeight, SCROLLING_RUN));
  return [...inView.sort((a, b) => b.board - a.board), scrolling];
}

// `board` is about how wide that will be.
function gridOf(columns, width, height) {
  const isBeside = width >= 1.2 * height && (!IS_WIDE || (width > 500 && height < 330));
  const share = isFolded() && !isPhone() ? 0.66 : width < 700 ? 0.46 : 0.52;
  const board = isBeside
    ? Math.min(share * width, (height - 25) * ASPECT + 10)
    : Math.min(width, (isFolded() ? height - 130 : 0.5 * height) * ASPECT);
  return { columns, width, height, isBeside, board };
}

// `views` have `longestWords()`, `heightOfLists(type)` and `heightOfRest()`, and `fit()`.
export function arrange(main, views) {
  const grids = gridsFor(main);
  let lack = 0;
  for (const grid of grids) {
    lack = apply(grid, main, views);
    if (lack <= 0) break;
  }
  if (lack > 0) apply({ ...grids.at(-1), height: grids.at(-1).height + lack }, main, views);
  for (const view of views) view.fit(main.classList.contains("abreast"));
}

// Return how much higher a run would have to be for its lists to be whole.
function apply({ columns, width, height, isBeside, board }, main, views) {
  const set = (name, pixels) => main.style.setProperty(name, `${Math.ceil(pixels)}px`);
  const isAbreast = !isBeside && width > 800;
  main.className = isBeside ? "beside" : isAbreast ? "stacked abreast" : "stacked";
  main.style.setProperty("--columns", columns);
  set("--height", height);
  set("--board", isBeside ? Math.max(board, 0.3 * width) : 0);
  main.style.setProperty("--words", "max-content");
  set("--words", Math.min(most(views, heightOfWords), (isBeside ? 0.8 : 0.4) * height));

  const needs = (type, rest) =>
    most(views, (view) => {
      const heights = [view.heightOfLists(type), view.heightOfRest()[rest]];
      return isAbreast ? Math.max(...heights) : heights[0] + heights[1];
    });
  const mustBeWhole = BOARD.places.length <= MOST_CELLS_WITH_WHOLE_LISTS && !isPhone();
  const least = needs(mustBeWhole ? TYPE.smallest : 0, "least");
  let room = -most(views, (view) => -view.part(".details").clientHeight);
  if (!isBeside) {
    const whole = ((width - 2 * GUTTER) * (BOARD.height + 0.5)) / BOARD.width + 2 * GUTTER;
    const details = Math.max(Math.min(needs(TYPE.usual, "usual"), 0.42 * room), least);
    const highest = Math.max(whole, IS_WIDE ? 26 * BOARD.height + 2 * GUTTER + 20 : 0);
    const lowest = Math.min(highest, isPhone() ? 0.75 * LOWEST_BOARD : LOWEST_BOARD);
    const stage = Math.max(Math.min(highest, room - details), lowest);
    set("--board", stage);
    room -= stage + 1;
  }
  const types = Array.from(
    { length: TYPE.largest - TYPE.smallest + 1 },
    (_, n) => TYPE.largest - n,
  );
  const fits = (type) => needs(type, type > TYPE.usual ? "whole" : "least") <= room;
  set("--type", types.find((type) => fits(type) && (type >= 12 || mustBeWhole)) ?? 13);
  return !isFolded() && (mustBeWhole || views.length > 1) ? least - room : 0;
}

function heightOfWords(view) {
  const words = view.part(".words");
  return Math.max(...Array.from(view.longestWords(), () => words.offsetHeight + 1));
}
