import type { Point2 } from '../../math/shapes.js';

type Context = OffscreenCanvasRenderingContext2D;
type Step = (context: Context) => void;

/**
 * Measures an element as it now is, and gives what paints it with its top-left corner at a point: its words,
 * images, background colours and borders. Unlike a picture of it as an SVG, this has the page's fonts.
 */
export function painterOf(root: HTMLElement, corner: Point2): Step {
  const outer = root.getBoundingClientRect();
  // The page may have scaled it.
  const scale = Math.abs(outer.width - root.offsetWidth) < 1 ? 1 : root.offsetWidth / outer.width;
  const place = ({ x, y, width, height }: DOMRect): DOMRect =>
    new DOMRect(
      corner.x + (x - outer.x) * scale,
      corner.y + (y - outer.y) * scale,
      width * scale,
      height * scale,
    );
  const steps: Step[] = [];
  const visit = (element: Element, outerOpacity: number): void => {
    const style = getComputedStyle(element);
    const opacity = outerOpacity * Number(style.opacity);
    const add = (step: Step): void => {
      if (style.visibility !== 'visible') return;
      steps.push((context) => {
        context.globalAlpha = opacity;
        step(context);
      });
    };
    if (style.display === 'none') return;
    for (const rect of element.getClientRects()) add(boxOf(element, style, place(rect)));
    for (const child of element.childNodes) {
      if (child instanceof Element) visit(child, opacity);
      if (!(child instanceof Text)) continue;
      for (const [word, rect] of wordsOf(child)) add(wordOf(word, style, place(rect)));
    }
  };
  visit(root, 1);
  return (context) => steps.forEach((step) => step(context));
}

function boxOf(element: Element, style: CSSStyleDeclaration, rect: DOMRect): Step {
  const { backgroundColor, borderTopColor, borderTopLeftRadius: rounding } = style;
  const { x, y, width, height } = rect;
  const border = parseFloat(style.borderTopWidth);
  const radius = parseFloat(rounding) * (rounding.endsWith('%') ? height / 100 : 1);
  const isImage = element instanceof HTMLImageElement && element.naturalWidth > 0;
  return (context) => {
    context.beginPath();
    context.roundRect(x + border / 2, y + border / 2, width - border, height - border, radius);
    context.fillStyle = backgroundColor;
    context.fill();
    if (isImage) context.drawImage(element, x, y, width, height);
    context.strokeStyle = borderTopColor;
    context.lineWidth = border;
    if (border > 0) context.stroke();
  };
}

/** Each with its place. One that is broken over lines comes letter by letter. */
function* wordsOf(text: Text): Generator<[string, DOMRect]> {
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(/\S+/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const isBroken = new Set(Array.from(range.getClientRects(), ({ y }) => y)).size > 1;
    let start = index;
    for (const part of isBroken ? Array.from(word) : [word]) {
      range.setStart(text, start);
      range.setEnd(text, (start += part.length));
      yield [part, range.getBoundingClientRect()];
    }
  }
}

function wordOf(word: string, style: CSSStyleDeclaration, { x, y, height }: DOMRect): Step {
  const { color, letterSpacing, textTransform } = style;
  const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const shown = textTransform === 'uppercase' ? word.toUpperCase() : word;
  return (context) => {
    context.font = font;
    context.fillStyle = color;
    context.letterSpacing = letterSpacing === 'normal' ? '0px' : letterSpacing;
    const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = context.measureText('');
    context.fillText(shown, x, y + (height + above - below) / 2);
  };
}
