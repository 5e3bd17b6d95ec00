// Reads data by a published JSON Schema: refuses what does not fit, and respells the rest as `soccer export` does.

/** @typedef {import("./table.js").Json} Json */
/** @typedef {(string | number)[]} Place */

/** A fault in a user's data. Its message names the place and the fix. */
export class Misfit extends Error {
  /** @param {Place} place @param {string} problem @param {number} [closeness] of several readings that fail, the closest is reported */
  constructor(place, problem, closeness = place.length + 0.5) {
    const path = place
      .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${step.slice(0, 40)}`))
      .join("");
    super(path ? `${path}: ${problem}` : problem);
    this.place = place;
    this.problem = problem;
    this.closeness = closeness;
  }
}

/** @param {string} word */
export function squashed(word) {
  return word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\u200b-]/g, "");
}

/** @param {unknown} value */
function quoted(value) {
  return JSON.stringify(value).replace(/^(.{40}).+/su, "$1…");
}

/** @type {Record<string, [string, (value: any) => boolean]>} */
const TYPES = {
  null: ["nothing", (value) => value === null],
  string: ["text in quotes", (value) => typeof value === "string"],
  number: ["a number", Number.isFinite],
  integer: ["a whole number", (value) => Number.isInteger(value) || typeof value === "bigint"],
  array: ["a list in [brackets]", Array.isArray],
  object: ["a table of keys", (value) => typeof value === "object" && value !== null && !Array.isArray(value)],
};

/** @type {Record<string, [string, (value: any, bound: number) => boolean]>} */
const BOUNDS = {
  minimum: ["at least {}", (value, bound) => value >= bound],
  maximum: ["at most {}", (value, bound) => value <= bound],
  exclusiveMinimum: ["more than {}", (value, bound) => value > bound],
  multipleOf: ["a multiple of {}", (value, bound) => typeof value !== "number" || value % bound === 0],
  minItems: ["at least {} items", (value, bound) => value.length >= bound],
  maxItems: ["at most {} items", (value, bound) => value.length <= bound],
  maxLength: ["at most {} characters", (value, bound) => [...value].length <= bound],
};

export const GROUPED = /^[+-]?[1-9]\d{0,2}\.\d{3}$/; // much of the world writes a thousand as 1.000
export const COMMA_ADVICE =
  "a number cannot hold a comma; write decimals with a point (0.05) and thousands without a mark (1000)";

/**
 * A value as people type it, as formats/fields.py takes it: a number in quotes, or a name without.
 * @param {any} value a boxed number was spelt like 1.000 @param {string | undefined} type @param {Place} place
 */
function asTyped(value, type, place) {
  const ambiguous = (/** @type {string} */ text) =>
    new Misfit(
      place,
      `${text} is ambiguous, since a point can mark decimals or thousands; write ${Number(text)} or ${text.replace(".", "")}, unquoted`,
    );
  if (value instanceof Number) {
    if (type === "integer") throw ambiguous(value.toFixed(3));
    return value.valueOf();
  }
  if (type === "string" && place.at(-1) === "name" && Number.isInteger(value)) return String(value);
  if (typeof value !== "string" || !(type === "number" || type === "integer")) return value;
  const text = value.trim().replace("\u2212", "-");
  if (GROUPED.test(text)) throw ambiguous(text);
  if (/^[+-]?[\d.]+(,[\d.]+)+$/.test(text)) throw new Misfit(place, `${quoted(value)}: ${COMMA_ADVICE}`);
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : value;
}

/**
 * With keys and keywords in their own spelling and order, with defaults, and without nulls.
 * @param {any} value @param {Json} schema @param {Json} definitions @param {Place} place @returns {any}
 */
export function conformed(value, schema, definitions, place = []) {
  if (schema.$ref) return conformed(value, definitions[schema.$ref.split("/").at(-1)], definitions, place);
  if (schema.type === "integer" && /^\d{16,19}$/.test(value) && typeof value === "string") {
    conformed(BigInt(value), schema, definitions, place);
    return value; // a number would lose its last digits
  }
  if (!schema.anyOf) value = asTyped(value, schema.type, place);
  if (schema.type && !TYPES[schema.type][1](value))
    throw new Misfit(place, `expected ${TYPES[schema.type][0]}, not ${quoted(value)}`, place.length);
  const words = schema.enum ?? (schema.anyOf?.[1].pattern && schema.anyOf[0].enum) ?? (schema.const && [schema.const]);
  if (words) {
    const word = words.find((/** @type {any} */ word) =>
      typeof value === "string" ? squashed(`${word}`) === squashed(value) : word === value || Number(word) === value,
    );
    if (word !== undefined) return words.includes(true) ? Boolean(word) : word;
    throw new Misfit(
      place,
      `${quoted(value)} is not known here; choose from ${words.join(", ")}`,
      place.length + (typeof value === "string" ? 0.25 : 0),
    );
  }
  for (const [keyword, [phrase, fits]] of Object.entries(BOUNDS)) {
    if (keyword in schema && !fits(value, schema[keyword]))
      throw new Misfit(place, `give ${phrase.replace("{}", schema[keyword])}`);
  }
  if (schema.anyOf) return firstFit(value, schema.anyOf, definitions, place);
  if (schema.type === "array")
    return value.map((/** @type {any} */ item, /** @type {number} */ index) =>
      conformed(item, schema.items ?? schema.prefixItems[index], definitions, [...place, index]),
    );
  if (schema.properties) return table(value, schema, definitions, place);
  return schema.type === "object" ? JSON.parse(JSON.stringify(value)) : value; // which unboxes its numbers
}

/** @param {any} value @param {Json[]} options @param {Json} definitions @param {Place} place */
function firstFit(value, options, definitions, place) {
  if (value === null && options.some(({ type }) => type === "null")) return null;
  const faults = [];
  for (const option of options) {
    try {
      return conformed(value, option, definitions, place);
    } catch (fault) {
      if (!(fault instanceof Misfit)) throw fault;
      faults.push(fault);
    }
  }
  throw faults.reduce((closest, fault) => (fault.closeness > closest.closeness ? fault : closest));
}

/** @param {Json} value @param {Json} schema @param {Json} definitions @param {Place} place */
function table(value, schema, definitions, place) {
  const names = Object.keys(schema.properties).filter((name) => name !== "$schema");
  const given = new Map();
  for (const key of Object.keys(value).filter((key) => key !== "$schema" || !schema.properties.$schema)) {
    const pattern = names.includes(key)
      ? null
      : Object.keys(schema.patternProperties)
          .map((text) => new RegExp(text))
          .find((pattern) => pattern.test(squashed(key)));
    const name = names.find((name) => (pattern ? pattern.test(name) : name === key));
    if (!name) throw new Misfit([...place, key], `unknown key; choose from ${names.join(", ")}`);
    if (given.has(name)) throw new Misfit([...place, key], "this key is repeated; keep one");
    given.set(name, conformed(value[key], schema.properties[name], definitions, [...place, name]));
  }
  for (const [name] of schema.allOf?.map((/** @type {Json} */ need) => need.anyOf[0].required) ?? []) {
    if (!given.has(name)) throw new Misfit([...place, name], "this is required; add it");
  }
  const usual = (/** @type {Json} */ field) =>
    field.default == null ? null : conformed(field.default, field, definitions);
  return Object.fromEntries(
    names.map((name) => [name, given.get(name) ?? usual(schema.properties[name])]).filter(([, item]) => item !== null),
  );
}
