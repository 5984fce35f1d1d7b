/** Keeps what a moderator has typed in a page's forms while one of them is sent. */

const STORED_AS = "staff-drafts";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Box */

const boxes = /** @type {Box[]} */ ([
  ...document.querySelectorAll('main form[method="post"] :is([type="text"], textarea, select)'),
]);

/** The same on the next page, wherever its form has moved to. @param {Box} box */
function keyOf({ form, name }) {
  const hidden = [...(form?.querySelectorAll("input") ?? [])].filter(
    (input) => input.type === "hidden" && input.name !== "csrfmiddlewaretoken",
  );
  return JSON.stringify([form?.getAttribute("action"), name, hidden.map((input) => input.value)]);
}

const given = new Map(boxes.map((box) => [box, box.value]));

/** @param {SubmitEvent} event */
function keep({ target }) {
  const typed = boxes.filter((box) => box.value !== given.get(box));
  const drafts = typed.map((box) => [keyOf(box), { text: box.value, isSent: box.form === target }]);
  sessionStorage.setItem(STORED_AS, JSON.stringify(drafts));
}

function putBack() {
  /** @type {Map<string, {text: string, isSent: boolean}>} */
  const drafts = new Map(JSON.parse(sessionStorage.getItem(STORED_AS) ?? "[]"));
  sessionStorage.removeItem(STORED_AS);
  const wasRefused = document.querySelector(".notices .problem") !== null;
  for (const box of boxes) {
    const draft = drafts.get(keyOf(box));
    if (draft && (wasRefused || !draft.isSent)) box.value = draft.text;
  }
}

try {
  putBack();
  document.querySelector("main")?.addEventListener("submit", keep);
} catch {
  // Storage is blocked, and the forms work without it.
}
