export type Surface = 'water' | 'sand' | 'grass' | 'path' | 'stone' | 'soil';

export interface Ground {
  surface: Surface;
  height: number;
}

const LEGEND: Record<string, Ground> = {
  '~': { surface: 'water', height: 0 },
  '.': { surface: 'sand', height: 0 },
  ',': { surface: 'grass', height: 1 },
  ':': { surface: 'path', height: 1 },
  '#': { surface: 'stone', height: 1 },
  f: { surface: 'soil', height: 1 },
  m: { surface: 'grass', height: 3 },
  '^': { surface: 'grass', height: 5 },
  '=': { surface: 'path', height: 5 },
  w: { surface: 'water', height: 5 },
  A: { surface: 'grass', height: 7 },
};

/** A row for each y, and a character for each x. */
const MAP = [
  '~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~',
  '~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~',
  '~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~',
  '~~~~~~~~~^^^^,,,,~~~~~~~~~~~~~~~',
  '~~~~~~~~~^^^^^,:,~~~~~^^^~~~~~~~',
  '~~~~~~~AA^^^^^,:,~~~~^^^^^~~~~~~',
  '~~~~~~AAA^^=^^,:,~~~~^^^^^m~~~~~',
  '~~~~~AAA^^^===,:,~~~~===^^m~~~~~',
  '~~~~AA^ww^^=^^,:,~~~~^^^^m..~~~~',
  '~~~^^^^ww^^=^^,:,~~~~~mm...~~~~~',
  '~~~^^^^w^^^===::,~~~~~~~~~~~~~~~',
  '~~~m^^^w^^^=^,,:,,~~~~~~~~~~~~~~',
  '~~~~mm~~~,,:,,,:,,,,,,,,,~~~~~~~',
  '~~~~~~~~~,,:,,,:,,,,,,,,,,~~~~~~',
  '~~~~~~~~,,,:,,,:,,,,,,,,,,~~~~~~',
  '~~~~~,,,,,,:,,,:,,,,,,,,,,.~~~~~',
  '~~~,,,,,,,,:::####,,,,:,,,..~~~~',
  '~~~,,,,,,,,,,######,,,:,,,..~~~~',
  '~~~,,,,,,,,,,######::::::...~~~~',
  '~~~,,,###::::######,,,,,,...~~~~',
  '~~~,,,###,,,,######,,,,,,...~~~~',
  '~~~,,,,,,,,,,,####,,,,,,...~~~~~',
  '~~~,,,,,,,,,,,,:,,,,,,,....~~~~~',
  '~~~~,,,,fffff,,:,,,,,,....~~~~~~',
  '~~~~,,,,fffff,,:,,,,,....~~~~~~~',
  '~~~~~~,,,,,,,,,:,,,.....~~~~~~~~',
  '~~~~~~~~~,,,,.........~~~~~~~~~~',
  '~~~~~~~~~~~~~~.....~~~~~~~~~~~~~',
  '~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~',
  '~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~',
  '~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~',
];

export const ISLAND: Ground[][] = MAP.map((row) => Array.from(row, (mark) => LEGEND[mark]));

/** The ground under a grid point. Beyond the map there is only sea. */
export function groundAt(x: number, y: number): Ground {
  return ISLAND[Math.floor(y)]?.[Math.floor(x)] ?? LEGEND['~'];
}
