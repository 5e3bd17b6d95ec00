// The judgement: the ladder, the score and its change, and the figures that say why.
import { button, h, menu, percent } from "./dom.js";
import { ENOUGH } from "./judge.js";
import { world } from "./world.js";

/** @typedef {import("./studio.js").Studio} Studio */

const MOST_DOTS = 120;

/** @param {Studio} studio */
export function ladder({ work, rung }) {
  const face = (/** @type {string} */ name) => work.face(world.teams[name]);
  const rungs = world.ladder.map((/** @type {string} */ name, /** @type {number} */ place) => {
    const isBeaten = work.beaten.includes(name);
    const props = {
      type: "button",
      class: isBeaten && "beaten",
      title: world.about[name],
      "aria-label": `${name}${isBeaten ? ", beaten" : ""}`,
      "aria-pressed": name === rung,
      onclick: () => face(name),
    };
    return h("button.rung", props, h("i", {}, isBeaten ? "★" : `${place + 1}`), name);
  });
  const others = Object.keys(world.teams).filter((name) => !world.ladder.includes(name));
  return [
    ...rungs,
    menu(
      "Others…",
      others.map((name) => [name, `${name}: ${world.about[name]}`]),
      face,
    ),
  ];
}

/** The change from the previous version, as a class, a verdict and its figures. @param {Studio} studio */
function change({ series, before, work }) {
  if (!before) return ["", "", "Change a rule, and see here if it helps."];
  const { games, gain, margin } = series.gain(before);
  const points = (/** @type {number} */ share) => Math.abs(100 * share).toFixed(1);
  const amount = games
    ? `${gain < 0 ? "−" : "+"}${points(gain)} ± ${points(margin)} ${work.previous === work.pinned ? "since you opened this rule" : "on the last version"}`
    : "";
  if (games < ENOUGH) return ["", "Comparing…", amount];
  return Math.abs(gain) <= margin
    ? ["", "≈ Too close to tell", amount]
    : gain > 0
      ? ["better", "▲ Better", amount]
      : ["worse", "▼ Worse", amount];
}

/** @param {Studio} studio */
export function score(studio) {
  const games = studio.series.scores.length;
  const { score, low, high } = games ? studio.series.result() : { score: 0.5, low: 0, high: 1 };
  const [kind, verdict, amount] = change(studio);
  const standing = games < ENOUGH ? "" : low > 0.5 ? "winning" : high < 0.5 ? "losing" : "";
  return [
    h("strong.big", { class: standing, "data-games": games }, games ? percent(score) : "…"),
    h(
      "div.gauge",
      {},
      h("p", {}, "against ", h("bdi", {}, studio.work.opponent.name)),
      h("div.track", { class: standing }, h("i", { style: `left: ${100 * low}%; right: ${100 - 100 * high}%` })),
      h(
        "p.hint",
        { title: "A win counts 100% and a draw 50%. The range is a 95% interval." },
        `${percent(low)} to ${percent(high)}, from ${games} games`,
      ),
    ),
    h("div.change", { class: kind }, h("b", { role: "status" }, verdict), h("p.hint", {}, amount)),
  ];
}

/** What was counted, or the way up the ladder. @param {Studio} studio */
export function advice({ series, rung, work, isWinning }) {
  if (!rung || !isWinning) return [h("p.diagnosis", {}, series.scores.length ? series.diagnosis() : "Playing…")];
  const next = world.ladder[world.ladder.indexOf(rung) + 1];
  return [
    h("p.triumph", {}, next ? `★ You beat ${rung}!` : "★ You beat the champion!"),
    next && button(`Next: ${next} →`, () => work.face(world.teams[next]), { class: "primary" }),
  ];
}

/** @param {Studio} studio */
export function figures({ series, stage }) {
  const [games, [own, theirs]] = [series.scores.length, series.counts];
  const versus = (
    /** @type {string} */ label,
    /** @type {string} */ name,
    /** @type {(count: number) => string} */ show = (count) => (count / games).toFixed(1),
  ) => {
    const [ours, share] = [
      games ? show(own[name]) : "–",
      own[name] + theirs[name] ? own[name] / (own[name] + theirs[name]) : 0.5,
    ];
    return h(
      "div.versus",
      { style: `--share: ${share}` },
      h("b", {}, ours),
      h("span", {}, label),
      h("b", {}, games ? show(theirs[name]) : "–"),
    );
  };
  const { length, width } = world.arena.pitch;
  const goals = stage.conceded().slice(0, MOST_DOTS);
  const dots = goals.map(({ game, tick, from: [x, y] }) =>
    h("i", {
      style: `left: ${50 + (100 * y) / length}%; top: ${50 + (100 * x) / width}%`,
      onclick: () => stage.watch(game, tick),
    }),
  );
  const caption = goals.length
    ? "Where their goals were struck. Press one to watch it."
    : games
      ? "No goal conceded at home."
      : "";
  return [
    h(
      "div",
      {},
      versus("goals a match", "goals"),
      versus("shots", "shots"),
      versus("passes", "passes"),
      versus("possession", "owned", (count) => percent(count / (own.owned + theirs.owned || 1))),
    ),
    h(
      "figure",
      {},
      h(
        "div.map",
        {
          style: `aspect-ratio: ${length} / ${width}`,
          role: "img",
          "aria-label": `A map of ${goals.length} goals conceded`,
        },
        dots,
      ),
      h("figcaption.hint", {}, caption),
    ),
  ];
}
