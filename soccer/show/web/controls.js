// The player's markup and styles. They lean on nothing of the page, which may be a notebook.

const MARKUP = `
<style>
.soccer-player { container-type: inline-size; overflow: hidden; border-radius: 12px; background: var(--night); color: #fff; font-family: system-ui, sans-serif; line-height: 1.25; font-variant-numeric: tabular-nums; }
.soccer-player * { box-sizing: border-box; }
.soccer-player [hidden] { display: none !important; }
.soccer-player .sp-board { display: grid; grid-template-columns: 1fr auto 1fr; align-items: center; gap: 0 .7em; padding: 8px 12px 0; font-weight: 700; font-size: 1.1em; }
.soccer-player .sp-board bdi { min-width: 0; overflow-wrap: anywhere; }
.soccer-player .sp-home { color: var(--home); text-align: right; }
.soccer-player .sp-away { color: var(--away); text-align: left; }
.soccer-player .sp-score { padding: .05em .5em; border-radius: 8px; background: #ffffff1c; font-size: 1.4em; white-space: nowrap; }
.soccer-player .sp-stage { position: relative; overflow: hidden; }
.soccer-player canvas { display: block; width: 100%; }
.soccer-player .sp-banner { position: absolute; top: 9%; left: 50%; transform: translateX(-50%); width: max-content; max-width: 88%; padding: .35em 1.1em; border-radius: .5em; border-bottom: .2em solid var(--side); background: #10151be6; text-align: center; font-size: clamp(13px, 2.4cqw, 1.5em); overflow-wrap: anywhere; pointer-events: none; }
.soccer-player .sp-banner:empty { opacity: 0; }
.soccer-player .sp-banner b { display: block; color: var(--side); font-size: 1.5em; }
.soccer-player .sp-slow { position: absolute; bottom: 5%; left: 50%; transform: translateX(-50%); padding: .3em .9em; border-radius: 1em; background: #10151be6; font-size: clamp(12px, 1.9cqw, 1.2em); font-weight: 700; white-space: nowrap; pointer-events: none; }
.soccer-player .sp-slow::before { content: ""; display: inline-block; width: .65em; height: .65em; margin-right: .5em; border-radius: 50%; background: #ff5252; }
.soccer-player .sp-controls { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; padding: 0 10px 10px; }
.soccer-player button, .soccer-player select { min-height: 44px; max-width: 100%; margin: 0; padding: 0 .7em; border: 0; border-radius: 8px; background: #2b3542; color: #fff; font: inherit; cursor: pointer; }
.soccer-player button:disabled { opacity: .45; cursor: default; }
.soccer-player button.sp-play { min-width: 4.4em; background: #fff; color: #10151b; font-weight: 700; }
.soccer-player :focus-visible { outline: 3px solid #f0e442; outline-offset: -1px; }
.soccer-player .sp-line { position: relative; flex: 1 1 8em; min-width: 0; }
.soccer-player input { display: block; width: 100%; height: 44px; margin: 0; padding: 0; accent-color: #fff; color-scheme: dark; cursor: pointer; }
.soccer-player .sp-goals { position: absolute; inset: 3px 8px auto; }
.soccer-player .sp-goals i { position: absolute; width: 8px; height: 8px; margin-left: -4px; border-radius: 50%; }
.soccer-player .sp-clock { color: #c5ced8; white-space: nowrap; }
@container (max-width: 32em) { .soccer-player .sp-line { order: -1; flex-basis: 100%; } .soccer-player .sp-clock { flex: 1; } .soccer-player .sp-board { font-size: .9em; } .soccer-player .sp-controls { font-size: .9em; } }
@container (max-width: 15em) { .soccer-player .sp-board { grid-template-columns: 1fr; justify-items: center; } .soccer-player .sp-board bdi { text-align: center; } }
</style>
<div class="sp-board"><bdi class="sp-home"></bdi><span class="sp-score"></span><bdi class="sp-away"></bdi></div>
<div class="sp-stage"><canvas role="img" tabindex="0"></canvas><div class="sp-banner" role="status"></div><div class="sp-slow" hidden>Slow replay</div></div>
<div class="sp-controls">
<button type="button" class="sp-play">Play</button>
<div class="sp-line"><div class="sp-goals"></div><input type="range" min="0" step="1" value="0" aria-label="Time"></div>
<span class="sp-clock" role="timer"></span>
<button type="button" class="sp-next">Next goal</button>
<select aria-label="Speed"><option value="0.5">0.5×</option><option value="1" selected>1×</option><option value="2">2×</option><option value="4">4×</option></select>
</div>`;

/** Add a player's elements to `root`. @param {HTMLElement} root */
export function buildControls(root) {
  const frame = root.appendChild(document.createElement("div"));
  frame.className = "soccer-player";
  frame.role = "group";
  frame.innerHTML = MARKUP;
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (frame.querySelector(selector));
  return {
    frame,
    names: [part(".sp-home"), part(".sp-away")],
    score: part(".sp-score"),
    banner: part(".sp-banner"),
    slow: part(".sp-slow"),
    clock: part(".sp-clock"),
    goals: part(".sp-goals"),
    play: part(".sp-play"),
    next: /** @type {HTMLButtonElement} */ (part(".sp-next")),
    canvas: /** @type {HTMLCanvasElement} */ (part("canvas")),
    slider: /** @type {HTMLInputElement} */ (part("input")),
    speed: /** @type {HTMLSelectElement} */ (part("select")),
  };
}
