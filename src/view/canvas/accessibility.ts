import type { Borrowed } from './borrowed.js';

/** Lets a keyboard reach a canvas, and gives it a name. What the user has set stays. */
export function makeAccessible(canvas: HTMLElement, borrowed: Borrowed, label?: string): void {
  if (!canvas.hasAttribute('tabindex')) borrowed.attribute('tabindex', '0');
  // A screen reader passes the arrow keys on only to an application.
  if (!canvas.hasAttribute('role')) borrowed.attribute('role', 'application');
  const isNamed = canvas.hasAttribute('aria-label') || canvas.hasAttribute('aria-labelledby');
  if (!isNamed) borrowed.attribute('aria-label', label ?? 'Isometric map');
}
