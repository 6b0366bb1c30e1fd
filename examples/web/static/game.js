// The player's own part: the hand, the choices and the keys. The view says what is legal.

import { card, colour, short, spoken, suitOf, suitSign } from "./cards.js";
import { $, fill, h, notice, showDialog } from "./dom.js";
import { send } from "./link.js";
import { drawTable, hear, hideReveal } from "./table.js";
import { lang, t } from "./words.js";

const RESIGN = "resign:resign";

let frame;
let picked = null; // A place in the hand.
let suit = null; // The suit whose claims are on show.
let asked = null; // The offers that the dialog asks about.
let deadline;

export function takeFrame(next) {
  const before = frame;
  frame = next;
  if (String(frame.view.hand) !== String(before?.view.hand) || !canPick()) picked = null;
  if ($("choice-0") && JSON.stringify(offers(asked[0].action.type)) !== JSON.stringify(asked)) $("dialog").close();
  hear(frame);
  if (frame.timeouts > before?.timeouts) notice(t.timeUp);
  const { left, total } = frame.clock;
  deadline = performance.now() + left * 1000;
  $("dial").getAnimations().forEach((animation) => animation.cancel());
  if (isToAct()) {
    $("dial").animate({ scale: ["1 1", "0 1"] }, { duration: total * 1000, delay: (left - total) * 1000, fill: "both" });
  }
}

const isToAct = () => !frame.over && frame.view.to_act.includes(frame.seat);
const offered = (type) => isToAct() && frame.view.actions.find((action) => action.type === type);
const act = (action) => send({ type: "act", action, turn_number: frame.view.turn_number });

// The rules' own actions. Where all of a type name a card of the hand, they wait for it to be picked.
const names = ({ action }, code) => Object.values(action).flat().includes(code);
const ofType = (type) => (frame.over ? [] : frame.offers.filter(({ action }) => action.type === type));
const types = () => [...new Set(frame.offers.map(({ action }) => action.type))].filter((type) => type !== RESIGN);
const needsCard = (type) => ofType(type).every((offer) => frame.view.hand.some((code) => names(offer, code)));
const offers = (type) => ofType(type).filter((offer) => !needsCard(type) || names(offer, frame.view.hand[picked]));
// A card that a rule's action can use, when not every card will do.
const isSpecial = (code) => types().filter(needsCard).some((type) =>
  ofType(type).length < new Set(frame.view.hand).size && ofType(type).some((offer) => names(offer, code)));
const canPick = () => !frame.over && (frame.view.claims.length > 0 || types().some(needsCard));

function ask(type) {
  asked = offers(type);
  const choose = (action) => {
    $("dialog").close();
    act(action);
  };
  showDialog(asked.length > 1 ? t.choose : t.sure, t.cancel, asked.map((offer, i) =>
    h("button", { id: `choice-${i}`, class: "offer main", onclick: () => choose(offer.action) }, offer[lang])));
}

// A long list goes in a dialog. So does a free choice of whom or how much, which one tap must not make.
function offerButtons(type) {
  const all = offers(type);
  const isFree = frame.view.phase !== "choice" || !isToAct();
  if (all.length > 6 || (isFree && all.some(({ action }) => Object.keys(action).length > (needsCard(type) ? 3 : 2)))) {
    return h("button", { id: type, class: "offer", onclick: () => ask(type) }, `${all[0][lang].split(" ")[0]}…`);
  }
  return all.map((offer) =>
    h("button", { id: JSON.stringify(offer.action), class: "offer", onclick: () => act(offer.action) }, offer[lang]));
}

export const resignButton = () =>
  ofType(RESIGN).map((offer) => h("button", { id: "resign", class: "offer", onclick: () => ask(RESIGN) }, offer[lang]));

// Buttons outlive frames, so they look their action up when pressed.
const button = (type, style, text) =>
  offered(type) && h("button", { id: type, class: style, onclick: () => act(offered(type)) }, text);

export function drawGame() {
  drawTable(frame);
  drawClock();
  drawHand();
  fill($("status"), h("span", {}, status()));
  fill($("actions"), actions());
  $("mine").classList.toggle("to-act", isToAct());
  document.title = isToAct() ? `● ${status()}` : "Bluffstopp";
}

