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

export function notice(text, seconds = 4) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  if (text && seconds) noticeTimer = setTimeout(notice, seconds * 1000, "");
}
