// The source of a search: the file that is running, with the lines of this step lit.

import { element } from "./data.js";
import { bringIntoView } from "./lists.js";

const USUAL_TYPE = 13; // pixels
const LARGEST_TYPE = 20;
const LINE = 1.4; // ems

export class SourceView {
  // Each of `sources` is [file, first line, lines]. The first is the search's own.
  constructor(root, sources) {
    Object.assign(this, { sources, shown: null });
    this.list = root.querySelector(".source");
    this.title = root.querySelector(".file");
    const lines = sources.flatMap(([, , own]) => own);
    this.lines = Math.max(0, ...sources.map(([, , own]) => own.length));
    this.characters = lines.reduce((longest, line) => Math.max(longest, line.length), 0);
  }

  // With so many of its lines, at most.
  heightOf(lines) {
    if (!this.list.offsetWidth) return 0;
    return (Math.min(lines, this.lines) + 1) * LINE * USUAL_TYPE + this.title.offsetHeight - 8;
  }

  // Its type grows while all of it can be seen.
  fill(height) {
    const across = this.list.offsetWidth / (0.61 * this.characters + 4);
    const type = Math.min(across, height / ((this.lines + 1) * LINE), LARGEST_TYPE);
    this.list.style.setProperty("--source-type", `${Math.max(type, USUAL_TYPE)}px`);
  }

  // Return the item of the last of the lines, if it is listed.
  light(file, lines, hasFailed) {
    const source = this.sources.findLast(([name], n) => n === 0 || name === file);
    if (!source) return null;
    if (source !== this.shown) this.showFile(source);
    for (const item of this.list.querySelectorAll("[aria-current]")) {
      item.removeAttribute("aria-current");
    }
    this.list.classList.toggle("failed", hasFailed);
    const items = lines.map((line) => this.list.children[line - source[1]]).filter(Boolean);
    for (const item of items) {
      item.setAttribute("aria-current", "step");
      bringIntoView(this.list, item);
    }
    return items.at(-1);
  }

  showFile(source) {
    const [name, firstLine, lines] = source;
    this.shown = source;
    this.title.textContent = this.sources.length > 1 ? name : "";
    this.list.replaceChildren();
    for (const [n, line] of lines.entries()) {
      const item = this.list.appendChild(element("li", line.trimStart()));
      item.dataset.line = firstLine + n;
      item.style.setProperty("--indent", Math.max(line.search(/\S/), 0));
    }
  }
}
