// The player's own part: the hand, the choices and the keys. The menu says what can be done.

import { card, colour, needsWords, rankOf, short, suitOf, suitSign } from "./cards.js";
import { $, fill, guardPlacesOf, h, notice, showDialog } from "./dom.js";
import { send, wasRemoved } from "./link.js";
import { announce, hideReveal } from "./news.js";
import { drawTable, hear, placeOf } from "./table.js";
import { lang, t } from "./words.js";

const RESIGN = "resign:resign";

let frame, hand, deadline;
let picked = null; // A place in the hand.
let suit = null; // The suit whose claims are on show.
let asked = null; // The moves that the dialog asks about.
let slots = { moment: null, types: [] }; // The rules' buttons that this moment has had, in order.

export function takeFrame(next) {
  const before = frame;
  frame = next;
  const height = (code) => frame.groups.indexOf(rankOf(code)); // The same for all, where suits count.
  hand = frame.view.hand.toSorted((a, b) => height(a) - height(b));
  deadline = frame.clock && frame.received + frame.clock.left * 1000;
  if (String(frame.view.hand) !== String(before?.view.hand) || !canPick()) picked = null;
  if ($("choice-0") && JSON.stringify(onOffer(asked[0].action.type)) !== JSON.stringify(asked)) $("dialog").close();
  hear(frame);
  announce(frame);
  if (frame.timeouts > before?.timeouts) notice(t.timeUp);
}

const menu = () => (frame.over ? { prompt: "", claims: [], moves: [] } : frame.menu[lang]);
const isToAct = () => !frame.over && frame.view.to_act.includes(frame.seat);
const canPick = () => menu().claims.length > 0 || menu().moves.some((move) => move.card);
const act = (action) => send({ type: "act", action, turn_number: frame.view.turn_number });
const ofType = (type) => menu().moves.filter(({ action }) => action.type === type);
// A move that is about a held card waits for that card to be picked.
const onOffer = (type) => ofType(type).filter((move) => !move.card || move.card === hand[picked]);
const trueClaims = (code) => menu().claims.filter((option) => option.true_for.includes(code));

function ask(type) {
  asked = onOffer(type);
  showDialog(asked.length > 1 ? t.choose : t.sure, t.cancel, asked.map(({ action, label }, i) =>
    h("button", { id: `choice-${i}`, class: type === RESIGN ? "main" : "offer main", onclick: () => act(action) }, label)));
}

// A long list goes in a dialog. So does a free choice of whom or how much, which one tap must not make.
function offerButtons(type) {
  const all = onOffer(type);
  const isFree = frame.view.phase !== "choice" || !isToAct();
  if (all.length > 6 || (isFree && all.some((move) => Object.keys(move.action).length > (move.card ? 3 : 2)))) {
    return h("button", { id: type, class: "offer", onclick: () => ask(type) }, `${all[0].label.split(" ")[0]}…`);
  }
  return all.map(({ action, label }) => h("button", { id: JSON.stringify(action), class: "offer", onclick: () => act(action) }, label));
}

export const resignButton = () => ofType(RESIGN).map(({ label }) =>
  h("button", { id: "resign", onclick: () => ask(RESIGN) }, label));

export function drawGame() {
  drawTable(frame);
  drawClock();
  drawHand();
  fill($("status"), h("span", {}, status()));
  guardPlacesOf($("actions").querySelectorAll(".offer"), () =>
    fill($("actions"), frame.over || frame.seat === null || placeOf(frame, frame.seat) ? waysOn(frame) : actions()));
  $("mine").classList.toggle("to-act", isToAct());
  document.title = isToAct() ? `● ${status()}` : "Bluffstopp";
}

function drawClock() {
  const isTimed = frame.clock && !frame.over;
  const seconds = isTimed ? Math.min(frame.clock.total, Math.max(0, (deadline - performance.now()) / 1000)) : 0;
  const words = !isToAct() ? t.toOffer : frame.view.phase === "window" ? t.toAnswer : t.toMove;
  $("dial").style.scale = `${isTimed ? seconds / frame.clock.total : 0} 1`;
  $("clock").textContent = isTimed ? words(Math.ceil(seconds)) : "";
}

function status() {
  const { view, players, seat } = frame;
  if (seat === null) return wasRemoved(seat) ? t.removed : t.watching;
  if (placeOf(frame, seat)) return t.yourPlace(placeOf(frame, seat), players.length);
  if (!frame.over && view.finished.includes(seat)) return t.nextDeal;
  if (menu().claims.length) return picked === null ? `${menu().prompt} ${t.pickCard}` : t.pickClaim;
  const wanted = view.phase === "choice" && menu().moves.find((move) => move.card && !move.is_anytime);
  return wanted ? t.pickFor(wanted.label.replace(/\S+[♣♦♥♠]|joker/i, "…")) : menu().prompt;
}

