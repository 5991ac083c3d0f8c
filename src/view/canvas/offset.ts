import type { Point2 } from '../../math/shapes.js';
import { ancestorsOf } from './borrowed.js';

/** Where a mouse event lies from an element's padding edge, in the element's own CSS pixels. */
export function offsetIn(element: HTMLElement, event: MouseEvent): Point2 {
  // Offsets undo any transform, but not CSS `zoom`, and are relative to the target.
  if (event.target === element) {
    const zoom = element.currentCSSZoom ?? zoomOf(element);
    return { x: event.offsetX / zoom, y: event.offsetY / zoom };
  }
  const rect = element.getBoundingClientRect();
  return {
    x: ((event.clientX - rect.left) * element.offsetWidth) / rect.width - element.clientLeft,
    y: ((event.clientY - rect.top) * element.offsetHeight) / rect.height - element.clientTop,
  };
}

/** For Safari, which has no `currentCSSZoom`. */
function zoomOf(element: Element): number {
  const zooms = [element, ...ancestorsOf(element)].map((one) => Number(getComputedStyle(one).zoom));
  return zooms.reduce((product, zoom) => product * (zoom || 1), 1);
}
