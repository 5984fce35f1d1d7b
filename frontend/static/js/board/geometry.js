/** Where dots and lines lie on a board 100 units square, and what they are called. */

/** @typedef {{x: number, y: number}} Point */

/** @param {number} dot */
export const letter = (dot) => String.fromCharCode(65 + dot);

/** "AB", whichever way round the dots come. @param {Line | Move} line */
export const lineName = ([a, b]) => letter(Math.min(a, b)) + letter(Math.max(a, b));

/** @param {number} dots @returns {Line[]} */
export function allLines(dots) {
  /** @type {Line[]} */
  const lines = [];
  for (let a = 0; a < dots; a++) for (let b = a + 1; b < dots; b++) lines.push([a, b]);
  return lines;
}

/** Whether a board has too many lines to show each free one. @param {number} dots */
export const isLarge = (dots) => dots > 8;

/** Clockwise from the top. @param {number} dots @returns {Point[]} */
export function layOut(dots) {
  const radius = isLarge(dots) ? 42.5 : 42;
  return Array.from({ length: dots }, (_, dot) => {
    const angle = (2 * Math.PI * dot) / dots;
    return { x: 50 + radius * Math.sin(angle), y: 50 - radius * Math.cos(angle) };
  });
}

/**
 * The point a fraction `t` along a line. Lines bow a little, as a hand draws them, which keeps
 * three diagonals from meeting in what looks like a seventh dot. On a large board the short ones
 * bow inwards, or the dots in between would hide them.
 * @param {Point[]} points @param {Line | Move} line @param {number} t @returns {Point}
 */
export function along(points, [a, b], t) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  const [from, to] = [points[low], points[high]];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inwards = (26 * (2 * (high - low) - points.length)) / points.length / Math.hypot(dx, dy);
  const bow = (isLarge(points.length) ? inwards : low % 2 ? -0.05 : 0.05) * t * (1 - t);
  return { x: from.x + dx * t + dy * bow, y: from.y + dy * t - dx * bow };
}

/** The drawn lines of the shape that ended a game.
 * @param {Pick<import("./board.js").View, "lines" | "losing" | "shape">} view
 * @returns {(Line | Move)[]}
 */
export function sidesOf({ lines, losing, shape }) {
  const among = lines.filter(([a, b]) => losing?.includes(a) && losing.includes(b));
  return among.length && shape ? shape : among;
}

/** For a polygon. A path or a star has fewer sides than dots, and encloses nothing.
 * @param {Point[]} points @param {number[]} dots @param {unknown[]} sides
 */
export const cornersOf = (points, dots, sides) =>
  sides.length < dots.length
    ? ""
    : dots.map((dot) => `${points[dot].x},${points[dot].y}`).join(" ");

/** SVG path data. @param {Point[]} points @param {Line | Move} line */
export function curve(points, line) {
  const [from, middle, to] = [0, 0.5, 1].map((t) => along(points, line, t));
  const control = [2 * middle.x - (from.x + to.x) / 2, 2 * middle.y - (from.y + to.y) / 2];
  return `M${from.x} ${from.y}Q${control.join(" ")} ${to.x} ${to.y}`;
}

/** The nearest dot within `reach`. @param {Point[]} points @param {Point} at @param {number} reach */
export function dotNear(points, at, reach) {
  const distances = points.map(({ x, y }) => Math.hypot(x - at.x, y - at.y));
  const nearest = Math.min(...distances);
  return nearest <= reach ? distances.indexOf(nearest) : null;
}
