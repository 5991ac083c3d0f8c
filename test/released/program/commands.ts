// Every command with every flag, to be run in a copy of test/released/saved.
const framing = '--view=-64,-32,128,96 --zoom 2 --background transparent --time 1';
const tiled =
  '--actor-layer Walls --collision-layer Zones --elevation Walls=2 --unit-z 16 --blocks --tiled-options tiled.json';
const tile = '--tile-w 64 --tile-h 32 --unit-z 8 --stagger y-odd';

export const PACK =
  'pack art -o atlas.png --max-size 32 --padding 1 --extrude 2 --anchor green.png=10,16';
export const VIEW = `view map.tmj --port 0 --no-open ${tiled}`;

/** Commands that end by themselves. */
export const COMMANDS = [
  `render map.tmj --output map.png --mode reference ${framing} ${tiled}`,
  `compare map.tmj --mode reference --against topological --json --report report.html ${framing} ${tiled}`,
  `pick map.tmj --at=-22,22 --at=-900,0 --method analytic --mode tuple --time 1 --json ${tiled}`,
  `to-screen 3 -2 1 ${tile}`,
  `to-tile 32 80 1 ${tile}`,
  'pack art --output loose.png --no-trim --anchor 1,2',
];
