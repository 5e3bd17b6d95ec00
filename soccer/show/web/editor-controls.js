// The controls behind each phrase of a sentence. All of them are made from the vocabulary's tables.
import { furthest, passTo, skillsOf, testsOf } from "./cases.js";
import { h, select } from "./dom.js";
import { amount, choices, ends, row } from "./editor-fields.js";
import { bearing, capital, gaugeClauses, gaugeLength, reach } from "./places.js";
import { heading } from "./sentence.js";
import { fieldOf } from "./team-file.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./editor-fields.js").Editing} Editing */

const FIRST_SPOT = { along: -0.2 }; // clear of the ball's handle
const QUARTERS = [0, 90, 180, 270];

/** Every condition that can be added, with its words and its first value. @param {Json} team @returns {{sense: string, label: string, test: any}[]} */
export function conditions(team) {
  const { flags, gauges, sightings } = world.vocabulary;
  const near = (/** @type {string} */ sense) => ({
    distance: [1, Math.min(sightings[sense].half_near, furthest(sense, team))],
  });
  return [
    { sense: "ball", label: sightings.ball.if_zero, test: { distance: 0 } },
    ...Object.keys(sightings).map((sense) => ({
      sense,
      label: `${sightings[sense].the} is near, far or in some direction`,
      test: near(sense),
    })),
    ...Object.entries(flags).map(([sense, row]) => ({ sense, label: row.if_true, test: true })),
    ...Object.keys(gauges).flatMap((sense) =>
      presets(sense)
        .slice(0, 2)
        .map(([test, label]) => ({ sense, label, test })),
    ),
  ];
}

/** @param {string} key a phrase's @param {Editing} editing @returns {Child[]} */
export function controls(key, editing) {
  const { flags, gauges, sightings } = world.vocabulary;
  const { rule, edit } = editing;
  if (key in flags)
    return [
      choices(
        [
          [true, flags[key].if_true],
          [false, flags[key].if_false],
        ],
        (is) => rule[key] === is,
        (is) => edit((rule) => (rule[key] = is)),
      ),
    ];
  if (key in gauges) return gauge(key, editing);
  if (key in sightings) return [...distance(key, editing), ...direction(key, editing)];
  return (key === "role" ? role : key === "note" ? note : order)(editing);
}

/** A gauge's usual ranges, with their words. @param {string} sense @returns {[number[], string][]} */
function presets(sense) {
  return world.vocabulary.gauges[sense].presets.map((/** @type {number[]} */ [low, high]) => [
    [low, high],
    gaugeClauses(sense, low, high)[0],
  ]);
}

/** Its sliders span what this arena can give, and their ends stand for all beyond. @param {string} sense @param {Editing} editing */
function gauge(sense, editing) {
  const { low, high, extent, unit, above, below, hint } = world.vocabulary.gauges[sense];
  const [[from, to = from], length] = [[editing.rule[sense]].flat(), gaugeLength(unit)];
  const stated = [...extent, ...[from, to].filter((end) => low < end && end < high)];
  const scale = {
    low: Math.min(...stated),
    high: Math.max(...stated),
    unit: length ? "m" : unit === "s" ? unit : `${unit}s`,
    factor: length && length * world.arena.unit,
  };
  const set = (/** @type {Json} */ rule, /** @type {number[]} */ [least, most]) =>
    (rule[sense] = [least === extent[0] ? low : least, most === extent[1] ? high : most]);
  const notes = [
    hint,
    below && `Above 0, ${above[0]}. Below 0, ${below[0]}.`,
    extent[1] < high && "At its very end, a slider sets no limit.",
  ];
  return [
    choices(
      presets(sense),
      (span) => span[0] === from && span[1] === to,
      (span) => editing.edit((rule) => (rule[sense] = span)),
    ),
    ...ends(editing, [from, to], scale, set),
    h("p.hint", {}, notes.filter(Boolean).join(" ")),
  ];
}

