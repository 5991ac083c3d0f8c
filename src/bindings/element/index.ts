import { IsoViewElement } from './iso-view-element.js';

export { IsoViewElement };
export type { IsoViewElementEvents } from './events.js';
export type { LineState, TextState } from './listed-marks.js';
export type { IsoViewProps } from './jsx.js';

declare global {
  interface HTMLElementTagNameMap {
    'iso-view': IsoViewElement;
  }
}

// A server has no registry, and a page may load the script twice.
if (globalThis.customElements && !customElements.get('iso-view')) {
  customElements.define('iso-view', IsoViewElement);
}
