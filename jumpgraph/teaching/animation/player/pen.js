// Strokes, signs and text on a canvas.

export function addLine(pen, [first, ...rest]) {
  pen.moveTo(...first);
  for (const point of rest) pen.lineTo(...point);
}

export function drawSign(pen, state, x, y, radius, ink) {
  pen.strokeStyle = pen.fillStyle = ink;
  pen.lineWidth = Math.max(1, radius / 2.6);
  pen.beginPath();
  const line = (...points) =>
    addLine(
      pen,
      points.map(([a, b]) => [x + a * radius, y + b * radius]),
    );
  if (state === "frontier") pen.arc(x, y, radius, 0, 7);
  if (state === "expanded") pen.arc(x, y, radius / 2, 0, 7);
  if (state === "trail") pen.rect(x - 0.8 * radius, y - 0.8 * radius, 1.6 * radius, 1.6 * radius);
  if (state === "path") line([0, -1.2], [1.2, 0], [0, 1.2], [-1.2, 0]);
  if (state === "dead_end" || state === "stuck") {
    line([-1, -1], [1, 1]);
    line([-1, 1], [1, -1]);
  }
  if (["expanded", "trail", "path"].includes(state)) pen.fill();
  else pen.stroke();
}

export const DASHES = { back: [3, 2], forward: [6, 2, 1, 2], cross: [0.5, 2] }; // in line widths

export function drawShaft(pen, points, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dashes.map((dash) => dash * width));
  pen.beginPath();
  addLine(pen, points);
  pen.stroke();
  pen.setLineDash([]);
}

export const BARB = 0.45; // how far it stands out, in lengths of its head

// A head lies along a line, and ends with it.
export function drawHead(pen, [[fromX, fromY], [x, y]], colour, length) {
  const share = length ? length / Math.hypot(x - fromX, y - fromY) : 1;
  const [across, down] = [(x - fromX) * share, (y - fromY) * share];
  const barbs = [BARB, -BARB].map((out) => [x - across - out * down, y - down + out * across]);
  Object.assign(pen, { strokeStyle: "#FFFFFF", fillStyle: colour, lineWidth: 2 });
  pen.beginPath();
  addLine(pen, [[x, y], ...barbs]);
  pen.closePath();
  pen.stroke();
  pen.fill();
}

// The text has a rim in the colour of its ground, so that it stands out from the lines under it.
export function write(pen, text, [x, y], height, [ground, ink], widest) {
  Object.assign(pen, { font: `600 ${height}px system-ui, sans-serif`, textAlign: "center" });
  Object.assign(pen, { strokeStyle: ground, fillStyle: ink, lineWidth: height / 4 });
  pen.strokeText(text, x, y, widest);
  pen.fillText(text, x, y, widest);
}
