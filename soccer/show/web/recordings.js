// A recorded match, as it should be seen: unpacked, from one side's view, and with that side's left on its left.

/** @typedef {import("./scene.js").Playable} Playable */

/**
 * The whole pitch is flipped for as long as the home side is mirrored, so that it stands where its rules say.
 * @template {Playable & {mirrored: number[]}} Match @param {Match} match @returns {Match}
 */
export function unmirrored(match) {
  const wing = (/** @type {number} */ tick) => (match.mirrored[tick] & 1 ? -1 : 1);
  return {
    ...match,
    ball: match.ball.map(([x, y], tick) => [wing(tick) * x, y]),
    bots: match.bots.map((bots, tick) => bots.map(([x, y]) => [wing(tick) * x, y])),
    headings: match.headings?.map((all, tick) => all.map((way) => (wing(tick) * way + 360) % 360)) ?? null,
  };
}

/** From the other side of the pitch, with the away team in the home team's place. @param {Playable} match @returns {Playable} */
export function turned(match) {
  const other = (/** @type {number} */ side) => (side < 0 ? side : 1 - side);
  const opposite = (/** @type {number[]} */ [x, y]) => [-x, -y];
  return {
    ...match,
    names: match.names.toReversed(),
    roleNames: match.roleNames?.toReversed(),
    lineUp: match.lineUp.map(([side, role]) => [other(side), role]),
    ball: match.ball.map(opposite),
    bots: match.bots.map((bots) => bots.map(opposite)),
    headings: match.headings?.map((all) => all.map((way) => (way + 180) % 360)) ?? null,
    lastSide: match.lastSide.map(other),
    events: match.events.map((call) => ({ ...call, side: other(call.side) })),
  };
}

/** @param {string} text from `packed` in show/player.py @returns {Promise<Playable>} */
export async function unpacked(text) {
  const bytes = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const { steps, ...match } = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const summed = (/** @type {number[]} */ row, total = 0) => row.map((step) => (total += step) / 10);
  /** @type {number[][][]} */
  const [ball, ...bots] = steps.map((/** @type {number[][]} */ [across, along]) => {
    const ys = summed(along);
    return summed(across).map((x, tick) => [x, ys[tick]]);
  });
  return { ...match, ball, bots: ball.map((_, tick) => bots.map((path) => path[tick])) };
}
