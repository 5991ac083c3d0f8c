import type { BenchScene } from './scenes.js';

export interface MainScene extends Omit<BenchScene, 'lead' | 'atMost' | 'firstFrame'> {
  /** The least that the best peer's time, divided by ours, should be. */
  leastLead?: number;
  mostMs?: number;
  /** What differs in the scene whose pictures are compared, and the side of their blocks. */
  pictured?: { props: number; blockSide: number };
}

const BOTH = ['pixi-baked', 'phaser-baked'] as const;
const PIXI = ['pixi-baked'] as const;
const town = { size: 64, props: 1600, actors: 400 };
const crowd = { size: 256, actors: 5000, crowd: 'soft' } as const;
const horde = { size: 256, crowd: 'hard', bulk: true } as const;
// PixiJS draws its sparks over the props that should hide them, and throws its own dice.
const bareSparks = { props: 0, blockSide: 120 };
const LISTED = 10_000;

/** Three scenes for one interface: with nothing changed, with one entity moved, and with all moved. */
function through(extra: string, holds: string, asComponents = false): MainScene[] {
  const scene = (ending: string, text: string, moved: number): MainScene => ({
    name: `${extra}-${ending}`,
    holds: text,
    size: 256,
    extra,
    list: { count: LISTED, moved, asComponents },
  });
  return [
    scene('same', `10,000 entities ${holds}, unchanged`, 0),
    scene('one', 'the same, with one moved', 1),
    scene('all', 'the same, with all moved', LISTED),
  ];
}

/** The scenes in which the main thread is timed, with drawing off. */
// prettier-ignore
export const MAIN_SCENES: MainScene[] = [
  { name: 'town', holds: '1,600 props, and 400 actors by `moveTo`', ...town, beside: BOTH, leastLead: 1 },
  { name: 'zoom', holds: 'the same under a smooth zoom', ...town, zooms: true, beside: BOTH, leastLead: 1 },
  { name: 'crowd', holds: '5,000 soft-edged actors in view, by `moveTo`', ...crowd, beside: BOTH, leastLead: 1.5 },
  { name: 'fades', holds: '`crowd`, and each sets its `opacity`', ...crowd, sets: 'opacity', beside: PIXI, leastLead: 1.5 },
  { name: 'tints', holds: '`crowd`, and each sets its `tint`', ...crowd, sets: 'tint', beside: PIXI, leastLead: 1.5 },
  { name: 'flashes', holds: '`crowd`, and each sets its `flash`', ...crowd, sets: 'flash', beside: PIXI, leastLead: 1.5 },
  { name: 'images', holds: '`crowd`, and each sets its `image`', ...crowd, sets: 'image', beside: PIXI, leastLead: 1.5 },
  { name: 'horde', holds: '100,000 hard-edged actors in view, by `EntityBatch`', ...horde, actors: 100_000, beside: PIXI, leastLead: 4 },
  { name: 'sparks', holds: '`town` with 10,000 particles', ...town, extra: 'sparks', beside: PIXI, leastLead: 2, pictured: bareSparks },

  { name: 'million', holds: 'a million animated actors in view among walls, by `EntityBatch`', ...horde, actors: 1_000_000, animated: true, extra: 'walls', mostMs: 16 },
  { name: 'crowd-lit', holds: '`crowd` under a sun, 50 still lamps and 4 that move, all with shadows', ...crowd, size: 64, extra: 'sun-and-lamps', lamps: { still: 50, moving: 4, radius: 4, shadows: true } },
  { name: 'crowd-bars', holds: '`crowd` with a bar over each, of which 50 change in a frame', ...crowd, extra: 'bars' },
  { name: 'diagram', holds: '`town` with 2,000 routed, flowing arrows between 1,024 boxes, and 500 texts', ...town, extra: 'diagram', mostMs: 1 },
  { name: 'diagram-drag', holds: '`diagram`, with a box dragged and a text rewritten in each frame', ...town, extra: 'diagram-drag' },
  { name: 'crowd-hills', holds: '`crowd` on hills', ...crowd, hills: true },
  { name: 'crowd-turned', holds: '`crowd` in a view with a quarter turn', ...crowd, extra: 'turned' },

  { name: 'direct', holds: '10,000 entities over 256×256 cells, all moved by `moveTo`', size: 256, actors: LISTED },
  ...through('sync', 'by `syncEntities`'),
  ...through('element', "in the element's `entities`"),
  ...through('react', 'as `IsoEntity` components', true),
  { name: 'react-list', holds: "10,000 entities in an `IsoCanvas`'s `entities`, all moved", size: 256, extra: 'react', list: { count: LISTED, moved: LISTED } },
];
