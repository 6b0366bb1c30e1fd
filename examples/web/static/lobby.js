// Before the deal: making a table, and sitting down at one.

import { card } from "./cards.js";
import catalogue from "./catalogue.js";
import { $, fill, h, notice } from "./dom.js";
import { send } from "./link.js";
import { lang, t } from "./words.js";

// The best known, and the host's own. All the others are one tap further.
const FIRST = ["three-card-penalty", "drop", ...catalogue.own];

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
  const name = h("input", { id: "name", name: "name", required: true, maxlength: 64, autocomplete: "nickname" });
  name.value = draft.name;
  return h("form", { class: "panel", novalidate: true, onsubmit, oninput: remember },
    h("label", { class: "heading", for: "name" }, t.name), name, children);
}

// An option that is left empty keeps its default. The server checks them all.
function variantChoice({ name, summary, options }) {
  const option = ({ name: key, help, default: usual, low, high, required }) => {
    const isNumber = typeof (usual ?? low) === "number";
    const input = h("input", {
      name: `${name}:${key}`, type: isNumber ? "number" : "text", min: low, max: high, step: "any",
      placeholder: String(usual ?? (required ? "?" : "–")),
    });
    input.value = draft[input.name] ?? "";
    return h("label", {}, input, help || key);
  };
  return h("div", { class: "variant" },
    h("label", {}, h("input", { type: "checkbox", name: `${name}:`, checked: draft[`${name}:`] }), summary || name),
    h("div", { class: "options" }, options.map(option)));
}

export function drawWelcome() {
  const all = catalogue[lang].rules.filter(({ name }) => name !== "resign"); // Every table has that.
  const create = (data) => {
    const given = (name) => [...data].filter(([key, value]) => key.startsWith(`${name}:`) && key !== `${name}:` && value);
    const rules = all.filter(({ name }) => data.has(`${name}:`)).map(({ name }) =>
      `${name}:${given(name).map(([key, value]) => `${key.slice(name.length + 1)}=${value}`)}`);
    send({ type: "create", name: data.get("name"), players: Number(data.get("players")), rules });
  };
  const variants = (isFirst) => all.filter(({ name }) => FIRST.includes(name) === isFirst).map(variantChoice);
  const seats = (n) =>
    h("label", {}, h("input", { type: "radio", name: "players", value: n, checked: n === Number(draft.players) }), n);
  fill($("lobby"),
    h("div", { class: "fan", "aria-hidden": "true" }, ["7C", "JD", "KS", "QH", "AS"].map(card)),
    h("p", { class: "tagline" }, t.tagline),
    localStorage.table && h("a", { href: `?table=${localStorage.table}` }, t.back),
    form(create,
      h("fieldset", {}, h("legend", { class: "heading" }, t.seats),
        h("div", { class: "seats" }, [2, 3, 4, 5, 6, 7].map(seats)), h("small", {}, t.botsFill)),
      h("fieldset", {}, h("legend", { class: "heading" }, t.variants), variants(true),
        h("details", {}, h("summary", {}, t.moreVariants), variants(false))),
      h("button", { id: "create", class: "main" }, t.create)));
}

async function copyLink() {
  $("link").select();
  // Plain HTTP on a home network has no `navigator.clipboard`.
  const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  notice(isCopied || document.execCommand("copy") ? t.copied : t.notCopied);
}

export function drawLobby({ players, seat, host, help }) {
  const row = ({ name, bot, here }, i) => bot
    ? h("li", { class: "free" }, t.free)
    : h("li", {}, h("bdi", {}, name), h("small", {}, i === seat ? t.you : !here && t.away),
      seat !== null && [i, host].includes(seat) &&
        h("button", { id: `free-${i}`, onclick: () => send({ type: "free", name }) }, i === seat ? t.leave : t.remove));
  const inForce = help[lang].filter((line) => line.startsWith("- ")).map((line) => h("p", { class: "item" }, line.slice(2)));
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
      h("h2", {}, t.rules), inForce),
    seat !== null && (seat === host
      ? h("button", { id: "deal", class: "main", onclick: () => send({ type: "start" }) }, t.deal)
      : h("p", { class: "tagline" }, t.hostDeals(players[host].name))));
}
