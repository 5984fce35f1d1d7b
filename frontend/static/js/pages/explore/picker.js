/** Keeps the hidden field `board` of each `explore/picker.html` at the id that its pictures spell. */

/** @param {Element} picker @param {string} selector */
const field = (picker, selector) =>
  /** @type {HTMLInputElement} */ (picker.querySelector(selector));

/** @param {Element} picker */
function readPictures(picker) {
  const [dots, goal, shape, pens] = ["dots", "goal", "shape", "pens"].map(
    (part) => field(picker, `[name=board-${part}]:checked`).value,
  );
  const kind = `${goal}-${shape}${pens === "1" ? "-one-pen" : ""}`;
  field(picker, "[name=board]").value = `${dots}-${kind}`;
  for (const rule of picker.querySelectorAll("[data-rule]"))
    rule.classList.toggle("shown", rule.getAttribute("data-rule") === kind);
}

/** Calls back with the board's id, now and after each choice.
 * @param {Element} picker @param {(id: string) => void} onPick
 */
export function pickBoard(picker, onPick) {
  const report = () => onPick(field(picker, "[name=board]").value);
  picker.addEventListener("input", report);
  report();
}

/** Moves the picker without reporting it. @param {Element} picker @param {string} id */
export function showBoard(picker, id) {
  const [dots, goal, shape, isOnePen] = id.split("-");
  for (const [part, value] of Object.entries({ dots, goal, shape, pens: isOnePen ? 1 : 2 }))
    field(picker, `[name=board-${part}][value="${value}"]`).checked = true;
  readPictures(picker);
}

for (const picker of document.querySelectorAll(".board-picker")) {
  picker.addEventListener("input", () => readPictures(picker));
  readPictures(picker);
}