/** @param {string} sense @param {Editing} editing */
function distance(sense, editing) {
  const [thing, test] = [world.vocabulary.sightings[sense], editing.rule[sense].distance];
  const scale = { low: 0, high: Math.ceil(reach(sense, editing.team)), factor: world.arena.unit, unit: "m" };
  const near = Math.min(thing.half_near, scale.high);
  const firsts = { any: null, zero: sense === "ball" ? 0 : [0, 0], range: [1, near], point: near };
  const isZero = thing.if_zero && (test?.[1] === 0 || (sense === "ball" && test === 0));
  const mode = test === undefined ? "any" : isZero ? "zero" : Array.isArray(test) ? "range" : "point";
  /** @type {[keyof typeof firsts, string][]} */
  const modes = [
    ["any", "any"],
    ["zero", thing.if_zero],
    ["range", "from … to …"],
    ["point", "ideally …"],
  ];
  const set = (/** @type {Json} */ rule, /** @type {any} */ value) => (rule[sense].distance = value);
  // The top of the slider means "or further", on any pitch.
  const setRange = (/** @type {Json} */ rule, /** @type {number[]} */ [low, high]) =>
    set(rule, [low, high >= scale.high ? furthest(sense, editing.team) : Math.max(high, 1)]);
  return [
    row(
      "Distance",
      select(
        "Distance",
        modes.filter(([, text]) => text),
        mode,
        (mode) => editing.edit((rule) => set(rule, firsts[mode])),
      ),
    ),
    ...(mode === "range"
      ? ends(editing, test, scale, setRange)
      : [mode === "point" && amount(editing, "Ideally", test, { ...scale, low: 1 }, set), null]),
  ];
}

/** @param {string} sense @param {Editing} editing */
function direction(sense, editing) {
  const test = editing.rule[sense].direction;
  const set = (/** @type {Json} */ rule, /** @type {any} */ value) => (rule[sense].direction = value);
  /** @type {[any, string][]} */
  const ways = [
    [undefined, "any"],
    ...QUARTERS.map((way) => /** @type {[any, string]} */ ([[(way + 300) % 360, way + 60], bearing(way)])),
    [[290, 70], "from … to …"],
    [0, "ideally …"],
  ];
  const [chosen] =
    ways.find(([way]) => String(way) === String(test)) ?? ways[ways.length - (Array.isArray(test) ? 2 : 1)];
  const scale = { low: 0, high: 359, unit: "°" };
  return [
    row(
      "Direction",
      select("Direction", ways, chosen, (way) => editing.edit((rule) => set(rule, way))),
    ),
    ...(Array.isArray(test)
      ? ["Starting at", "Clockwise to"].map((label, end) =>
          amount(editing, label, test[end], scale, (rule, way) => set(rule, test.with(end, way))),
        )
      : []),
    typeof test === "number" && amount(editing, "Ideally at", test, scale, set),
    test !== undefined && h("p.hint", {}, "0° is the way that we attack, and 90° is to the right."),
  ];
}

/** @param {Editing} editing */
function role({ rule, team, names, edit }) {
  const roles = testsOf(rule, team).roles ?? [];
  const press = (/** @type {number} */ pressed) => {
    const chosen = [...names.keys()]
      .filter((role) => pressed >= 0 && roles.includes(role) !== (role === pressed))
      .map((role) => team.roles?.[role] ?? role);
    edit((rule) => (rule.role = chosen.length > 1 ? chosen : (chosen[0] ?? null)));
  };
  return [
    choices(
      [[-1, "Every bot"], ...names.entries()],
      (role) => (role < 0 ? !roles.length : roles.includes(role)),
      press,
    ),
  ];
}

/** @param {Editing} editing */
function note({ rule, edit }) {
  const onchange = (/** @type {any} */ event) => edit((rule) => (rule.note = event.target.value || null));
  return [
    row(
      "Note",
      h("input", { type: "text", value: rule.note ?? "", maxlength: fieldOf("note", "RuleTable").maxLength, onchange }),
    ),
  ];
}

