/** Keeps each row's element from one call to the next, so that focus and taps stay with it.
 * @template {{id: number}} Row
 * @param {HTMLElement} list @param {(row: Row) => HTMLElement} create
 * @param {(item: HTMLElement, row: Row) => void} update
 */
export function keyedList(list, create, update) {
  /** @type {Map<number, HTMLElement>} */
  let items = new Map();
  return (/** @type {Row[]} */ rows) => {
    const kept = new Map(rows.map((row) => [row.id, items.get(row.id) ?? create(row)]));
    for (const [id, item] of items) if (!kept.has(id)) item.remove();
    items = kept;
    [...kept.values()].forEach((item, index) => {
      update(item, rows[index]);
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    });
  };
}
