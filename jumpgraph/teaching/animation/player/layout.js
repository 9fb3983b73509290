// How the runs share the window. Each part of a run gets the room that it needs at its largest,
// so nothing moves as the steps go by. layout.css does the rest.

import { BOARD, isPhone } from "./data.js";
import { CELL_WITH_NOTES, GUTTER } from "./sheet.js";

const ASPECT = (BOARD.width + 1) / (BOARD.height + 1);
export const IS_WIDE = ASPECT > 2.2;
const MOST_CELLS_WITH_WHOLE_LISTS = 100;

// All in pixels.
const GAP = 6; // between two rows of runs
const SCROLLING_RUN = 400; // its height
const LOWEST_BOARD = 2 * GUTTER + 15 * Math.min(Math.max(BOARD.height, 6), 8);
const HEIGHT_THAT_PANS = 34 * (BOARD.height + 2) + 2; // a wide board, with readable cells
const withNotes = (cells) => (CELL_WITH_NOTES + 0.5) * cells + 2 * (GUTTER + 6);
const TYPE = { smallest: 10, scrolling: 12, usual: 14, largest: 22 }; // of the lists

const isFolded = () => document.body.classList.contains("folded");
const heightOf = (view, part) => view.part(part)?.offsetHeight ?? 0;
const most = (views, measure) => Math.max(...views.map(measure));

// Those in which all runs are in view, the largest board first. Then the same without the source,
// which gives way to the lists. Side by side, those come first whose cells have room for their
// small numbers. Last, one that scrolls.
function gridsFor(main) {
  const count = main.childElementCount;
  const narrowest = IS_WIDE ? 300 : isPhone() ? 165 : 240;
  const widest = Math.max(Math.min(count, Math.floor(main.clientWidth / narrowest)), 1);
  const grids = Array.from({ length: widest }, (_, n) => {
    const rows = Math.ceil(count / (n + 1));
    const height = Math.floor((main.clientHeight + GAP) / rows) - GAP;
    return gridOf(n + 1, main.clientWidth / (n + 1), height);
  });
  const inView = grids.filter(({ height, isBeside }) => height >= (isBeside ? 160 : 230));
  const { columns, width } = grids[Math.max(Math.min(widest, Math.floor(innerWidth / 300)), 1) - 1];
  const scrolling = gridOf(columns, width, Math.min(main.clientHeight, SCROLLING_RUN));
  inView.sort((a, b) => b.board - a.board);
  const tight = isPhone() ? [] : inView.map((grid) => ({ ...grid, isTight: true }));
  const isWideEnough = (grid) =>
    (grid.isBeside ? grid.board : grid.width - 12) >= withNotes(BOARD.width);
  const roomy =
    count > 1 && !isPhone() && !isFolded() ? [...inView, ...tight].filter(isWideEnough) : [];
  return [...roomy.map((grid) => ({ ...grid, hasNotes: true })), ...inView, ...tight, scrolling];
}

// `board` is about how wide that will be.
function gridOf(columns, width, height) {
  const isBeside = width >= 1.3 * height && (!IS_WIDE || (width > 500 && height < 330));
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
  if (lack > 0) apply({ ...grids.at(-1), height: grids.at(-1).height + lack + 4 }, main, views);
  for (const view of views) view.fit(main.classList.contains("abreast"));
}

// Return how much higher a run would have to be for its lists to be whole.
function apply(grid, main, views) {
  const { columns, width, height, isBeside, isTight, hasNotes, board } = grid;
  const set = (name, pixels) => main.style.setProperty(name, `${pixels}px`);
  const isAbreast = !isBeside && width > 800;
  const narrowest = Math.max(560, 0.85 * height, hasNotes ? withNotes(BOARD.width) / 0.54 : 0);
  const isPaired = !(isBeside || IS_WIDE || isFolded()) && width > narrowest;
  main.className = isBeside ? "beside" : isPaired ? "paired" : "stacked";
  main.classList.toggle("abreast", isAbreast);
  main.classList.toggle("tight", Boolean(isTight));
  main.classList.toggle("noted", Boolean(hasNotes));
  main.style.setProperty("--columns", columns);
  set("--height", height);
  set("--type", TYPE.usual);
  set("--board", isBeside ? Math.ceil(Math.max(board, 0.3 * width)) : 0);
  main.style.setProperty("--words", "max-content");
  set("--words", Math.min(most(views, heightOfWords), (isBeside ? 0.8 : 0.4) * height));

  const details = new Details(views, isAbreast);
  if (!isBeside) {
    const wanted = Math.floor(details.room - details.wanted(height));
    const usual = heightOfStage(wanted, isPaired, width, views);
    const stage = Math.max(usual, hasNotes ? withNotes(BOARD.height) : 0);
    set("--board", stage);
    details.room -= stage;
  }
  set("--type", details.type());
  const mayScroll = isFolded() || (views.length === 1 && !details.mustBeWhole);
  return mayScroll ? 0 : details.least - details.room;
}

// The lists, the path and the source of all runs, and the room that they have.
class Details {
  constructor(views, isAbreast) {
    const rooms = views.map((view) => view.part(".details").clientHeight - 1);
    this.room = Math.min(...rooms);
    this.spare = rooms.map((room) => room - this.room); // where a legend is shorter than another
    Object.assign(this, { views, isAbreast });
    this.mustBeWhole = BOARD.places.length <= MOST_CELLS_WITH_WHOLE_LISTS && !isPhone();
    this.least = this.needs(this.mustBeWhole ? TYPE.smallest : 0, "least");
  }

  // `rest` is "least", "usual" or "whole".
  needs(type, rest) {
    return most(this.views, (view, n) => {
      const heights = [view.heightOfLists(type), view.heightOfRest()[rest]];
      return (this.isAbreast ? Math.max(...heights) : heights[0] + heights[1]) - this.spare[n];
    });
  }

  // Of the room that they share with the board.
  wanted(heightOfRun) {
    if (heightOfRun < 330) return this.least;
    const share = BOARD.places.length > 36 ? 0.44 : 0.55;
    const spared = Math.min(share * this.room, this.room - LOWEST_BOARD);
    const usual = Math.min(this.needs(TYPE.usual, "usual"), spared);
    const readable = Math.min(this.needs(TYPE.usual, "least"), 0.55 * this.room);
    return Math.max(usual, this.mustBeWhole ? readable : 0, this.least);
  }

  // The largest in which the lists fit. Lists that scroll anyway keep a readable one.
  type() {
    const smallest = this.mustBeWhole ? TYPE.smallest : TYPE.scrolling;
    let type = TYPE.largest;
    while (type > smallest && this.needs(type, type > TYPE.usual ? "whole" : "least") > this.room) {
      type -= 1;
    }
    return type;
  }
}

function heightOfStage(wanted, isPaired, widthOfRun, views) {
  const across = (isPaired ? 0.55 : 1) * widthOfRun - 2 * GUTTER;
  const whole = (across * (BOARD.height + 0.5)) / BOARD.width + 2 * GUTTER;
  const highest = Math.ceil(Math.max(whole, IS_WIDE ? HEIGHT_THAT_PANS : 0));
  const beside = most(views, (view) => heightOf(view, ".words") + heightOf(view, ".legend"));
  const lowest = Math.min(highest, isPhone() ? 0.75 * LOWEST_BOARD : LOWEST_BOARD);
  return Math.max(Math.min(highest, wanted), lowest, isPaired ? beside : 0);
}

function heightOfWords(view) {
  const words = view.part(".words");
  return Math.max(...Array.from(view.longestWords(), () => words.offsetHeight + 1));
}
