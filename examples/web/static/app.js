// Which screen to draw.

import catalogue from "./catalogue.js";
import { $, fill, h, notice, showDialog } from "./dom.js";
import { drawGame, resignButton, takeFrame } from "./game.js";
import { listen, table } from "./link.js";
import { drawLobby, drawWelcome, refuseTable } from "./lobby.js";
import { lang, switchLanguage, t } from "./words.js";

let frame;

function receive(message) {
  if (message.code === "bad-table") return refuseTable(message);
  if (message.type === "refused") {
    notice(t.refused[message.code] ?? message[lang] ?? t.refused.stale);
    if (!table) frame = null;
  } else if (message.type === "table") {
    if (!frame || !frame.view !== !message.view) document.querySelector("main").scrollTop = 0;
    frame = message;
    if (frame.view) takeFrame(frame);
  } else return;
  draw();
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
