// The player of every page and of notebooks: a match's clock, its controls, and how a goal is shown.
import { buildControls } from "./controls.js";
import {
  cssColour,
  drawBackdrop,
  drawChances,
  drawConfetti,
  drawPlay,
  drawPlayers,
  lastCall,
  onScreen,
  poseAt,
  positions,
} from "./scene.js";

/**
 * @typedef {import("./scene.js").Pitch} Pitch
 * @typedef {import("./scene.js").Playable} Playable
 * @typedef {import("./scene.js").Pose} Pose
 * @typedef {import("./scene.js").Call} Call
 * @typedef {ReturnType<typeof createPlayer>} Player
 * @typedef {object} Options
 * @property {string} [label] for screen readers
 * @property {boolean} [moments] whether play stops for a goal and its slow replay
 * @property {boolean} [suspense] whether goals are marked on the timeline only once they are reached
 * @property {(pen: CanvasRenderingContext2D, time: number) => void} [overlay] draws in the units of `toScreen`
 * @property {(tick: number) => void} [onTick]
 * @property {(bot: number | null) => void} [onPick]
 */

const BUILD_UP_SECONDS = 3; // before a goal that is jumped to
const NOTICE_TICKS = 15;
const REPLAY_ZOOM = 1.5;
const FINGER = 24; // CSS pixels within which a tap picks a bot

