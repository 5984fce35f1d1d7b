/** A seat's score in a series, in which a draw is half a point. */

/** Such as "0", "½" or "1½". @param {import("./types").State} state @param {number} seat */
export function pointsOf({ score, draws }, seat) {
  const whole = score[seat] + Math.floor(draws / 2);
  return draws % 2 ? `${whole || ""}½` : `${whole}`;
}
