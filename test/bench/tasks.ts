/** A job that is timed in Node, with no frames. */
export interface Task {
  name: string;
  holds: string;
  /** Gives milliseconds. It imports its code, so that a run without it loads nothing. */
  measure(): Promise<number>;
  atMostMs?: number;
}

export const TASKS: Task[] = [
  {
    name: 'sight',
    holds: '`fieldOfView` with a radius of 12, on hills with walls and decks',
    measure: async () => (await import('./motion.js')).measureSight(),
    atMostMs: 0.5,
  },
  {
    name: 'throng',
    holds: 'a step of 48 movers with `avoid`, while two groups cross',
    measure: async () => (await import('./motion.js')).measureThrong(),
  },
  {
    name: 'undo',
    holds: 'a move and a removal among 100,000 entities: commit, undo, and both patches on a copy',
    measure: async () => (await import('./journal.js')).measureEntityEdit(),
    atMostMs: 1,
  },
  {
    name: 'undo-fog',
    holds: 'the same for one cell of 512² of fog',
    measure: async () => (await import('./journal.js')).measureFogEdit(),
    atMostMs: 1,
  },
  {
    name: 'fit',
    holds: '`fitArt` on eight things in four views, at 128×64',
    measure: async () => (await import('./fitting.js')).measureFitting(),
  },
  {
    name: 'headless',
    holds: 'a 512×512 render with `dimetric/testing`, after the first',
    measure: async () => (await import('./headless.js')).measureHeadless(),
    atMostMs: 150,
  },
];
