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
    name: 'headless',
    holds: 'a 512×512 render with `dimetric/testing`, after the first',
    measure: async () => (await import('./headless.js')).measureHeadless(),
    atMostMs: 150,
  },
];
