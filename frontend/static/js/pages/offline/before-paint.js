// Gives a page of the shell what the server would have put on its root: the theme and the person.
// It is a classic script, so that it runs before the first paint and before any module.

{
  const { dataset } = document.documentElement;
  dataset.shell = "";
  dataset.theme = document.cookie.match(/(?:^|; )theme=(light|dark)/)?.[1] ?? "";
  try {
    const noted = JSON.parse(localStorage.getItem("person") ?? "");
    const { account = 0, pupil = 0, hasCard, until, hasLeft } = noted;
    const isThere = !hasLeft && !(until && until < Date.now());
    if (isThere) Object.assign(dataset, { account, pupil }, hasCard && { card: "" });
  } catch {
    // With nobody noted, it is the browser's own guest.
  }
}
