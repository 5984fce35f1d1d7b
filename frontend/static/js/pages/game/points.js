/** A seat's score in a series, in which a draw is half a point. */

import { asPoints } from "../events/figures.js";

/** @param {import("./types").State} state @param {number} seat */
export const pointsOf = ({ score, draws }, seat) => asPoints(score[seat] + draws / 2);
