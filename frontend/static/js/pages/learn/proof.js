/** The proof as pictures and words, told of one colouring and one guest. */

import { letter } from "../../board/geometry.js";
import { fill } from "../../ui/dom.js";
import { spelled } from "./notation.js";

/** @typedef {Schema["ProofAnswer"]} Proof */

/** @typedef {{title: string, text: string, view: import("./study.js").View}} Slide */

/** Says where the board came from. @param {number} added lines filled in @param {boolean} isGame */
function introduction(added, isGame) {
  if (added === 15) return gettext("Here is one party.");
  if (!added) return isGame ? gettext("Here is your game.") : gettext("Here is your colouring.");
  return isGame
    ? ngettext(
        "Here is your game, with its %(added)s unplayed line filled in.",
        "Here is your game, with its %(added)s unplayed lines filled in.",
        added,
      )
    : ngettext(
        "Here is your colouring, with %(added)s line filled in.",
        "Here is your colouring, with %(added)s lines filled in.",
        added,
      );
}

/** @param {number} colour @param {Line | null} link */
function conclusion(colour, link) {
  if (link)
    return colour
      ? gettext(
          "At this party %(left)s and %(right)s are strangers, so with %(guest)s that makes three strangers.",
        )
      : gettext(
          "At this party %(left)s and %(right)s are friends, so with %(guest)s that makes three friends.",
        );
  return colour
    ? gettext("At this party no two of them are strangers, so they are three friends.")
    : gettext("At this party no two of them are friends, so they are three strangers.");
}

/** @param {Move[]} lines all fifteen @param {Proof} proof @param {number} added
 * @param {boolean} isGame @returns {Slide[]}
 */
export function slidesOf(lines, { guest, colour, trio, link, triangle }, added, isGame) {
  const within = (/** @type {number[]} */ dots) =>
    lines.filter(([a, b]) => dots.includes(a) && dots.includes(b));
  const spokes = lines.filter(([a, b]) => a === guest || b === guest);
  const three = within([guest, ...trio]).filter((line) => spokes.includes(line));
  const heldElsewhere = { dot: guest, pen: colour };
  const values = {
    added,
    guest: letter(guest),
    orange: spokes.filter((line) => line[2] === 0).length,
    blue: spokes.filter((line) => line[2] === 1).length,
    one: letter(trio[0]),
    two: letter(trio[1]),
    three: letter(trio[2]),
    left: letter(link?.[0] ?? 0),
    right: letter(link?.[1] ?? 0),
    shape: spelled(triangle),
  };
  /** @type {Slide[]} */
  const slides = [
    {
      title: gettext("Pick any guest"),
      text: `${introduction(added, isGame)} ${gettext(
        "We will follow %(guest)s, but tap any dot: the proof works from each.",
      )}`,
      view: { lines, heldElsewhere },
    },
    {
      title: gettext("%(guest)s has five lines"),
      text: gettext(
        "Each of the other five guests is either a friend of %(guest)s or a stranger. Friends: %(orange)s. Strangers: %(blue)s.",
      ),
      view: { lines: spokes, heldElsewhere },
    },
    {
      title: gettext("Three must match"),
      text: colour
        ? gettext(
            "Two of each kind would make only four, so at least three must match. Here %(one)s, %(two)s and %(three)s are each strangers with %(guest)s.",
          )
        : gettext(
            "Two of each kind would make only four, so at least three must match. Here %(one)s, %(two)s and %(three)s are each friends with %(guest)s.",
          ),
      view: { lines: spokes, latest: three, heldElsewhere },
    },
    {
      title: gettext("Now look at those three"),
      text: colour
        ? gettext(
            "If any two of them are strangers, they make a triangle with %(guest)s. If no two are, the three are all friends: a triangle again.",
          )
        : gettext(
            "If any two of them are friends, they make a triangle with %(guest)s. If no two are, the three are all strangers: a triangle again.",
          ),
      view: {
        lines: three,
        heldElsewhere,
        notes: within(trio).map(([a, b]) => ({ line: [a, b], label: "?" })),
      },
    },
    {
      title: gettext("There it is: %(shape)s"),
      text: conclusion(colour, link),
      view: { lines: [...three, ...within(trio)], losing: triangle },
    },
    {
      title: gettext("So Sim has no draw"),
      text: gettext(
        "The argument fits any colouring, so someone always closes a triangle. Five dots can escape and six cannot: in symbols, R(3,3) = 6.",
      ),
      view: { lines, losing: triangle },
    },
  ];
  return slides.map(({ title, text, view }) => ({
    title: fill(title, values),
    text: fill(text, values),
    view,
  }));
}
