/** Gives an element new children, keeping every node that can stay, and so focus and taps.
 * @param {Element} element @param {Node[]} wanted
 */
export function redraw(element, wanted) {
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
  for (const [index, fresh] of wanted.entries()) {
    const old = element.childNodes[index];
    if (old) update(old, fresh);
    else element.append(fresh);
  }
}

/** @param {ChildNode} old @param {Node} fresh */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) {
    // The guard against second taps keeps its state there.
    if (name !== "style" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  redraw(old, [...fresh.childNodes]);
}

/** A `class` attribute from the names that apply. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
