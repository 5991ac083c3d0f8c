import { type Atlas, type AtlasFrame, PACKER_NAME } from './atlas.js';
import { byName, type PackedPage } from './pack.js';

export interface NamedPage extends PackedPage {
  /** File names, without a folder. */
  imageFile: string;
  jsonFile: string;
}

/** The file of an image's map lies beside it: `arch.png` has `arch.depth.png`. */
export function mapFile(image: string, kind: 'depth' | 'normal'): string {
  return image.replace(/(\.[^./\\]*)?$/, `.${kind}.png`);
}

/**
 * TexturePacker's JSON (hash) for each page. Several pages name each other as PixiJS expects, and
 * the first also lists them all under `textures`, which is what Phaser's `multiatlas` reads.
 */
export function atlasJson(
  pages: NamedPage[],
  { animations, views, shapes = {}, projection, antialias }: Omit<Atlas, 'pages'>,
  resolution: number,
  found?: Record<string, string>,
): object[] {
  const sorted = animations.toSorted(byName);
  const playOnce = sorted.filter(({ loop }) => !loop).map(({ name }) => name);
  const pageMeta = ({ imageFile, pixels, depth, normal }: NamedPage): object => ({
    image: imageFile,
    format: 'RGBA8888',
    size: { w: pixels.width, h: pixels.height },
    scale: resolution,
    ...(depth && { depth: { src: mapFile(imageFile, 'depth'), range: depth.range } }),
    ...(normal && { normal: mapFile(imageFile, 'normal') }),
  });
  const textures = pages.map((page) => ({
    ...pageMeta(page),
    frames: page.frames.map((frame) => ({ filename: frame.name, ...frameJson(frame) })),
  }));
  const lists = Object.fromEntries(
    sorted.map(({ name, frames }) => [name, frames.map(({ frame }) => frame)]),
  );
  return pages.map((page, index) => {
    const others = pages.filter((other) => other !== page).map(({ jsonFile }) => jsonFile);
    const isFirst = index === 0;
    return {
      frames: Object.fromEntries(page.frames.map((frame) => [frame.name, frameJson(frame)])),
      ...(isFirst && sorted.length > 0 && { animations: lists }),
      ...(isFirst && others.length > 0 && { textures }),
      meta: {
        app: PACKER_NAME,
        version: '1.0',
        ...pageMeta(page),
        ...(others.length > 0 && { related_multi_packs: others }),
        ...(isFirst && playOnce.length > 0 && { playOnce }),
        ...(isFirst && {
          projection,
          antialias,
          views: inOrder(views),
          shapes: inOrder(shapes),
          found,
        }),
      },
    };
  });
}

/** `undefined` for an empty table, which JSON then leaves out. */
function inOrder(table: Record<string, unknown>): object | undefined {
  const names = Object.keys(table).sort();
  return names.length > 0
    ? Object.fromEntries(names.map((name) => [name, table[name]]))
    : undefined;
}

function frameJson(frame: AtlasFrame): object {
  const { x, y, width, height, sourceWidth, sourceHeight, anchor, duration } = frame;
  return {
    frame: { x, y, w: width, h: height },
    rotated: frame.rotated,
    trimmed: width !== sourceWidth || height !== sourceHeight,
    spriteSourceSize: { x: frame.trimX, y: frame.trimY, w: width, h: height },
    sourceSize: { w: sourceWidth, h: sourceHeight },
    ...(anchor && { anchor: { x: anchor[0] / sourceWidth, y: anchor[1] / sourceHeight } }),
    ...(duration !== undefined && { duration: Math.round(duration * 1000) }),
  };
}
