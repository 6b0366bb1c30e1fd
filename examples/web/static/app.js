// Which screen to draw.

import catalogue from "./catalogue.js";
import { $, fill, h, notice, showDialog } from "./dom.js";
import { drawGame, resignButton, takeFrame } from "./game.js";
import { listen, table } from "./link.js";
import { drawLobby, drawWelcome, refuseTable } from "./lobby.js";
import { afterReveal } from "./news.js";
import { lang, switchLanguage, t } from "./words.js";

let frame;
const inbox = []; // The frames that have yet to be shown.

function receive(message) {
  if (message.code === "bad-table") return refuseTable(message);
  if (message.type === "refused") {
    notice(message[lang] ?? t.refused[message.code] ?? t.refused.stale);
    if (!table) frame = null;
    draw();
  } else if (message.type === "table") {
    inbox.push({ ...message, received: performance.now() });
    if (inbox.length === 1) afterReveal(showNext);
  }
}

function showNext() {
  const next = inbox.shift();
  if (!frame || !frame.view !== !next.view) document.querySelector("main").scrollTop = 0;
  frame = next;
  if (frame.view) takeFrame(frame);
  draw();
  if (inbox.length) afterReveal(showNext);
}

function draw() {
  document.documentElement.lang = lang;
  fill($("header"),
    h("h1", {}, "Bluffstopp"),
    frame?.view && resignButton(),
    h("button", { id: "rules", onclick: showRules }, t.rules),
    h("button", { id: "language", lang: lang === "sv" ? "en" : "sv", onclick: () => switchLanguage(draw) }, t.other));
  $("game").hidden = !frame?.view;
  $("lobby").hidden = !$("game").hidden;
  // In a game a notice lies over the log, so that it covers no player.
  const noticeHome = frame?.view ? $("game") : document.body;
  if ($("notice").parentNode !== noticeHome) noticeHome.append($("notice"));
  if (frame?.view) drawGame();
  else if (frame) drawLobby(frame);
  else if (!table) drawWelcome();
}

function showRules() {
  const lines = [...(frame ? frame.help[lang] : catalogue[lang].help), t.howTo, t.keys];
  showDialog(t.rules, t.close,
    lines.map((text) => h("p", { class: text.startsWith("- ") && "item" }, text.replace(/^- /, ""))),
    table && h("a", { href: "./" }, t.newTable));
}

draw();
listen(receive);
