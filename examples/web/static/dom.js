// Text only ever becomes a text node here, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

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
  if (text) noticeTimer = setTimeout(notice, 4000, "");
}

// The focus starts on the heading, so that the dialog opens at its top and Enter does nothing yet.
export function showDialog(title, closing, ...children) {
  $("dialog").replaceChildren(...present([h("h2", { tabindex: -1, autofocus: true }, title), children]),
    h("button", { id: "close", onclick: () => $("dialog").close() }, closing));
  $("dialog").showModal();
  $("dialog").scrollTop = 0;
}

// The second half of a double tap would land on whatever took the button's place.
let tap;
addEventListener("click", (event) => {
  if (!event.detail) return; // From a key or a script.
  const isNear = tap && Math.hypot(event.x - tap.x, event.y - tap.y) < 30;
  if (isNear && (event.detail > 1 || event.timeStamp - tap.timeStamp < 400)) {
    event.preventDefault();
    event.stopPropagation();
  } else tap = event.target.closest("button:not([aria-pressed])") && event;
}, true);
