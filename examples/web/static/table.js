// What everybody looks at: the other players, the pile, the reveal and the log.

import { back, card, claimed, fan, short } from "./cards.js";
import { $, fill, h, notice } from "./dom.js";
import { lang, t } from "./words.js";

let log = [];
let revealTimer;

const lastEvent = (isWanted) => log.findLast(({ event }) => isWanted(event))?.event;

export function hear(frame) {
  log = frame.afresh ? frame.log : [...log, ...frame.log];
  // Neither a reload nor the bots' quick finish may replay what is long past.
  const news = frame.afresh ? [] : frame.log.slice(frame.log.findLastIndex(({ event }) => event.type === "played") + 1);
  news.forEach(({ event, routine, [lang]: words }, i) => {
    if (event.type === "challenged" || event.type === "drop:accused") reveal(frame, event, news.slice(i));
    else if (!routine && !event.claim && !frame.view.interrupted && (event.type.includes(":") || event.type === "eliminated")) notice(words);
  });
  // Nothing may cover a claim that can be challenged.
  if (frame.afresh || frame.view.phase === "window" || frame.log.at(-1)?.event.type === "played") hideReveal();
}

function reveal({ players, groups }, event, after) {
  const isChallenge = event.type === "challenged";
  const guilty = isChallenge ? event.bluff : event.card !== null;
  const verdicts = isChallenge ? [t.honest, t.bluff] : [t.innocent, t.caught];
  const penalty = after.find((line) => ["pile-taken", "drew"].includes(line.event.type));
  const cards = [...event.others ?? [], event.card];
  const shown = (label, ...faces) => h("figure", {}, h("div", { class: "spread" }, faces), h("figcaption", {}, label));
  $("reveal").replaceChildren(h("div", { class: guilty ? "guilty" : "innocent", onclick: hideReveal },
    h("h2", {}, (isChallenge ? t.calls : t.accuses)(players[event.seat].name, players[event.claimant ?? event.suspect].name)),
    h("div", { class: "row" },
      isChallenge && shown(t.said, claimed(event.claim, groups, cards.length)),
      event.card && shown(isChallenge && t.was, cards.map((code) => h("div", { class: "flip" }, card(code), back())))),
    h("strong", {}, verdicts[Number(guilty)]),
    penalty && h("p", {}, penalty[lang])));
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
  fill($("notes"), frame.over ? [] : frame.menu[lang].notes.map((note) => h("span", {}, `${note} `)));
  $("log").ariaLabel = t.log;
  fill($("lines"), log.filter((line) => line.late || !line.routine).map((line) =>
    h("p", { "data-type": line.event.type }, line.late && `${t.timeUp} `, line[lang])));
}

// From 1 up, or 0 for a seat with no place yet. The first to be eliminated comes last.
export function placeOf({ outcome, finished, eliminated = [], hand_sizes }, seat) {
  const place = (outcome?.places ?? finished).indexOf(seat) + 1;
  return place || (eliminated.includes(seat) ? hand_sizes.length - eliminated.indexOf(seat) : 0);
}

function player({ players, view, over, groups }, seat) {
  const { name, bot, here } = players[seat];
  const [size, place] = [view.hand_sizes[seat], placeOf(view, seat)];
  const count = view.eliminated?.includes(seat) ? t.out : place ? t.place(place) : t.cards(size);
  const said = !over && view.to_beat && lastSaid(view, groups, seat);
  const suspicion = lastEvent((event) => (event.type === "turn-started" ? event.seat : event.suspect) === seat);
  return h("li", { class: view.to_act.includes(seat) ? "to-act" : "" },
    h("bdi", {}, name),
    h("div", { class: "held", "aria-hidden": "true" }, Array.from({ length: Math.min(size, 8) }, back)),
    h("small", {}, count, !bot && !here && ` · ${t.away}`),
    said && h("span", { class: "bubble" }, said),
    !over && suspicion?.type === "drop:glimpsed" && h("mark", {}, t.seen));
}

function lastSaid(view, groups, seat) {
  if (seat === view.claimant) return short(view.to_beat, groups, view.open_cards);
  const words = { passed: t.pass, accepted: view.phase === "window" && t.accepted, "turn-started": null };
  return words[lastEvent((event) => event.type === "played" || (event.seat === seat && event.type in words))?.type];
}

function middle({ players, view, groups }) {
  const stack = (label, size) => h("figure", {},
    h("div", { class: "stack" }, Array.from({ length: Math.min(size, 4) }, back)),
    h("figcaption", {}, `${label} · ${size}`));
  const who = view.claimant === null ? t.opening
    : view.claimant === view.seat ? t.youClaim : t.claims(players[view.claimant].name);
  return [
    stack(t.pile, view.pile_size),
    h("figure", { id: "to-beat" },
      view.to_beat ? claimed(view.to_beat, groups, view.open_cards) : h("div", { class: "card blank" }, "?"),
      h("figcaption", {}, view.to_beat ? who : t.freeLead)),
    stack(t.stock, view.stock_size),
  ];
}

const result = ({ view, menu }) => h("div", { id: "result" },
  view.outcome?.winner != null && fan(["10H", "JH", "QH", "KH", "AH"]),
  h("h2", {}, view.outcome ? menu[lang].prompt : t.unfinished));
