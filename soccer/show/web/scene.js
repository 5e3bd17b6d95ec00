// A moment of a match on a canvas. The backdrop and every measure come from show/player.py.

/**
 * @typedef {number[]} Point
 * @typedef {{tick: number, kind: string, side: number, role: number}} Call
 * @typedef {{start: number, end: number, seconds: number, replayed: boolean}} Cut
 * @typedef {{ball: Point, bots: Point[], headings?: number[], facings?: number[]}} Pose
 * @typedef {object} Playable
 * @property {string[]} names
 * @property {string[][]} [roleNames] by side and by the bot's role in this match
 * @property {number} ticks
 * @property {number[][]} lineUp
 * @property {Point[]} ball
 * @property {Point[][]} bots
 * @property {number[]} holder
 * @property {number[][] | null} headings
 * @property {number[]} kept
 * @property {number[]} lastSide
 * @property {number[]} receiver
 * @property {number[]} chance
 * @property {Call[]} events
 * @typedef {object} Pitch lengths are in the pen's units, except for `roll` and `glance`
 * @property {number[]} view left, top, width, height
 * @property {Point} centre
 * @property {number} scale the pen's units in one of the pitch's
 * @property {number[]} night
 * @property {number[][]} colours
 * @property {any[]} backdrop
 * @property {number} botRadius
 * @property {number} ballRadius
 * @property {number[]} roll
 * @property {number} ticksPerSecond
 * @property {number[][][]} wheelLines
 * @property {number[][]} nose
 * @property {number} turnTicks
 * @property {number} glance
 * @property {number} kickTicks
 * @property {number} em
 * @property {boolean} square
 * @property {string[]} restarts the calls at which the referee places the ball
 * @property {Record<string, string>} notices the words for a call, before a team's name
 * @property {number} shotClock in ticks, or 0
 * @property {number[]} shotClockPlace x, y, radius
 * @property {Cut[]} goalCuts
 */

const WHITE = [255, 255, 255];
const YELLOW = [240, 228, 66];
const SHADOW = [0, 0, 0, 70];
const TRAIL_TICKS = 4;
const SPARKS = 46;

/** @param {number[]} colour */
export function cssColour([red, green, blue, alpha = 255]) {
  return `rgba(${red},${green},${blue},${alpha / 255})`;
}

/** @param {Pitch} pitch @param {Point} spot @returns {[number, number]} */
export function onScreen(pitch, [x, y]) {
  return [pitch.centre[0] + y * pitch.scale, pitch.centre[1] + x * pitch.scale];
}

/** @param {Playable} match @param {number} tick @param {string[]} kinds */
export function lastCall(match, tick, kinds) {
  return match.events.filter((call) => call.tick <= tick && kinds.includes(call.kind)).pop();
}

/** @param {Pitch} pitch @param {Playable} match @param {number} tick */
function lastRestart(pitch, match, tick) {
  return lastCall(match, tick, pitch.restarts)?.tick ?? 0;
}

/**
 * Where things are at a time in ticks. They glide, except where the referee moved them; a goal rolls into the net.
 * @param {Pitch} pitch @param {Playable} match @param {number} time
 * @returns {Pose}
 */
export function positions(pitch, match, time) {
  const tick = Math.min(Math.floor(time), match.ticks);
  const next = Math.min(tick + 1, match.ticks);
  const share = lastRestart(pitch, match, next) === next ? 0 : time - tick;
  const glide = (/** @type {Point} */ from, /** @type {Point} */ to, part = share) =>
    from.map((at, axis) => at + (to[axis] - at) * part);
  let ball = glide(match.ball[tick], match.ball[next]);
  if (lastCall(match, tick, ["goal"])?.tick === tick) {
    const [[x, y], [depth, side]] = [match.ball[tick], pitch.roll];
    ball = glide([x, y], [Math.max(-side, Math.min(side, x)), y + Math.sign(y) * depth], Math.min(time - tick, 1));
  }
  const later = match.headings?.[next] ?? [];
  return {
    ball,
    bots: match.bots[tick].map((spot, bot) => glide(spot, match.bots[next][bot])),
    headings: match.headings?.[tick].map((from, bot) => from + (((later[bot] - from + 540) % 360) - 180) * share),
  };
}

/**
 * With the way that bots without wheels face: as each moves or, as it comes to a stand, to the ball.
 * @param {Pitch} pitch @param {Playable} match @param {number} time @returns {Pose}
 */
