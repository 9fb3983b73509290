// One of the lists beside a board. Its entries stand in columns, so its height is known beforehand.

import { element } from "./data.js";

const FIRST_ROWS = 250; // a longer list is slow to draw at every step, so its rest opens on a click
const CHARACTER = 0.605; // of a monospaced font, in ems; and so are these, as run.css has them
const AROUND_AN_ENTRY = 0.55;
const ROW = 1.6;
const HEADING = 1.4;

function isInView(box, item) {
  const top = item.offsetTop - box.scrollTop;
  return top > -2 && top + item.offsetHeight < box.clientHeight + 2;
}

// Scroll a box so that an item is in its middle, unless it can be seen already.
export function bringIntoView(box, item) {
  if (isInView(box, item)) return;
  box.scrollTop = item.offsetTop - Math.max(box.clientHeight - item.offsetHeight, 0) / 2;
}

export class ListView {
  // At its longest it has `entries`, and one of them has `characters`.
  constructor(name, holder, { entries, characters }) {
    Object.assign(this, { entries: Math.min(entries, FIRST_ROWS), characters, most: FIRST_ROWS });
    this.length = element("span");
    this.list = element("ol");
    this.list.tabIndex = 0;
    this.list.setAttribute("aria-label", name);
    this.list.style.setProperty("--characters", characters);
    holder.append(element("div", element("h3", this.length, name), this.list));
  }

  // Lay it out for a size of type, and return its height.
  layOut(type) {
    const width = this.list.offsetWidth / type;
    const entry = this.characters * CHARACTER + AROUND_AN_ENTRY;
    const across = Math.max(Math.floor(width / entry), 1);
    const rows = Math.max(Math.ceil(this.entries / across), 1) * Math.ceil(entry / width);
    this.list.style.setProperty("--across", across);
    this.list.style.setProperty("--rows", rows);
    return Math.ceil((HEADING + rows * ROW) * type);
  }

  // `rows` are back to front. The row at work stays in view, unless the user has scrolled away.
  show(rows, turn) {
    const { list } = this;
    const { scrollTop } = list;
    const items = rows.slice(-this.most).reverse().map(itemOf);
    items[turn]?.setAttribute("aria-current", "true");
    list.replaceChildren();
    for (const item of items) list.append(item);
    if (rows.length > this.most) list.append(element("li", this.buttonForMore(rows, turn)));
    const stale = rows.filter(([, isStale]) => isStale).length;
    const live = (rows.length - stale).toLocaleString("en");
    this.length.textContent = stale ? `${live} + ${stale.toLocaleString("en")} stale` : live;

    const isUsers = Math.abs(scrollTop - (this.scrolledTo ?? 0)) > 1 && scrollTop > 0;
    if (isUsers) list.scrollTop = scrollTop;
    else if (items[turn]) bringIntoView(list, items[turn]);
    this.scrolledTo = isUsers ? -1 : list.scrollTop;
  }

  buttonForMore(rows, turn) {
    const more = element("button", `${(rows.length - this.most).toLocaleString("en")} more…`);
    more.onclick = () => {
      this.most = rows.length;
      this.show(rows, turn);
    };
    return more;
  }
}

function itemOf([text, isStale]) {
  const item = element("li", text);
  item.classList.toggle("stale", isStale);
  return item;
}
