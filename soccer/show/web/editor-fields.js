// The fields that a rule's controls are made of: choices, labelled rows, and sliders.
import { button, h } from "./dom.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./dom.js").Child} Child */
/**
 * @typedef {object} Editing
 * @property {Json} rule
 * @property {Json} team
 * @property {string[]} names of the roles
 * @property {(change: (rule: Json) => unknown, gesture?: string) => void} edit
 * @property {() => void} settle
 * @typedef {{low: number, high: number, step?: number, factor?: number, unit: string}} Scale `factor` turns the file's number into the one shown
 */

/** @template Value @param {[Value, string][]} options @param {(value: Value) => boolean} isOn @param {(value: Value) => void} press */
export function choices(options, isOn, press) {
  return h(
    "div.choices",
    {},
    options.map(([value, text]) => button(text, () => press(value), { "aria-pressed": isOn(value) })),
  );
}

/** @param {string} label @param {Child} control */
export function row(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

/** A slider and a number. @param {Editing} editing @param {string} label @param {number} value @param {Scale} scale @param {(rule: Json, value: number) => unknown} set */
export function amount({ edit, settle }, label, value, { low, high, step = 1, factor = 1, unit }, set) {
  const show = (/** @type {number} */ number) => Number((number * factor).toPrecision(4));
  const allowed = (/** @type {number} */ number) =>
    Math.max(low, Math.min(high, Number((Math.round(number / step) * step).toFixed(3))));
  const shown = show(Math.max(low, Math.min(high, value)));
  const oninput = (/** @type {any} */ event) => edit((rule) => set(rule, allowed(event.target.valueAsNumber)), label);
  const onchange = (/** @type {any} */ { target }) => {
    const typed = target.valueAsNumber / factor;
    target.value = shown;
    if (!Number.isNaN(typed)) edit((rule) => set(rule, allowed(typed)));
  };
  return h(
    "div.field",
    {},
    h("span", {}, label),
    h("input", {
      type: "range",
      min: low,
      max: high,
      step,
      value,
      oninput,
      onchange: settle,
      "aria-label": label,
      "aria-valuetext": `${shown} ${unit}`,
    }),
    h(
      "span.number",
      {},
      h("input", { type: "number", step: show(step), value: shown, onchange, "aria-label": `${label}, in ${unit}` }),
      unit,
    ),
  );
}

/** The two ends of a range, each of which pushes the other. @param {Editing} editing @param {number[]} span @param {Scale} scale @param {(rule: Json, span: number[]) => unknown} set */
export function ends(editing, [low, high], scale, set) {
  return [
    amount(editing, "From", low, scale, (rule, end) => set(rule, [end, Math.max(end, high)])),
    amount(editing, "To", high, scale, (rule, end) => set(rule, [Math.min(low, end), end])),
  ];
}
