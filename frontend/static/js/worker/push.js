/** Shows what the server pushes, and opens its game when it is pressed. */

/** @param {{title: string, body: string, url: string, tag: string, key: string, icon: string,
 *   lang: string, dir: NotificationDirection}} message
 */
async function showPushed({ title, url, key, ...options }) {
  // The same news may come twice: from a tab in the background, or from a second try.
  const shown = await worker.registration.getNotifications({ tag: options.tag });
  const renotify = !shown.some((each) => each.data?.key === key);
  await worker.registration.showNotification(title, {
    ...options,
    ...{ renotify },
    data: { url, key },
  });
}

/** No other tab is taken over, since it may hold a game. @param {string} path */
async function openPushed(path) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(showPushed(event.data.json()));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPushed(event.notification.data.url));
});
