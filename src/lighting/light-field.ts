import { TileLayer } from '../scene/cells/tile-layer.js';
import type { Light } from '../scene/light/light.js';
import type { Lighting } from '../scene/light/lighting.js';
import { emptyEdges, EVERYWHERE, include, touches } from '../math/shapes.js';
import type { Edges, Point3 } from '../math/shapes.js';
import { turnedX, turnedY } from '../math/turn.js';
import { reachOfLayer } from '../geometry/pieces/layer-shift.js';
import type { PieceSource } from '../geometry/pieces/piece-source.js';
import type { Scene } from '../scene/scene.js';
import { findBearer } from './bearer.js';
import { BIN_MARGIN, PlaneBins } from './bins.js';
import { OUTLINE } from './caster.js';
import type { Caster } from './caster.js';
import { Casters } from './casters.js';
import { Brightness } from './glow.js';
import type { LightListener } from './glow.js';
import { ballOnScreen, Lamp } from './lamp.js';
import { Sunlight } from './sunlight.js';
import { copyEdges, TrueSpace } from './true-space.js';

/** Tiles are found by their art, and a stated box or a turned card may reach this many cells more. */
const CASTER_MARGIN = 2;
/** Past this, lamps have changed all over the window, and it is not worth telling where. */
const MOST_CHANGED = 1;
/** When so many casters come or go in an update, to tell where costs more than to light everything. */
const MOST_CASTERS = 2048;

const edges = emptyEdges();
const NO_LISTENER: LightListener = { highestLift: 0, invalidate() {} };

/**
 * The lights that reach a screen area and the casters that shadow it, sorted so that a point need
 * only look at the few that may concern it. What has not changed is not worked out again.
 */
export class LightField {
  readonly space: TrueSpace;
  readonly ambient = new Brightness();
  readonly sun: Sunlight;
  readonly lamps: Lamp[] = [];
  /** The numbers of the lamps, by where they reach on the ground plane. */
  readonly lampBins = new PlaneBins();
  readonly casters: Casters;
  /** It rises when those bins, or anything in them, have changed. */
  lampRevision = 0;
  /** The scene time at which a shadow moves on. */
  expires = Infinity;
  private readonly scene: Scene;
  private readonly source: PieceSource;
  private readonly listener: LightListener;
  private readonly window = emptyEdges();
  private readonly needed = emptyEdges();
  private readonly corners: Point3[] = Array.from({ length: 8 }, () => ({ x: 0, y: 0, z: 0 }));
  private readonly byLight = new Map<Light, Lamp>();
  private lighting: Lighting | null | undefined = undefined;
  private turn = 0;
  private round = 0;
  private lampsChanged = false;
  /** The squares of the radii of the lamps that have changed in this update, in windows. */
  private changedShare = 0;
  private changedCasters = 0;
  /** Whether that was past `MOST_CHANGED` in the last update, and whether this one has invalidated all. */
  private expectsAllInvalid = false;
  private isAllInvalid = false;

  constructor(scene: Scene, source: PieceSource, listener = NO_LISTENER) {
    this.scene = scene;
    this.source = source;
    this.listener = listener;
    this.space = new TrueSpace(scene.projection);
    this.casters = new Casters(source, this.space, this.noteCaster);
    // A field without a listener serves one picture, in which nothing moves.
    this.casters.setsMovingApart = listener !== NO_LISTENER;
    this.sun = new Sunlight(this.space, this.casters.still, this.casters.moving);
  }

  update(window: Edges): void {
    const { sun, lamps, casters, needed } = this;
    const hasMoved = this.frame(window);
    const hasSunChanged = this.followLighting() || hasMoved;
    this.lampsChanged = hasMoved;
    this.expectsAllInvalid = this.changedShare > MOST_CHANGED;
    this.isAllInvalid = false;
    this.changedShare = this.changedCasters = 0;
    this.followLights();

    copyEdges(window, needed);
    let hasShadows = sun.shadows;
    if (sun.shadows) sun.includeCasters(needed);
    for (let i = 0; i < lamps.length; i++) {
      const { x, y, z, softness, shadows } = lamps[i];
      if (shadows) include(needed, ballOnScreen(this.space, x, y, z, softness, edges));
      hasShadows ||= shadows;
    }
    copyEdges(needed, needed, CASTER_MARGIN * this.space.pixelsAcross);
    if (hasShadows) casters.update(needed, sun.shadows);
    this.expires = sun.shadows ? casters.expires : Infinity;

    for (let i = 0; i < lamps.length; i++) if (lamps[i].isStale) lamps[i].listCasters(casters);
    if (this.lampsChanged) this.binLamps();
    if (!sun.shadows) return;
    if (hasSunChanged || casters.stillChanged) sun.bin(sun.still, this.corners);
    if (hasSunChanged || casters.movingChanged) sun.bin(sun.moving, this.corners);
  }

  /** Returns whether the space that is seen has changed. */
  private frame(window: Edges): boolean {
    const { sun, space, corners } = this;
    const { lowest, highest } = sun;
    const { left, top, right, bottom } = this.window;
    this.measureHeights();
    const sameAcross = left === window.left && right === window.right;
    const sameDown = top === window.top && bottom === window.bottom;
    if (sameAcross && sameDown && lowest === sun.lowest && highest === sun.highest) return false;
    copyEdges(window, this.window);
    for (const [i, corner] of corners.entries()) {
      const screen = {
        x: i & 1 ? window.right : window.left,
        y: i & 2 ? window.bottom : window.top,
      };
      space.projection.toGrid(screen, (i & 4 ? sun.highest : sun.lowest) / space.level, corner);
      corner.z *= space.level;
    }
    return true;
  }

