// A rule in plain words, in phrases that each know what they stand for. A test holds them to teams/rules/text/wording.py.
import { cases, offBall, passTo, skillsOf, testsOf } from "./cases.js";
import {
  bearing,
  capital,
  following,
  gaugeClauses,
  howFar,
  listed,
  metres,
  roleNames,
  spotWords,
  whichWay,
} from "./places.js";
import { rounded } from "./table.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./cases.js").Case} Case */
/** @typedef {{text: string, key?: string}} Phrase `key` is a sense, "order" or "note" */

export const NO_BALL = "it does not have the ball";

/** @param {Json} team @returns {Phrase[][]} */
export function sentences(team) {
  const [name, off] = [roleNames(team), offBall(team)];
  return team.rules.map((/** @type {Json} */ rule, /** @type {number} */ index) => {
    const phrases = sentence(rule, team, off[index]);
    const roles = [...new Set(testsOf(rule, team).roles)].sort((a, b) => a - b);
    if (roles.length) return [{ text: listed(roles.map(name)), key: "role" }, { text: ": " }, ...phrases];
    return [{ ...phrases[0], text: capital(phrases[0].text) }, ...phrases.slice(1)];
  });
}

/** @param {Phrase[]} phrases */
export function spoken(phrases) {
  return phrases.map(({ text }) => text).join("");
}

/** @param {Phrase[]} phrases @param {string} between @returns {Phrase[]} */
function joined(phrases, between, last = between) {
  return phrases.flatMap((phrase, index) =>
    index ? [{ text: index < phrases.length - 1 ? between : last }, phrase] : [phrase],
  );
}

/** @param {Json} rule @param {Json} team @param {boolean} isOffBall @returns {Phrase[]} */
function sentence(rule, team, isOffBall) {
  let found = cases(rule, team);
  if (!found.length) found = cases({ actions: rule.actions }, team); // if it cannot fire, what it would do
  const narrow = (/** @type {(one: Case) => boolean} */ keeps) =>
    (found = found.some(keeps) ? found.filter(keeps) : found);
  if (isOffBall) narrow(({ holds }) => !holds);
  if (rule.pass_open && team.sensor_range >= world.arena.sensors.range) narrow(({ holds, friend }) => friend || !holds);
  const holds = rule.ball?.distance === 0 || found.every(({ holds }) => holds); // said even if it then cannot fire
  const [when, best] = [clauses(rule, team, holds), ideal(rule, team)];
  const note = rule.note?.trim().replace(/\s+/g, " ");
  return [
    ...(when.length ? [{ text: "when " }, ...joined(when, ", ", " and "), { text: ", " }] : []),
    { text: deeds(rule, found), key: "order" },
    { text: "." },
    ...(best.length
      ? [{ text: " The closer to this, the better it fits: " }, ...joined(best, "; "), { text: "." }]
      : []),
    ...(note ? [{ text: " " }, { text: `Note: ${note}`, key: "note" }] : []),
  ];
}

/** @param {Json} rule @param {Json} team @param {boolean} holds @returns {Phrase[]} */
function clauses(rule, team, holds) {
  const { flags, gauges, sightings } = world.vocabulary;
  /** @type {Map<string, string | undefined>} the sense behind each clause */
  const said = new Map();
  if (holds) said.set(sightings.ball.if_zero, rule.ball && "ball"); // its actions alone may imply this
  if (
    rule.ball?.distance?.[0] === 1 &&
    cases({ ...rule, ball: { direction: rule.ball.direction } }, team).some(({ holds }) => holds)
  )
    said.set(NO_BALL, "ball");
  for (const [sense, row] of Object.entries(flags)) {
    if (sense in rule && !(holds && rule[sense] === row.holding))
      said.set(rule[sense] ? row.if_true : row.if_false, sense);
  }
  for (const sense of Object.keys(gauges).filter((sense) => sense in rule)) {
    const [low, high = low] = [rule[sense]].flat();
    for (const clause of gaugeClauses(sense, low, high)) said.set(clause, sense);
  }
  for (const [sense, thing] of Object.entries(sightings)) {
    const { distance, direction } = rule[sense] ?? {};
    const where = [howFar(distance, sense, team), whichWay(direction)].filter(Boolean).join(" and ");
    const orUnseen = thing.range && distance?.[0] === 0 && !Array.isArray(direction) ? " or out of range" : "";
    if (distance?.[1] === 0 && thing.if_zero) said.set(thing.if_zero, sense);
    else if (where) said.set(`${thing.the} is ${where}${orUnseen}`, sense);
  }
  return [...said].map(([text, key]) => ({ text, key }));
}

/** The situation that its points describe. @param {Json} rule @param {Json} team @returns {Phrase[]} */
function ideal(rule, team) {
  const [{ slots, directions }, { points }] = [world.engine.words, testsOf(rule, team)];
  return Object.entries(world.vocabulary.sightings).flatMap(([key, thing]) => {
    const own = points.filter(([slot]) => slots[slot] === key);
    const where = own.map(([slot, point]) => (slot < directions ? `${metres(point)} away` : bearing(point)));
    return own.length
      ? [{ text: (rule[key].distance === 0 && thing.if_zero) || `${thing.the} is ${where.join(" and ")}`, key }]
      : [];
  });
}

