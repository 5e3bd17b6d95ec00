// The team as its sentences. A phrase is a button that opens its controls under the sentence.
import { cases, testsOf } from "./cases.js";
import { evolvedMark, padlock } from "./coach-view.js";
import { button, h, menu, percent } from "./dom.js";
import { conditions, controls } from "./editor-controls.js";
import { capital } from "./places.js";
import { startMenu } from "./studio-teams.js";
import { fieldOf } from "./team-file.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./studio.js").Studio} Studio */
/** @typedef {import("./sentence.js").Phrase} Phrase */

/** @param {Studio} studio */
export function editor(studio) {
  const { work, series } = studio;
  const { team, off } = work.draft;
  const [shares, verdicts] = [series.scores.length ? series.shares() : [], studio.stage.verdicts()];
  let count = 0;
  const rows = off.map((isOff, index) => {
    const number = isOff ? -1 : count++;
    return ruleRow(studio, index, number, shares[number], verdicts?.[number]);
  });
  const hasPoints = team.rules.some((/** @type {Json} */ rule) => testsOf(rule, team).points.length);
  return [
    h(
      "div.heading",
      {},
      h("h2", {}, "Rules"),
      button("↶ Undo", () => work.undo(), { disabled: !work.past.length, "aria-label": "Undo" }),
      button("↷ Redo", () => work.redo(), { disabled: !work.future.length, "aria-label": "Redo" }),
    ),
    h(
      "p.hint",
      {},
      `Each bot follows the ${hasPoints ? "rule that fits best, or in a tie the first" : "first rule that fits"}. Press any coloured words to change them.`,
    ),
    h("ol.rules", {}, rows),
    shares[count] >= 0.005 &&
      h("p.hint", {}, `In ${percent(shares[count])} of decisions no rule fits, and the bot waits.`),
    h(
      "div.choices",
      {},
      button(
        "+ Add a rule",
        () => insert(studio, Math.min(studio.open?.index ?? 0, off.length), { actions: [] }, "order"),
        { class: "primary" },
      ),
      startMenu(work),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Name the roles"),
      studio.names.map((name, role) => roleName(studio, name, role)),
    ),
  ];
}

/** A rule with no action would stop every bot, so it starts switched off. @param {Studio} studio @param {number} index @param {Json} rule @param {string} key of the phrase to open */
function insert(studio, index, rule, key) {
  studio.work.edit(({ team, off }) => [team.rules.splice(index, 0, rule), off.splice(index, 0, !rule.actions.length)]);
  studio.select({ index, key }, `rule-${index}`);
}

/** Rules that know a role by its name follow it. @param {Studio} studio @param {string} name @param {number} role */
function roleName({ work, names }, name, role) {
  const onchange = (/** @type {any} */ { target }) => {
    const typed = target.value.trim().normalize();
    target.value = name;
    work.edit(({ team }) => {
      const roles = names.map(
        (other, index) => (index === role && typed) || (team.roles?.[index] ?? other.toLowerCase()),
      );
      for (const rule of team.rules.filter((/** @type {Json} */ rule) => "role" in rule)) {
        const named = (testsOf(rule, team).roles ?? []).map((index) => roles[index] ?? index);
        rule.role = named.length > 1 ? named : named[0];
      }
      team.roles = roles;
    });
  };
  return h(
    "label.field",
    {},
    h("span", {}, `Role ${role}`),
    h("input", { type: "text", value: name, maxlength: fieldOf("name").maxLength, onchange }),
  );
}

/** A span, since a button's text cannot run on from line to line. @param {Phrase} phrase @param {boolean} isOpen @param {() => void} onclick */
function phraseView({ text, key }, isOpen, onclick) {
  if (!key) return text;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  const kind = ["role", "order", "note"].includes(key) ? key : "condition";
  const parts = text
    .split(/(\d[\d.]*(?: m\b| s\b|%)?)/)
    .map((part, place) => (place % 2 && key !== "note" ? h("b", {}, part) : part));
  return h(`span.phrase.${kind}`, { role: "button", tabindex: 0, "aria-expanded": isOpen, onclick, onkeydown }, parts);
}

/**
 * @param {Studio} studio @param {number} index among all the rules @param {number} number among those that play, or -1
 * @param {number | undefined} share of decisions @param {string | undefined} verdict for the bot that is picked
 */