export function poseAt(pitch, match, time) {
  const pose = positions(pitch, match, time);
  if (pose.headings) return pose;
  const before = positions(pitch, match, Math.max(time - pitch.turnTicks, lastRestart(pitch, match, time))).bots;
  const facings = pose.bots.map((spot, bot) => {
    const glance = pitch.glance / (Math.hypot(pose.ball[0] - spot[0], pose.ball[1] - spot[1]) || 1);
    const [x, y] = spot.map((at, axis) => at - before[bot][axis] + glance * (pose.ball[axis] - at));
    return (Math.atan2(x, y) * 180) / Math.PI;
  });
  return { ...pose, facings };
}

/**
 * The passes and shots whose paths show at a time, as `Replay.kicks` has them.
 * @param {Pitch} pitch @param {Playable} match @param {number} time
 */
export function kicksAt(pitch, match, time) {
  const since = lastRestart(pitch, match, time);
  const botOf = (/** @type {Call} */ call) =>
    match.lineUp.findIndex(([side, role]) => side === call.side && role === call.role);
  return match.events.flatMap((call, index) => {
    const [after, isShot] = [match.events[index + 1], call.kind === "shot"];
    const end = after?.tick ?? match.ticks;
    if (!(isShot || call.kind === "pass") || call.tick <= since) return [];
    if (time < call.tick - 1 || time >= end + pitch.kickTicks) return [];
    let receiver = isShot ? -1 : match.receiver[call.tick];
    if (receiver < 0 && after?.kind === "pass_completed") receiver = botOf(after);
    return [
      { call, from: match.bots[call.tick - 1][botOf(call)], end, receiver, chance: isShot ? match.chance[end] : -1 },
    ];
  });
}

/** @param {CanvasRenderingContext2D} pen @param {any} part one of show/shapes.py */
function paint(pen, part) {
  pen.fillStyle = pen.strokeStyle = cssColour(part.colour);
  pen.lineWidth = part.thickness || 1;
  pen.beginPath();
  if (part.shape === "Box") pen.rect(part.x, part.y, part.width, part.height);
  if (part.shape === "Disc" || part.shape === "Ring") pen.arc(part.x, part.y, part.radius, 0, 2 * Math.PI);
  for (const [x, y] of part.corners ?? []) pen.lineTo(x, y);
  if (part.shape === "Line")
    for (const [x, y] of [
      [part.x, part.y],
      [part.x2, part.y2],
    ])
      pen.lineTo(x, y);
  if (part.thickness) pen.stroke();
  else pen.fill();
}

/** A ring, if it has a thickness. @param {CanvasRenderingContext2D} pen @param {Point} at @param {number} radius @param {number[]} colour */
function disc(pen, [x, y], radius, colour, thickness = 0) {
  paint(pen, { shape: "Disc", x, y, radius, colour, thickness });
}

/** @param {CanvasRenderingContext2D} pen @param {Point[]} ends @param {number[]} colour @param {number} thickness */
function line(pen, [[x, y], [x2, y2]], colour, thickness) {
  paint(pen, { shape: "Line", x, y, x2, y2, colour, thickness });
}

