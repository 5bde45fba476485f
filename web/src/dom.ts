// Building the page. Text only ever becomes text nodes, so nothing that a user typed or linked can be markup.

type Attributes = Record<string, string | number>;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

function fill<T extends Element>(element: T, attributes: Attributes, children: (Node | string)[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
  attributes: Attributes,
  action: () => void,
  ...children: (Node | string)[]
): HTMLElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** A picture by one of the engines, which escape the names in it. */
export function picture(source: string): SVGSVGElement {
  const template = html("template");
  template.innerHTML = source;
  return template.content.querySelector("svg") as SVGSVGElement;
}

/** Like `replaceChildren`, but a child that is the same as before stays, and is not laid out again. */
export function patch(parent: Element, children: Element[]): void {
  const old = new Map(Array.from(parent.children, (child) => [child.outerHTML, child]));
  const wanted = children.map((child) => {
    const markup = child.outerHTML;
    const same = old.get(markup);
    old.delete(markup);
    return same ?? child;
  });
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(id: string, enabled: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/** Calls back with the value of the radio button that is chosen in a group. */
export function onChoice(id: string, action: (value: string) => void): void {
  byId(id).addEventListener("change", (event) => action((event.target as HTMLInputElement).value));
}

export function choose(id: string, value: string): void {
  for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === value;
}

/** A message, in which the engines quote text between backticks. */
export function prose(message: string): (Node | string)[] {
  return message.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

export function showError(id: string, message: string): void {
  byId(id).replaceChildren(...(message ? prose(message) : []));
}

/** Makes a button copy some text, if there is any, and say so. */
export function copies(id: string, get: () => string | undefined): void {
  const label = byId(id).textContent;
  byId(id).setAttribute("aria-live", "polite");
  onClick(id, async () => {
    const text = get();
    if (text === undefined) return;
    try {
      await navigator.clipboard.writeText(text);
      byId(id).textContent = "Copied";
      setTimeout(() => byId(id).replaceChildren(label), 1500);
    } catch {
      // There is no clipboard on plain HTTP.
      prompt("Copy this:", text);
    }
  });
}
