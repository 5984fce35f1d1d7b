/** The words for each item of the server's list of what waits on the player. */

import { fill, listed, shownName } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { lateRoundName } from "../tournament/round-names.js";

/** @typedef {Schema["ItemState"]} Item */
/** @typedef {Partial<Omit<Item, "kind">> & {kind?: string, key: string, url: string, text: string}} News */

/** What happened comes early, since a phone cuts a long sentence short. @param {Item} item */
function sentenceFor({ kind, part, rated, your_turn, others }) {
  if (!others.length && kind === "turn") return gettext("Your turn against the AI");
  if (!others.length && kind === "begun") return gettext("Your game with the AI has begun");
  if (!others.length && kind === "expired")
    return gettext("Nobody took up the invitation in time.");
  if (!others.length) return gettext("Your game has ended");
  const [isMatch, isRematch] = [part === "match", part === "rematch"];
  return {
    turn: isRematch
      ? gettext("Your turn in the rematch with %(name)s")
      : gettext("Your turn against %(name)s"),
    begun: isRematch
      ? gettext("The rematch with %(name)s has begun")
      : gettext("Your game with %(name)s has begun"),
    round: gettext("%(round)s: you play %(name)s"),
    decider: gettext("Choose who starts the deciding game against %(name)s"),
    takeback: gettext("%(name)s asks to take back their last turn."),
    challenge: rated
      ? gettext("Rated challenge from %(name)s")
      : gettext("%(name)s challenges you"),
    rematch: gettext("%(name)s wants a rematch."),
    takeback_refused: your_turn
      ? gettext("Takeback refused. Your turn against %(name)s")
      : gettext("%(name)s said no to the takeback."),
    rematch_refused:
      others.length > 1
        ? gettext("No rematch with %(name)s")
        : gettext("%(name)s said no to a rematch."),
    declined: gettext("%(name)s declined the challenge."),
    expired: gettext("Expired: your game with %(name)s"),
    called_off: gettext("Called off: your game with %(name)s"),
    won: isMatch
      ? gettext("You won the match against %(name)s")
      : gettext("You won your game with %(name)s"),
    lost: isMatch
      ? gettext("You lost the match against %(name)s")
      : gettext("You lost your game with %(name)s"),
    drawn: gettext("You drew with %(name)s"),
  }[kind];
}

/** @param {Item["others"][number]} other */
function nameOf({ name, guest }) {
  const isolated = verbatim(shownName(name));
  return guest ? fill(gettext("%(name)s (guest)"), { name: isolated }) : isolated;
}

/** @param {Item} item */
const roundOf = ({ round, rounds_left }) =>
  lateRoundName(rounds_left) ?? fill(gettext("Round %(round)s"), { round: round ?? "" });

/** @param {Schema["TaskItem"]} task */
function sentenceForTask({ done, of }) {
  if (done === of) return gettext("Task finished!");
  return done
    ? fill(gettext("Homework: %(done)s of %(of)s"), { done, of })
    : gettext("You have homework");
}

/** @param {Item | Schema["TaskItem"]} item @returns {News} */
export const describe = (item) => ({
  ...item,
  text:
    item.kind === "task"
      ? sentenceForTask(item)
      : fill(sentenceFor(item), { name: listed(item.others.map(nameOf)), round: roundOf(item) }),
});
