import { unexpected } from '../../math/checks.js';

export function checkListener(listener: unknown): void {
  if (typeof listener !== 'function') throw unexpected('listener', 'a function', listener);
}

/** As in the DOM, a listener's failure is reported as uncaught, and stops nothing else. */
export function tell<Event>(listener: (event: Event) => void, event: Event): void {
  try {
    listener(event);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
