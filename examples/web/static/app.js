// The connection, and which screen to draw.

import { $, fill, h, notice } from "./dom.js";
import { drawGame, takeFrame } from "./game.js";
import { drawLobby, drawWelcome, variantList } from "./lobby.js";
import { lang, switchLanguage, t } from "./words.js";

const LATE = ["stale", "not-to-act", "wrong-phase", "not-offered", "not-playing"];

let table = new URLSearchParams(location.search).get("table");
let socket, frame, retry;
let failures = 0;

function connect(hello) {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = () => socket.send(JSON.stringify(hello));
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = () => {
    if (!$("notice").textContent) notice(t.offline, table ? 0 : 4);
    if (table) retry = setTimeout(enter, Math.min(5000, 250 * 2 ** failures++));
  };
}

// The token goes in a message, never in a URL, so that no shared link or access log holds it.
const enter = () => connect({ type: "enter", table, token: localStorage[`token-${table}`] ?? "" });

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else notice(t.offline, 0);
}

function receive(message) {
  if (message.type === "seated") {
    goTo(message.table);
    localStorage[`token-${table}`] = message.token;
  } else if (message.type === "refused") {
    notice(t.refused[LATE.includes(message.code) ? "late" : message.code] ?? message.message);
    if (message.code === "no-table") {
      localStorage.removeItem(`token-${table}`);
      goTo(null);
      frame = null;
      draw();
    }
  } else {
    if (failures) notice("");
    failures = 0;
    if (!frame || !frame.view !== !message.view) document.querySelector("main").scrollTop = 0;
    frame = message;
    draw(true);
  }
}

function goTo(id) {
  table = id;
  history.replaceState(null, "", id ? `?table=${id}` : location.pathname);
}

function draw(isNews) {
  document.documentElement.lang = lang;
  const onLanguage = () => {
    switchLanguage();
    draw();
  };
  fill($("header"),
    h("h1", {}, h("a", { href: "./", title: t.newTable }, "Bluffstopp")),
    h("button", { id: "rules", onclick: showHelp }, t.rules),
    h("button", { id: "language", lang: lang === "sv" ? "en" : "sv", onclick: onLanguage }, t.other));
  $("game").hidden = !frame?.view;
  $("lobby").hidden = !$("game").hidden;
  if (frame?.view) {
    if (isNews) takeFrame(frame, send);
    drawGame();
  } else if (frame) drawLobby(frame, send);
  else if (!table) drawWelcome(connect);
}

function showHelp() {
  fill($("help"),
    h("h2", {}, t.rules),
    t.help.map((text) => h("p", {}, text)),
    frame && [h("h2", {}, t.variants), variantList(frame.rules)],
    h("form", { method: "dialog" }, h("button", { class: "main" }, t.close)));
  $("help").showModal();
}

// A phone that wakes may hold a dead socket that still looks open.
addEventListener("online", () => table && enter());
document.addEventListener("visibilitychange", () => table && !document.hidden && enter());

draw();
if (table) enter();
