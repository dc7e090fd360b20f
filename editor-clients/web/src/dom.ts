// Text reaches the page only as text nodes, so markup in it stays text.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export function buttonsIn(parent: Element): HTMLButtonElement[] {
  return [...parent.querySelectorAll("button")];
}

// What stands in quotation marks, and any other run of Persian letters.
const FOREIGN = /((?<=[“«])[^”»]+|\p{sc=Arabic}[\p{sc=Arabic}\p{M}\u200c]*)/u;

/** A message whose quoted words keep their own direction, and do not reorder the punctuation round them. */
export function withIsolatedQuotes(message: string): (Node | string)[] {
  return message.split(FOREIGN).map((part, index) => (index % 2 ? element("bdi", {}, part) : part));
}
