import { IsoViewElement } from './iso-view-element.js';

export { IsoViewElement };
// A page with only the one script has no other way to it.
export { defineMaterial } from '../../scene/materials/registry.js';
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
