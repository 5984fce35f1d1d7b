/** The part of the result card that saves a streak to the Hall of Fame. */

import { explain, get, post } from "../../net/api.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { setSentence, verbatim } from "../../ui/sentences.js";
import { onSubmit } from "../forms.js";
import { celebratePlace } from "./moments.js";
import { speak } from "./words.js";

/** @import {Table} from "./types" */

/** @typedef {Pick<Schema["Saved"], "rank" | "placing" | "best">} Placing */

/** @param {Placing} placing */
function describeUnsaved({ placing, rank, best }) {
  if (placing === "below_best" && best)
    return fill(gettext("The Hall of Fame already shows your best streak, of %(best)s."), { best });
  return rank ? fill(gettext("It would be number %(rank)s in the Hall of Fame."), { rank }) : "";
}

/** @param {Placing} placing */
function describeSaved({ placing, rank, best }) {
  if (placing === "hidden")
    return gettext("A moderator has taken this streak off the Hall of Fame.");
  if (placing === "below_best" && best)
    return fill(gettext("Saved. The Hall of Fame shows your best streak, of %(best)s."), { best });
  return rank
    ? fill(gettext("Saved: number %(rank)s in the Hall of Fame"), { rank })
    : gettext("Saved");
}

/** @param {string} name */
const folded = (name) => name.trim().toLowerCase();

/** @param {Table} table */
export function mountSaving(table) {
  const form = byId("save");
  const nameField = /** @type {HTMLInputElement} */ (byId("save-name"));
  const question = /** @type {HTMLDialogElement} */ (byId("same-person"));
  let gameId = "";
  /** The name that this device last played under, which may be someone else's. */
  let knownAs = "";

  /** @param {Placing & {url: string, held?: boolean}} entry */
  function showSaved(entry) {
    const text = describeSaved(entry);
    form.hidden = true;
    const link = entry.placing === "hidden" ? text : make("a", { href: entry.url }, text);
    const note = entry.held ? ` ${gettext("A moderator will check the name first.")}` : "";
    byId("rank").replaceChildren(make("span", {}, link, note));
    if (table.unsaved?.id === gameId) table.unsaved = null;
  }

  /** For a bot, or a player whom a moderator has barred. */
  function refuse() {
    Object.assign(table, { maySave: false, unsaved: null });
    form.hidden = true;
    setText(byId("rank"), gettext("This streak cannot go in the Hall of Fame."));
    return false;
  }

  /** @returns {Promise<string>} "yes", "no", or empty if the question was closed */
  function askWhoItIs() {
    const text = gettext("This device last played as %(name)s. Is that you?");
    setSentence(byId("same-person-title"), fill(text, { name: verbatim(knownAs) }));
    question.returnValue = "";
    question.showModal();
    return new Promise((answer) => {
      question.addEventListener("close", () => answer(question.returnValue), { once: true });
    });
  }

  onSubmit(form, async () => {
    const [game, name] = [gameId, nameField.value];
    const isNewName = knownAs && folded(name) && folded(name) !== folded(knownAs);
    const answer = isNewName ? await askWhoItIs() : "yes";
    if (!answer) return;
    const rename = answer === "yes";
    try {
      const entry = await post("/api/hall-of-fame", { game, name, rename }).catch((error) => {
        // The first try worked, and only its answer was lost.
        if (error.entry) return error.entry;
        throw error;
      });
      if (rename) table.chosenName = name;
      if (game !== gameId) return;
      showSaved(entry);
      speak(byId("rank").textContent ?? "");
      if (entry.placing === "listed" && entry.rank) celebratePlace(entry.rank);
      byId("again").focus();
    } catch (error) {
      setText(byId("save-problem"), explain(error));
      nameField.focus();
    }
  });

  return {
    clear() {
      gameId = "";
      form.hidden = true;
      setText(byId("rank"), "");
      setText(byId("save-problem"), "");
    },

    /** @returns {Promise<boolean>} whether the table's streak is still unsaved */
    async offer() {
      const { id, streak: wins } = table.state;
      if (!table.maySave) return refuse();
      gameId = id;
      form.hidden = false;
      nameField.value ||= table.chosenName;
      knownAs = table.chosenName;
      table.unsaved = { id, streak: wins ?? 0 };
      // Without the rank the form still works, so a failure here needs no message.
      const streak = await get(`/api/games/${id}/streak`).catch(() => null);
      if (!streak || id !== gameId || form.hidden) return false;
      if (streak.placing === "hidden" && !streak.saved_url) return refuse();
      knownAs = streak.known_as ?? "";
      if (streak.fixed_name) Object.assign(nameField, { value: streak.fixed_name, readOnly: true });
      if (streak.saved_url) showSaved({ ...streak, url: streak.saved_url });
      else setText(byId("rank"), describeUnsaved(streak));
      return !streak.saved_url;
    },
  };
}
