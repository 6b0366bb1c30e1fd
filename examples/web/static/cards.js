// Playing cards, drawn from codes such as "QH", "10S" and "JOKER".

import { h, svg } from "./dom.js";
import { t } from "./words.js";

export const rankOf = (code) => code.slice(0, -1);
export const suitOf = (code) => code.at(-1);
export const colour = (code) => ("DH".includes(suitOf(code)) ? "red" : "black");
const spoken = (rank, suit) => [t.ranks[rank] ?? rank, t.suits[suit]].filter(Boolean).join(t.of);

const STEM = "M0 1Q0 8-4 10H4Q0 8 0 1Z";
const disc = (x, y) => `M${x - 4.7} ${y}a4.7 4.7 0 1 0 9.4 0a4.7 4.7 0 1 0-9.4 0Z`;
const SHAPES = {
  C: `${disc(0, -5.3)}${disc(-5, 2)}${disc(5, 2)}M0-3L-3 2H3Z${STEM}`,
  D: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4C-9.5-10.5-1.5-11 0-4.5C1.5-11 9.5-10.5 9.5-4C9.5 1 3 5 0 10Z",
  S: `M0-10C-3-5-9-2-9 2.5C-9 8-2 8 0 3C2 8 9 8 9 2.5C9-2 3-5 0-10Z${STEM}`,
};

// For each rank, the heights of the pips in the side columns and in the middle one.
const PIPS = {
  2: [[], [-40, 40]],
  3: [[], [-40, 0, 40]],
  4: [[-40, 40], []],
  5: [[-40, 40], [0]],
  6: [[-40, 0, 40], []],
  7: [[-40, 0, 40], [-20]],
  8: [[-40, 0, 40], [-20, 20]],
  9: [[-40, -13, 13, 40], [0]],
  10: [[-40, -13, 13, 40], [-27, 27]],
};

const HATS = {
  J: "M-11-32Q-13-44 0-43Q14-44 15-36L10-32Z",
  Q: "M-9-33L-12-42-5-38 0-46 5-38 12-42 9-33Z",
  K: "M-10-32V-46L-5-39 0-47 5-39 10-46V-32Z",
  JOKER: "M-10-31L-19-42-6-39 0-50 6-39 19-42 10-31Z",
};

const path = (d, fill, more) => svg("path", { d, fill, ...more });
const pip = (suit, x, y, size) =>
  path(SHAPES[suit], null, { transform: `translate(${x} ${y}) scale(${size}) rotate(${y > 0 ? 180 : 0})` });
const twice = (draw) => [draw(), svg("g", { transform: "rotate(180)" }, draw())];

function figure(rank) {
  return svg("g", { stroke: "#33261a", "stroke-width": 0.7, "stroke-linejoin": "round" },
    path(`M-9-33Q-15-24-12 ${rank === "Q" ? -10 : -20}H12Q15-24 9-33Z`, "#a8692b"),
    path("M-22 0Q-22-15-7-17H7Q22-15 22 0Z", rank === "J" ? "#2b579a" : "currentColor"),
    path("M-9-17L0 0 9-17Z", "#f0bd45"),
    path("M-8-33V-24Q0-9 8-24V-33Z", "#fbe0c3"),
    rank === "K" && path("M-8-24Q0-17 8-24Q7-12 0-9Q-7-12-8-24Z", "#eee"),
    path("M-5-28H-2M2-28H5M-2-22Q0-20.5 2-22", "none", { "stroke-width": 1.1 }),
    path(HATS[rank], rank === "J" ? "currentColor" : "#f0bd45"));
}

function middle(rank, suit) {
  if (rank === "A") return pip(suit, 0, 0, 2.4);
  if (rank in HATS) return [path("M-22-53H22V53H-22Z", "#fbf1d5", { stroke: "#c9b27c" }), twice(() => figure(rank))];
  const [sides, centre] = PIPS[rank];
  return [sides.map((y) => [pip(suit, -15, y, 0.85), pip(suit, 15, y, 0.85)]), centre.map((y) => pip(suit, 0, y, 0.85))];
}

export function card(code) {
  const [rank, suit] = code === "JOKER" ? [code] : [rankOf(code), suitOf(code)];
  const text = (y, size, words, more) => svg("text", { x: -36, y, "font-size": size, ...more }, words);
  const corner = () => suit
    ? [text(-44, 26, rank, rank === "10" ? { textLength: 23, lengthAdjust: "spacingAndGlyphs" } : {}), pip(suit, -36, -28, 0.95)]
    : [...code].map((letter, i) => text(-51 + i * 14, 16, letter));
  return svg("svg", { class: `card ${colour(code)}`, viewBox: "-50 -70 100 140", role: "img", "aria-label": spoken(rank, suit) },
    middle(rank, suit), twice(corner));
}

export const back = () => h("span", { class: "card back" });
export const fan = (codes) => h("div", { class: "fan", "aria-hidden": "true" }, codes.map(card));

export const suitSign = (suit) =>
  svg("svg", { class: "suit", viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(suit, 0, 0, 1));

const isPartial = (code, groups) => groups.includes(rankOf(code)) || groups.includes(suitOf(code));
// A rule's own meaning, such as a colour, has no picture. Its words show instead.
export const needsWords = (code, groups, words) => !isPartial(code, groups) && !/[♣♦♥♠]/.test(words);

// A claim shows only what counts. Of the ranks and suits in `groups`, one card is as good as another.
export function short(code, groups, words, count = 1) {
  if (needsWords(code, groups, words)) return h("span", { class: "wording" }, words);
  const rank = groups.includes(suitOf(code)) ? "" : rankOf(code);
  const suit = groups.includes(rankOf(code)) ? "" : suitOf(code);
  const times = count > 1 ? `${count}×` : "";
  return h("span", { class: `short ${suit ? colour(code) : "black"}`, role: "img", "aria-label": `${times} ${spoken(rank, suit)}`.trim() },
    times && h("span", {}, times), h("span", { class: "short" }, rank, suit && suitSign(suit)));
}

export const claimed = (code, groups, words, count = 1) => (count > 1 || isPartial(code, groups) || needsWords(code, groups, words)
  ? h("div", { class: "card sign" }, short(code, groups, words, count))
  : card(code));
