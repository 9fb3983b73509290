// The clock that all runs share, the controls and the keys.

import { ARROWS } from "./board.js";
import { BOARD, DATA, element, isDark, isPhone, withCode } from "./data.js";
import { Game } from "./game.js";
import { arrange, IS_WIDE } from "./layout.js";
import { recall, remember } from "./memory.js";
import { RunView } from "./run.js";
import { zoom } from "./sheet.js";

const SPEEDS = [1, 2.5, 5, 10, 25, 100, 400, 2000]; // steps a second
const byId = (id) => document.getElementById(id);

const runs = DATA.runs.map((run) => new RunView(run, byId("runs")));
const game = new Game(byId("game"));
const lastStep = DATA.lastTick;
let step = recall("step") ?? (DATA.verdict ? lastStep : 0);
let timer = null;

function seek(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  byId("scrub").value = step;
  byId("clock").firstChild.textContent = step.toLocaleString("en");
  for (const run of runs) run.show(step, timer !== null);
  remember("step", step);
}

const sheetInView = () => (byId("game").hidden ? runs[0] : game).board.sheet;

// The switch is there only where the cells are small. It takes room, so they are measured again.
function redraw() {
  const button = byId("zoom");
  for (const isLast of [false, true]) {
    if (byId("game").hidden) arrange(byId("runs"), runs);
    else arrange(byId("game"), [game]);
    seek(step);
    if (isLast || button.hidden !== Boolean(sheetInView()?.hasTwoViews)) break;
    button.hidden = !button.hidden;
  }
  button.textContent = sheetInView()?.isCloseUp ? "Whole" : "Close-up";
}

// These are kept when the user changes them. Until then they follow the board and the system.
const settings = {
  isDark(isOn) {
    document.documentElement.dataset.theme = isOn ? "dark" : "light";
  },
  isFolded(isOn) {
    document.body.classList.toggle("folded", isOn);
    byId("details").setAttribute("aria-pressed", !isOn);
  },
  isCloseUp(isOn) {
    zoom.isCloseUp = isOn;
  },
  isGame(isOn) {
    pause();
    document.body.classList.toggle("playing", isOn);
    byId("game").hidden = !isOn;
    byId("runs").hidden = isOn;
    byId("try").setAttribute("aria-pressed", isOn);
    byId("watch").setAttribute("aria-pressed", !isOn);
  },
};

function set(name, isOn) {
  settings[name](isOn);
  remember(name, isOn);
  redraw();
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

function changeSpeed(by) {
  const select = byId("speed");
  select.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, select.selectedIndex + by));
  remember("speed", select.value);
}

function announceFailure({ failure, root }) {
  const place = Object.assign(element("span", ` to ${failure.place}`), { className: "roomy" });
  const button = element("button", "Go", place);
  button.onclick = () => {
    set("isFolded", false);
    goTo(failure.step);
    root.scrollIntoView({ block: "nearest" });
  };
  byId("failures").append(element("li", element("p", failure.sentence), button));
}

function announceVerdict({ kind, sentence }) {
  byId("failures").className = kind === "right" ? "passed" : kind;
  byId("failures").append(element("li", element("p", ...withCode(sentence))));
}

function offerDifference() {
  const { difference } = DATA;
  const button = Object.assign(byId("differ"), { hidden: false, disabled: !difference });
  button.title = difference?.sentence ?? "They come to the same cells, in the same order.";
  if (difference) byId("ticks").append(new Option("", difference.tick));
  else Object.assign(button, { className: "roomy", textContent: "Same order", ariaLabel: null });
}

function explainTheClock() {
  const note = element("span", "not in step: no expansions are known");
  note.title = `The order in which ${DATA.untimed.join(" and ")} takes its cells cannot be seen.`;
  byId("controls").append(Object.assign(note, { className: "roomy" }));
}

const actions = {
  differ: () => goTo(DATA.difference.tick),
  first: () => goTo(0),
  back: () => goTo(step - 1),
  play: () => (timer === null ? play() : pause()),
  forward: () => goTo(step + 1),
  last: () => goTo(lastStep),
  details: () => set("isFolded", !document.body.classList.contains("folded")),
  watch: () => set("isGame", false),
  try: () => set("isGame", true),
  zoom: () => set("isCloseUp", !sheetInView().isCloseUp),
  theme: () => set("isDark", !isDark()),
};
const skip = Math.ceil(lastStep / 10);
const keysEverywhere = {
  t: () => set("isGame", byId("game").hidden),
  d: actions.theme,
  z: actions.zoom,
};
const keysToWatch = {
  " ": actions.play,
  l: actions.details,
  ArrowLeft: ({ shiftKey }) => goTo(step - (shiftKey ? skip : 1)),
  ArrowRight: ({ shiftKey }) => goTo(step + (shiftKey ? skip : 1)),
  Home: actions.first,
  End: actions.last,
  PageUp: actions.back, // what a presenter's remote sends
  PageDown: actions.forward,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};
const keysToPlay = { Backspace: () => game.undo(), u: () => game.undo() };
for (const [key, step] of Object.entries(ARROWS)) keysToPlay[key] = () => game.jumpTowards(...step);
for (let n = 1; n <= 9; n++) keysToPlay[n] = () => game.jump(game.choices[n - 1]?.cell);

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    if (event.detail) event.currentTarget.blur(); // after a mouse click, Space should still play
    action();
  });
}
byId("scrub").max = lastStep;
byId("scrub").addEventListener("input", () => goTo(Number(byId("scrub").value)));
byId("speed").append(...SPEEDS.map((speed) => new Option(`${speed}/s`, speed)));
byId("speed").value =
  recall("speed") ?? SPEEDS.find((speed) => speed > 2 && lastStep / speed <= 60) ?? SPEEDS.at(-1);
byId("speed").addEventListener("change", () => changeSpeed(0));
byId("clock").firstChild.style.minWidth = `${lastStep.toLocaleString("en").length}ch`;
byId("clock").lastChild.textContent = ` / ${lastStep.toLocaleString("en")}`;

addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = { ...keysEverywhere, ...(byId("game").hidden ? keysToWatch : keysToPlay) }[key];
  const isOwnKey = key === " " && event.target.matches("button");
  if (!action || isOwnKey || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
});
addEventListener("resize", redraw);

if (DATA.verdict) announceVerdict(DATA.verdict);
else for (const run of runs.filter((run) => run.failure)) announceFailure(run);
if (DATA.isCompared) offerDifference();
else if (DATA.untimed.length) explainTheClock();
const isLarge = Math.max(BOARD.width, BOARD.height) > 12 && !IS_WIDE;
const isCramped = isPhone() && (runs.length > 2 || IS_WIDE || innerHeight < innerWidth);
settings.isDark(recall("isDark") ?? matchMedia("(prefers-color-scheme: dark)").matches);
settings.isFolded(recall("isFolded") ?? (runs.length > 1 && (isLarge || isCramped)));
settings.isCloseUp(recall("isCloseUp"));
settings.isGame(recall("isGame") ?? false);
redraw();
