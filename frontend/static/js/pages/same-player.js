/** Takes a player's page off the screen once the device has passed to someone else. */

function reloadUnseen() {
  document.body.style.display = "none";
  location.reload();
}

// Some browsers keep a page for Back although it says `no-store`.
addEventListener("pageshow", (event) => event.persisted && reloadUnseen());
