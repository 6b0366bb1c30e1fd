// The connection. A message is shown as unsent until the server has answered the ping behind it.

import { $, notice } from "./dom.js";
import { t } from "./words.js";

const SLOW = 1500, IDLE = 3000, DEAD = 8000; // Milliseconds.

export let table = new URLSearchParams(location.search).get("table");
let socket, receive, unsent, isEntered, slowTimer, timer;
let failures = 0;
let next = null; // A message that waits for `unsent` to arrive.

const write = (message) => socket.send(JSON.stringify(message));
const clearUnsent = () => ([unsent, document.body.className] = [null, ""]);
const warn = () => ($("network").textContent = unsent ? t.unsent : t.offline);

function awaitAnswer() {
  [slowTimer, timer].forEach(clearTimeout);
  [slowTimer, timer] = [setTimeout(warn, SLOW), setTimeout(lose, DEAD)];
}

function lose() {
  [slowTimer, timer].forEach(clearTimeout);
  socket.onclose = socket.onmessage = null;
  socket.close();
  isEntered = false;
  if (table) {
    warn();
    timer = setTimeout(enter, Math.min(5000, 250 * 2 ** failures++));
  } else {
    if (unsent) notice(t.notCreated);
    clearUnsent();
    $("network").textContent = "";
  }
}

function connect(hello) {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
  socket.onopen = () => write(hello);
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = lose;
  isEntered = false;
  awaitAnswer();
}

// The token goes in a message, never in a URL, so that no shared link or access log holds it.
const token = () => localStorage[`token-${table}`] ?? "";
const enter = () => table && connect({ type: "enter", table, token: token() });
export const wasRemoved = (seat) => seat === null && token(); // Those who leave forget theirs.

function hear(message) {
  const isAnswer = unsent?.type === "create" ? message.type !== "seated" : message.id === unsent?.id;
  if (message.code === "no-table" || (message.seat === null && unsent?.type === "free")) localStorage.removeItem(`token-${table}`);
  if (message.code === "no-table" || isAnswer) clearUnsent();
  if (message.type === "seated") {
    goTo(message.table);
    localStorage.table = table;
    localStorage[`token-${table}`] = message.token;
  } else if (message.code === "no-table") {
    if (localStorage.table === table) localStorage.removeItem("table");
    goTo(null);
  } else if (message.type === "table" && !isEntered) {
    [isEntered, failures] = [true, 0];
    if (unsent) deliver();
  }
  if (next && !unsent) send(next);
  if (isEntered && !unsent) {
    [slowTimer, timer].forEach(clearTimeout);
    $("network").textContent = "";
    timer = setTimeout(deliver, IDLE);
  }
  receive(message);
}

function deliver() {
  if (unsent) write(unsent);
  write({ type: "ping", id: unsent?.id ?? "" });
  awaitAnswer();
}

// One at a time: `dom.js` blocks the buttons meanwhile. By the id, the server knows an action that comes twice.
export function send(message) {
  next = unsent && message;
  if (next) return;
  unsent = { ...message, id: String(Math.random()) };
  document.body.className = "sending";
  if (message.type === "create") connect(message);
  else if (isEntered) deliver();
  else warn();
}

function goTo(id) {
  table = id;
  history.replaceState(null, "", id ? `?table=${id}` : location.pathname);
}

export function listen(receiver) {
  receive = receiver;
  // A phone that wakes may hold a dead socket that still looks open.
  addEventListener("online", enter);
  document.addEventListener("visibilitychange", () => document.hidden || enter());
  enter();
}
