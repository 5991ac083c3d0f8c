import type { Measure } from './rendering.js';

/** The peers, with their names in tables. */
export const PEERS = {
  'pixi-baked': 'PixiJS, baked',
  'phaser-baked': 'Phaser, baked',
};
export type PeerName = keyof typeof PEERS;
export const PEER_NAMES = Object.keys(PEERS) as PeerName[];
/** `baseline` is the Dimetric of another checkout, and `floor` is one quad over the canvas. */
export const ENGINES = ['dimetric', 'baseline', ...PEER_NAMES, 'floor'] as const;
export type EngineName = (typeof ENGINES)[number];

export interface BenchScene {
  name: string;
  holds: string;
  /** What runs beside Dimetric. */
  beside?: readonly EngineName[];
  /** The least that the best peer's figure, divided by ours, should be. */
  lead?: Partial<Record<Measure, number>>;
  /** The most that our figures should be: as they are, or as a multiple of another scene's. */
  atMost?: Partial<Record<Measure, number>> & { times?: string };
  /** The most that our time to the first frame should be, as a multiple of the best peer's. */
  firstFrame?: number;
  /** A module of `extras/`, which adds to Dimetric's scene and to its frames. */
  extra?: string;
  /** Cells along each side of the map. */
  size: number;
  props?: number;
  actors?: number;
  /** The actors all stay in view. Soft ones have soft edges and shadows. */
  crowd?: 'soft' | 'hard';
  /** What each actor changes in every frame, besides its place. */
  sets?: 'opacity' | 'tint' | 'flash' | 'image';
  /** The actors play animations. */
  animated?: boolean;
  /** Entities that the `extra` hands over as a list in every frame, and how many of them have moved. */
  list?: { count: number; moved: number; asComponents?: boolean };
  /** The zoom glides between 1 and 2. */
  zooms?: boolean;
  /** Dimetric moves the actors with an `EntityBatch`, and not one by one. */
  bulk?: boolean;
  /** The camera shows the whole map. */
  overview?: boolean;
  /** Pixels that the camera moves each frame, in a straight line; else it circles slowly. */
  sprint?: number;
  editsPerFrame?: number;
  picksPerFrame?: number;
  hills?: boolean;
  /** A quarter of the props have a stated box. */
  boxes?: boolean;
  /** Point lights. Phaser lights in screen space, so its picture is not compared. */
  lamps?: { still?: number; moving: number; radius: number; shadows?: boolean };
  /** A map in ../shared/tiled, in place of the made-up ground. */
  map?: string;
  mode?: 'tuple' | 'frontmost' | 'topological' | 'exact';
}

const OUTPOST = 'flare-frontier-outpost/frontier/frontier_outpost.tmx';
const BAKED = ['pixi-baked', 'phaser-baked'] as const;
const flat = { size: 256 };
const sparse = { size: 256, props: 5000, actors: 2000 };
const town = { size: 64, props: 1600, actors: 400 };
const shadows = { ...flat, hills: true, actors: 300, crowd: 'soft' } as const;
const army = { ...flat, actors: 1000, crowd: 'hard', animated: true } as const;
const race = (frameMs: number) => ({ beside: BAKED, lead: { frameMs } });

