/** The XML sheets of Starling and Sparrow, which Kenney's packs and Adobe Animate use too. */
import { describe, Fields } from '../fields.js';
import { InputError } from '../input-error.js';
import { elements, readXml } from '../xml.js';

/** Rewrites one in the shape of TexturePacker's JSON, so that one reader checks both. */
export function parseStarling(text: string, file: string): object {
  return readXml(text, file, 'split the sheet', (root) => {
    const entries = elements(root).filter(({ name }) => name === 'SubTexture');
    if (root.name !== 'TextureAtlas' || entries.length === 0) {
      throw new InputError('expected a <TextureAtlas> of <SubTexture> elements', { file });
    }
    const { imagePath, scale } = root.attributes;
    return {
      frames: entries.map(({ attributes }) =>
        frameOf(new Fields(attributes, file, `frame ${describe(attributes.name)}`)),
      ),
      meta: { image: imagePath || undefined, scale },
    };
  });
}

function frameOf(entry: Fields): object {
  const pixels = (key: string): number => entry.integer(key, { min: 0 });
  const rotated = entry.flag('rotated', false);
  // The size is that on the sheet, and not upright.
  const [w, h] = (rotated ? ['height', 'width'] : ['width', 'height']).map(pixels);
  const optional = (key: string): number => entry.number(key, { fallback: 0 });
  const size = { w: optional('frameWidth') || w, h: optional('frameHeight') || h };
  const hasPivot = (entry.has('pivotX') || entry.has('pivotY')) && size.w * size.h > 0;
  return {
    filename: entry.string('name'),
    frame: { x: pixels('x'), y: pixels('y'), w, h },
    rotated,
    spriteSourceSize: { x: 0 - optional('frameX'), y: 0 - optional('frameY') },
    sourceSize: size,
    ...(hasPivot && { pivot: { x: optional('pivotX') / size.w, y: optional('pivotY') / size.h } }),
  };
}
