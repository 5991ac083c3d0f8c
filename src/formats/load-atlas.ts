/** It is imported on demand, so that scenes without an atlas do not pay for it. */
import type { ImageOptions } from '../scene/art/art-fields.js';
import type { Art } from '../scene/art/art.js';
import { show } from '../math/checks.js';
import type { Scene } from '../scene/scene.js';
import { type Atlas, pageKey } from './atlas/atlas.js';
import { readAtlas } from './atlas/read.js';
import { shapesIn } from './atlas/read-shapes.js';
import type { Files } from './files.js';
import { InputError, locate } from './input-error.js';
import { resolvePath } from './paths.js';

/** Each file of a multipack names all its pages, so listing a second one adds nothing. */
const loadedPages = new WeakMap<Art, Set<string>>();

/** Reads one of a scene's atlases, and declares its pages, frames and animations. */
export async function loadAtlas(scene: Scene, name: string, files: Files): Promise<void> {
  const { art, file } = scene;
  const path = resolvePath(file, name);
  try {
    const bytes = await files.read(path);
    const found = files.foundAt?.(path) ?? path;
    const atlas = await readAtlas(found, async (page) =>
      page === found ? bytes : files.read(page),
    );
    if (art.loadedAtlases.has(name)) return;
    const known = loadedPages.get(art) ?? new Set<string>();
    const keys = atlas.pages.map(pageKey);
    if (!keys.every((key) => known.has(key))) {
      addAtlas(art, atlas);
      addShapes(scene, atlas, name);
    }
    loadedPages.set(art, new Set([...known, ...keys]));
  } catch (error) {
    throw locate(error, { file: path });
  }
  art.loadedAtlases.add(name);
}

function addShapes({ art, projection, notes }: Scene, atlas: Atlas, file: string): void {
  for (const [name, shape] of shapesIn(projection, atlas)) {
    const own = art.getShape(name);
    art.atlasShapes.set(name.normalize(), shape);
    art.fromAtlas.add(shape);
    if (own === null || art.fromAtlas.has(own)) art.setShape(name, null);
  }
  const { tileWidth, tileHeight } = atlas.projection ?? projection;
  if (tileWidth === projection.tileWidth && tileHeight === projection.tileHeight) return;
  notes.push(
    `atlas ${show(file)} is drawn for ${tileWidth}×${tileHeight} tiles, ` +
      `but the projection's are ${projection.tileWidth}×${projection.tileHeight}`,
  );
}

/** What the scene defines itself comes before an atlas. Two atlases must not share a name. */
function addAtlas(art: Art, { pages, animations, views }: Atlas): void {
  const isFree = (kind: string, name: string, holder: object | undefined): boolean => {
    if (holder && art.fromAtlas.has(holder)) {
      throw new InputError(`another atlas already has the ${kind} ${show(name)}`);
    }
    return holder === undefined;
  };
  const newPages = pages.map((page) => ({
    ...page,
    frames: page.frames.filter(({ name }) => isFree('frame', name, art.frames.get(name))),
  }));
  const newAnimations = animations.filter(({ name }) =>
    isFree('animation', name, art.animations.get(name)),
  );
  const newViews = Object.keys(views).filter((name) =>
    isFree('set of views', name, art.views.get(name)),
  );

  const declare = (src: string, options?: ImageOptions): string => {
    // A name of its own, since a frame or a loose image may be named like the sheet's file.
    const image = `atlas:${src}`;
    art.defineImage(image, { src, ...options });
    art.fromAtlas.add(art.images.get(image) as object);
    return image;
  };
  for (const page of newPages) {
    const { resolution: scale, depth, normal } = page;
    const image = declare(page.image, {
      scale,
      depth: depth && { src: declare(depth.src), range: depth.range },
      normal: normal && declare(normal),
    });
    for (const frame of page.frames) {
      art.setFrame(frame.name, {
        image,
        rect: [frame.x, frame.y, frame.width, frame.height],
        rotated: frame.rotated,
        size: [frame.sourceWidth, frame.sourceHeight],
        offset: [frame.trimX, frame.trimY],
        anchor: frame.anchor,
      });
      art.fromAtlas.add(art.frames.get(frame.name) as object);
    }
  }
  for (const { name, frames, loop } of newAnimations) {
    const duration = frames.map((step) => step.duration);
    art.setAnimation(name, { frames: frames.map((step) => step.frame), duration, loop });
    art.fromAtlas.add(art.animations.get(name) as object);
  }
  for (const name of newViews) {
    art.setViews(name, views[name]);
    art.fromAtlas.add(art.views.get(name) as object);
  }
}
