import { parseColor } from '../../math/color.js';
import { EntityBatch } from '../../scene/entities/entity-batch.js';
import type { Entity, EntityPatch } from '../../scene/entities/entity.js';
import { addEffect, whiteDot } from '../effects.js';
import type { Scene } from '../../scene/scene.js';
import type { Flights } from './flights.js';
import type { EmitterSettings } from './settings.js';

/** Steps from each colour of a life to the next. Most frames then change few colours. */
const SHADES = 16;

/** The entities that show an emitter's particles. They are kept, and hidden while not needed. */
export class Sprites {
  private readonly pool: Entity[] = [];
  private batch = new EntityBatch([]);
  private shown = 0;
  private look: EntityPatch = {};
  private images: readonly string[] = [];
  private shades = new Uint32Array(0);
  private colors = new Uint32Array(0);
  private choices = new Uint16Array(0);

  constructor(private readonly scene: Scene) {}

  get reservedArt(): readonly string[] {
    return this.images;
  }

  restyle({ colors, images, size, blend, lit }: EmitterSettings): void {
    this.images = images ?? [whiteDot(this.scene)];
    this.scene.art.reservers.add(this);
    this.shades = blendThrough(colors.map((color) => parseColor(color)));
    const anchor = images ? null : ([0.5, 0.5] as const);
    this.look = { image: this.images[0], scale: images ? 1 : size, anchor, blend, lit };
    for (const sprite of this.pool) sprite.set(this.look);
  }

  show(flights: Flights, time: number, max: number): void {
    const { pool, shades, images } = this;
    const { count } = flights;
    if (count > pool.length) this.grow(Math.max(count, Math.min(max, 2 * count)));
    for (; this.shown < count; this.shown++) pool[this.shown].visible = true;
    for (; this.shown > count; this.shown--) pool[this.shown - 1].visible = false;
    flights.follow(time, pool.length);
    const { batch, colors, choices } = this;
    for (let i = 0; i < count; i++) {
      colors[i] = shades[Math.floor(flights.ages[i] * (shades.length - 1) + 0.5)];
      choices[i] = Math.min(images.length - 1, flights.ages[i] * images.length);
    }
    batch.move(flights.x, flights.y, flights.z);
    batch.recolor(colors);
    if (images.length > 1) batch.reframe(images, choices);
  }

  remove(): void {
    this.scene.art.reservers.delete(this);
    for (const sprite of this.pool.splice(0)) this.scene.remove(sprite);
    this.batch = new EntityBatch([]);
    this.shown = 0;
  }

  private grow(length: number): void {
    const { pool, scene, look } = this;
    while (pool.length < length) pool.push(addEffect(scene, { ...look, visible: false }));
    this.batch = new EntityBatch(pool);
    this.colors = new Uint32Array(length);
    this.choices = new Uint16Array(length);
  }
}

function blendThrough(stops: number[]): Uint32Array<ArrayBuffer> {
  return Uint32Array.from({ length: (stops.length - 1) * SHADES + 1 }, (_, i) => {
    const [from, to] = [stops[Math.floor(i / SHADES)], stops[Math.ceil(i / SHADES)]];
    let rgba = 0;
    for (let shift = 0; shift < 32; shift += 8) {
      const [a, b] = [(from >>> shift) & 255, (to >>> shift) & 255];
      rgba |= Math.round(a + ((b - a) * (i % SHADES)) / SHADES) << shift;
    }
    return rgba;
  });
}
