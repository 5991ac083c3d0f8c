import type { IsoViewEvents } from '../../view/index.js';

/** The view's events that the element passes on. The others have names that the DOM uses. */
export const PASSED_ON = [
  'load',
  'progress',
  'error',
  'camerachange',
  'hover',
  'tileclick',
  'entityclick',
  'lineclick',
  'textclick',
  'cursormove',
] as const;

/** Each is a `CustomEvent` whose `detail` is what the view's event of that name holds. */
export type IsoViewElementEvents = {
  [Type in (typeof PASSED_ON)[number]]: CustomEvent<IsoViewEvents[Type]>;
};
