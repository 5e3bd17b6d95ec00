// Starts every player that is waiting: a notebook may run this far from its own markup.
document.querySelectorAll(".soccer-player:not([data-started])").forEach((root) => {
  "use strict";
  root.dataset.started = "";
  const [data, canvas, button, slider, speed] = ["script", "canvas", "button", "input", "select"].map((tag) => root.querySelector(tag));
  const match = JSON.parse(data.textContent);
  const pen = canvas.getContext("2d");
  const [width, height] = match.size;
  const last = match.frames.length - 1;
  let time = 0;
  let playing = false;
  let before = 0;

  const css = ([red, green, blue, alpha = 255]) => `rgba(${red},${green},${blue},${alpha / 255})`;

  function paint(part) {
    pen.fillStyle = pen.strokeStyle = css(part.colour);
    pen.lineWidth = part.thickness || 1;
    pen.beginPath();
    if (part.shape === "Box") pen.rect(part.x, part.y, part.width, part.height);
    if (part.shape === "Disc" || part.shape === "Ring") pen.arc(part.x, part.y, part.radius, 0, 2 * Math.PI);
    if (part.shape === "Triangle") part.corners.forEach((corner) => pen.lineTo(...corner));
    if (part.shape === "Line") [[part.x, part.y], [part.x2, part.y2]].forEach((end) => pen.lineTo(...end));
    if (part.thickness) pen.stroke();
    else pen.fill();
  }

  function write(text, x, y, size, colour, align = "center") {
    Object.assign(pen, { font: `${size}px sans-serif`, fillStyle: css(colour), textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y, width / 3);
  }

  function draw() {
    const tick = Math.floor(time);
    const share = match.restarts.includes(tick + 1) ? 0 : time - tick;
    const next = match.frames[Math.min(tick + 1, last)];
    const [ball, ...bots] = match.frames[tick].map((spot, i) => spot.map((at, axis) => at + (next[i][axis] - at) * share));
    const white = [255, 255, 255];
    paint({ shape: "Box", colour: match.night, x: 0, y: 0, width, height });
    match.backdrop.forEach(paint);
    if (match.shotClock[tick]) {
      const [[side, seconds], [x, y, radius]] = [match.shotClock[tick], match.shotClockPlace];
      paint({ shape: "Disc", colour: match.night, x, y, radius });
      write(seconds, x, y + 1, radius, match.colours[side]);
    }
    bots.forEach(([x, y], i) => {
      const [side, role] = match.lineUp[i];
      paint({ shape: "Disc", colour: match.colours[side], x, y, radius: match.botRadius });
      write(role, x, y + 1, 1.25 * match.botRadius, match.night);
      if (!match.headings) return;
      const [from, to] = [tick, Math.min(tick + 1, last)].map((at) => match.headings[at][i]);
      const heading = from + (((to - from + 540) % 360) - 180) * share;
      const point = ([angle, far]) => [Math.cos, Math.sin].map((part, axis) => [x, y][axis] + far * match.botRadius * part(((heading + angle) * Math.PI) / 180));
      match.wheelLines.forEach((ends) => {
        const [[x, y], [x2, y2]] = ends.map(point);
        paint({ shape: "Line", colour: match.night, x, y, x2, y2, thickness: match.botRadius / 4 });
      });
    });
    paint({ shape: "Disc", colour: white, x: ball[0], y: ball[1], radius: match.ballRadius });
    const score = [0, 1].map((side) => match.goals.filter(([at, scorer]) => at <= tick && scorer === side).length);
    const zoom = canvas.clientWidth < width / 2 ? 1.4 : 1; // for a phone
    write(score.join(" : "), width / 2, 27, 28 * zoom, white);
    write(match.names[0], width / 2 - 60, 27, 21 * zoom, match.colours[0], "right");
    write(match.names[1], width / 2 + 60, 27, 21 * zoom, match.colours[1], "left");
    write(`${(time / match.ticksPerSecond).toFixed(1)} s`, 16, 27, 18 * zoom, white, "left");
    slider.value = time;
    button.textContent = playing ? "Pause" : "Play";
  }

  function frame(now) {
    if (playing) {
      time = Math.min(last, time + (Math.min(now - before, 100) / 1000) * match.ticksPerSecond * speed.value);
      playing = time < last;
      draw();
    }
    before = now;
    if (root.isConnected) requestAnimationFrame(frame);
  }

  button.onclick = () => {
    playing = !playing;
    if (time >= last) time = 0;
    draw();
  };
  slider.oninput = () => {
    time = Number(slider.value);
    draw();
  };
  const sharpness = Math.max(window.devicePixelRatio, 1);
  Object.assign(canvas, { width: width * sharpness, height: height * sharpness });
  pen.scale(sharpness, sharpness);
  slider.max = last;
  draw();
  requestAnimationFrame(frame);
});
