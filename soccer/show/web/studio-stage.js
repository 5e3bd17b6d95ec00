// The pitch: a match of the series, the bot that is picked in it, and the formation in its place.
import { button, h, render } from "./dom.js";
import { roleNames } from "./places.js";
import { createPlayer } from "./player.js";
import { unmirrored } from "./recordings.js";
import { sentences, spoken } from "./sentence.js";
import { Formation } from "./studio-formation.js";
import { mappedRole } from "./table.js";
import { verdicts } from "./verdicts.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./studio.js").Studio} Studio */

const BUILD_UP_SECONDS = 3; // shown before a goal that is jumped to

export class Stage {
  /** @param {HTMLElement} root @param {Studio} studio */
  constructor(root, studio) {
    this.root = root;
    this.studio = studio;
    /** Only even games are shown: in those the user's team is at home, so it is always blue and plays to the right. */
    this.game = 0;
    /** @type {number | null} */
    this.picked = null;
    this.isPosed = false;
    this.formation = new Formation(studio);
    /** @type {ReturnType<import("./engine.js").Engine["record"]>} */
    this.match = /** @type {any} */ (null);
    /** By side, each bot's name. @type {string[][]} */
    this.names = [];
    /** Of the opponent's rules, end to end. @type {string[]} */
    this.theirSentences = [];
    this.player = createPlayer(root, world.pitch, {
      label: "Your team's match",
      onPick: (bot) => this.pick(bot),
      onTick: () => this.picked !== null && studio.refresh(),
      overlay: (pen, time) => this.ring(pen, time),
    });
    this.layer = Object.assign(document.createElement("div"), { className: "handles" });
    this.player.canvas.after(this.layer);
  }

  /** Play the game again with today's teams. @param {boolean} keepTime */
  load(keepTime) {
    const { engine, program, opponent, team, work } = this.studio;
    /** @type {Json[]} */
    const theirs = work.opponent.teams ?? [work.opponent];
    this.names = [team, theirs[0]].map((side, index) => {
      const [name, size] = [roleNames(side), world.engine.sizes[index]];
      return Array.from({ length: size }, (_, bot) => name(mappedRole(bot, size, side.team_size)));
    });
    this.theirSentences = theirs.flatMap(sentences).map(spoken);
    this.match = unmirrored(engine.record(program, opponent, this.game));
    const given = this.names.map((names) => names.map((name) => name.replace(/^Bot \d+$/, "")));
    const isOver = this.player.time >= this.match.ticks;
    this.player.load(
      { ...this.match, names: [team.name, work.opponent.name], roleNames: given },
      { keepTime: keepTime && !isOver },
    );
    if (isOver) this.player.play();
  }

  /** @param {number} game @param {number} tick */
  watch(game, tick = 0) {
    [this.game, this.isPosed] = [game % world.games, false];
    this.load(false);
    this.player.seek(tick - BUILD_UP_SECONDS * world.pitch.ticksPerSecond);
    this.player.play();
    this.root.scrollIntoView({ block: "nearest" });
    this.studio.refresh();
  }

  /** The goals conceded that can be shown. */
  conceded() {
    return this.studio.series.conceded.filter(({ game }) => game % 2 === 0);
  }

  nextConceded() {
    const [goals, now] = [this.conceded(), this.player.time + BUILD_UP_SECONDS * world.pitch.ticksPerSecond];
    const { game, tick } =
      goals.find(({ game, tick }) => game > this.game || (game === this.game && tick > now)) ?? goals[0];
    this.watch(game, tick);
  }

  /** @param {number | null} bot */
  pick(bot) {
    this.picked = bot;
    if (bot !== null) this.player.pause();
    this.player.redraw();
    this.studio.refresh();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} time */
  ring(pen, time) {
    if (this.picked === null || this.isPosed) return;
    /** @type {number[][]} */
    const [from, to] = [Math.floor(time), Math.ceil(time)].map((tick) => this.match.bots[tick][this.picked ?? 0]);
    const [x, y] = from.map((value, axis) => value + (to[axis] - value) * (time % 1));
    Object.assign(pen, { strokeStyle: "#f0e442", lineWidth: 3 }).beginPath();
    pen.arc(...this.player.toScreen(x, y), world.pitch.botRadius + 7, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** No decision is made at full time. */
  get tick() {
    return Math.min(Math.floor(this.player.time), this.match.ticks - 1);
  }

  /** For each rule, why the picked bot did or did not follow it; nothing unless it is one of ours. */
  verdicts() {
    const [{ picked, match, tick }, { team }] = [this, this.studio];
    if (picked === null || picked >= world.engine.sizes[0] || this.isPosed) return null;
    return verdicts(
      this.studio.engine.kernels,
      team,
      match.reading(tick, picked),
      this.formation.role(picked),
      match.rule(tick, picked),
    );
  }

  /** Bring the handles up to date. */
  pose() {
    const pose = this.isPosed ? this.formation.pose(this.match.bots[0]) : null;
    if (pose || this.root.classList.contains("posed")) this.player.pose(pose);
    this.root.classList.toggle("posed", this.isPosed);
    render(this.layer, pose ? this.formation.handles(pose.bots) : []);
  }

  /** The controls under the pitch. */
  view() {
    const { formation, picked, studio } = this;
    const change = (/** @type {object} */ target, /** @type {object} */ values) => () => {
      Object.assign(target, values);
      studio.refresh();
    };
    const modes = ["Match", "Formation"].map((label, posed) =>
      button(label, change(this, { isPosed: posed > 0 }), { "aria-pressed": this.isPosed === posed > 0 }),
    );
    if (this.isPosed) {
      const possession = button("We have possession", change(formation, { attacking: !formation.attacking }), {
        "aria-pressed": formation.attacking,
      });
      return [h("div.choices", {}, h("div.tabs", {}, modes), possession), h("p.hint", {}, formation.hint())];
    }
    const bots = this.names[0].map((name, bot) =>
      button(`${bot}`, () => this.pick(picked === bot ? null : bot), {
        class: "bot",
        "aria-pressed": picked === bot,
        "aria-label": `Ask ${name} why`,
      }),
    );
    return [
      h(
        "div.choices",
        {},
        h("div.tabs", {}, modes),
        button("Another match", () => this.watch(this.game + 2)),
        button("Next goal conceded", () => this.nextConceded(), { disabled: !this.conceded().length }),
      ),
      h(
        "div.why",
        {},
        h("div.choices", {}, bots),
        h(
          "p",
          { class: picked === null && "hint" },
          picked === null ? "Press a bot to see which rule it follows, and why not the others." : this.reason(picked),
        ),
      ),
    ];
  }

  /** @param {number} bot */
  reason(bot) {
    const [[side, role], fired] = [this.match.lineUp[bot], this.match.rule(this.tick, bot)];
    const own = this.studio.sentences.filter((_, index) => !this.studio.work.draft.off[index]);
    const who = side ? `Their bot ${role}` : this.names[0][role];
    if (fired < 0) return [h("b", {}, who), " waits: no rule fits."];
    const isSwapped = side && [1, 2].includes(this.match.mirrored[this.tick]); // one side is mirrored, and not both
    return [
      h("b", {}, `${who} follows rule ${fired}. `),
      side ? this.theirSentences[fired] : spoken(own[fired]),
      isSwapped ? " Its left and right are swapped until the next kick-off." : "",
    ];
  }
}
