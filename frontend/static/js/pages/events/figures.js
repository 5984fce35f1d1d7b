/** Points and times as an event's pages write them. */

/** @param {number} points */
export const asPoints = (points) =>
  points % 1 ? `${Math.floor(points) || ""}${"¼½¾"[(points % 1) * 4 - 1]}` : `${points}`;

/** @param {number} ms */
export function asClock(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => `${part}`.padStart(2, "0"))].join(":");
}