/** @param {HTMLElement} root @param {Pitch} pitch @param {Options} [options] */
export function createPlayer(root, pitch, options = {}) {
  const parts = buildControls(root);
  const { canvas, slider } = parts;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [left, top, width, height] = pitch.view;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Playable | null} */
  let match = null;
  /** @type {Pose | null} */
  let posed = null;
  /** @type {Call[]} */
  let goals = [];
  /** @type {{goal: Call, seconds: number} | null} the goal being shown, and for how long it has been */
  let cheer = null;
  let [time, playing, replayed, told, request, before, announced] = [0, false, false, -1, 0, 0, ""];

  const clockFace = (/** @type {number} */ ticks) => {
    const seconds = Math.floor(ticks / pitch.ticksPerSecond);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  const write = (/** @type {HTMLElement} */ part, /** @type {string} */ text) => {
    if (part.textContent !== text) part.textContent = text;
  };

  /** Move on by so many seconds of showing. @param {Playable} match @param {number} seconds */
  function advance(match, seconds) {
    if (!cheer) {
      const later = time + seconds * pitch.ticksPerSecond;
      const goal = options.moments === false ? undefined : goals.find(({ tick }) => time < tick && tick <= later);
      time = goal?.tick ?? Math.min(later, Math.max(time, match.ticks));
      cheer = goal ? { goal, seconds: 0 } : null;
      playing = cheer !== null || time < match.ticks;
      return;
    }
    const { tick } = cheer.goal;
    let rest = (cheer.seconds += seconds);
    for (const cut of pitch.goalCuts.filter((cut) => !(cut.replayed && calm.matches))) {
      const share = Math.min(rest / cut.seconds, 1);
      time = Math.max(lastCall(match, tick, ["kick_off"])?.tick ?? 0, tick + cut.start + (cut.end - cut.start) * share);
      replayed = cut.replayed;
      if ((rest -= cut.seconds) < 0) return;
    }
    [cheer, replayed] = [null, false];
  }

  /** The banner's heading, its small print and whose it is. @param {Playable} match @param {number} tick @returns {[string, string, number]} */
  function announcement(match, tick) {
    const call = lastCall(match, tick, ["goal", ...Object.keys(pitch.notices)]);
    if (posed || replayed) return ["", "", -1];
    if (!cheer && lastCall(match, tick, ["full_time"])) return ["Full time", "", -1];
    if (call && call.kind in pitch.notices && tick - call.tick < NOTICE_TICKS)
      return ["", `${pitch.notices[call.kind]} ${match.names[call.side]}`, call.side];
    if (call?.kind !== "goal" || tick - call.tick >= (options.moments === false ? NOTICE_TICKS : 1))
      return ["", "", -1];
    const name = match.roleNames?.[call.side][call.role];
    const scorer = name ? `Scored by ${name} (bot ${call.role})` : `Scored by bot ${call.role}`;
    return [`Goal for ${match.names[call.side]}!`, call.role < 0 ? "An own goal" : scorer, call.side];
  }

  /** Everything that is text. @param {Playable} match @param {number} tick */
  function report(match, tick) {
    const now = cheer?.goal.tick ?? tick;
    write(
      parts.score,
      [0, 1].map((side) => goals.filter((goal) => goal.tick <= now && goal.side === side).length).join(" : "),
    );
    write(parts.clock, `${clockFace(now)} / ${clockFace(match.ticks)}`);
    write(parts.play, playing ? "Pause" : "Play");
    slider.value = String(now);
    slider.setAttribute(
      "aria-valuetext",
      `${(now / pitch.ticksPerSecond).toFixed(1)} of ${match.ticks / pitch.ticksPerSecond} seconds`,
    );
    if (options.suspense)
      parts.goals.querySelectorAll("i").forEach((mark, goal) => (mark.hidden = goals[goal].tick > now));
    parts.slow.hidden = !replayed || posed !== null;
    const [heading, detail, side] = announcement(match, tick);
    if (announced === heading + detail) return;
    announced = heading + detail;
    parts.banner.style.setProperty("--side", side < 0 ? "#fff" : cssColour(pitch.colours[side]));
    parts.banner.replaceChildren(
      ...(announced ? [Object.assign(document.createElement("b"), { textContent: heading }), detail] : []),
    );
  }

  /** Size the canvas to the screen's pixels, and close in on the ball during a slow replay. @param {number[] | undefined} ball */
  function aim(ball) {
    const pixels = Math.round((canvas.clientWidth || width) * devicePixelRatio);
    if (canvas.width !== pixels) canvas.width = pixels;
    if (canvas.height !== Math.round((pixels * height) / width)) canvas.height = Math.round((pixels * height) / width);
    const zoom = ball && replayed && !posed ? REPLAY_ZOOM : 1;
    const [along, y] = onScreen(pitch, ball ?? [0, 0]);
    const x = Math.max(left, Math.min(left + width, along + (along - pitch.centre[0]) / 2)); // leaning towards the net
    const scale = (zoom * pixels) / width;
    pen.reset();
    // That point keeps its place on the screen, so the view never leaves the picture.
    pen.setTransform(scale, 0, 0, scale, -scale * (x - (x - left) / zoom), -scale * (y - (y - top) / zoom));
  }

  function redraw() {
    const pose = posed ?? (match && poseAt(pitch, match, time));
    const tick = Math.min(Math.floor(time), match?.ticks ?? 0);
    aim(pose?.ball);
    drawBackdrop(pen, pitch);
    if (pose && match && !posed) {
      const scorer = match.lineUp.findIndex(([side, role]) => side === cheer?.goal.side && role === cheer.goal.role);
      drawPlay(pen, pitch, match, time, pose);
      drawPlayers(pen, pitch, match.lineUp, pose, cheer ? scorer : match.holder[tick]);
      drawChances(pen, pitch, match, time);
      const pause = pitch.goalCuts.reduce((sum, cut) => sum + (cut.replayed ? 0 : cut.seconds), 0);
      if (cheer && !replayed && !calm.matches)
        drawConfetti(pen, pitch, pose.ball, cheer.goal.side, cheer.seconds / pause);
    } else if (pose) drawPlayers(pen, pitch, match?.lineUp ?? [], pose, -1);
    if (match) report(match, tick);
    options.overlay?.(pen, Math.min(time, match?.ticks ?? 0));
    if (match && tick !== told) options.onTick?.((told = tick));
  }

  /** @param {number} now in milliseconds */
  function frame(now) {
    if (!playing || !match || !root.isConnected) return;
    if (!posed) advance(match, (Math.min(Math.max(now - before, 0), 100) / 1000) * Number(parts.speed.value));
    before = now;
    request = requestAnimationFrame(frame);
    redraw();
  }

  function play() {
    if (!match) return;
    if (time >= match.ticks && !cheer) time = 0;
    [playing, before] = [true, performance.now()];
    cancelAnimationFrame(request);
    request = requestAnimationFrame(frame);
    redraw();
  }

  function pause() {
    playing = false;
    redraw();
  }

  /** @param {number} tick */
  function seek(tick) {
    [time, cheer, replayed] = [Math.max(0, Math.min(tick, match?.ticks ?? 0)), null, false];
    redraw();
  }

  /** @param {Playable} recording @param {{keepTime?: boolean}} [how] */
  function load(recording, { keepTime = false } = {}) {
    [match, told] = [recording, -1];
    goals = recording.events.filter((call) => call.kind === "goal");
    parts.names.forEach((part, side) => write(part, recording.names[side]));
    parts.goals.replaceChildren();
    for (const { tick, side } of goals) {
      const mark = parts.goals.appendChild(document.createElement("i"));
      Object.assign(mark.style, {
        left: `${(100 * tick) / recording.ticks}%`,
        background: cssColour(pitch.colours[side]),
      });
    }
    parts.next.disabled = !goals.length && !options.suspense;
    slider.max = String(recording.ticks);
    seek(keepTime ? time : 0);
  }

  /** @param {number} clientX @param {number} clientY @returns {[number, number]} */
  function toPitch(clientX, clientY) {
    const box = canvas.getBoundingClientRect();
    const pixel = new DOMPoint(
      ((clientX - box.left) * canvas.width) / box.width,
      ((clientY - box.top) * canvas.height) / box.height,
    );
    const { x, y } = pixel.matrixTransform(pen.getTransform().inverse());
    return [(y - pitch.centre[1]) / pitch.scale, (x - pitch.centre[0]) / pitch.scale];
  }

  const toggle = () => (playing ? pause() : play());
  parts.play.onclick = toggle;
  slider.oninput = () => seek(Number(slider.value));
  parts.next.onclick = () => {
    const starts = goals.map(({ tick }) =>
      Math.max(
        tick - BUILD_UP_SECONDS * pitch.ticksPerSecond,
        (match && lastCall(match, tick, ["kick_off"])?.tick) ?? 0,
      ),
    );
    seek(
      starts.find((start) => start > (cheer?.goal.tick ?? time) || (start === time && !playing)) ??
        starts[0] ??
        match?.ticks ??
        0,
    );
    if (goals.length) play();
  };
  canvas.onkeydown = slider.onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(way || event.key === " ")) return;
    event.preventDefault();
    if (way) seek(Math.floor(time) + way * (event.shiftKey ? 1 : pitch.ticksPerSecond));
    else toggle();
  };
  canvas.addEventListener("click", (event) => {
    if (!match || posed) return;
    if (!options.onPick) return toggle();
    const [x, y] = toPitch(event.clientX, event.clientY);
    const apart = positions(pitch, match, time).bots.map((spot) => Math.hypot(spot[0] - x, spot[1] - y) * pitch.scale);
    const nearest = Math.min(...apart);
    options.onPick(nearest <= pitch.botRadius + (FINGER * width) / canvas.clientWidth ? apart.indexOf(nearest) : null);
  });

  parts.frame.setAttribute("aria-label", options.label ?? "A match");
  canvas.setAttribute("aria-label", "The pitch. Space plays and pauses, and the arrow keys move by a second.");
  canvas.style.aspectRatio = `${width} / ${height}`;
  Object.entries({ night: pitch.night, home: pitch.colours[0], away: pitch.colours[1] }).forEach(([name, colour]) =>
    parts.frame.style.setProperty(`--${name}`, cssColour(colour)),
  );
  new ResizeObserver(redraw).observe(canvas);

  return {
    canvas,
    load,
    play,
    pause,
    seek,
    redraw,
    toPitch,
    toScreen: (/** @type {number} */ x, /** @type {number} */ y) => onScreen(pitch, [x, y]),
    /** Show these positions in place of the recording, or with null go back to it. @param {Pose | null} pose */
    pose(pose) {
      posed = pose;
      redraw();
    },
    get time() {
      return Math.min(time, match?.ticks ?? 0);
    },
    get playing() {
      return playing;
    },
  };
}
