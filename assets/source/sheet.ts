import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import type { ArtShape, Pixels } from 'dimetric/core';
import { PNG } from 'pngjs';
import { packSprites, type Sprite } from '../../src/formats/atlas/pack.js';
import type { AtlasAnimation } from '../../src/formats/atlas/atlas.js';
import { atlasJson, mapFile } from '../../src/formats/atlas/write.js';
import { toLines } from './lines.js';
import type { Picture } from './paint/picture.js';
import type { Maps } from './paint/relief.js';

/** The content of each generated file, by name. */
export interface Output {
  images: Record<string, Pixels>;
  documents: Record<string, object>;
}

export async function writeOutput({ images, documents }: Output, folder: URL): Promise<void> {
  for (const [name, { width, height, data }] of Object.entries(images)) {
    const png = Object.assign(new PNG({ width, height }), { data: Buffer.from(data) });
    // Flat pixel art compresses best unfiltered, with deflate's ordinary strategy.
    const bytes = PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 });
    await writeFile(new URL(name, folder), bytes);
  }
  for (const [name, document] of Object.entries(documents)) {
    await writeFile(new URL(name, folder), `${toLines(document, 2)}\n`);
  }
}

export const TURNS = [0, 1, 2, 3] as const;

function fingerprint(pictures: Picture[]): string {
  const hash = createHash('sha1');
  for (const { width, anchor, data } of pictures) hash.update([width, anchor].join()).update(data);
  return hash.digest('hex');
}

/** Collects frames and animations for one atlas. */
export class Sheet {
  private readonly sprites: Sprite[] = [];
  private readonly animations: AtlasAnimation[] = [];
  private readonly views: Record<string, string[]> = {};
  private readonly shapes: Record<string, ArtShape> = {};
  private readonly names = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  constructor(readonly name: string) {}

  /** Adds a still frame, or an animation if the pictures differ. Returns its name. */
  add(name: string, pictures: Picture[], seconds = 0.1): string {
    const isStill = new Set(pictures.map((picture) => fingerprint([picture]))).size === 1;
    if (isStill) return this.addFrame(name, pictures[0]);
    const frames = pictures.map((picture, index) => ({
      frame: this.addFrame(`${name}/${index}`, picture, seconds),
      duration: seconds,
    }));
    this.animations.push({ name, frames, loop: true });
    return name;
  }

  /** As `add`, but equal art is stored once. The first is `family`, the next `family-1`, and so on. */
  share(family: string, pictures: Picture[], seconds?: number): string {
    const key = fingerprint(pictures);
    const known = this.names.get(key);
    if (known !== undefined) return known;
    const count = this.counts.get(family) ?? 0;
    this.counts.set(family, count + 1);
    const name = this.add(count === 0 ? family : `${family}-${count}`, pictures, seconds);
    this.names.set(key, name);
    return name;
  }

  /** Adds a still frame with its depth and normal maps. */
  addMapped(name: string, pixels: Picture, maps: Maps): string {
    this.sprites.push({ name, pixels, anchor: [...pixels.anchor], ...maps });
    return name;
  }

  /** Adds a set of views, once. `artFor` names the art of a turn, and is offered a name to add it by. */
  addViews(name: string, artFor: (turn: number, offered: string) => string): string {
    this.views[name] ??= TURNS.map((turn) => artFor(turn, `${name}@${turn}`));
    return name;
  }

  setShape(name: string, shape: ArtShape): void {
    this.shapes[name] = shape;
  }

  writeTo({ images, documents }: Output): void {
    const [imageFile, jsonFile] = [`${this.name}.png`, `${this.name}.json`];
    const options = { maxSize: 2048, padding: 1, extrude: 0, trim: true };
    const [page, ...spill] = packSprites(this.sprites, options);
    if (spill.length > 0) throw new Error(`${imageFile} has outgrown one page`);
    images[imageFile] = page.pixels;
    if (page.depth) images[mapFile(imageFile, 'depth')] = page.depth.pixels;
    if (page.normal) images[mapFile(imageFile, 'normal')] = page.normal;
    documents[jsonFile] = atlasJson(
      [{ ...page, imageFile, jsonFile }],
      {
        animations: this.animations,
        views: this.views,
        shapes: this.shapes,
      },
      1,
    )[0];
  }

  private addFrame(name: string, pixels: Picture, duration?: number): string {
    this.sprites.push({ name, pixels, anchor: [...pixels.anchor], duration });
    return name;
  }
}
