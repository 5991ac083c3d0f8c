import { checkName, checkText, LIMITS, show } from '../../math/checks.js';
import { integerIn, listOf, recordOf, tableOf } from '../../math/rules.js';
import type { AnyChecks, Check } from '../../math/rules.js';
import { ANIMATION_CHECKS, checkAnimation, checkFrame } from '../../scene/art/art-fields.js';
import { checkViews, FRAME_CHECKS, IMAGE_CHECKS } from '../../scene/art/art-fields.js';
import type { Art } from '../../scene/art/art.js';
import type { SceneImage } from '../../scene/art/image.js';
import { checkShape, SHAPE_CHECKS } from '../../scene/art/shape-fields.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { keepUnknownKeys, savedForm, withoutEmpty, withUnknownKeys } from './saved-form.js';
import type { Json, SerializeOptions } from './saved-form.js';
import type { Section } from './section.js';

/** One of the file's tables of art, whose keys are names. */
interface ArtTable<Item extends object> {
  check: Check<unknown>;
  items(art: Art): Map<string, Item>;
  /** Adds or replaces the item. `field` is its place in `root`. */
  read(root: Section, field: string, value: unknown, name: string, art: Art): void;
  /** Leaves the name as if no file had mentioned it. */
  clear(art: Art, name: string): void;
  /** `null` if the file need not mention it. */
  write(item: Item, options: SerializeOptions, art: Art): unknown;
}

const checkSide = integerIn(1, LIMITS.imageSide);
const IMAGE_FILE_CHECKS: AnyChecks = {
  ...IMAGE_CHECKS,
  pixels: recordOf({ width: checkSide, height: checkSide, rgba: checkText }, [
    'width',
    'height',
    'rgba',
  ]),
};

const table = <Item extends object>(item: ArtTable<Item>): ArtTable<object> => item;

export const ART_TABLES: Record<string, ArtTable<object>> = {
  images: table({
    check: recordOf(IMAGE_FILE_CHECKS),
    items: (art) => art.images,
    read: (root, field, value, name, art) => readImage(root.within(field, value), name, art),
    clear(art, name) {
      art.defineImage(name);
      keepUnknownKeys(art.images.get(name) as SceneImage, []);
    },
    write: writeImage,
  }),
  frames: table({
    check: checkFrame,
    items: (art) => art.frames,
    read(root, field, value, name, art) {
      const section = root.within(field, value);
      section.attempt(() => art.setFrame(name, section.pick(FRAME_CHECKS)));
      section.keepRest(art.frames.get(name)?.options as object, FRAME_CHECKS);
    },
    clear: (art, name) => art.forget(art.frames, name),
    write: (frame) => savedForm(frame.options),
  }),
  animations: table({
    check: checkAnimation,
    items: (art) => art.animations,
    read(root, field, value, name, art) {
      const section = root.within(field, value);
      section.attempt(() => art.setAnimation(name, section.pick(ANIMATION_CHECKS)));
      section.keepRest(art.animations.get(name) as object, ANIMATION_CHECKS);
    },
    clear: (art, name) => art.forget(art.animations, name),
    write: (animation) => savedForm(animation),
  }),
  views: table({
    check: checkViews,
    items: (art) => art.views,
    read: (root, field, value, name, art) =>
      root.attempt(() => art.setViews(name, checkViews(field, value))),
    clear: (art, name) => art.forget(art.views, name),
    write: (views) => [...views],
  }),
  shapes: table({
    check: checkShape,
    items: (art) => art.shapes,
    read(root, field, value, name, art) {
      const section = root.within(field, value);
      section.attempt(() => art.setShape(name, section.pick(SHAPE_CHECKS)));
      section.keepRest(art.getShape(name) as object, SHAPE_CHECKS);
    },
    clear: (art, name) => art.setShape(name, null),
    write: (shape) => savedForm(shape),
  }),
};

export const checkAtlases: Check<string[]> = listOf(checkName);

export const ART_CHECKS: AnyChecks = {
  atlases: checkAtlases,
  ...Object.fromEntries(
    Object.entries(ART_TABLES).map(([key, { check }]) => [key, tableOf(check)]),
  ),
};

export function readArt(root: Section, art: Art): void {
  for (const path of root.attempt(() => checkAtlases('atlases', root.list('atlases')))) {
    art.addAtlas(path);
  }
  for (const [key, items] of Object.entries(ART_TABLES)) {
    for (const [name, value] of Object.entries(root.child(key).values)) {
      items.read(root, `${key}[${show(name)}]`, value, name, art);
    }
  }
}

export function writeArt(art: Art, options: SerializeOptions): Json {
  const flatten = options.embedImages || options.omitPixels;
  const tables = Object.entries(ART_TABLES).map(([key, items]) => {
    const entries = [...items.items(art)]
      .filter(([, item]) => flatten || !art.fromAtlas.has(item))
      .map(([name, item]) => [name, items.write(item, options, art)]);
    return [key, Object.fromEntries(entries.filter(([, json]) => json !== null))];
  });
  return withoutEmpty({
    atlases: [...art.atlases].filter((path) => !(flatten && art.loadedAtlases.has(path))),
    ...Object.fromEntries(tables),
  });
}

function readImage(section: Section, name: string, art: Art): void {
  const options = section.pick(IMAGE_CHECKS);
  section.attempt(() => {
    if (section.values.pixels === undefined) art.defineImage(name, options);
    else art.setImage(name, readPixels(section.child('pixels')), options);
  });
  const image = art.images.get(name) as SceneImage;
  section.keepRest(image, IMAGE_FILE_CHECKS, image.options);
}

function writeImage(image: SceneImage, options: SerializeOptions, art: Art): Json | null {
  const { embedImages, omitPixels } = options;
  if (art.transientImages.has(image.name) && !omitPixels) return null;
  const { src, ...rest } = savedForm(image.options);
  if (image.pixels && !omitPixels && (embedImages || src === undefined)) {
    return withUnknownKeys(image, { ...rest, pixels: writePixels(image.pixels) });
  }
  const named = src !== undefined && src !== image.name;
  const json = withUnknownKeys(image, { ...(named && { src }), ...rest });
  return Object.keys(json).length > 0 ? json : null;
}

function readPixels(section: Section): Pixels {
  const { width, height, rgba } = section.values as { width: number; height: number; rgba: string };
  try {
    return { width, height, data: Uint8Array.from(atob(rgba), (byte) => byte.charCodeAt(0)) };
  } catch {
    throw section.error('rgba', `expected base64, got ${show(rgba)}`);
  }
}

function writePixels({ width, height, data }: Pixels): Json {
  const slices: string[] = [];
  for (let at = 0; at < data.length; at += 8192) {
    slices.push(String.fromCharCode(...data.subarray(at, at + 8192)));
  }
  return { width, height, rgba: btoa(slices.join('')) };
}