/** @param {CanvasRenderingContext2D} pen @param {number | string} value @param {Point} at @param {number} size @param {number[]} colour */
function numeral(pen, value, [x, y], size, colour) {
  Object.assign(pen, {
    font: `700 ${size}px system-ui, sans-serif`,
    fillStyle: cssColour(colour),
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillText(String(value), x, y + size / 16);
}

/** @param {Point} from @param {number} degrees @param {number} far */
function offset([x, y], degrees, far) {
  return [x + far * Math.cos((degrees * Math.PI) / 180), y + far * Math.sin((degrees * Math.PI) / 180)];
}

/** @param {CanvasRenderingContext2D} pen @param {Pitch} pitch */
export function drawBackdrop(pen, pitch) {
  for (const part of pitch.backdrop) paint(pen, part);
}

/** The shot clock, the kicks and the ball's trail, over which bots pass. @param {CanvasRenderingContext2D} pen @param {Pitch} pitch @param {Playable} match @param {number} time @param {Pose} pose */
export function drawPlay(pen, pitch, match, time, { ball, bots }) {
  const tick = Math.min(Math.floor(time), match.ticks);
  if (pitch.shotClock && match.lastSide[tick] >= 0) {
    const left = Math.ceil(Math.max(pitch.shotClock - match.kept[tick], 0) / pitch.ticksPerSecond);
    const radius = pitch.shotClockPlace[2];
    disc(pen, pitch.shotClockPlace, radius, pitch.night);
    numeral(pen, left, pitch.shotClockPlace, 1.2 * radius, pitch.colours[match.lastSide[tick]]);
  }
  for (const { call, from, end, receiver } of kicksAt(pitch, match, time)) {
    const colour = call.kind === "shot" ? YELLOW : pitch.colours[call.side];
    const spots = [from, ...match.ball.slice(call.tick, Math.min(tick, end) + 1), ...(time < end ? [ball] : [])];
    const corners = spots.map((spot) => onScreen(pitch, spot));
    const ink = [...colour, 230 * Math.min(1 - (time - end) / pitch.kickTicks, 1)];
    paint(pen, { shape: "Path", corners, colour: ink, thickness: pitch.em / 4 });
    if (receiver < 0 || time >= end) continue;
    const target = onScreen(pitch, bots[receiver]);
    line(pen, [onScreen(pitch, ball), target], [...colour, 128], pitch.em / 8);
    disc(pen, target, 1.9 * pitch.botRadius, colour, pitch.em / 6);
  }
  const past = match.ball.slice(Math.max(tick - TRAIL_TICKS, lastRestart(pitch, match, tick)), tick + 1).reverse();
  const trail = [ball, ...past].map((spot) => onScreen(pitch, spot));
  past.forEach((_, age) => {
    const fade = 1 - age / (TRAIL_TICKS + 1);
    line(pen, trail.slice(age, age + 2), [...WHITE, 110 * fade], 1.4 * pitch.ballRadius * fade);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Pitch} pitch @param {number[][]} lineUp @param {Pose} pose @param {number} ringed a bot, or -1 */
export function drawPlayers(pen, pitch, lineUp, { ball, bots, headings, facings }, ringed) {
  const radius = pitch.botRadius;
  const places = bots.map((spot) => onScreen(pitch, spot));
  for (const at of places) disc(pen, offset(at, 60, radius / 4), radius, SHADOW);
  places.forEach((at, bot) => {
    const [side, role] = lineUp[bot] ?? [0, bot];
    disc(pen, at, radius, pitch.colours[side]);
    if (facings) {
      const corners = pitch.nose.map(([angle, far]) => offset(at, facings[bot] + angle, far * radius));
      paint(pen, { shape: "Triangle", corners, colour: pitch.colours[side] });
    }
    if (pitch.square) {
      const corners = [45, 135, 225, 315].map((angle) =>
        offset(at, (headings?.[bot] ?? 0) + angle, Math.SQRT2 * radius),
      );
      paint(pen, { shape: "Triangle", corners, colour: pitch.colours[side] });
    }
    if (bot === ringed) disc(pen, at, 0.93 * radius, WHITE, radius / 6);
    numeral(pen, role, at, 1.15 * radius, pitch.night);
    if (!headings) return;
    for (const ends of pitch.wheelLines)
      line(
        pen,
        ends.map(([angle, far]) => offset(at, headings[bot] + angle, far * radius)),
        pitch.night,
        radius / 4,
      );
  });
  const at = onScreen(pitch, ball);
  disc(pen, offset(at, 60, pitch.ballRadius / 2), pitch.ballRadius, SHADOW);
  disc(pen, at, pitch.ballRadius, WHITE);
}

/** Beside each shot's path, on the outside. @param {CanvasRenderingContext2D} pen @param {Pitch} pitch @param {Playable} match @param {number} time */
export function drawChances(pen, pitch, match, time) {
  const { em, centre } = pitch;
  for (const { from, end, chance } of kicksAt(pitch, match, time).filter((kick) => kick.chance >= 0)) {
    const to = match.ball[end];
    const across = Math.abs(to[0]) > Math.abs(from[0]) ? to[0] : from[0];
    const [x, level] = onScreen(pitch, [across, (from[1] + to[1]) / 2]);
    const y = level + (level < centre[1] ? -2.4 : 2.4) * em;
    const box = { x: x - 4 * em, y: y - 0.9 * em, width: 8 * em, height: 1.8 * em };
    paint(pen, { shape: "Box", ...box, colour: [...pitch.night, 204] });
    numeral(pen, `${chance}% chance`, [x, y], 1.1 * em, YELLOW);
  }
}

/** Confetti out of the net. @param {CanvasRenderingContext2D} pen @param {Pitch} pitch @param {Point} ball @param {number} side @param {number} age from 0 to 1 */
export function drawConfetti(pen, pitch, ball, side, age) {
  for (let spark = 0; spark < SPARKS; spark++) {
    const degrees = (ball[1] > 0 ? 180 : 0) + 170 * (spark / SPARKS - 0.5);
    const far = (0.05 + 0.2 * ((spark * 0.618) % 1)) * pitch.view[2] * (1 - (1 - age) ** 3);
    const from = offset(onScreen(pitch, ball), degrees, far);
    line(
      pen,
      [from, offset(from, 77 * spark + 500 * age, 9)],
      [...(spark % 3 ? pitch.colours[side] : WHITE), 255 * (1 - age ** 2)],
      5,
    );
  }
}
