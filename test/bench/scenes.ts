export const PEERS = ['phaser', 'pixi', 'pixi-tilemap'] as const;
export const ENGINES = ['dimetric', ...PEERS, 'floor'] as const;
export type EngineName = (typeof ENGINES)[number];

export interface BenchScene {
  name: string;
  holds: string;
  engines: readonly EngineName[];
  /** Cells along each side of the map. */
  size: number;
  props?: number;
  actors?: number;
  /** The actors have soft edges and shadows, and all stay in view. */
  crowd?: boolean;
  /** The camera shows the whole map. */
  overview?: boolean;
  /** Pixels that the camera moves each frame, in a straight line; else it circles slowly. */
  sprint?: number;
  editsPerFrame?: number;
  picksPerFrame?: number;
  hills?: boolean;
  /** A map in ../shared/tiled, in place of the made-up ground. */
  map?: string;
  mode?: 'tuple' | 'frontmost' | 'topological';
}

const OUTPOST = 'flare-frontier-outpost/frontier/frontier_outpost.tmx';
const all = { engines: ENGINES, size: 256 };
const rivals = { engines: ['dimetric', 'phaser', 'pixi-tilemap'], size: 256 } as const;
const ours = { engines: ['dimetric'], size: 256 } as const;
const town = { props: 5000, actors: 2000 };

export const SCENES: BenchScene[] = [
  { ...all, name: 'S1', holds: '256×256 flat ground' },
  { ...all, ...town, name: 'S2', holds: 'S1, 5,000 props and 2,000 moving actors' },
  { ...all, name: 'S3', holds: 'S1 and 20,000 moving actors', actors: 20_000 },
  { ...all, name: 'S4', holds: '1024×1024 flat ground', size: 1024 },
  { ...all, ...town, name: 'S5', holds: 'S2, zoomed out to the whole map', overview: true },
  { ...rivals, name: 'crowd', holds: '5,000 soft-edged actors in view', actors: 5000, crowd: true },
  { ...rivals, name: 'edits', holds: 'S1, 1,000 tile edits a frame', editsPerFrame: 1000 },
  { ...rivals, ...town, name: 'sprint', holds: 'S2, panning 160 px a frame', sprint: 160 },
  { ...ours, name: 'flare', holds: 'a Flare level', size: 64, map: OUTPOST },
  { ...ours, ...town, name: 'hills', holds: 'S2 on hilly terrain', hills: true },
  { ...ours, ...town, name: 'picks', holds: 'S2, 10,000 picks a frame', picksPerFrame: 10_000 },
  { ...ours, ...town, name: 'tuple', holds: 'S2 in the tuple mode', mode: 'tuple' },
  { ...ours, ...town, name: 'frontmost', holds: 'S2 in the frontmost mode', mode: 'frontmost' },
  { ...ours, ...town, name: 'topological', holds: 'S2, topological mode', mode: 'topological' },
  { ...ours, name: 'huge', holds: '4096×4096 flat ground', size: 4096 },
  { ...ours, name: 'swarm', holds: 'S1 and 200,000 moving actors', actors: 200_000 },
];