/** The scenes whose whole frames are timed. */
// prettier-ignore
export const SCENES: BenchScene[] = [
  { name: 'town', holds: '64×64 cells, 1,600 props, 400 moving actors', ...town, ...race(2), firstFrame: 1.2 },
  { name: 'flare', holds: 'a Flare level with 400 moving actors', size: 64, actors: 400, map: OUTPOST, ...race(1.1) },
  { name: 'hills', holds: 'S2 on hilly terrain', ...sparse, hills: true, ...race(1.1), firstFrame: 1.2 },
  { name: 'crowd', holds: '5,000 soft-edged actors, all in view', ...flat, actors: 5000, crowd: 'soft', ...race(0.85) },
  { name: 'edits', holds: 'S1, 1,000 tile edits a frame', ...flat, editsPerFrame: 1000, ...race(0.85) },
  { name: 'sprint', holds: 'S2, panning 160 px a frame', ...sparse, sprint: 160, ...race(0.85) },
  { name: 'S1', holds: '256×256 flat ground', ...flat, ...race(0.85), beside: [...BAKED, 'floor'] },
  { name: 'S2', holds: 'S1, 5,000 props, 2,000 moving actors', ...sparse, ...race(1.1) },
  { name: 'S3', holds: 'S1, 20,000 actors, moved in bulk', ...flat, actors: 20_000, bulk: true, ...race(0.85), firstFrame: 1.2 },
  { name: 'S4', holds: '1024×1024 flat ground', size: 1024, ...race(0.85) },
  { name: 'S5', holds: 'S2, zoomed out to the whole map', ...sparse, overview: true, ...race(0.85) },

  { name: 'picks', holds: 'S2, 10,000 picks a frame', ...sparse, picksPerFrame: 10_000 },
  { name: 'tuple', holds: 'S2 in that mode', ...sparse, mode: 'tuple' },
  { name: 'frontmost', holds: 'S2 in that mode', ...sparse, mode: 'frontmost' },
  { name: 'topological', holds: 'S2 in that mode', ...sparse, mode: 'topological' },
  { name: 'exact', holds: 'town in that mode', ...town, mode: 'exact', atMost: { frameMs: 1.3, times: 'town' } },
  { name: 'shadows', holds: 'hills with 300 soft-edged actors in view', ...shadows },
  { name: 'exact-shadows', holds: 'the same in `exact`', ...shadows, mode: 'exact', atMost: { frameMs: 1.3, times: 'shadows' } },
  { name: 'army', holds: '1,000 animated actors, all in view', ...army },
  { name: 'teams', holds: 'the same in 50 team colours', ...army, extra: 'teams', atMost: { frameMs: 1.1, times: 'army' } },
  { name: 'antialias', holds: '`town` with `antialias`', ...town, extra: 'antialias', atMost: { frameMs: 4, times: 'town' } },
  { name: 'materials', holds: '`town` with a rippling lake of 100 cells, and a quarter of its props swaying', ...town, extra: 'materials' },
  { name: 'sunlit', holds: '`town` with ambient light, a sun with shadows, and fog', ...town, extra: 'sunlit', atMost: { frameMs: 3, times: 'town' } },
  { name: 'sunlit-flare', holds: '`flare`, whose art has soft edges, under the same', size: 64, actors: 400, map: OUTPOST, extra: 'sunlit', atMost: { frameMs: 4.6, times: 'flare' } },
  { name: 'boxed', holds: '`town` with boxes on a quarter of its props', ...town, boxes: true, extra: 'lamps' },
  { name: 'torches', holds: '`boxed` with 50 still torches and 4 that move, all with shadows', ...town, boxes: true, extra: 'lamps', lamps: { still: 50, moving: 4, radius: 4, shadows: true }, beside: ['phaser-baked'], atMost: { frameMs: 3, times: 'boxed' } },
  { name: 'fireflies', holds: '`town` with 500 moving lights', ...town, extra: 'lamps', lamps: { moving: 500, radius: 2 }, beside: ['phaser-baked'], atMost: { frameMs: 3, times: 'town' } },
  { name: 'slopes', holds: '`hills` with slopes in place of steps, and a road layer', ...sparse, hills: true, extra: 'slopes', atMost: { frameMs: 1.25, times: 'hills' } },
  { name: 'uncached', holds: 'S4, painted afresh in every frame', size: 1024, extra: 'uncached' },
  { name: 'turning', holds: 'S4, turned in every frame', size: 1024, extra: 'turning', atMost: { frameMs: 1.25, times: 'uncached' } },
  { name: 'glass', holds: '120 moving glass boxes that intersect', ...flat, extra: 'glass' },
  { name: 'exact-glass', holds: 'the same in `exact`', ...flat, extra: 'glass', mode: 'exact', atMost: { frameMs: 4, times: 'glass' } },
  { name: 'sparks', holds: '`town` with 10,000 particles', ...town, extra: 'sparks' },
  { name: 'still-glass', holds: 'those boxes at rest', ...flat, extra: 'still-glass' },
  { name: 'exact-still-glass', holds: 'the same in `exact`', ...flat, extra: 'still-glass', mode: 'exact', atMost: { frameMs: 4, times: 'still-glass' } },
  { name: 'huge', holds: '4096×4096 flat ground', size: 4096, atMost: { frameMs: 1.2, times: 'S1' } },
  { name: 'swarm', holds: 'S1, 200,000 actors, moved in bulk', ...flat, actors: 200_000, bulk: true },
];
