/** A job that is timed in Node, with no frames. */
export interface Task {
  name: string;
  holds: string;
  /** Gives milliseconds. It imports its code, so that a run without it loads nothing. */
  measure(): Promise<number>;
  atMostMs?: number;
}

/** Each kind, how many there are, what they do, and the most milliseconds that a step may take. */
const CROWDS = [
  ['open', 5000, 'that mingle on open ground', 13],
  ['walls', 5000, 'that go through the doors of rooms', 9],
  ['hills', 5000, 'that mingle on hills', 14],
  ['crossing', 5000, 'in two groups that cross', 6.5],
  ['standing', 5000, 'that stand still', 0.5],
  ['heap', 1000, 'that were added on one point', 3],
] as const;

const EDITS = [
  ['paint', 'a stroke of path over eight cells'],
  ['land', 'a stroke that raises as many, four wide'],
  ['undo', 'an undo'],
  ['select', 'a selection by rectangle'],
] as const;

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
  ...CROWDS.map(([kind, count, what, atMostMs]) => ({
    name: `movers-${kind}`,
    holds: `a step of ${count.toLocaleString('en')} movers with \`avoid\` ${what}`,
    measure: async () => (await import('./crowds.js')).measureCrowd(kind, count),
    atMostMs,
  })),
  {
    name: 'one-eye',
    holds: '`FogOfWar.look` with 1,000 eyes, of which one has moved',
    measure: async () => (await import('./motion.js')).measureOneEye(),
  },
  {
    name: 'rooms',
    holds: 'a wall 8 cells long built or removed among 1,024 rooms, and `findRooms`',
    measure: async () => (await import('./buildings.js')).measureRoomEdit(),
  },
  {
    name: 'thin-paths',
    holds: 'a smooth path through the shut doors of those rooms, on 256² cells',
    measure: async () => (await import('./buildings.js')).measureDoorPaths(),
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
  ...EDITS.map(([action, what]) => ({
    name: `editor-${action}`,
    holds: `the editor's main thread for ${what}, on 512² cells with 20,000 things`,
    measure: async () => (await import('./editor.js')).measureEditor(action),
    atMostMs: 16,
  })),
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
