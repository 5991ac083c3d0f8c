import { texelOffset } from './art/stamp.js';
import type { CellHost } from './cells/cell-host.js';
import type { Layer } from './cells/layer.js';
import type { Terrain } from './cells/terrain.js';
import { TileLayer } from './cells/tile-layer.js';

/** The parts of a scene that hold ground art. */
interface GroundHost extends CellHost {
  readonly terrain: Terrain;
  readonly layers: readonly Layer[];
}

interface Diamond {
  image: string;
  width: number;
  height: number;
}

/** Warns of ground art that was drawn for another tile size than the projection's. */
export function groundArtWarnings(scene: GroundHost): string[] {
  const { tileWidth, tileHeight } = scene.projection;
  const fits = ({ width, height }: Diamond): boolean =>
    Math.abs(width - tileWidth) <= Math.max(4, tileWidth / 16) &&
    Math.abs(height - tileHeight) <= Math.max(4, tileHeight / 6);
  const diamondsOf = (ids: Iterable<number>): Diamond[] =>
    [...ids].flatMap((id) => measureDiamond(scene, id) ?? []);

  const misfits = diamondsOf(scene.terrain.usedTops).filter((diamond) => !fits(diamond));
  // A layer may mix in art of other sizes on purpose, so only a floor with no fitting tile counts.
  const floor = scene.layers.find(
    (layer): layer is TileLayer =>
      layer instanceof TileLayer && layer.band === 'ground' && layer.visible,
  );
  const painted = floor && scene.terrain.heights.count === 0 ? diamondsOf(floor.usedTiles) : [];
  if (!painted.some(fits)) misfits.push(...painted.slice(0, 1));

  return misfits.map(
    ({ image, width, height }) =>
      `ground art ${JSON.stringify(image)} has a ${Math.round(width)}×${Math.round(height)} ` +
      `diamond, but the projection's tiles are ${tileWidth}×${tileHeight}`,
  );
}

/** A diamond is as wide as its art, and its corners lie half way down from its top. */
function measureDiamond(scene: CellHost, id: number): Diamond | null {
  const { settings, art } = scene.tiles.kinds[id - 1];
  const frame = art?.steps[0].frame;
  const stamp = frame?.stamp;
  if (!art || !frame || !stamp || settings.ramp !== null) return null;
  const shows = (x: number, y: number): boolean =>
    stamp.pixels.data[texelOffset(stamp, x, y) + 3] > 0;
  let corner = 0;
  while (!shows(0, corner) && !shows(stamp.width - 1, corner)) corner++;
  const [width, height] = settings.drawSize ?? [
    frame.width / frame.scale,
    frame.height / frame.scale,
  ];
  // Art with no corner, such as a filled rectangle, is taken at its full height.
  const tall = corner === 0 ? stamp.height : Math.min(stamp.height, 2 * (corner + 1));
  return {
    image: art.name,
    width: (stamp.width * width) / frame.width,
    height: (tall * height) / frame.height,
  };
}
