import GUI from 'lil-gui';
import type { Files } from '../../../formats/files.js';
import type { Turn } from '../../../math/turn.js';
import type { Hit } from '../../../geometry/picking/hit.js';
import { DRAW_MODES } from '../../../geometry/order/draw-mode.js';
import { decodeImage } from '../../../view/images/decode-image.js';
import { IsoView, Overlays } from '../../../view/index.js';
import type { Overlay } from '../../../view/index.js';
import { ModeComparison } from './mode-comparison.js';
import { LayerSwitches } from './viewer-layers.js';
import type { ViewerState } from './viewer-state.js';

const FILL = 'position:fixed;inset:0;width:100%;height:100%';
const NOTE =
  'position:fixed;left:8px;margin:0;max-width:60%;white-space:pre-wrap;pointer-events:none';
const ERROR =
  'margin:0;padding:8px 12px;border-left:4px solid #ff7a9c;background:#4a1020;overflow-wrap:anywhere';
const CUT_OFF = 'Cut off from `dimetric view`, so saves are not shown. Start it again to go on.';
const RECONNECT_MS = 1000;

function add<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  id: string,
  style: string,
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { id });
  element.style.cssText = style;
  return document.body.appendChild(element);
}

async function read(path: string): Promise<Uint8Array> {
  const url = path.startsWith('data:') ? path : `file?${new URLSearchParams({ path })}`;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${path} is no longer part of the map`);
  return new Uint8Array(await response.arrayBuffer());
}

function describe({ entity, layer, cell, paintedCell, face, point, data }: Hit): string {
  const isMoved = cell.x !== paintedCell.x || cell.y !== paintedCell.y;
  return [
    entity ? `entity ${entity.id}` : layer ? `layer ${layer.name}` : 'terrain',
    `cell ${cell.x}, ${cell.y}${isMoved ? ` (painted at ${paintedCell.x}, ${paintedCell.y})` : ''}`,
    `${face} face, level ${Number(point.z.toFixed(2))}`,
    data === undefined ? '' : JSON.stringify(data).slice(0, 400),
  ].join('\n');
}

document.body.style.cssText =
  'margin:0;background:#1f262c;color:#fff;font:13px/1.5 ui-monospace,monospace;text-shadow:0 0 3px #000,0 0 3px #000';
const files: Files = { read, readImage: async (path) => decodeImage(await read(path)) };
const view = new IsoView(add('canvas', 'map', FILL), { files });
const marks = add('canvas', 'marks', `${FILL};pointer-events:none`);
const hovered = add('p', 'hit', `${NOTE};bottom:8px`);
const notes = add('div', 'notes', `${NOTE};top:8px`);
const note = (id: string, style: string): HTMLElement => notes.appendChild(add('p', id, style));
const failure = Object.assign(note('error', ERROR), { role: 'alert', hidden: true });
const warnings = note('warnings', 'color:#ffd479');
const faults = note('faults', '');
const comparison = new ModeComparison(view, marks, faults);

const gui = new GUI();
gui.add(view, 'mode', [...DRAW_MODES]);
const turner = gui.add(view, 'turn', [0, 1, 2, 3]).name('turn (Q, E)');
gui.add(comparison, 'against', ['nothing', 'reference', ...DRAW_MODES]).name('compare with');
gui.onChange(() => view.invalidate());
const layers = new LayerSwitches(gui);
let highlight: Overlay | undefined;
let shown: ViewerState | undefined;

addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
  const step = { q: 3, e: 1 }[key.toLowerCase()];
  if (step && !ctrlKey && !metaKey && !altKey) turner.setValue(((view.turn + step) % 4) as Turn);
});

// A finger does not hover.
for (const type of ['hover', 'click'] as const) {
  view.on(type, ({ hit }) => {
    hovered.textContent = hit ? describe(hit) : '';
    highlight?.set(hit ? [hit.cell] : []);
  });
}

view.on('load', ({ scene }) => {
  highlight = new Overlays(view).border([], { onTop: true });
  layers.show(scene);
  warnings.textContent = scene.warnings.join('\n');
});

function showFailure(message = ''): void {
  Object.assign(failure, { textContent: message, hidden: message === '' });
}

function connect(): void {
  const source = new EventSource('state');
  source.addEventListener('message', ({ data }) => {
    const state = JSON.parse(data as string) as ViewerState;
    const { file, title, tiled, turn, version, error } = state;
    document.title = gui.$title.textContent = title;
    showFailure(error);
    if (turn !== shown?.turn) turner.setValue(turn);
    if (version !== shown?.version)
      void view.load(file, { tiled, keepCamera: title === shown?.title });
    shown = state;
  });
  // Browsers differ in whether they try again by themselves.
  source.addEventListener('error', () => {
    source.close();
    showFailure(CUT_OFF);
    setTimeout(connect, RECONNECT_MS);
  });
}

connect();
