// What everybody looks at: the other players, the pile and the log.

import { back, claimed, fan, short } from "./cards.js";
import { $, fill, h } from "./dom.js";
import { lang, t } from "./words.js";

let log = [];

const lastEvent = (isWanted) => log.findLast(({ event }) => isWanted(event))?.event;

export function hear(frame) {
  log = frame.afresh ? frame.log : [...log, ...frame.log];
}

export function drawTable(frame) {
  const { players, view } = frame;
  const clockwise = players.map((_, i) => ((view.seat ?? -1) + 1 + i) % players.length);
  fill($("others"), clockwise.filter((seat) => seat !== view.seat).map((seat) => player(frame, seat)));
  fill($("middle"), frame.over ? result(frame) : middle(frame));
  fill($("notes"), frame.over && !frame.several_deals ? [] : frame.menu[lang].notes.map((note) => h("span", {}, `${note} `)));
  $("log").ariaLabel = t.log;
  fill($("lines"), log.filter((line) => line[lang] && (line.late || !line.routine)).map((line) =>
    h("p", { "data-type": line.event.type, class: line.late && "late" }, line.late && `${t.timeRanOut} `, line[lang])));
}

// From 1 up, or 0 for a seat with no place yet. The first to be eliminated comes last.
export function placeOf({ view: { outcome, finished, eliminated, hand_sizes }, several_deals }, seat) {
  if (hasWon(outcome, seat)) return 1;
  const place = (outcome?.places ?? (several_deals ? [] : finished)).indexOf(seat) + 1;
  return place || (eliminated.includes(seat) ? hand_sizes.length - eliminated.indexOf(seat) : 0);
}

const hasWon = (outcome, seat) => outcome && [outcome.winner, ...outcome.co_winners].includes(seat);

function player(frame, seat) {
  const { players, view, over } = frame;
  const { name, bot, here } = players[seat];
  const [size, place] = [view.hand_sizes[seat], placeOf(frame, seat)];
  const count = view.eliminated.includes(seat) && place !== 1 ? t.out : place ? t.place(place) : t.cards(size);
  const said = !over && view.to_beat && lastSaid(frame, seat);
  const suspicion = lastEvent((event) => (event.type === "turn-started" ? event.seat : event.suspect) === seat);
  return h("li", { class: view.to_act.includes(seat) ? "to-act" : "" },
    h("bdi", {}, name),
    h("div", { class: "held", "aria-hidden": "true" }, Array.from({ length: Math.min(size, 8) }, back)),
    h("small", {}, count, !bot && !here && ` · ${t.away}`),
    said && h("span", { class: "bubble" }, said),
    !over && suspicion?.type === "drop:glimpsed" && h("mark", {}, t.seen));
}

function lastSaid({ view, groups, menu }, seat) {
  if (seat === view.claimant) return short(view.to_beat, groups, menu[lang].standing, view.open_cards);
  const words = { passed: t.pass, accepted: view.phase === "window" && t.accepted, "turn-started": null };
  return words[lastEvent((event) => event.type === "played" || (event.seat === seat && event.type in words))?.type];
}

function middle({ players, view, groups, menu, no_claim }) {
  const stack = (label, size) => h("figure", {},
    h("div", { class: "stack" }, Array.from({ length: Math.min(size, 4) }, back)),
    h("figcaption", {}, `${label} · ${size}`));
  const who = view.claimant === null ? t.opening
    : view.claimant === view.seat ? t.youClaim : t.claims(players[view.claimant].name);
  return [
    stack(t.pile, view.pile_size),
    h("figure", { id: "to-beat" },
      view.to_beat ? claimed(view.to_beat, groups, menu[lang].standing, view.open_cards) : h("div", { class: "card blank" }, "?"),
      h("figcaption", {}, view.to_beat ? who : no_claim[lang] ?? t.freeLead)),
    stack(t.stock, view.stock_size),
  ];
}

const result = ({ view, menu }) => h("div", { id: "result" },
  view.outcome?.winner != null && fan(["10H", "JH", "QH", "KH", "AH"]),
  h("h2", {}, view.outcome ? menu[lang].prompt : t.unfinished));
