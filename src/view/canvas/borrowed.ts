/** Changes to the user's element, which `restore` takes back. */
export class Borrowed {
  private readonly element: HTMLElement;
  private readonly attributes = new Map<string, string | null>();
  private readonly styles = new Map<string, string>();

  constructor(element: HTMLElement) {
    this.element = element;
  }

  /** Without a value, it only notes the attribute as one that will change. */
  attribute(name: string, value?: string): void {
    if (!this.attributes.has(name)) this.attributes.set(name, this.element.getAttribute(name));
    if (value !== undefined) this.element.setAttribute(name, value);
  }

  /** `null` gives the user's own value back. */
  style(name: string, value: string | null): void {
    const { style } = this.element;
    if (!this.styles.has(name)) this.styles.set(name, style.getPropertyValue(name));
    style.setProperty(name, value ?? this.styles.get(name)!);
  }

  restore(): void {
    for (const [name, value] of this.styles) this.element.style.setProperty(name, value);
    for (const [name, value] of this.attributes) {
      if (value === null) this.element.removeAttribute(name);
      else this.element.setAttribute(name, value);
    }
  }
}

/** An element's ancestors, nearest first, through shadow roots and slots. */
export function* ancestorsOf(element: Element): Generator<Element> {
  const above = (node: Element): Element | undefined =>
    node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
  for (let node = above(element); node; node = above(node)) yield node;
}
