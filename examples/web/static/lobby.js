// Before the deal: making a table, and sitting down at one.

import { fan } from "./cards.js";
import catalogue from "./catalogue.js";
import { $, fill, h, notice } from "./dom.js";
import { send, wasRemoved } from "./link.js";
import { lang, t } from "./words.js";

// What has been typed and ticked, kept apart from the page so that it outlives a redraw.
const draft = { name: localStorage.name ?? "", players: "4" };

function remember({ target }) {
  draft[target.name] = target.type === "checkbox" ? target.checked : target.value;
  markConflicts();
}

// A rule that cannot be combined with a ticked one cannot be ticked, and says why.
function markConflicts() {
  for (const { name, conflicts } of catalogue[lang].rules) {
    const box = document.querySelector(`[name="${CSS.escape(name)}:"]`);
    if (!box) continue;
    const ticked = conflicts.filter((other) => draft[`${other}:`]);
    box.disabled = ticked.length > 0 && !box.checked;
    box.closest(".variant").querySelector(".conflict").textContent = ticked.length ? t.conflict(ticked.join(", ")) : "";
  }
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
function optionField(rule, { name, help, kind, choices, default: usual, low, high, required }) {
  const common = { name: `${rule}:${name}`, required };
  const limits = { type: kind === "text" ? "text" : "number", min: low, max: high, step: kind === "integer" ? 1 : "any" };
  const listed = (kind === "boolean" ? ["true", "false"] : choices).map((value) => h("option", { value }, t.values[value] ?? value));
  const field = listed.length
    ? h("select", common, usual === null && h("option"), listed)
    : h("input", { ...common, ...limits, placeholder: String(usual ?? (required ? "?" : "–")) });
  field.value = draft[field.name] ?? (listed.length ? usual : null) ?? "";
  return h("label", {}, field, help || name);
}

const ruleChoice = ({ name, summary, options }) => h("div", { class: "variant" },
  h("label", {}, h("input", { type: "checkbox", name: `${name}:`, checked: draft[`${name}:`] }),
    h("span", {}, h("b", {}, name), summary, h("small", { class: "conflict" }))),
  h("div", { class: "options" }, options.map((option) => optionField(name, option))));

function create(data) {
  const rules = [...document.querySelectorAll(".variant:has(input:checked)")].map((rule) => {
    const [box, ...options] = rule.querySelectorAll("[name]");
    const given = options.filter(({ value, validity }) => value || validity.badInput);
    return box.name + given.map(({ name, value }) => `${name.slice(box.name.length)}="${value.replaceAll('"', '""')}"`);
  });
  send({ type: "create", name: data.get("name"), players: Number(data.get("players")), rules });
}

// The form stays as it is, and the focus goes to the option that is at fault, if one is.
export function refuseTable({ cause, message }) {
  const [rule] = cause.split(":");
  const [box, ...options] = document.querySelectorAll(`[name^="${rule}:"]`);
  const bad = options.find(({ validity }) => !validity.valid);
  const reason = !box ? t.refused[cause] : `${rule}: ${bad?.type === "number" ? t.giveNumber(bad) : t.badValue}`;
  box?.closest("details")?.setAttribute("open", "");
  (bad ?? options[0] ?? box)?.focus();
  notice(`${t.refused["bad-table"]} ${reason}${lang === "en" && !bad ? ` (${message})` : ""}`);
}

export function drawWelcome() {
  const all = catalogue[lang].rules.filter(({ name }) => name !== "resign"); // Every table has that.
  const own = all.filter(({ name }) => catalogue.own.includes(name));
  const best = all.filter((rule) => !own.includes(rule) && ["three-card-penalty", "drop"].includes(rule.name));
  const more = all.filter((rule) => ![...own, ...best].includes(rule)); // They are one tap further.
  const group = (title, ...children) => h("fieldset", {}, h("legend", { class: "heading" }, title), children);
  const seats = (n) =>
    h("label", {}, h("input", { type: "radio", name: "players", value: n, checked: n === Number(draft.players) }), n);
  fill($("lobby"),
    fan(["7C", "JD", "KS", "QH", "AS"]),
    h("p", { class: "tagline" }, t.tagline),
    localStorage.table && h("a", { href: `?table=${localStorage.table}` }, t.back),
    form(create,
      group(t.seats, h("div", { class: "seats" }, [2, 3, 4, 5, 6, 7].map(seats)), h("small", {}, t.botsFill)),
      own.length > 0 && group(t.ownRules, own.map(ruleChoice)),
      group(t.variants, best.map(ruleChoice), h("details", { open: more.some(({ name }) => draft[`${name}:`]) },
        h("summary", {}, t.moreVariants), more.map(ruleChoice))),
      h("button", { id: "create", class: "main" }, t.create)));
  markConflicts();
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
    wasRemoved(seat) && h("p", { class: "tagline", role: "alert" }, t.removed),
    seat === null ? entrance() : invitation(),
    h("div", { class: "panel" },
      h("h2", {}, t.players), h("ol", { id: "players" }, players.map(row)),
      h("h2", {}, t.rules), inForce),
    seat !== null && (seat === host
      ? h("button", { id: "deal", class: "main", onclick: () => send({ type: "start" }) }, t.deal)
      : h("p", { class: "tagline" }, t.hostDeals(players[host].name))));
}
