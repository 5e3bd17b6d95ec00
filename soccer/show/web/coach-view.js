// The coach's card: its offers, or evolution as it goes. Also the padlock and evolution's mark on a rule.
import { button, h, percent } from "./dom.js";
import { GENERATIONS } from "./evolution.js";
import { sentences, spoken } from "./sentence.js";
import { canonical } from "./tweaks.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./studio.js").Studio} Studio */
/** @typedef {import("./advice.js").Offer} Offer */
/** @typedef {import("./dom.js").Child} Child */

const LEAST_WIDTH = 40; // generations that the curve has room for at first

const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Studio} studio @returns {Child[]} */
export function coaching(studio) {
  const { coach } = studio;
  const { evolution, adviser, report } = coach;
  const action = evolution
    ? button("■ Stop and keep", () => coach.stop(), { class: "primary" })
    : button("Evolve from here", () => coach.evolve(), { title: "Let evolution tune this team against this opponent" });
  const heading = h("div.heading", {}, h("h2", {}, evolution ? "Evolving…" : "Coach"), action);
  if (evolution) return [heading, h("div.findings", {}, progress(evolution))];
  const { offers, tried, games, isDone } = adviser;
  const effort = `${counted(tried, "small change")} in ${counted(games, "game")}`;
  const status = !isDone
    ? `Trying small changes${games ? `: ${counted(games, "game")} so far` : ""}…`
    : offers.length
      ? `Tried ${effort}. Each gain is for that change alone.`
      : `Tried ${effort}, and none clearly helps. Try a bigger change, or evolve.`;
  const rows = offers.map((offer) => offerRow(studio, offer));
  return [
    heading,
    h(
      "div.findings",
      {},
      report && outcome(report),
      h("ul.offers", { "aria-live": "polite" }, rows),
      h("p.hint.effort", { "data-done": isDone }, status),
    ),
  ];
}

/** It gives away only as much as it is asked to. @param {Studio} studio @param {Offer} offer */
function offerRow(studio, offer) {
  const [{ coach }, much] = [studio, offer.shown];
  const points = (/** @type {number} */ share) => Math.max(1, Math.round(100 * share));
  const reveal = () => {
    offer.shown = much === "hint" ? "edit" : "hint";
    studio.refresh();
  };
  const title = `Points of score: ${points(offer.gain)} ± ${points(offer.margin)}, from ${offer.games} games`;
  const { team } = coach.adviser;
  const words = much === "edit" ? worded(team, offer) : much ? [hint(team, offer)] : ["One small change did better."];
  return h(
    "li.offer",
    {},
    h("span.gain", { title }, h("b", {}, `+${points(offer.gain)}`), ` ± ${points(offer.margin)}`),
    h("p", {}, words),
    h(
      "div.choices",
      {},
      button(much === "edit" ? "Hide" : much ? "Tell me" : "Give me a hint", reveal),
      button("Try it", () => coach.adopt(offer.team.rules), { class: "quiet" }),
    ),
  );
}

/** @param {Json} team @param {number} place */
const where = (team, place) => (place < team.rules.length ? `above rule ${place}` : "at the end");

/** @param {Json} team @param {Offer} offer */
function hint(team, { old, place }) {
  return old === null ? `A rule is missing ${where(team, place)}.` : `Look at rule ${old}.`;
}

/** @param {Json} team @param {import("./tweaks.js").Tweak} tweak @returns {Child[]} */
export function worded(team, { old, place, rule, team: edited }) {
  const said = (/** @type {Json} */ own, /** @type {number} */ index) =>
    spoken(sentences(own)[index].filter(({ key }) => key !== "note")).trim();
  if (old === null) return [`Add a rule ${where(team, place)}: `, h("ins", {}, said(edited, place))];
  if (!rule) return [`Delete rule ${old}.`];
  if (place !== old) return [`Move rule ${old} ${where(team, place)}.`];
  const [was, now] = [said(team, old), said(edited, old)];
  return [`Rule ${old}: `, ...(was === now ? [fine(team.rules[old], rule)] : contrasted(was, now))];
}

/** The new sentence, with the old words struck out where they differ. @param {string} was @param {string} now */
function contrasted(was, now) {
  const [old, fresh] = [was, now].map((text) => text.match(/\d+(?:\.\d+)?(?: [ms]\b|%)?|[\p{L}']+|./gsu) ?? []);
  const most = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === fresh[start]) start++;
  while (start + end < most && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  const [gone, come] = [old, fresh].map((words) => words.slice(start, words.length - end).join(""));
  return [
    fresh.slice(0, start).join(""),
    gone && h("del", {}, gone),
    gone && come && " ",
    come && h("ins", {}, come),
    fresh.slice(fresh.length - end).join(""),
  ];
}

/** A change that is too fine for a sentence, in the words of a file. @param {Json} was @param {Json} now @returns {string} */
function fine(was, now) {
  const changed = Object.keys({ ...was, ...now }).filter((key) => canonical(was[key]) !== canonical(now[key]));
  const parts = changed.map((key) =>
    [was[key], now[key]].some((value) => value?.constructor === Object)
      ? fine(was[key] ?? {}, now[key] ?? {})
      : `${key.replaceAll("_", " ")} ${now[key] ?? "none"}, not ${was[key] ?? "none"}`,
  );
  return parts.join("; ");
}

/** @param {import("./evolution.js").Evolution} evolution */
function progress({ curve, games }) {
  const width = Math.max(LEAST_WIDTH, curve.length);
  const bars = curve.map((score) => h("i", { style: `height: ${100 * score}%; width: ${100 / width}%` }));
  const latest = curve.length ? `Its mutants scored ${percent(curve[curve.length - 1])}.` : "";
  return [
    h("div.curve", { role: "img", "aria-label": `The score of each generation. ${latest}` }, bars),
    h(
      "p.hint",
      { "data-evolved": games },
      `Generation ${curve.length} of ${GENERATIONS}, after ${counted(games, "game")}. ${latest} Rules with a padlock stay.`,
    ),
  ];
}

/** @param {import("./coach.js").Evolved} evolved */
function outcome({ marks, dropped, generations, games }) {
  const deeds = [
    marks.size && `changed or added ${counted(marks.size, "rule")}, marked below`,
    dropped.length && `deleted ${counted(dropped.length, "rule")}`,
  ].filter(Boolean);
  const result = deeds.length ? `${deeds.join(", and ")}. Undo takes it all back` : "changed nothing";
  return h(
    "div.outcome",
    { role: "status" },
    h("p", {}, `In ${counted(generations, "generation")} (${counted(games, "game")}), evolution ${result}.`),
    dropped.map((sentence) => h("p.hint", {}, h("del", {}, sentence))),
  );
}

/** @param {Studio} studio @param {number} index */
export function padlock({ work }, index) {
  const isLocked = Boolean(work.draft.team.rules[index].frozen);
  return h("button.padlock", {
    type: "button",
    title: "Evolution and the coach leave a locked rule alone",
    "aria-label": "Lock this rule",
    "aria-pressed": isLocked,
    onclick: () => work.edit(({ team }) => (team.rules[index].frozen = !isLocked || null)),
  });
}

/** @param {Studio} studio @param {number} index */
export function evolvedMark({ coach, work }, index) {
  const mark = !work.draft.off[index] && coach.report?.marks.get(canonical(work.draft.team.rules[index]));
  return mark && h("p.evolved", {}, mark);
}
