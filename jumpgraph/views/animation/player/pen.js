// Strokes and signs on a canvas.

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
