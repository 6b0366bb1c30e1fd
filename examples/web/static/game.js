// The player's own part: the hand, the choices and the keys. The view says what is legal.

import { card, colour, short, spoken, suitOf, suitSign } from "./cards.js";
import { $, fill, h } from "./dom.js";
import { drawTable, hear, hideReveal } from "./table.js";
import { t } from "./words.js";

let frame, send;
let picked = null; // A place in the hand.
let suit = null; // The suit whose claims are on show.

export function takeFrame(next, sender) {
  if (String(next.view.hand) !== String(frame?.view.hand) || !next.view.claims.length) picked = null;
  [frame, send] = [next, sender];
  hear(frame);
  const { left, total } = frame.clock;
  $("dial").getAnimations().forEach((animation) => animation.cancel());
  if (isToAct()) {
    $("dial").animate({ scale: ["1 1", "0 1"] }, { duration: total * 1000, delay: (left - total) * 1000, fill: "both" });
  }
}

const isToAct = () => !frame.over && frame.view.to_act.includes(frame.seat);
const offered = (type) => isToAct() && frame.view.actions.find((action) => action.type === type);
const act = (action) => send({ type: "act", action, turn_number: frame.view.turn_number });

// Buttons outlive frames, so they look their action up when pressed.
const button = (type, style, text) =>
  offered(type) && h("button", { id: type, class: style, onclick: () => act(offered(type)) }, text);

export function drawGame() {
  drawTable(frame, act);
  drawHand();
  fill($("status"), h("span", {}, status()));
  fill($("actions"), actions());
  $("mine").classList.toggle("to-act", isToAct());
  document.title = isToAct() ? `● ${status()}` : "Bluffstopp";
}

function status() {
  const { view, players, over, seat, host } = frame;
  if (seat === null) return t.watching;
  if (over) return seat === host ? "" : t.hostAgain(players[host].name);
  const name = players[view.on_turn].name;
  if (view.phase === "window") return isToAct() ? t.believe(name) : t.window;
  if (!isToAct()) return t.waiting(name);
  if (!view.claims.length) return t.onlyPass;
  return picked !== null ? t.pickClaim : view.to_beat ? t.pickCard : t.lead;
}

function drawHand() {
  const { hand, claims } = frame.view;
  const box = $("hand");
  const canPick = isToAct() && (claims.length > 0 || offered("drop:drop"));
  const rows = Math.ceil(hand.length / Math.floor((box.clientWidth - 50) / 26)) || 1;
  box.style.setProperty("--overlapped", Math.max(1, Math.ceil(hand.length / rows) - 1));
  box.ariaLabel = t.hand;
  fill(box, hand.map((code, i) => h("button", {
    id: `card-${i}`,
    class: frame.view.to_beat && claims.includes(code) && "follows",
    disabled: !canPick,
    "aria-pressed": String(i === picked),
    onclick: () => pick(i === picked ? null : i),
  }, card(code))));
}

function pick(place) {
  const before = picked;
  picked = place;
  suit = place === null ? null : suitOf(frame.view.hand[place]);
  drawGame();
  const claim = document.querySelector(".claim.truth") ?? document.querySelector(".claim");
  (claim ?? $(`card-${place ?? before}`))?.focus({ preventScroll: true });
}

function actions() {
  if (frame.over) {
    const isHost = frame.seat !== null && frame.seat === frame.host;
    return isHost && h("button", { id: "again", class: "main", onclick: () => send({ type: "again" }) }, t.again);
  }
  const held = frame.view.hand[picked];
  const drop = () => act({ type: "drop:drop", seat: frame.seat, card: frame.view.hand[picked] });
  return [
    button("challenge", "", "Bluffstopp!"),
    button("accept", "", t.accept),
    held && claimChoices(held),
    held && offered("drop:drop") && h("button", { id: "drop", onclick: drop }, t.drop),
    button("pass", frame.view.claims.length ? "" : "main", t.pass),
  ];
}

function claimChoices(held) {
  const { claims } = frame.view;
  const suits = [...new Set(claims.map(suitOf))];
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
    class: claim === held ? "claim truth" : "claim",
    "aria-label": spoken(claim) + (claim === held ? `, ${t.truth}` : ""),
    onclick: () => act({ type: "play", seat: frame.seat, card: frame.view.hand[picked], claim }),
  }, short(claim), claim === held && h("small", {}, t.truth));
  return [
    h("div", { class: "claims" }, claims.filter((claim) => suitOf(claim) === shown).map(choice)),
    suits.length > 1 && h("div", { class: "suits" }, suits.map(tab)),
  ];
}

addEventListener("resize", () => $("game").hidden || drawHand());

addEventListener("keydown", (event) => {
  if ($("game").hidden || $("help").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const shortcut = { b: "challenge", a: "accept", p: "pass" }[event.key.toLowerCase()];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (shortcut && !event.repeat) $(shortcut)?.click();
  if (event.key === "Escape") {
    hideReveal();
    pick(null);
  }
  if (step) {
    const all = [...$("mine").querySelectorAll("button:enabled")];
    const at = all.indexOf(document.activeElement);
    all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
  }
});
