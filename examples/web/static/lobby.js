// Before the deal: making a table, and sitting down at one.

import { card } from "./cards.js";
import { $, fill, h, notice } from "./dom.js";
import { t } from "./words.js";

// The variants' options as [lowest, highest, first choice]. The server checks them again.
const OPTIONS = {
  "drop": { penalty: [3, 6, 3] },
  "penalty-counts": { bluff: [1, 10, 4], wrong_challenge: [1, 10, 2] },
  "jokers": { count: [1, 8, 2] },
  "hand-size": { cards: [1, 13, 5] },
  "pass-penalty": { cards: [1, 3, 1] },
};

const range = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);

// What has been typed and ticked, kept apart from the page so that it outlives a redraw.
const draft = { name: localStorage.name ?? "", players: "4" };

function remember({ target }) {
  draft[target.name] = target.type === "checkbox" ? target.checked : target.value;
}

function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    localStorage.name = draft.name;
    submit(new FormData(event.target));
  };
  const name = h("input", { id: "name", name: "name", required: true, maxlength: 16, autocomplete: "nickname" });
  name.value = draft.name;
  return h("form", { class: "panel", onsubmit, oninput: remember },
    h("label", { class: "heading", for: "name" }, t.name), name, children);
}

function variantChoice(name) {
  const option = ([key, [low, high, first]]) => {
    const field = `${name}:${key}`;
    const choices = range(low, high).map((n) => h("option", { selected: n === Number(draft[field] ?? first) }, n));
    return h("label", {}, t.option[key], h("select", { name: field }, choices));
  };
  return h("div", { class: "variant" },
    h("label", {}, h("input", { type: "checkbox", name, checked: draft[name] }), t.variant[name]),
    name in OPTIONS && h("div", { class: "options" }, Object.entries(OPTIONS[name]).map(option)));
}

export function drawWelcome(connect) {
  const names = Object.keys(t.variant);
  const create = (data) => {
    const options = (name) => Object.keys(OPTIONS[name] ?? {}).map((key) => `${key}=${data.get(`${name}:${key}`)}`);
    const rules = names.filter((name) => data.has(name)).map((name) => `${name}:${options(name).join(",")}`);
    connect({ type: "create", name: data.get("name"), players: Number(data.get("players")), rules });
  };
  const seats = (n) =>
    h("label", {}, h("input", { type: "radio", name: "players", value: n, checked: n === Number(draft.players) }), n);
  fill($("lobby"),
    h("div", { class: "fan", "aria-hidden": "true" }, ["7C", "JD", "KS", "QH", "AS"].map(card)),
    h("p", { class: "tagline" }, t.tagline),
    form(create,
      h("fieldset", {}, h("legend", { class: "heading" }, t.seats),
        h("div", { class: "seats" }, range(2, 7).map(seats)), h("small", {}, t.botsFill)),
      h("fieldset", {}, h("legend", { class: "heading" }, t.variants), names.slice(0, 3).map(variantChoice),
        h("details", {}, h("summary", {}, t.moreVariants), names.slice(3).map(variantChoice))),
      h("button", { id: "create", class: "main" }, t.create)));
}

export function variantList(rules) {
  const line = ({ name, options }) => {
    const keys = Object.keys(OPTIONS[name] ?? {}).filter((key) => options[key] != null);
    const set = keys.map((key) => `${t.option[key].toLowerCase()}: ${options[key]}`).join(", ");
    return h("li", {}, t.variant[name] ?? name, set && ` (${set})`);
  };
  return rules.length ? h("ul", {}, rules.map(line)) : h("p", {}, t.baseGame);
}

async function copyLink() {
  $("link").select();
  // Plain HTTP on a home network has no `navigator.clipboard`.
  await (navigator.clipboard?.writeText(location.href) ?? document.execCommand("copy"));
  notice(t.copied);
}

export function drawLobby({ players, seat, host, rules }, send) {
  const row = ({ name, bot, here }, i) => bot
    ? h("li", { class: "free" }, t.free)
    : h("li", {}, h("bdi", {}, name), h("small", {}, i === seat ? t.you : !here && t.away));
  const invitation = () => h("div", { class: "panel" },
    h("label", { class: "heading", for: "link" }, t.invite),
    h("div", { class: "row" },
      h("input", { id: "link", readonly: true, value: location.href }),
      h("button", { id: "copy", onclick: copyLink }, t.copy)),
    ["localhost", "127.0.0.1"].includes(location.hostname) && h("small", {}, t.loopback));
  const entrance = () => players.at(-1).bot
    ? form((data) => send({ type: "sit", name: data.get("name") }), h("button", { id: "sit", class: "main" }, t.join))
    : h("p", { class: "tagline" }, t.full);
  fill($("lobby"),
    seat === null ? entrance() : invitation(),
    h("div", { class: "panel" },
      h("h2", {}, t.players), h("ol", { id: "players" }, players.map(row)),
      h("h2", {}, t.variants), variantList(rules)),
    seat !== null && (seat === host
      ? h("button", { id: "deal", class: "main", onclick: () => send({ type: "start" }) }, t.deal)
      : h("p", { class: "tagline" }, t.hostDeals(players[host].name))));
}