function drawHand() {
  const rows = Math.ceil(hand.length / Math.floor(($("mine").clientWidth - 50) / 20)) || 1;
  // A card stands out if it can be played honestly, or if a move can use it when not every card will do.
  const isAnyClaimFree = !frame.view.to_beat && menu().claims.length > 1 && hand.every((code) => trueClaims(code).length);
  const standsOut = (code) => (!isAnyClaimFree && trueClaims(code).length > 0) ||
    menu().moves.some((move) => move.card === code && ofType(move.action.type).length < new Set(hand).size);
  $("hand").style.setProperty("--overlapped", Math.max(1, Math.ceil(hand.length / rows) - 1));
  $("hand").ariaLabel = t.hand;
  fill($("hand"), hand.map((code, i) => h("button", {
    id: `card-${i}`,
    class: standsOut(code) && "follows",
    disabled: !canPick(),
    "aria-pressed": String(i === picked),
    onclick: () => pick(i === picked ? null : i),
  }, card(code))));
}

function pick(place, wantedSuit) {
  const before = picked;
  picked = place;
  suit = place === null ? null : wantedSuit ?? suitOf(trueClaims(hand[place])[0]?.claim ?? hand[place]);
  hideReveal();
  drawGame();
  const claim = document.querySelector(".claim.truth") ?? document.querySelector(".claim");
  (claim ?? $(`card-${place ?? before}`))?.focus({ preventScroll: true });
}

const waysOn = ({ over, seat, host, players }) => [
  over && host !== null && (seat === host
    ? h("button", { id: "again", class: "main", onclick: () => send({ type: "again" }) }, t.again)
    : h("small", {}, t.hostAgain(players[host].name))),
  h("a", { href: "./" }, t.newTable),
];

function actions() {
  const { claims, moves } = menu();
  const [choices, tabs] = picked !== null && claims.length > 0 ? claimChoices(claims) : [];
  const shown = moves.filter((move) => picked === null || move.card || (frame.view.phase === "choice" && !move.is_anytime));
  const types = shown.map(({ action }) => action.type).filter((type) => type.includes(":") && type !== RESIGN);
  // A button that goes away leaves a gap, so that its neighbours stay where the finger expects them.
  const moment = [frame.view.turn_number, frame.view.phase, picked, hand].join();
  slots = { moment, types: [...new Set([...(moment === slots.moment ? slots.types : []), ...types])] };
  const button = (type, text, style) =>
    ofType(type).map(({ action }) => h("button", { id: type, class: style, onclick: () => act(action) }, text));
  return [
    button("challenge", "Bluffstopp!"),
    choices,
    h("div", { class: "more" }, tabs, button("accept", t.accept), button("pass", t.pass, !claims.length && "main"),
      slots.types.map((type) => (types.includes(type) ? offerButtons(type) : h("span", { class: "gap" })))),
  ];
}

function claimChoices(claims) {
  const suits = claims.length > 13 ? [...new Set(claims.map(({ claim }) => suitOf(claim)))] : [];
  const shown = suits.includes(suit) ? suit : suits[0];
  const tab = (each) => h("button", {
    id: `suit-${each}`, class: colour(each), "aria-label": t.suits[each], "aria-pressed": String(each === shown),
    onclick: () => pick(picked, each),
  }, suitSign(each));
  // A label names a whole card where two claims mean the same but differ in which cards make them true.
  const choice = ({ claim, label, true_for }) => h("button", {
    id: `claim-${claim}`,
    class: ["claim", true_for.includes(hand[picked]) && "truth", needsWords(claim, frame.groups, label) && "wide"].filter(Boolean).join(" "),
    onclick: () => act({ type: "play", seat: frame.seat, card: hand[picked], claim }),
  }, short(claim, /[♣♦♥♠]/.test(label) ? [] : frame.groups, label), true_for.includes(hand[picked]) && h("small", {}, t.truth));
  return [
    h("div", { class: "claims" }, claims.filter(({ claim }) => !shown || suitOf(claim) === shown).map(choice)),
    suits.length > 1 && h("div", { class: "suits" }, suits.map(tab)),
  ];
}

setInterval(() => frame && drawClock(), 250);
addEventListener("resize", () => $("game").hidden || drawHand());

addEventListener("keydown", (event) => {
  if ($("game").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const part = $("dialog").open ? $("dialog") : $("mine");
  const shortcut = { b: "challenge", a: "accept", p: "pass" }[event.key.toLowerCase()];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (shortcut && !event.repeat) part.querySelector(`#${shortcut}`)?.click();
  if (event.key === "Escape" && !$("dialog").open) pick(null);
  if (step) {
    const all = [...part.querySelectorAll("button:enabled, a")];
    const at = all.indexOf(document.activeElement);
    all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
  }
});
