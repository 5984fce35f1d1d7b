/** The fields of `homework/task_fields.html` and `homework/due_field.html`. */

import { newKey } from "../forms.js";

let key = newKey();

/** Shows only the chosen kind's fields. Call it once. @param {HTMLFormElement} form */
export function offerKinds(form) {
  const show = () => {
    const chosen = new FormData(form).get("kind");
    for (const fields of form.querySelectorAll("fieldset")) {
      const { kind } = fields.dataset;
      if (kind) Object.assign(fields, { hidden: kind !== chosen, disabled: kind !== chosen });
    }
    key = newKey();
  };
  form.addEventListener("input", show);
  addEventListener("pageshow", show);
  show();
}

/** The body that sets the task. @param {HTMLFormElement} form */
export function readTask(form) {
  const { count, due: _due, ...chosen } = Object.fromEntries(new FormData(form));
  return { ...chosen, count: count ? Number(count) : undefined, key };
}

/** The day, which ends at the teacher's own midnight. @param {HTMLFormElement} form */
export function readDue(form) {
  const due = `${new FormData(form).get("due")}`;
  return { due, utc_offset: -new Date(`${due}T23:59`).getTimezoneOffset() };
}

/** A day on this device's calendar, as a date field holds it. @param {number} daysAhead */
export function dayFromNow(daysAhead) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + daysAhead);
  return new Date(day).toISOString().slice(0, 10);
}
