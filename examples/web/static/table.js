// What everybody looks at: the other players, the pile, the reveal and the log.

import { back, card, short } from "./cards.js";
import { $, fill, h, notice } from "./dom.js";
import { lang, t } from "./words.js";

let log = [];
let said = {}; // By seat: its last play, pass or accept.
let glimpsed = new Set();
let revealTimer;

export function hear(frame) {
  if (frame.afresh) [log, said, glimpsed] = [[], {}, new Set()];
  log = [...log, ...frame.log];
  frame.log.forEach((line, i) => {
    const { event } = line;
    if (event.type === "played" || event.type === "challenged") said = {};
    if (["played", "passed", "accepted"].includes(event.type)) said[event.seat] = event;
    if (event.type === "turn-started") {
      for (const seat in said) if (said[seat].type === "accepted" || !event.to_beat) delete said[seat];
      delete said[event.seat];
      glimpsed.delete(event.seat);
    }
    if (event.type === "drop:glimpsed") glimpsed.add(event.suspect);
    if (event.type === "drop:accused") glimpsed.delete(event.suspect);
    if (frame.afresh) return; // Old news, after a reload.
    if (event.type === "challenged" || event.type === "drop:accused") reveal(frame, event, frame.log.slice(i));
    if (event.type.includes(":") || event.type === "eliminated") notice(line[lang]);
  });
  // Nothing may cover a claim that can be challenged.
  if (frame.afresh || frame.view.phase === "window" || frame.log.at(-1)?.event.type === "played") hideReveal();
}

function reveal({ players }, event, after) {
  const name = players[event.seat].name;
  const isChallenge = event.type === "challenged";
  const guilty = isChallenge ? event.bluff : event.card !== null;
  const verdicts = isChallenge ? [t.honest, t.bluff] : [t.innocent, t.caught];
  const penalty = after.find((line) => ["pile-taken", "drew"].includes(line.event.type));
  const shown = (code, label, style) => h("figure", {}, h("div", { class: style }, card(code), style && back()), h("figcaption", {}, label));
  $("reveal").replaceChildren(h("div", { class: guilty ? "guilty" : "innocent", onclick: hideReveal },
    h("h2", {}, isChallenge ? t.calls(name) : t.accuses(name, players[event.suspect].name)),
    h("div", { class: "row" },
      isChallenge && shown(event.claim, t.said),
      event.card && [...event.others ?? [], event.card].map((code) => shown(code, isChallenge && t.was, "flip"))),
    h("strong", {}, verdicts[Number(guilty)]),
    penalty && h("p", {}, t.takes(players[penalty.event.seat].name, t.cards(penalty.event.count)))));
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  clearTimeout(revealTimer);
  revealTimer = setTimeout(hideReveal, 3000);
}

export const hideReveal = () => $("reveal").replaceChildren();

export function drawTable(frame) {
  const { players, view } = frame;
  const clockwise = players.map((_, i) => ((view.seat ?? -1) + 1 + i) % players.length);
  fill($("others"), clockwise.filter((seat) => seat !== view.seat).map((seat) => player(frame, seat)));
  fill($("middle"), frame.over ? result(frame) : middle(frame));
  fill($("notes"), frame.over ? [] : frame.notes.map((note) => h("span", {}, `${note[lang]} `)));

  const worthALine = ({ event, late }) => late || !["accepted", "turn-started", "dealt"].includes(event.type);
  const box = $("log");
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
  box.ariaLabel = t.log;
  fill(box, log.filter(worthALine).map((line) => h("p", { "data-type": line.event.type }, line.late && `${t.timeUp} `, line[lang])));
  if (wasAtEnd) box.scrollTop = box.scrollHeight;
}

function player({ players, view, over }, seat) {
  const { name, bot, here } = players[seat];
  const size = view.hand_sizes[seat];
  const place = view.finished.indexOf(seat) + 1;
  const count = view.eliminated?.includes(seat) ? t.out : place ? t.place(place) : t.cards(size);
  const last = !over && said[seat];
  return h("li", { class: view.to_act.includes(seat) ? "to-act" : "" },
    h("bdi", { title: name }, name),
    h("div", { class: "held", "aria-hidden": "true" }, Array.from({ length: Math.min(size, 8) }, back)),
    h("small", {}, count, !bot && !here && ` · ${t.away}`),
    last && h("span", { class: "bubble" }, last.claim ? short(last.claim) : last.type === "passed" ? t.pass : t.accepted),
    !over && glimpsed.has(seat) && h("mark", {}, t.seen));
}

function middle({ players, view }) {
  const stack = (label, size) => h("figure", {},
    h("div", { class: "stack" }, Array.from({ length: Math.min(size, 4) }, back)),
    h("figcaption", {}, `${label} · ${size}`));
  const who = view.claimant === null ? t.opening
    : view.claimant === view.seat ? t.youClaim : t.claims(players[view.claimant].name);
  return [
    stack(t.pile, view.pile_size),
    h("figure", { id: "to-beat" },
      view.to_beat ? card(view.to_beat) : h("div", { class: "card blank" }, "?"),
      h("figcaption", {}, view.to_beat ? who : t.freeLead)),
    stack(t.stock, view.stock_size),
  ];
}

function result({ players, view }) {
  const winners = [view.outcome?.winner ?? [], view.outcome?.co_winners ?? []].flat();
  const named = winners.map((seat) => players[seat].name);
  const places = view.outcome?.places ?? [];
  return h("div", { id: "result" },
    winners.length > 0 && h("div", { class: "fan", "aria-hidden": "true" }, ["10H", "JH", "QH", "KH", "AH"].map(card)),
    h("h2", {}, !winners.length ? t.unfinished : String(winners) === String(view.seat) ? t.youWin : t.wins(named)),
    places.length > 2 && h("ol", {}, places.map((seat) => h("li", {}, players[seat].name))));
}
