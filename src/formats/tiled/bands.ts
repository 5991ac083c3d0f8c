/** Sorts a map's layers into ground, actors and cover, keeping the picture that Tiled draws. */
import type { CellHost } from '../../scene/cells/cell-host.js';
import type { Band, Layer } from '../../scene/cells/layer.js';
import type { Scene } from '../../scene/scene.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Conversion } from './conversion.js';
import type { TiledLayer } from './document.js';
import type { Figure } from './tile-objects.js';
import type { LayerRules } from './rules.js';

export interface ConvertedLayer {
  source: TiledLayer;
  rules: LayerRules;
  layer: Layer;
  raised?: TileLayer[];
  /** How often each gid is painted. */
  uses?: Uint32Array;
  figures?: Figure[];
}

/** Art that rises this far above its cell's diamond, in tile heights, could hide an entity. */
export const TALL = 0.25;

/** `withObjects` chooses among the object layers, for a map that has tile objects. */
export function assignBands(
  layers: ConvertedLayer[],
  { scene, rules, warn }: Conversion,
  withObjects?: (
    tiles: ConvertedLayer | undefined,
    open: ConvertedLayer[],
    all: ConvertedLayer[],
  ) => ConvertedLayer[],
): void {
  const wanted = layers.map(wantedBand);
  const isNamed = rules.namesActors || layers.some((entry) => entry.rules.band === 'actor');
  const open = layers.filter((entry, index) => !wanted[index] && couldHoldActors(entry));
  if (!isNamed) {
    const tiles = tallestLayer(open, layers, scene);
    for (const chosen of withObjects?.(tiles, open, layers) ?? [tiles]) {
      if (chosen) wanted[layers.indexOf(chosen)] = 'actor';
    }
  }

  // Hidden layers, such as one for collisions, have no say in where the visible ones go.
  const shown = wanted.map((band, index) => (layers[index].source.visible ? band : undefined));
  const firstActor = shown.indexOf('actor');
  const lastActor = shown.lastIndexOf('actor');
  let isCovered = false;
  layers.forEach((entry, index) => {
    const { source, layer, raised = [] } = entry;
    const note = (reason: string): void => warn(reason, source.at);
    isCovered ||= shown[index] === 'cover' || (lastActor >= 0 && index > lastActor);
    const isAmongActors = firstActor >= 0 && index > firstActor;
    let band = wanted[index] ?? (isCovered ? 'cover' : isAmongActors ? 'actor' : 'ground');
    if (band === 'actor' && source.kind === 'image') {
      note('an image layer cannot lie among actor layers; it is drawn under them');
      band = 'ground';
    }
    if (band === 'actor' && hasParallax(source)) note('parallax is not drawn on an actor layer');
    layer.band = band;
    if (source.kind !== 'tiles') return;
    for (const part of [layer as TileLayer, ...raised]) {
      if (part.band === 'actor') settleFloor(part, band === 'ground', scene);
    }
  });
}

function wantedBand({ source, rules, layer }: ConvertedLayer): Band | undefined {
  if (source.kind === 'image') return rules.band === 'actor' ? undefined : rules.band;
  if (rules.elevation !== undefined || layer.elevation !== null) return 'actor';
  return (
    rules.band ??
    (rules.collision && !source.visible && source.kind === 'tiles' ? 'ground' : undefined)
  );
}

function hasParallax({ parallax }: TiledLayer): boolean {
  return parallax.x !== 1 || parallax.y !== 1;
}

/** A layer that is moved off its cells would stand in the wrong place. */
function couldHoldActors({ source, rules }: ConvertedLayer): boolean {
  const isMoved = source.kind === 'tiles' && (source.offset.x !== 0 || source.offset.y !== 0);
  return source.visible && !rules.collision && !isMoved && !hasParallax(source);
}

/** The layer with the most tall tiles. The lowest one is the floor, even if it is of blocks. */
function tallestLayer(
  candidates: ConvertedLayer[],
  layers: ConvertedLayer[],
  scene: Scene,
): ConvertedLayer | undefined {
  const floor = layers.find(({ source, uses }) => source.visible && uses?.some(Boolean));
  const tallTiles = ({ uses }: ConvertedLayer): number =>
    uses?.reduce((sum, count, gid) => (count > 0 && isTall(gid, scene) ? sum + count : sum), 0) ??
    0;
  return most(
    candidates.filter((entry) => entry !== floor),
    tallTiles,
  );
}

export function most(
  entries: ConvertedLayer[],
  score: (entry: ConvertedLayer) => number,
): ConvertedLayer | undefined {
  const scores = entries.map(score);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? entries[scores.indexOf(best)] : undefined;
}

export function isTall(gid: number, scene: Scene): boolean {
  return riseOf(gid, scene) > TALL * scene.projection.tileHeight;
}

/** The pixels by which a tile's art rises above its cell's diamond. */
export function riseOf(gid: number, { tiles, projection }: CellHost): number {
  const { art, settings } = tiles.kinds[gid - 1];
  const frame = art?.steps[0].frame;
  if (!frame?.stamp) return 0;
  const scale = (settings.drawSize?.[1] ?? frame.height) / frame.height;
  return (frame.height - frame.stamp.offsetY) * scale - settings.offset[1] - projection.tileHeight;
}

/** An actor layer is a floor if all its art is flat, or if it is a raised part of the ground. */
export function settleFloor(layer: TileLayer, isOfGround: boolean, scene: Scene): void {
  if (layer.solid && !isOfGround) return;
  const isPlain = (gid: number): boolean => !scene.tiles.get(gid)!.ramp;
  const isFlat = ![...layer.usedTiles].some((gid) => isPlain(gid) && isTall(gid, scene));
  if (isFlat) layer.tileHeight ??= 0;
  if (isFlat || isOfGround) layer.walkable ??= true;
}
