// The clock that all runs share, the controls and the keys.

import { ARROWS, IS_WIDE, isDark } from "./board.js";
import { BOARD, DATA } from "./data.js";
import { Game } from "./game.js";
import { RunView } from "./run.js";

const SPEEDS = [1, 2.5, 5, 10, 25, 100, 400, 2000]; // steps a second
const byId = (id) => document.getElementById(id);

document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches
  ? "dark"
  : "light";
document.body.classList.toggle("wide", IS_WIDE);
const runs = DATA.runs.map((run) => new RunView(run, byId("runs")));
const game = new Game(byId("game"));
const lastStep = Math.max(...DATA.runs.map((run) => run.changes.length)) - 1;
const memory = openMemory();
const memoryKey = `${location.pathname} ${document.title} ${lastStep}`;
let step = Number(memory?.getItem(memoryKey)) || 0;
let timer = null;

function seek(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  byId("scrub").value = step;
  byId("clock").textContent = `${step.toLocaleString("en")} / ${lastStep.toLocaleString("en")}`;
  for (const run of runs) run.show(step, timer !== null);
  memory?.setItem(memoryKey, step);
}

// The step outlives a reload or a visit elsewhere. A notebook's frames share a store, so not theirs.
function openMemory() {
  try {
    return window.self === window.top ? sessionStorage : null;
  } catch {
    return null; // the browser's settings forbid it
  }
}

function fold(isFolded) {
  document.body.classList.toggle("folded", isFolded);
  byId("details").setAttribute("aria-pressed", !isFolded);
  seek(step);
}

function pause() {
  cancelAnimationFrame(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (step === lastStep) seek(0);
  byId("play").textContent = "Pause";
  let before = null;
  let owed = 1;
  timer = requestAnimationFrame(function tick(now) {
    owed += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
    before = now;
    if (owed >= 1) seek(step + Math.floor(owed));
    owed %= 1;
    if (step === lastStep) pause();
    else timer = requestAnimationFrame(tick);
  });
}

function goTo(wanted) {
  pause();
  seek(wanted);
}

function redraw() {
  seek(step);
  game.board.draw();
}

function setMode(isGame) {
  pause();
  byId("game").hidden = byId("keys-to-play").hidden = !isGame;
  byId("runs").hidden = byId("controls").hidden = byId("keys-to-watch").hidden = isGame;
  byId("try").setAttribute("aria-pressed", isGame);
  byId("watch").setAttribute("aria-pressed", !isGame);
  redraw();
}

function changeSpeed(by) {
  byId("speed").selectedIndex = Math.max(
    0,
    Math.min(SPEEDS.length - 1, byId("speed").selectedIndex + by),
  );
}

const actions = {
  first: () => goTo(0),
  back: () => goTo(step - 1),
  play: () => (timer === null ? play() : pause()),
  forward: () => goTo(step + 1),
  last: () => goTo(lastStep),
  details: () => fold(!document.body.classList.contains("folded")),
  watch: () => setMode(false),
  try: () => setMode(true),
  theme: () => {
    document.documentElement.dataset.theme = isDark() ? "light" : "dark";
    redraw();
  },
};
const skip = Math.ceil(lastStep / 10);
const keysEverywhere = { t: () => setMode(byId("game").hidden), d: actions.theme };
const keysToWatch = {
  " ": actions.play,
  l: actions.details,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: actions.first,
  End: actions.last,
  PageUp: () => goTo(step - skip),
  PageDown: () => goTo(step + skip),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};
const keysToPlay = { Backspace: () => game.undo(), u: () => game.undo() };
for (const [key, step] of Object.entries(ARROWS)) keysToPlay[key] = () => game.jumpTowards(...step);
for (let n = 1; n <= 9; n++) keysToPlay[n] = () => game.jump(BOARD.moves[game.here][n - 1]);

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    if (event.detail) event.currentTarget.blur(); // after a mouse click, Space should still play
    action();
  });
}
byId("scrub").max = lastStep;
byId("scrub").addEventListener("input", () => goTo(Number(byId("scrub").value)));
byId("speed").append(
  ...SPEEDS.map((speed) => new Option(`${speed} step${speed > 1 ? "s" : ""}/s`, speed)),
);
byId("speed").value = SPEEDS.find((speed) => speed > 2 && lastStep / speed <= 60) ?? SPEEDS.at(-1);

addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = { ...keysEverywhere, ...(byId("game").hidden ? keysToWatch : keysToPlay) }[key];
  const isOwnKey = key === " " && event.target.matches("button");
  if (!action || isOwnKey || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
addEventListener("resize", redraw);

// In a notebook the page lives in a frame, which should be as tall as the page.
new ResizeObserver(() => {
  if (window.frameElement) window.frameElement.style.height = `${document.body.offsetHeight + 2}px`;
}).observe(document.body);
fold(runs.length > 1 && Math.max(BOARD.width, BOARD.height) > 12 && !IS_WIDE);
