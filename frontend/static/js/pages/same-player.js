/** Takes a player's page off the screen once the device has passed to someone else. */

const shownFor = Number(document.getElementById("shown-for")?.dataset.player);

function reloadUnseen() {
  document.body.style.display = "none";
  location.reload();
}

async function reloadIfPlayerChanged() {
  // Offline there is no telling, and a reload would only lose the page.
  const me = await fetch("/api/me")
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (me && me.id !== shownFor) reloadUnseen();
}

// Some browsers keep a page for Back although it says `no-store`.
addEventListener("pageshow", (event) => event.persisted && reloadUnseen());
// Another tab may have logged out.
document.addEventListener("visibilitychange", () => document.hidden || reloadIfPlayerChanged());
