// What has just happened: the result screen of a challenge, an accusation or a deal, and notices.

import { back, card, claimed } from "./cards.js";
import { $, h, notice } from "./dom.js";
import { lang, t } from "./words.js";

const PENALTIES = ["pile-taken", "drew"];
const VERDICTS = ["challenged", "drop:accused"];

let timer, heldUntil = 0, onHidden;

const isPenalty = ({ event }) => PENALTIES.includes(event.type);
const isRemarkable = ({ event, routine }) =>
  !routine && !event.claim && (event.type.includes(":") || ["eliminated", "deal-started"].includes(event.type));

export function announce(frame) {
  // Neither a reload nor the bots' quick finish may replay what is long past.
  const lastPlay = frame.log.findLastIndex(({ event }) => event.type === "played");
  const news = frame.afresh ? [] : frame.log.slice(lastPlay + 1);
  if (frame.afresh || lastPlay >= 0) hideReveal(); // Nothing may cover a new claim.
  const verdict = news.findIndex(({ event }) => VERDICTS.includes(event.type));
  const first = verdict >= 0 ? verdict + 1 : news.findIndex(isRemarkable);
  if (first < 0) return;
  const lines = consequences(frame, news.slice(first), news[verdict] ?? news[first]);
  if (verdict >= 0) reveal(frame, news[verdict], lines);
  else if (news.some(({ event }) => event.type === "deal-started")) show(frame, "deal", h("h2", {}, t.newDeal), paragraphs(lines));
  else if (!(frame.view.interrupted && news[first].event.seat === frame.view.on_turn)) notice(lines.join(" "));
}

function consequences({ view }, news, cause) {
  const lines = news.filter((line) => isRemarkable(line) || isPenalty(line)).map((line) => line[lang]);
  const isOffence = cause.event.type === "challenged" || ("suspect" in cause.event && cause.event.type !== "drop:glimpsed");
  const isSettled = view.phase !== "choice" && !news.some((line) => isPenalty(line) || line.event.type === "deal-started");
  return isOffence && isSettled && view.stock_size === 0 ? [...lines, t.forgiven] : lines;
}

const paragraphs = (lines) => h("div", { class: "lines" }, lines.map((line) => h("p", {}, line)));

function reveal(frame, { event, said }, lines) {
  const { players, groups } = frame;
  const isChallenge = event.type === "challenged";
  const guilty = isChallenge ? event.bluff : event.card !== null;
  const verdicts = isChallenge ? [t.honest, t.bluff] : [t.innocent, t.caught];
  const cards = [...event.others ?? [], event.card];
  const shown = (label, ...faces) => h("figure", {}, h("div", { class: "spread" }, faces), h("figcaption", {}, label));
  show(frame, `${guilty ? "guilty" : "innocent"} ${lines.length > 1 ? "long" : ""}`,
    h("h2", {}, (isChallenge ? t.calls : t.accuses)(players[event.seat].name, players[event.claimant ?? event.suspect].name)),
    h("div", { class: "row" },
      isChallenge && shown(t.said, claimed(event.claim, groups, said[lang], cards.length)),
      event.card && shown(isChallenge && t.was, cards.map((code) => h("div", { class: "flip" }, card(code), back())))),
    h("strong", {}, verdicts[Number(guilty)]),
    paragraphs(lines));
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

function show(frame, style, ...children) {
  const isLong = /long|deal/.test(style);
  $("reveal").replaceChildren(h("div", { class: style, onclick: hideReveal }, children));
  clearTimeout(timer);
  timer = setTimeout(hideReveal, isLong ? 5000 : 3000);
  heldUntil = performance.now() + Math.min(frame.pause, 1.2) * (isLong ? 3500 : 2200);
}

export function hideReveal() {
  $("reveal").replaceChildren();
  heldUntil = 0;
  onHidden?.();
}

// The bots do not wait for a result screen, so their next moves wait here until it has been read.
export function afterReveal(next) {
  const wait = heldUntil - performance.now();
  if (wait <= 0) return next();
  const timeout = setTimeout(hideReveal, wait);
  onHidden = () => {
    clearTimeout(timeout);
    onHidden = null;
    next();
  };
}