/** Where they differ with and without the ball, both are given. @param {Json} rule @param {Case[]} found */
function deeds(rule, found) {
  const [held, loose] = [true, false].map((side) => {
    const distinct = new Map(found.filter(({ holds }) => holds === side).map(({ acting }) => [acting.join(), acting]));
    const first = side ? "pass" : "charge";
    return [...distinct.values()].sort((a, b) => Number(b.includes(first)) - Number(a.includes(first)));
  });
  const weighs = passTo(rule) === "best" && held.some((acting) => acting.includes("pass"));
  const own = held.slice(0, weighs ? 1 : undefined).map((acting) => withBall(rule, acting));
  if (own.length > 1 && rule.actions.includes("change_dir") && !world.arena.pushing) own[1] = "just dribble that way";
  const other = loose
    .slice(0, loose.every((acting) => acting.includes("intercept")) ? 1 : undefined)
    .map((acting) => withoutBall(rule, acting));
  const [first, second] = [own.join(" or, with no friend in range, "), other.join(" or, with none in range, ")];
  if (!first || !second || held.join(";") === loose.join(";")) return second || first;
  return weighs || skillWords(rule, "carry")
    ? `with the ball, ${first}; without it, ${second}`
    : `${first} if it has the ball; if not, ${second}`;
}

/** Of a weight that is not 0. @param {Json} rule @param {Json} skill @param {string} name @returns {string | undefined} */
function weightPhrase(rule, skill, name) {
  const [[phrase, steps], weight] = [skill.weights[name], rule[skill.key]?.[name]];
  return weight ? phrase.replace("{}", steps[weight - 1]) : undefined;
}

/** What the skills of an action add to its words. @param {Json} rule @param {string} action */
function skillWords(rule, action) {
  const said = skillsOf(rule, action).map((skill) => {
    const phrases = Object.entries(skill.weights).flatMap(
      ([name, [, , isListed]]) => (isListed && weightPhrase(rule, skill, name)) || [],
    );
    return phrases.length ? skill.words.replace("{}", skill.joint ? phrases.join(skill.joint) : listed(phrases)) : "";
  });
  return said.join("");
}

/** @param {Json} rule @param {string[]} acting @returns {string} */
function withBall(rule, acting) {
  const [{ aims, passes, skills }, { pushing }] = [world.vocabulary, world.arena];
  const [shoots, isPass, moves, carries] = ["shoot", "pass", "change_dir", "carry"].map((action) =>
    acting.includes(action),
  );
  const power = (rule.power ?? 1) === 1 ? "" : ` at ${rounded(100 * rule.power)}% power`;
  const steered = rule.heading?.toward === "ball" ? { ...rule, heading: { ...rule.heading, toward: "north" } } : rule; // a held ball reads as due north
  const way = moves && !(pushing && (shoots || isPass)) ? heading(steered, true) : "";
  if (shoots)
    return `shoot${rule.aim && !pushing ? ` ${aims[rule.aim]}` : ""}${power}${skillWords(rule, "shoot")}${way && (rule.heading || rule.spot ? ` while moving ${way}` : ` on the run${skillWords(rule, "change_dir")}`)}`;
  if (isPass && passTo(rule) === "best") {
    const enough = weightPhrase(rule, skills.passing, "picky") ?? "there is one";
    const instead = way
      ? "just dribble that way"
      : withBall(
          rule,
          acting.filter((action) => action !== "pass"),
        );
    return `${way && `move ${way} and `}pass${power} to ${passes.best}${skillWords(rule, "pass")} if ${enough}, or else ${instead}`;
  }
  if (isPass)
    return `pass${power} to ${passes[passTo(rule)]}${rule.pass_to && !rule.pass_open ? " (or else the nearest)" : ""}${skillWords(rule, "pass")}${way && ` and move ${way}`}`;
  if (way) return `dribble ${way}`;
  return carries ? `dribble at their net${skillWords(rule, "carry")}` : "wait";
}

/** @param {Json} rule @param {string[]} acting */
function withoutBall(rule, acting) {
  if (acting.includes("intercept"))
    return `go for the ball${skillWords(rule, "intercept")}${acting.includes("charge") && !world.arena.pushing ? ` and tackle${skillWords(rule, "charge")}` : ""}`;
  if (acting.includes("charge")) return `charge the nearest opponent${skillWords(rule, "charge")}`;
  if (!acting.includes("change_dir")) return "wait";
  return rule.spot
    ? [`stand ${spotWords(rule.spot)}`, following(rule.spot)].filter(Boolean).join(", and ") +
        skillWords(rule, "change_dir")
    : `run ${heading(rule, rule.team_ball)}`;
}

/** @param {Json} rule @param {boolean | undefined} teamBall @returns {string} */
export function heading(rule, teamBall) {
  return course(rule, teamBall) + skillWords(rule, "change_dir");
}

/** @param {Json} rule @param {boolean | undefined} teamBall @returns {string} */
function course(rule, teamBall) {
  const { ways, turns, sightings } = world.vocabulary;
  if (rule.spot) return `to a spot${following(rule.spot) && " that shifts with the ball"}, ${spotWords(rule.spot)}`;
  if (rule.heading) {
    const { toward, turn = 0 } = rule.heading;
    return toward in sightings ? turns[turn / 45].replace("{}", sightings[toward].the) : ways[turn / 45];
  }
  const [attack, defend] = ["round opponents towards their net", "between the ball and our net"];
  return teamBall === undefined ? `${attack} if we have possession, or else ${defend}` : teamBall ? attack : defend;
}
