// One of the lists beside a board. It scrolls, and the row that is at work stays in view.

import { element } from "./data.js";

const FIRST_ROWS = 250; // a longer list is slow to draw at every step, so its rest opens on a click

// Scroll a box so that an item is in its middle, unless it can be seen already.
export function bringIntoView(box, item) {
  const top = item.offsetTop;
  const isSeen =
    top >= box.scrollTop && top + item.offsetHeight <= box.scrollTop + box.clientHeight;
  if (!isSeen) box.scrollTop = top - Math.max(box.clientHeight - item.offsetHeight, 0) / 2;
}

export class ListView {
  constructor(name, holder) {
    this.length = element("span");
    this.list = element("ol");
    this.list.tabIndex = 0;
    this.list.setAttribute("aria-label", name);
    holder.append(element("div", element("h3", this.length, name), this.list));
  }

  // `rows` are back to front.
  show(rows, turn, most = FIRST_ROWS) {
    const items = rows.slice(-most).reverse().map(itemOf);
    items[turn]?.setAttribute("aria-current", "true");
    this.list.replaceChildren();
    for (const item of items) this.list.append(item);
    if (rows.length > most) {
      const more = element("button", `${(rows.length - most).toLocaleString("en")} more…`);
      more.onclick = () => this.show(rows, turn, rows.length);
      this.list.append(element("li", more));
    }
    const stale = rows.filter(([, isStale]) => isStale).length;
    const live = (rows.length - stale).toLocaleString("en");
    this.length.textContent = stale ? `${live} + ${stale.toLocaleString("en")} stale` : live;
  }

  follow() {
    const current = this.list.querySelector("[aria-current]");
    if (current) bringIntoView(this.list, current);
  }
}

function itemOf([text, isStale]) {
  const item = element("li", text);
  item.classList.toggle("stale", isStale);
  return item;
}
