export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** A string among the children is always text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(label: string, className: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(element("button", className, label), { onclick });
}

export function fold(className: string, title: string, ...content: Node[]): HTMLDetailsElement {
  return element("details", className, element("summary", "", title), ...content);
}
