import { byId, element } from './dom.js';
import type { Exhibit } from './exhibits.js';

const exhibitOf = new WeakMap<Element, Exhibit>();

/** Fills one of the sidebar's lists. An exhibit with a name is a real link, to copy or open in a tab. */
export function listExhibits(
  id: string,
  exhibits: Exhibit[],
  open: (exhibit: Exhibit) => void,
): void {
  const items = exhibits.map((exhibit) => {
    const item: HTMLElement = exhibit.name
      ? Object.assign(element('a', exhibit.title), { href: `?scene=${exhibit.name}` })
      : element('button', exhibit.title);
    exhibitOf.set(item, exhibit);
    item.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      open(exhibit);
    });
    return element('li', item);
  });
  byId(id).replaceChildren(...items);
}

export function markCurrent(exhibit: Exhibit): void {
  for (const item of document.querySelectorAll('nav li > *')) {
    item.setAttribute('aria-current', `${exhibitOf.get(item) === exhibit}`);
  }
}
