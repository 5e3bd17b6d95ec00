// Elements described as values, and brought up to date in place, so that focus and a dragged slider survive.
// Strings only ever become text.

/** @typedef {{tag: string, props: Record<string, any>, children: (View | string)[]}} View */
/** @typedef {View | string | false | null | undefined} Child */

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * @param {string} selector a tag, and any classes after dots
 * @param {Record<string, any>} props attributes, handlers that start with "on", and `value`
 * @param {...(Child | Child[])} children @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: children.flat().map((child) => child || "") };
}

/** @param {Element} parent @param {Child[]} children */
export function render(parent, children) {
  children.forEach((view, index) => {
    const old = parent.childNodes[index];
    if (view && typeof view !== "string") {
      const element =
        old && shown.get(old)?.tag === view.tag ? /** @type {Element} */ (old) : document.createElement(view.tag);
      update(element, view);
      if (element !== old) old ? old.replaceWith(element) : parent.append(element);
    } else if (!(old instanceof Text)) old ? old.replaceWith(view || "") : parent.append(view || "");
    else if (old.data !== (view || "")) old.data = view || "";
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {any} element @param {View} view */
function update(element, view) {
  const before = shown.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (name === "value" || value === before[name]) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  render(element, view.children);
  const { value } = view.props;
  const isTypedIn = element === document.activeElement && value === before.value && view.tag === "input";
  if (value !== undefined && !isTypedIn && element.value !== String(value)) element.value = value;
  shown.set(element, view);
}

/** @param {string} label @param {() => void} onclick @param {Record<string, any>} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** On a closed list these keys would choose at once, unseen. They open it instead. @param {any} event */
function unfold(event) {
  const list = event.currentTarget;
  if (event.ctrlKey || event.metaKey || event.altKey || !/^(Arrow.+|Page.+|Home|End|\S)$/u.test(event.key)) return;
  if (CSS.supports("selector(:open)") && list.matches(":open")) return;
  event.preventDefault();
  list.showPicker?.();
}

/**
 * @template Value
 * @param {string} label for screen readers @param {[Value, string][]} options @param {Value} chosen @param {(value: Value) => void} choose
 */
export function select(label, options, chosen, choose) {
  const onchange = (/** @type {any} */ event) => choose(options[event.target.value][0]);
  const value = Math.max(
    0,
    options.findIndex(([value]) => value === chosen),
  );
  return h(
    "select",
    { "aria-label": label, value, onchange, onkeydown: unfold },
    options.map(([, text], index) => h("option", { value: index }, text)),
  );
}

/** A list that does something, and goes back to its title. @param {string} title @param {[string, string][]} options @param {(value: string) => void} choose */
export function menu(title, options, choose) {
  return select(title, [["", title], ...options], "", (value) => value && choose(value));
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}
