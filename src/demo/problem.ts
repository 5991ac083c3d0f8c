import { byId } from './dom.js';

/** Shows a message over the map until it is dismissed. An empty one hides it. */
export function showProblem(message: string): void {
  byId('problem').textContent = message;
}

byId('dismiss').addEventListener('click', () => showProblem(''));
addEventListener('keydown', ({ key }) => key === 'Escape' && showProblem(''));
