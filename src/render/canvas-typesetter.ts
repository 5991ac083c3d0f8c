import { LINE_HEIGHT } from '../scene/marks/typesetter.js';
import type { Typesetter } from '../scene/marks/typesetter.js';
import type { Scene } from '../scene/scene.js';

/** Text is set at this many pixels to an em, and scaled from there. */
const SIZE = 100;
/** From the top of a line to its baseline, and the width of the pen that outlines it. In ems. */
const BASELINE = 0.97;
const OUTLINE = 0.2;
/** What comes before the family in a CSS font, without its size; and the family. */
const FONT =
  /^\s*((?:(?:normal|italic|oblique|small-caps|bold|bolder|lighter|\S*(?:condensed|expanded)|\d+)(?:\s+|$))*)(?:[\d.]+(?:[a-z]+|%)(?:\s*\/\s*\S+)?(?:\s+|$))?(.*)/is;
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;

const [SCRATCH_WIDTH, SCRATCH_HEIGHT] = [1024, 256];

let scratch: OffscreenCanvasRenderingContext2D | undefined;
/** How many times web fonts have arrived, and the scenes to be told of the next. */
let arrivals = 0;
const waiting = new Set<Scene>();

/** Sets a scene's texts with the page's fonts. A server has none. */
export function giveFonts(scene: Scene): void {
  if (!globalThis.OffscreenCanvas || scene.typesetter?.draw) return;
  const fonts = globalThis.document?.fonts;
  scene.typesetter = {
    // A font that was loaded before it was added fires no event.
    get revision() {
      return arrivals * 2 ** 16 + (fonts?.size ?? 0);
    },
    measure(lines, font) {
      const width = measureLines(lines, font);
      // Measuring has begun to load the fonts that it needs.
      if (fonts?.status === 'loading') awaitFonts(scene, fonts);
      return width;
    },
    draw:
      ({ lines, font, color, outline, flush }, blockWidth) =>
      (matrix, width, height) => {
        const context = clearContext(width, height);
        setFont(context, font);
        context.setTransform(...matrix);
        context.scale(1 / SIZE, 1 / SIZE);
        context.textAlign = flush === 0 ? 'left' : flush === 1 ? 'right' : 'center';
        context.fillStyle = color;
        context.strokeStyle = outline ?? color;
        context.lineWidth = OUTLINE * SIZE;
        context.lineJoin = 'round';
        for (const paint of outline
          ? (['strokeText', 'fillText'] as const)
          : (['fillText'] as const)) {
          for (const [i, line] of lines.entries()) {
            context.direction = RIGHT_TO_LEFT.test(line) ? 'rtl' : 'ltr';
            context[paint](line, flush * blockWidth * SIZE, (i * LINE_HEIGHT + BASELINE) * SIZE);
          }
        }
        return context.getImageData(0, 0, width, height).data;
      },
  } satisfies Typesetter;
}

/** The width of the longest, in ems. */
export function measureLines(lines: readonly string[], font: string): number {
  const context = clearContext(0, 0);
  setFont(context, font);
  return Math.max(...lines.map((line) => context.measureText(line).width)) / SIZE;
}

/** Small texts share a canvas, since to make one takes longer than to draw them. */
function clearContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  if (width > SCRATCH_WIDTH || height > SCRATCH_HEIGHT) return createContext(width, height);
  scratch ??= createContext(SCRATCH_WIDTH, SCRATCH_HEIGHT);
  scratch.resetTransform();
  scratch.clearRect(0, 0, width, height);
  return scratch;
}

function createContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.textRendering = 'geometricPrecision';
  return context;
}

function setFont(context: OffscreenCanvasRenderingContext2D, font: string): void {
  const [, style, family] = FONT.exec(font)!;
  // A canvas ignores what it cannot parse.
  context.font = `${SIZE}px sans-serif`;
  context.font = `${style} ${SIZE}px ${family || 'sans-serif'}`;
}

function awaitFonts(scene: Scene, fonts: FontFaceSet): void {
  if (waiting.size === 0) {
    void fonts.ready.then(() => {
      arrivals++;
      for (const one of waiting) one.changes.touch();
      waiting.clear();
    });
  }
  waiting.add(scene);
}
