/** Blocking and unblocking players, and the switches for challenges. */

import { explain, post } from "../net/api.js";
import { announce, byId, fill, make, pageData, setText } from "../ui/dom.js";
import { makeButton } from "../ui/elements.js";
import { onSubmit } from "./forms.js";

/** @typedef {Schema["Blocked"]} Block */

const nameField = /** @type {HTMLInputElement} */ (byId("name"));
const switches = [...(document.getElementById("switches")?.querySelectorAll("input") ?? [])];

/** Says whether it worked. @param {Promise<Schema["Blocks"]>} request */
async function change(request) {
  try {
    show((await request).blocks);
    setText(byId("problem"), "");
    return true;
  } catch (error) {
    setText(byId("problem"), explain(error));
    return false;
  }
}

/** @param {Block} block */
function row({ id, name }) {
  const label = fill(gettext("Unblock %(name)s"), { name });
  async function unblock() {
    if (!(await change(post(`/api/blocks/${id}`, {}, "DELETE")))) return;
    announce(fill(gettext("%(name)s is no longer blocked."), { name }));
    byId("blocked-title").focus();
  }
  const button = makeButton({ class: "button", "aria-label": label }, unblock, gettext("Unblock"));
  return make(
    "li",
    { class: "row" },
    make("bdi", { class: "grow", translate: "no" }, name),
    button,
  );
}

/** @param {Block[]} blocks */
function show(blocks) {
  byId("blocked").replaceChildren(...blocks.map(row));
  byId("blocked").hidden = !blocks.length;
  byId("nobody").hidden = blocks.length > 0;
}

onSubmit(byId("block"), async () => {
  const name = nameField.value;
  if (!(await change(post("/api/blocks", { name })))) return;
  nameField.value = "";
  announce(fill(gettext("%(name)s is blocked."), { name }));
});

function showSwitches() {
  const [challenges, guests] = switches;
  if (guests) guests.disabled = !challenges.checked;
}

// One after another, so that the last press is the one that holds.
let sent = Promise.resolve();
for (const input of switches) {
  input.addEventListener("change", () => {
    const wanted = input.checked;
    showSwitches();
    sent = sent.then(async () => {
      const isStored = await change(post("/api/me/challenges", { [input.id]: wanted }));
      if (!isStored) input.checked = !wanted;
      showSwitches();
    });
  });
}
showSwitches();
show(pageData("page"));