function drawClock() {
  const seconds = Math.min(frame.clock.total, Math.max(0, (deadline - performance.now()) / 1000));
  $("clock").textContent = isToAct() ? t[frame.view.phase === "window" ? "toAnswer" : "toMove"](Math.ceil(seconds)) : "";
}

function status() {
  const { view, players, over, seat, host } = frame;
  if (seat === null) return t.watching;
  if (over) return seat === host ? "" : t.hostAgain(players[host].name);
  if (view.eliminated?.includes(seat)) return t.youAreOut;
  const name = players[view.on_turn].name;
  if (view.phase === "window") return isToAct() ? t.believe(name) : t.window;
  if (!isToAct()) return t.waiting(players[view.to_act[0]].name);
  if (view.phase === "choice") return types().some(needsCard) && picked === null ? t.chooseCard : t.choose;
  if (!view.claims.length) return t.onlyPass;
  return picked !== null ? t.pickClaim : view.to_beat ? t.pickCard : t.lead;
}

function drawHand() {
  const { hand } = frame.view;
  const box = $("hand");
  const rows = Math.ceil(hand.length / Math.floor(($("mine").clientWidth - 50) / 20)) || 1;
  box.style.setProperty("--overlapped", Math.max(1, Math.ceil(hand.length / rows) - 1));
  box.ariaLabel = t.hand;
  fill(box, hand.map((code, i) => h("button", {
    id: `card-${i}`,
    class: ((frame.view.to_beat && code in frame.truths) || isSpecial(code)) && "follows",
    disabled: !canPick(),
    "aria-pressed": String(i === picked),
    onclick: () => pick(i === picked ? null : i),
  }, card(code))));
}

function pick(place) {
  const before = picked;
  picked = place;
  suit = place === null ? null : suitOf(frame.truths[frame.view.hand[place]] ?? frame.view.hand[place]);
  hideReveal();
  drawGame();
  const claim = document.querySelector(".claim.truth") ?? document.querySelector(".claim");
  (claim ?? $(`card-${place ?? before}`))?.focus({ preventScroll: true });
}

function actions() {
  if (frame.over) {
    const isHost = frame.seat !== null && frame.seat === frame.host;
    return isHost && h("button", { id: "again", class: "main", onclick: () => send({ type: "again" }) }, t.again);
  }
  const { claims, hand } = frame.view;
  const isClaiming = picked !== null && claims.length > 0;
  const [choices, tabs] = isClaiming ? claimChoices(frame.truths[hand[picked]]) : [];
  return [
    button("challenge", "", "Bluffstopp!"),
    choices,
    h("div", { class: "more" }, tabs, button("accept", "", t.accept), button("pass", claims.length ? "" : "main", t.pass),
      types().filter((type) => !isClaiming || needsCard(type)).map(offerButtons)),
  ];
}

function claimChoices(truth) {
  const { claims } = frame.view;
  const suits = claims.length > 13 ? [...new Set(claims.map(suitOf))] : [];
  const shown = suits.includes(suit) ? suit : suits[0];
  const tab = (each) => h("button", {
    id: `suit-${each}`,
    class: colour(each),
    "aria-label": t.suits[each],
    "aria-pressed": String(each === shown),
    onclick: () => {
      suit = each;
      drawGame();
    },
  }, suitSign(each));
  const choice = (claim) => h("button", {
    id: `claim-${claim}`,
    class: claim === truth ? "claim truth" : "claim",
    "aria-label": spoken(claim) + (claim === truth ? `, ${t.truth}` : ""),
    onclick: () => act({ type: "play", seat: frame.seat, card: frame.view.hand[picked], claim }),
  }, short(claim), claim === truth && h("small", {}, t.truth));
  return [
    h("div", { class: "claims" }, claims.filter((claim) => !shown || suitOf(claim) === shown).map(choice)),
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
    const all = [...part.querySelectorAll("button:enabled")];
    const at = all.indexOf(document.activeElement);
    all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
  }
});
