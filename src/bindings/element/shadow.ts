const STYLE = `
:host { display: block; position: relative; aspect-ratio: 16 / 9; overflow: clip; }
:host([hidden]) { display: none; }
[part='canvas'] { position: absolute; inset: 0; width: 100%; height: 100%; outline-offset: -2px; }
[part='minimap'] {
  position: absolute; right: 8px; bottom: 8px; width: 160px; max-width: 30%;
  border-radius: 4px; background: #10232ecc; cursor: pointer; touch-action: none;
}
::slotted([data-at]), ::slotted([data-entity]) { pointer-events: none; }
`;

let sheet: CSSStyleSheet | undefined;

/** Gives an element its shadow root. A constructed sheet works under a strict security policy. */
export function attachStyledShadow(host: HTMLElement): ShadowRoot {
  if (sheet === undefined) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  root.append(document.createElement('slot'));
  return root;
}

export function createCanvas(part: 'canvas' | 'minimap'): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.setAttribute('part', part);
  if (part === 'minimap') Object.assign(canvas, { width: 240, height: 135, ariaHidden: 'true' });
  return canvas;
}