/** @param {Editing} editing */
function order(editing) {
  const [{ rule, edit }, { actions, aims, passes, powers, skills }, words] = [
    editing,
    world.vocabulary,
    world.engine.words,
  ];
  const does = (/** @type {string} */ action) => rule.actions.includes(action);
  const toggle = (/** @type {string} */ action) =>
    edit((rule) => {
      rule.actions = words.actions.filter((/** @type {string} */ other) => does(other) !== (other === action));
      const own = Object.values(skills).flatMap((skill) => (skill.action === action ? skill.key : []));
      for (const key of [...own, { shoot: "aim", pass: "pass_to", change_dir: "heading" }[action] ?? ""])
        delete rule[key];
      if (!rule.actions.includes("shoot") && !rule.actions.includes("pass")) delete rule.power;
    });
  const passWay = (/** @type {string} */ way) =>
    edit((rule) => Object.assign(rule, { pass_to: way }, way !== "best" && { passing: null }));
  return [
    choices(
      words.actions.map((/** @type {string} */ action) => [action, actions[action] ?? action]),
      does,
      toggle,
    ),
    h("p.hint", {}, "Choose any. A bot does those that it can; with none chosen, it waits."),
    does("shoot") &&
      row(
        "Shoot",
        select(
          "Shoot",
          Object.keys(aims).map((aim) => [aim, aims[aim] || aim]),
          rule.aim,
          (aim) => edit((rule) => (rule.aim = aim)),
        ),
      ),
    does("pass") &&
      row(
        "Pass to",
        select(
          "Pass to",
          Object.keys(passes).map((way) => [way, way === "best" ? `${passes[way]}, as weighed below` : passes[way]]),
          passTo(rule),
          passWay,
        ),
      ),
    (does("shoot") || does("pass")) &&
      amount(
        editing,
        "Power",
        rule.power ?? 1,
        { low: powers[0], high: powers[1], step: 0.01, factor: 100, unit: "%" },
        (rule, power) => (rule.power = power < 1 ? power : null),
      ),
    h("div.group", {}, does("change_dir") ? moving(editing) : []),
    h(
      "div.group",
      {},
      rule.actions.flatMap((/** @type {string} */ action) =>
        skillsOf(rule, action).flatMap((skill) => weights(skill, editing)),
      ),
    ),
  ];
}

/** @param {Editing} editing */
function moving(editing) {
  const [{ rule, edit }, { spotBounds, sightings, ways }, { pitch, unit }] = [editing, world.vocabulary, world.arena];
  /** @type {[string, string][]} */
  const targets = world.engine.words.toward.map((/** @type {string} */ toward) => [
    toward,
    toward in sightings ? `by where ${sightings[toward].the} is` : "one fixed way",
  ]);
  const choose = (/** @type {string} */ toward) =>
    edit((rule) =>
      Object.assign(rule, {
        spot: toward === "spot" ? { ...FIRST_SPOT } : null,
        heading: toward && toward !== "spot" ? { toward } : null,
      }),
    );
  /** @type {[number, string][]} */
  const turns =
    rule.heading &&
    ways.map((/** @type {string} */ _, /** @type {number} */ eighth) => [
      45 * eighth,
      heading({ heading: { ...rule.heading, turn: 45 * eighth } }, true),
    ]);
  /** @type {[string, string, number, string][]} */
  const shares = [
    ["along", "Forward", pitch.length * unit, "m"],
    ["across", "To the right", pitch.width * unit, "m"],
    ["follow_along", "Follow up and down", 100, "%"],
    ["follow_across", "Follow across", 100, "%"],
  ];
  return [
    row(
      "Move",
      select(
        "Move",
        [["", "attack or defend, as it sees fit"], ["spot", "to a spot"], ...targets],
        rule.spot ? "spot" : (rule.heading?.toward ?? ""),
        choose,
      ),
    ),
    turns &&
      row(
        "Which way",
        select("Which way", turns, rule.heading.turn ?? 0, (turn) =>
          edit((rule) => (rule.heading.turn = turn || null)),
        ),
      ),
    ...(rule.spot ? shares : []).map(([key, label, factor, unit]) =>
      amount(
        editing,
        label,
        rule.spot[key] ?? 0,
        { low: -spotBounds[key], high: spotBounds[key], step: spotBounds[key] / 100, factor, unit },
        (rule, share) => (rule.spot[key] = share || null),
      ),
    ),
  ];
}

/** @param {Json} skill @param {Editing} editing */
function weights({ key, weights }, { rule, edit }) {
  return Object.entries(weights).map(([name, [phrase, steps]]) => {
    const options = ["no", ...steps.map((/** @type {string} */ step) => phrase.replace("{}", step))];
    return row(
      capital(name),
      select(`${capital(key)}: ${name}`, [...options.entries()], rule[key]?.[name] ?? 0, (weight) =>
        edit((rule) => (rule[key] = { ...rule[key], [name]: weight || null })),
      ),
    );
  });
}
