// A page must get a file's own bytes, even from a browser that alters what a canvas holds.
import { expect, test } from 'vitest';
import { chunk, pngFile } from '../formats/images/png-files.js';
import { canRun, FIREFOX, resultIn, WEBKIT } from '../support/other-browsers.js';
import { openPage, serveFolders } from '../support/pages.js';
import { ROOT } from '../support/project.js';

const { default: script } = await import('../../src/view/fetch-files.js?script');

// Multiplying by alpha would ruin the first texel, and applying the gamma the second.
const FAINT = [200, 100, 50, 3, 1, 2, 3, 255];
const header = { width: 2, height: 1, depth: 8, colorType: 6 };
const png = pngFile(header, [0, ...FAINT], chunk('gAMA', [0, 1, 0x86, 0xa0]));
const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4">
  <rect width="4" height="4" fill="red"/><rect x="4" width="4" height="4" fill="blue"/></svg>`;
const RED_AND_BLUE = [
  ...Buffer.from(('ff0000ff'.repeat(4) + '0000ffff'.repeat(4)).repeat(4), 'hex'),
];

// The files were saved by ImageMagick, and faint.webp by Pillow.
const SAMPLES = '/test/tools/testing/images';
const FILES = {
  png: `data:image/png;base64,${png.toString('base64')}`,
  interlaced: `${SAMPLES}/interlaced.png`,
  jpeg: `${SAMPLES}/two.jpg`,
  gif: `${SAMPLES}/two.gif`,
  webp: `${SAMPLES}/two.webp`,
  faintWebp: `${SAMPLES}/faint.webp`,
  svg: `data:image/svg+xml,${encodeURIComponent(svg)}`,
};

/** Gives each file's bytes, or its error. */
const READ_ALL = `(async () => {
  const read = {};
  for (const [name, path] of Object.entries(${JSON.stringify(FILES)})) {
    read[name] = await Dimetric.fetchFiles().readImage(path).then(({ data }) => [...data], String);
  }
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.fillRect(0, 0, 1, 1);
  return { ...read, isCanvasTrue: String(context.getImageData(0, 0, 1, 1).data) === '0,0,0,255' };
})()`;

const PAGE = `<script src="script.js"></script>
<script type="module">fetch('result', { method: 'POST', body: JSON.stringify(await ${READ_ALL}) })</script>`;

const OUR_DECODERS = {
  png: FAINT,
  interlaced: RED_AND_BLUE,
  // Within 5.
  jpeg: RED_AND_BLUE.map((byte) => expect.closeTo(byte, -1)),
};
const THE_BROWSERS = { gif: RED_AND_BLUE, webp: RED_AND_BLUE, svg: RED_AND_BLUE };
const refusal = expect.stringMatching(/alters the pixels.*save the image as PNG/);
const REFUSED = { gif: refusal, webp: refusal, svg: refusal, faintWebp: refusal };

test.runIf(canRun(FIREFOX))(
  'where Firefox resists fingerprinting, PNG and JPEG are right, and the rest refused',
  async () => {
    const resisting = { ...FIREFOX, preferences: ['privacy.resistFingerprinting'] };
    expect(await resultIn(resisting, PAGE, script)).toEqual({
      ...OUR_DECODERS,
      ...REFUSED,
      isCanvasTrue: false,
    });
  },
);

test.runIf(canRun(WEBKIT))('in WebKit all formats are right', async () => {
  expect(await resultIn(WEBKIT, PAGE, script)).toMatchObject({ ...OUR_DECODERS, ...THE_BROWSERS });
});

const ADD_NOISE = `{
  const { prototype } = OffscreenCanvasRenderingContext2D;
  const { getImageData } = prototype;
  prototype.getImageData = function (...rect) {
    const image = getImageData.apply(this, rect);
    image.data[image.data.length - 2] ^= 1;
    return image;
  };
}`;

test.each([
  ['a canvas adds noise', ADD_NOISE, { ...THE_BROWSERS, faintWebp: FAINT, isCanvasTrue: false }],
  ['there is no VideoFrame', 'delete window.VideoFrame', THE_BROWSERS],
  ['both are so', `${ADD_NOISE} delete window.VideoFrame`, REFUSED],
])('nothing is read wrong where %s', async (_, change, expected) => {
  const page = await openPage(`${await serveFolders(ROOT)}/test/tools/bake/blank.html`);
  await page.addScriptTag({ content: `${change};\n${script}` });
  expect(await page.evaluate(READ_ALL)).toMatchObject({ ...OUR_DECODERS, ...expected });
});
