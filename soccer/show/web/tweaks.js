// The small cases of the search's table of edits. A test holds them to search/rules/tweaks.py.
import { furthest } from "./cases.js";
import { mixed } from "./engine.js";
import { numbersOf, withNumbers } from "./numbers.js";
import { fieldOf } from "./team-file.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {{old: number | null, place: number, rule: Json | null}} Splice the rule at `old` goes, and `rule` comes before the one that was at `place` */
/** @typedef {Splice & {kind: string, variant: number, team: Json}} Tweak `variant` tells it from others of its kind on that rule */

const isSense = (/** @type {string} */ key) => world.engine.words.slots.includes(key);

/** @param {Json} rule @param {(key: string) => boolean} keeps @returns {Json} */
const only = (rule, keeps) => Object.fromEntries(Object.entries(rule).filter(([key]) => keeps(key)));

/** A sighting may be there, but empty. @param {Json} rule @param {string} sense */
const tests = (rule, sense) => isSense(sense) && sense in rule && JSON.stringify(rule[sense]) !== "{}";

/** The same for values that differ only in the order of their keys. @param {any} value @returns {string} */
export function canonical(value) {
  return JSON.stringify(value, (_, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

/** Numbers from 0 up to 1, the same on every visit. @param {number} seed */
export function uniforms(seed) {
  let count = mixed(seed + 1);
  return () => (mixed((count = (count + 0x9e3779b9) | 0)) >>> 0) / 2 ** 32;
}

/** @param {Json} rule */
function jobOf({ actions, ball }) {
  if (actions.includes("shoot")) return "shot";
  return actions.includes("pass") || actions.includes("carry") || ball?.distance === 0 ? "held" : "free";
}

/** It names no role and no distance that the team lacks. @param {Json} rule @param {Json} team */
function suits(rule, team) {
  const isTooFar = (/** @type {string} */ sense) => rule[sense]?.distance?.[1] > furthest(sense, team);
  return !Object.keys(world.vocabulary.sightings).some(isTooFar) && !(rule.role >= team.team_size);
}

/** @param {(rule: Json, team: Json) => (Json | null)[]} change @returns {(team: Json) => Splice[]} */
function inPlace(change) {
  return (team) =>
    team.rules.flatMap((/** @type {Json} */ own, /** @type {number} */ old) =>
      own.frozen ? [] : change(own, team).map((rule) => ({ old, place: old, rule })),
    );
}

/** @type {Record<string, (team: Json) => Splice[]>} */
const LISTED = {
  "move a number": inPlace((rule, team) =>
    numbersOf(rule, team).flatMap((number) => {
      const { strides, leap } = world.edits.scales;
      return (isSense(number.key) ? [...strides, leap] : strides).map((/** @type {number} */ stride) =>
        withNumbers(rule, [number], [number.value + stride * number.step]),
      );
    }),
  ),
  "change an order": inPlace((rule) =>
    world.edits.orders[jobOf(rule)].map((/** @type {Json} */ order) => ({
      ...only(rule, (key) => isSense(key) || key === "note"),
      ...order,
      actions: world.engine.words.actions.filter(
        (/** @type {string} */ action) =>
          order.actions.includes(action) || (["intercept", "charge"].includes(action) && rule.actions.includes(action)),
      ),
    })),
  ),
  "add a condition": inPlace((rule, team) =>
    world.edits.conditions[jobOf(rule)]
      .map((/** @type {Json} */ bare) => only(bare, isSense))
      .filter((/** @type {Json} */ test) => suits(test, team) && !tests(rule, Object.keys(test)[0]))
      .map((/** @type {Json} */ test) => ({ ...rule, ...test })),
  ),
  "drop a condition": inPlace((rule) =>
    Object.keys(rule)
      .filter(
        (key) => tests(rule, key) && (key !== "ball" || rule.ball.distance !== 0) && (key !== "role" || !rule.spot),
      )
      .map((sense) => only(rule, (key) => key !== sense)),
  ),
  "drop a rule": inPlace(() => [null]),
  "move a rule": ({ rules }) =>
    rules.flatMap((/** @type {Json} */ rule, /** @type {number} */ old) =>
      old && !rule.frozen ? [...new Set([0, old - 1])].map((place) => ({ old, place, rule })) : [],
    ),
  "add a pattern": (team) =>
    world.edits.patterns
      .filter((/** @type {Json} */ rule) => suits(rule, team))
      .flatMap((/** @type {Json} */ rule) => {
        const [{ rules }, isFree] = [team, jobOf(rule) === "free"];
        const alike = [...rules.keys()].filter((index) => (jobOf(rules[index]) === "free") === isFree);
        const places = alike.length ? [alike[0], alike.at(-1)] : [isFree ? rules.length : 0];
        return (Object.keys(rule).some(isSense) ? places : [rules.length]).map((place) => ({ old: null, place, rule }));
      }),
};

/**
 * No two give the same team. Those likelier to help come sooner.
 * @param {Json} team @param {() => number} uniform @param {string[]} [kinds] @returns {Tweak[]}
 */
export function tweaksOf(team, uniform, kinds = Object.keys(world.edits.kinds)) {
  /** @type {Map<Json, string>} */
  const texts = new Map(team.rules.map((/** @type {Json} */ rule) => [rule, canonical(rule)]));
  const textOf = (/** @type {Json[]} */ rules) => rules.map((rule) => texts.get(rule) ?? canonical(rule)).join();
  const seen = new Set([textOf(team.rules)]);
  const found = [];
  for (const kind of kinds) {
    const variants = new Map();
    for (const { old, place, rule } of LISTED[kind](team)) {
      const variant = variants.get(old) ?? 0;
      variants.set(old, variant + 1);
      const rules = (old === null ? team.rules : team.rules.with(old, null)).toSpliced(place, 0, rule).filter(Boolean);
      if (rules.length > fieldOf("rules").maxItems || seen.size === seen.add(textOf(rules)).size) continue;
      const boost = jobOf(rule ?? team.rules[place]) === "free" ? 1 : world.race.on_ball;
      const urgency = world.edits.kinds[kind] * boost * (0.5 + uniform());
      found.push({ kind, variant, old, place, rule, team: { ...team, rules }, urgency });
    }
  }
  return found.sort((a, b) => b.urgency - a.urgency);
}
