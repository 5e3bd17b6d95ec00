// From a file's bytes to plain data, with the line of each part. A test holds it to formats/syntax.py.
import { COMMA_ADVICE, GROUPED, Misfit, squashed } from "./schema.js";

/** @typedef {import("./schema.js").Place} Place */

// Spaces, comments of three kinds, and a chat's code fence.
const BLANK = /[\s\u200b\u2060]+|\/\/.*|#.*|\/\*[^]*?\*\/|```\w*/y;
const STRING = /"(?:[^"\\\n]|\\.)*"|[“”„][^“”"\n]*[“”"]/y;
const NUMBER = /[-−]?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORD = /(?:true|True|TRUE|false|False|FALSE|null)\b/y;
/** Habits from other languages and locales: what stands where the reader stops, and the advice. @type {[RegExp, string][]} */
const HABITS = [
  [/\d,\d+/g, COMMA_ADVICE],
  [/(?<![\w.])-?\.\d/g, "a number needs a digit before its point, as in 0.5"],
  [/\d ?%/g, "a number cannot have a percent sign; write a share, such as 0.05 for 5%"],
  [/\b(none|null|nil)\b/gi, "for no value, leave the key out"],
  [/['‘’]/g, 'put text in "double quotes", not single quotes'],
  [/^\s*\w+\s*=/g, "the studio reads JSON, not TOML; `soccer export FILE` writes it"],
];

/** Bytes cannot prove which code page they are in, so `guess` tells the user of that. @param {Uint8Array} bytes */
export function decoded(bytes) {
  const [first, second] = bytes;
  const isBig = first === 0 || (first === 0xfe && second === 0xff);
  if (isBig || second === 0 || (first === 0xff && second === 0xfe))
    return { text: new TextDecoder(isBig ? "utf-16be" : "utf-16le").decode(bytes), guess: "" };
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(bytes), guess: "" };
  } catch {
    const text = new TextDecoder("windows-1252").decode(bytes);
    const word = /[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f]){0,40}/.exec(text);
    const guess = `It was read as Windows-1252, which gives “${word}”; if that is not as typed, save it as UTF-8.`;
    return { text, guess };
  }
}

/**
 * JSON as people write it: with comments, trailing commas, and what a chat or a word processor does to it.
 * A number spelt like 1.000 is boxed, for the schema to judge. A long seed stays text, or it would lose digits.
 * @param {string} given @param {number} deepest @returns {{data: any, lineOf: (place: Place) => number}}
 */
export function parsed(given, deepest) {
  const text = given.replace(/\r\n?/g, "\n");
  /** Where each part starts, by its place. @type {Map<string, number>} */
  const starts = new Map();
  let at = 0;

  const named = (/** @type {Place} */ place) => place.map((step) => squashed(`${step}`)).join("\n");
  const linesTo = (/** @type {number} */ offset) => text.slice(0, offset).split("\n");
  const take = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const skip = () => {
    while (take(BLANK));
  };
  const takes = (/** @type {string} */ mark) => (skip(), text[at] === mark && ++at > 0);

  /** @param {string} wanted */
  function fault(wanted) {
    const before = linesTo(at);
    const [line, column] = [text.split("\n")[before.length - 1], before[before.length - 1].length];
    const habit = HABITS.findLast(([pattern]) =>
      [...line.matchAll(pattern)].some(({ index, 0: found }) => index <= column && column < index + found.length),
    );
    const advice = habit?.[1] ?? `expected ${wanted}; check the commas, brackets and double quotes there`;
    return new Misfit([], `line ${before.length}, column ${column + 1}: ${advice}`);
  }

  /** @returns {string | undefined} */
  function string() {
    const found = take(STRING);
    try {
      return found && JSON.parse(found[0] === '"' ? found : found.replace(/[“”„]/g, '"'));
    } catch {
      at -= found?.length ?? 0;
      throw fault("text with no tab or lone backslash in it");
    }
  }

  /** @param {string} end @param {() => void} item */
  function items(end, item) {
    while (!takes(end)) {
      item();
      if (!takes(",") && text[at] !== end) throw fault(`a comma or ${end}`);
    }
  }

  /** @param {Place} place @returns {any} */
  function value(place) {
    if (place.length > deepest)
      throw new Misfit([], `it is nested more than ${deepest} deep; open a team's .json file`);
    if (takes("[")) {
      /** @type {any[]} */
      const list = [];
      items("]", () => {
        starts.set(named([...place, list.length]), at);
        list.push(value([...place, list.length]));
      });
      return list;
    }
    if (takes("{")) {
      const table = new Map();
      items("}", () => {
        const [start, key] = [at, string()];
        if (key === undefined) throw fault("a key in double quotes");
        if (table.has(key)) {
          const { message } = new Misfit([...place, key], "the key is repeated; keep one");
          throw new Misfit([], `line ${linesTo(start).length}: ${message}`);
        }
        if (!takes(":")) throw fault("a colon");
        starts.set(named([...place, key]), start);
        table.set(key, value([...place, key]));
      });
      return Object.fromEntries(table);
    }
    const word = take(WORD);
    if (word) return JSON.parse(word.toLowerCase());
    const number = take(NUMBER)?.replace("−", "-");
    if (number && place.at(-1) === "seed" && /^\d{16,}$/.test(number)) return number;
    if (number) return GROUPED.test(number) ? Object(Number(number)) : Number(number);
    const found = string();
    if (found === undefined) throw fault("a value");
    return found;
  }

  skip();
  if (at === text.length) throw new Misfit([], "the file is empty; open a team's .json file");
  if (text.includes("\0"))
    throw new Misfit([], "this is not a text file in UTF-8; save the team's .json file as UTF-8");
  const data = value([]);
  skip();
  if (at < text.length) throw fault("the end of the file");

  /** That of the longest start of a place that the text has, or else 0. @param {Place} place @returns {number} */
  function lineOf(place) {
    const start = starts.get(named(place));
    return !place.length ? 0 : start === undefined ? lineOf(place.slice(0, -1)) : linesTo(start).length;
  }
  return { data, lineOf };
}
