/** A person's progress as far as this browser knows it, for when the server cannot be asked. */

import { ownDay } from "../../ui/own-day.js";
import { notedPerson, ownKey } from "../../ui/person.js";
import { recall, remember } from "../../ui/settings.js";
import { worksOffline } from "../../ui/worker.js";
import { isClean } from "./trail.js";

/** @import {Grade, Progress} from "./progress.js" */
/** @import {Save} from "./saves.js" */

const DAY_MS = 86_400_000;
/** They may have gone on elsewhere. */
const STALE_AFTER_MS = DAY_MS / 4;

/** @type {Progress} */
const NO_PROGRESS = {
  is_player: false,
  run: { easy: 1, medium: 1, hard: 1, solved: 0, clean: 0 },
  run_trails: {},
  daily: { date: "", trail: "", solved: false, in_a_row: 0, best: 0, days: 0 },
  course: [],
};

const kept = () => recall(ownKey("progress"), { ...NO_PROGRESS, at: 0 });

export const hasKeptProgress = () => kept().at > 0;

export const isKeptProgressStale = () =>
  kept().at < Math.max(notedPerson().since, Date.now() - STALE_AFTER_MS);

/** Notes an answer of the server. @param {Progress} progress */
export function keepProgress(progress) {
  if (!worksOffline()) return;
  const before = kept().daily;
  // An answer may be as of a day in the archive, or of one that has not begun here.
  const { date } = progress.daily;
  const isCurrent = date === ownDay() || (before.date <= date && date < ownDay());
  const daily = isCurrent ? progress.daily : before;
  remember(ownKey("progress"), { ...progress, daily, at: Date.now() });
}

/** @param {Progress["daily"]} daily @param {string} date @returns {Progress["daily"]} */
function asOf(daily, date) {
  if (date === daily.date) return daily;
  const goesOn = daily.solved && Date.parse(date) - Date.parse(daily.date) === DAY_MS;
  return { ...daily, date, trail: "", solved: false, in_a_row: goesOn ? daily.in_a_row : 0 };
}

/** @param {Progress["daily"]} before @param {Save["body"]} tried */
function withDailyTry(before, { date, played_on, trail, solution }) {
  const daily = asOf(before, date);
  if (date < before.date || daily.solved) return before;
  if (!solution) return { ...daily, trail };
  const in_a_row = daily.in_a_row + Number(date === played_on);
  const best = Math.max(daily.best, in_a_row);
  return { date, trail, solved: true, in_a_row, best, days: daily.days + 1 };
}

/** What the server will make of a save. As there, a repeat changes nothing.
 * @param {Progress} progress @param {Save} save @returns {Progress}
 */
export function withSave(progress, { kind, body }) {
  if (kind === "daily") return { ...progress, daily: withDailyTry(progress.daily, body) };
  const { number, trail = "", solution, skip = true } = body;
  const [{ run, run_trails }, grade] = [progress, /** @type {Grade} */ (body.grade)];
  if (kind !== "run" || number < run[grade]) return progress;
  if (!solution && !skip) return { ...progress, run_trails: { ...run_trails, [grade]: trail } };
  const solved = run.solved + Number(Boolean(solution));
  const clean = run.clean + Number(Boolean(solution) && isClean(trail));
  return {
    ...progress,
    run: { ...run, [grade]: number + 1, solved, clean },
    run_trails: { ...run_trails, [grade]: "" },
  };
}

/** @param {Save[]} unsent @param {string} date of the daily puzzle @returns {Progress} */
export function keptProgress(unsent, date) {
  /** @type {Progress} */
  const last = kept();
  const start = date < last.daily.date ? { ...last, daily: asOf(last.daily, date) } : last;
  const progress = unsent.filter(({ body }) => !(body.date > date)).reduce(withSave, start);
  return { ...progress, daily: asOf(progress.daily, date) };
}