function ruleRow(studio, index, number, share, verdict) {
  const { open, series, work } = studio;
  const key = open?.index === index ? open.key : null;
  const press = (/** @type {string} */ pressed) => studio.select(pressed === key ? null : { index, key: pressed });
  const toggle = () => work.edit(({ off }) => (off[index] = !off[index]));
  const use = share === undefined ? "" : share === 0 ? "never fires" : share < 0.01 ? "<1%" : percent(share);
  const states = { off: number < 0, open: key !== null, dead: share === 0, fired: verdict === "fired" };
  return h(
    "li.rule",
    {
      class: Object.entries(states)
        .flatMap(([state, holds]) => (holds ? [state] : []))
        .join(" "),
      style: `--share: ${share ?? 0}`,
    },
    button(number < 0 ? "off" : `${number}`, () => studio.select(key === null ? { index, key: "" } : null), {
      id: `rule-${index}`,
      class: "badge",
      "aria-expanded": key !== null,
      "aria-label": number < 0 ? "Edit this rule, which is off" : `Edit rule ${number}`,
    }),
    h(
      "p.sentence",
      {},
      studio.sentences[index].map((phrase) => phraseView(phrase, phrase.key === key, () => press(phrase.key ?? ""))),
    ),
    h(
      "div.use",
      {},
      h("button.switch", {
        type: "button",
        role: "switch",
        "aria-checked": number >= 0,
        "aria-label": "Use this rule",
        onclick: toggle,
      }),
      padlock(studio, index),
      h("span.share", { title: `Its share of the decisions in ${series.scores.length} games` }, use),
    ),
    h("p.warning", {}, warning(studio, index)),
    evolvedMark(studio, index),
    verdict && h("p.verdict", {}, verdict === "fired" ? "▶ Fired" : capital(verdict)),
    key !== null && panel(studio, index, key),
  );
}

/** Why a rule takes no part, where its sentence alone shows it. @param {Studio} studio @param {number} index */
function warning({ work, sentences }, index) {
  const { team, off } = work.draft;
  const rule = team.rules[index];
  if (off[index] && !rule.actions.length) return "Choose what it does, and it joins the team.";
  if (cases(rule, team).length) return "";
  const culprit = sentences[index].find(
    ({ key }) => key && key in rule && cases({ ...rule, [key]: undefined }, team).length,
  );
  return `It can never fire: ${culprit ? `“${culprit.text}” rules out the rest of it` : "its conditions and actions cannot all hold at once"}.`;
}

/** @param {Studio} studio @param {number} index @param {string} key */
function panel(studio, index, key) {
  const { work, names } = studio;
  const { team } = work.draft;
  const rule = team.rules[index];
  const isSense = (/** @type {string} */ name) => name !== "role" && world.engine.words.slots.includes(name);
  /** @type {import("./editor-fields.js").Editing["edit"]} */
  const edit = (change, gesture) =>
    work.edit(({ team, off }) => {
      change(team.rules[index]);
      if (!rule.actions.length && team.rules[index].actions.length) off[index] = false;
      if (!rule.spot !== !team.rules[index].spot) studio.stage.isPosed = !rule.spot;
    }, gesture);
  const addable = conditions(team).filter(({ sense }) => !(sense in rule));
  const add = (/** @type {string} */ place) => {
    const { sense, test } = addable[Number(place)];
    edit((rule) => (rule[sense] = test));
    studio.select({ index, key: sense });
  };
  const drop = () => {
    edit((rule) => delete rule[key]);
    studio.select({ index, key: "" }, `rule-${index}`);
  };
  const move = (/** @type {number} */ to, /** @type {string} */ id) => {
    work.edit(({ team, off }) => [team.rules, off].forEach((list) => list.splice(to, 0, ...list.splice(index, 1))));
    studio.open = { index: to, key }; // the same rule is still open
    studio.select(studio.open, to > 0 && to < team.rules.length - 1 ? id : `rule-${to}`);
  };
  const remove = () => {
    work.edit(({ team, off }) => [team.rules, off].forEach((list) => list.splice(index, 1)));
    studio.select(null, `rule-${Math.max(index - 1, 0)}`);
  };
  // A condition that the others imply, or that is always true, has no phrase.
  const unsaid = Object.keys(rule).filter(
    (sense) => isSense(sense) && !studio.sentences[index].some((phrase) => phrase.key === sense),
  );
  const tabs = [
    ["role", "Who"],
    ...unsaid.map((sense) => [sense, capital(sense.replaceAll("_", " "))]),
    ["order", "What"],
    ["note", "Note"],
  ];
  const shown = isSense(key) && !(key in rule) ? "" : key;
  return h(
    "div.panel",
    {},
    shown &&
      h(
        "div.controls",
        {},
        controls(shown, { rule, team, names, edit, settle: () => work.settle() }),
        isSense(shown) && button("Remove this condition", drop, { class: "quiet" }),
      ),
    h(
      "div.choices",
      {},
      menu(
        "+ When…",
        addable.map(({ label }, place) => [`${place}`, label]),
        add,
      ),
      tabs.map(([tab, label]) =>
        button(label, () => studio.select({ index, key: tab }), { "aria-pressed": tab === key }),
      ),
    ),
    h(
      "div.choices",
      {},
      button("↑ Up", () => move(index - 1, "up"), { id: "up", class: "quiet", disabled: index === 0 }),
      button("↓ Down", () => move(index + 1, "down"), {
        id: "down",
        class: "quiet",
        disabled: index === team.rules.length - 1,
      }),
      button("Copy", () => insert(studio, index + 1, rule, key), { class: "quiet" }),
      button("Delete", remove, { class: "quiet danger" }),
    ),
  );
}
