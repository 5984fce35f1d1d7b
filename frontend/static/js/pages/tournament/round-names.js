/** The name of one of a knock-out's last three rounds. @param {number | null} roundsLeft after it */
export const lateRoundName = (roundsLeft) =>
  [gettext("The final"), gettext("Semi-finals"), gettext("Quarter-finals")][roundsLeft ?? -1];
