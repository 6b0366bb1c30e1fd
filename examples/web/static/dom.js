// Text only ever becomes a text node here, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

const maker = (namespace) => (tag, attributes = {}, ...children) => {
  const node = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
};

export const h = maker("http://www.w3.org/1999/xhtml");
export const svg = maker("http://www.w3.org/2000/svg");

// Replaces only the children that differ, so that a frame never spoils a tap or a half-typed name.
export function fill(parent, ...children) {
  const fresh = present(children);
  const old = [...parent.childNodes];
  const focused = document.activeElement.id;
  fresh.forEach((node, i) => {
    if (!old[i]) parent.append(node);
    else if (!old[i].isEqualNode(node)) old[i].replaceWith(node);
  });
  old.slice(fresh.length).forEach((node) => node.remove());
  if (focused && document.activeElement === document.body) $(focused)?.focus();
}

let noticeTimer;

export function notice(text) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  if (text) noticeTimer = setTimeout(notice, 3000 + 50 * text.length, "");
}

// The focus starts on the heading, so that the dialog opens at its top and Enter does nothing yet. Any button closes it.
export function showDialog(title, closing, ...children) {
  $("dialog").replaceChildren(h("form", { method: "dialog" },
    h("div", {}, h("h2", { tabindex: -1, autofocus: true }, title), children),
    h("button", { id: "close" }, closing)));
  $("dialog").showModal();
}

// For a moment after one of `buttons` goes away by itself, a tap on its place is taken for a late one.
let guarded = [];
export function guardPlacesOf(buttons, redraw) {
  const places = [...buttons].map((button) => ({ id: button.id, box: button.getBoundingClientRect() }));
  redraw();
  const now = performance.now();
  const isByItself = now - lastInput > 300;
  const gone = places.filter(({ id }) => isByItself && id !== lastPressed && !$(id));
  guarded = [...guarded.filter(({ until }) => until > now), ...gone.map(({ box }) => ({ box, until: now + 900 }))];
}

const isLate = ({ x, y, timeStamp }) =>
  guarded.some(({ box, until }) => timeStamp < until && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);

// The second half of a double tap would land on whatever took the button's place.
// And while a message waits to be sent, no other can be picked, except resigning.
let tap, lastPressed, lastInput = 0;
addEventListener("click", (event) => {
  const isNear = event.detail && tap && Math.hypot(event.x - tap.x, event.y - tap.y) < 30;
  const isBlocked = event.target.closest('.sending :is(main button, .offer)');
  if (isBlocked || (event.detail && isLate(event)) || (isNear && (event.detail > 1 || event.timeStamp - tap.timeStamp < 400))) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (event.detail) tap = event.target.closest("button:not([aria-pressed])") && event;
  [lastPressed, lastInput] = [event.target.closest("button")?.id, event.timeStamp];
}, true);
