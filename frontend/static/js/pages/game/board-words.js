/** What is said of games other than the classic one. The first page has no need of it. */

/** @import {BoardWords, Rules} from "./types" */

/** To whoever completed it, and to the others. @param {string} shape */
function closingOf(shape) {
  return {
    square: [
      gettext("You closed the square %(dots)s."),
      gettext("%(name)s closed the square %(dots)s."),
    ],
    path: [
      gettext("You completed the path %(dots)s."),
      gettext("%(name)s completed the path %(dots)s."),
    ],
    star: [
      gettext("You completed a star from %(first)s."),
      gettext("%(name)s completed a star from %(first)s."),
    ],
    four: [gettext("You fully joined %(dots)s."), gettext("%(name)s fully joined %(dots)s.")],
  }[shape];
}

/** @param {Rules} rules */
function instructionOf({ rule, shape, sharesColours }) {
  if (rule) return rule;
  if (sharesColours)
    return gettext("Choose a colour, then join two dots. A one-colour triangle loses.");
  if (shape === "four") return gettext("Join two dots. Never fully join four in your own colour.");
}

/** @param {Rules} rules @returns {Rules & {words: BoardWords}} */
export function withWords(rules) {
  const words = {
    instruction: instructionOf(rules),
    closed: closingOf(rules.shape),
    drawn: gettext("It’s a draw"),
    full: gettext("The board is full, and nobody completed the shape."),
  };
  return { ...rules, words };
}