  private measureHeights(): void {
    const { layers, changes, projection, tiles, index } = this.scene;
    const { turn } = this.source.viewpoint;
    index.followArt();
    let lowest = Math.min(changes.minZ, 0);
    let highest = changes.maxZ;
    for (let i = 0; i < layers.length; i++) {
      const layer = layers[i];
      if (!(layer instanceof TileLayer) || layer.settings.band !== 'actor') continue;
      const base = layer.settings.elevation ?? 0;
      const { top } = reachOfLayer(layer, this.source.viewpoint, edges);
      const x = turnedX(turn, layer.shiftX, layer.shiftY);
      const y = turnedY(turn, layer.shiftX, layer.shiftY);
      const ofArt = (projection.screenY(x + 1, y + 1, 0) - top) / projection.unitZ;
      lowest = Math.min(lowest, base);
      highest = Math.max(highest, ofArt, base + (layer.settings.tileHeight ?? 0));
      for (const id of layer.usedTiles) {
        const { size, boxOffset } = tiles.kinds[id - 1].settings;
        const bottom = base + (boxOffset[2] ?? 0);
        lowest = Math.min(lowest, bottom);
        highest = Math.max(highest, bottom + (size?.[2] ?? 0));
      }
    }
    this.sun.lowest = lowest * this.space.level;
    this.sun.highest = highest * this.space.level;
  }

  private followLighting(): boolean {
    const { lighting } = this.scene;
    const { turn } = this.source.viewpoint;
    if (lighting === this.lighting && turn === this.turn) return false;
    this.turn = turn;
    this.lighting = lighting;
    const sun = lighting?.sun ?? null;
    const [x, y, z] = sun?.toward ?? [0, 0, 1];
    this.ambient.take({ color: lighting?.ambient ?? '#fff', intensity: 1 });
    this.sun.follow(sun, turnedX(turn, x, y), turnedY(turn, x, y), z);
    this.invalidateAll();
    return true;
  }

  private followLights(): void {
    this.round++;
    this.lamps.length = 0;
    this.scene.lights.forEach(this.followLight);
    if (this.byLight.size > this.lamps.length) this.byLight.forEach(this.dropIfUnseen);
  }

  private readonly followLight = (light: Light): void => {
    const { space } = this;
    const { radius, intensity } = light.settings;
    const x = turnedX(this.turn, light.x, light.y);
    const y = turnedY(this.turn, light.x, light.y);
    const z = light.z * space.level;
    if (!touches(ballOnScreen(space, x, y, z, radius, edges), this.window)) return;
    if (intensity === 0 || !light.shown) return;
    let lamp = this.byLight.get(light);
    const bearer = findBearer(this.source, light, x, y);
    if (lamp === undefined || lamp.differsFrom(light, x, y, z, bearer)) {
      if (lamp === undefined) this.byLight.set(light, (lamp = new Lamp()));
      else this.invalidate(lamp);
      lamp.follow(light, x, y, z, bearer);
      this.invalidate(lamp);
    }
    lamp.seen = this.round;
    this.lamps.push(lamp);
  };

  private readonly dropIfUnseen = (lamp: Lamp, light: Light): void => {
    if (lamp.seen === this.round) return;
    this.invalidate(lamp);
    this.byLight.delete(light);
  };

  private readonly noteCaster = (caster: Caster): void => {
    const { lamps, sun, listener } = this;
    if (sun.shadows && ++this.changedCasters === MOST_CASTERS) this.invalidateAll();
    if (sun.shadows && !this.isAllInvalid) listener.invalidate(sun.shadowOf(caster));
    for (let i = 0; i < lamps.length && caster.kind !== OUTLINE; i++) {
      if (lamps[i].isStale || !lamps[i].isShadowedBy(caster)) continue;
      lamps[i].isStale = true;
      this.invalidate(lamps[i]);
    }
  };

  private invalidate(lamp: Lamp): void {
    const { space, window, listener } = this;
    this.lampsChanged = true;
    const area = (window.right - window.left) * (window.bottom - window.top);
    this.changedShare += (lamp.radius * space.pixelsAcross) ** 2 / area;
    if (this.isAllInvalid) return;
    if (this.expectsAllInvalid || this.changedShare > MOST_CHANGED) this.invalidateAll();
    else lamp.invalidate(space, this.sun.lowest, listener);
  }

  private invalidateAll(): void {
    this.isAllInvalid = true;
    this.listener.invalidate(EVERYWHERE);
  }

  private binLamps(): void {
    const { lamps, lampBins: bins } = this;
    const { across, down } = bins;
    bins.restartFor(lamps.length);
    across.fit(Math.SQRT1_2, -Math.SQRT1_2, 0, this.corners, bins.side);
    down.fit(Math.SQRT1_2, Math.SQRT1_2, 0, this.corners, bins.side);
    for (let i = 0; i < lamps.length; i++) {
      const { x, y, isBuried } = lamps[i];
      const radius = lamps[i].radius + BIN_MARGIN;
      const middle = down.at(x, y, 0);
      const last = isBuried ? -1 : bins.lineAt(middle + radius * down.scale);
      for (let row = bins.lineAt(middle - radius * down.scale); row <= last; row++) {
        const before = row === 0 ? 0 : row - middle;
        const after = row === bins.side - 1 ? 0 : middle - row - 1;
        const gap = Math.max(before, after, 0) / down.scale;
        const reach = Math.sqrt(Math.max(radius * radius - gap * gap, 0)) * across.scale;
        bins.putInRows(row, row, across.at(x, y, 0), reach, i);
      }
    }
    bins.finish();
    this.lampRevision++;
  }
}
