// What outlives a reload, or a visit elsewhere. A notebook's frames share a store, so not theirs.

import { DATA } from "./data.js";

const PAGE = `${location.pathname} ${document.title} ${DATA.runs[0].changes.length}`;

function inStore(use) {
  try {
    return window.self === window.top ? use(sessionStorage) : null;
  } catch {
    return null; // the browser's settings forbid it, or it is full
  }
}

export const recall = (name) => inStore((store) => JSON.parse(store.getItem(`${PAGE} ${name}`)));

export function remember(name, value) {
  inStore((store) => store.setItem(`${PAGE} ${name}`, JSON.stringify(value)));
}
