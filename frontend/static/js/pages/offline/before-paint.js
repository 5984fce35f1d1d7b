// Gives a page of the shell what the server would have put on its root: the theme and the person.
// It is a classic script, so that it runs before the first paint and before any module.

{
  const LOOK_EVERY_MS = 10_000;
  /** As on the server, an idle hour ends a sitting. */
  const SITTING_MS = 3_600_000;
  /** @param {string} name */
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";

  /** Whom the server last gave the device to, unless they have left it since. */
  const findSitter = () => {
    const [account, pupil = 0, hasCard, lapses] = cookie("sitter").split("-").map(Number);
    try {
      const noted = JSON.parse(localStorage.getItem("person") ?? "{}");
      if (noted.account !== account || noted.pupil !== pupil) {
        // No page of the server's has come since they sat down.
        const until = lapses ? Date.now() + SITTING_MS : 0;
        localStorage.setItem("person", JSON.stringify({ account, pupil, until }));
      } else if (noted.hasLeft || (noted.until && noted.until < Date.now())) return {};
    } catch {
      // Without storage nothing is kept for anyone.
    }
    return account || pupil ? { account, pupil, ...(hasCard && { card: "" }) } : {};
  };

  const sitter = findSitter();
  const theme = cookie("theme");
  Object.assign(document.documentElement.dataset, { shell: "", theme }, sitter);

  /** A tab that was left open must not go on for somebody who has since left. */
  const reloadIfHandedOn = () => {
    // A page is also hidden as it is left, and a reload then would cancel the next one.
    if (document.hidden) return;
    if (JSON.stringify(findSitter()) !== JSON.stringify(sitter)) location.reload();
  };
  addEventListener("storage", reloadIfHandedOn);
  document.addEventListener("visibilitychange", reloadIfHandedOn);
  setInterval(reloadIfHandedOn, LOOK_EVERY_MS);
}
