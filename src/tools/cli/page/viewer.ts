import GUI from 'lil-gui';
import type { Files } from '../../../formats/files.js';
import type { Turn } from '../../../math/turn.js';
import type { Hit } from '../../../geometry/picking/hit.js';
import { DRAW_MODES } from '../../../geometry/order/draw-mode.js';
import { turnWarnings } from '../../../geometry/pieces/turn-warnings.js';
import { decodeImage } from '../../../view/images/decode-image.js';
import { IsoView, Overlays } from '../../../view/index.js';
import type { Overlay } from '../../../view/index.js';
import { LayerSwitches } from './viewer-layers.js';
import { LISTING } from './viewer-state.js';
import type { ViewerState } from './viewer-state.js';

const FILL = 'position:fixed;inset:0;width:100%;height:100%';
const NOTE = 'margin:0;white-space:pre-wrap;overflow-wrap:anywhere;pointer-events:none';
/** The notes and the panel share a row. Where that is too narrow, the panel goes under them. */
const TOP_ROW =
  'position:fixed;inset:0 0 auto;display:flex;flex-wrap:wrap;justify-content:end;align-items:start;max-height:100%;overflow-y:auto;pointer-events:none';
const ERROR = 'margin:8px 0;padding:8px 12px;border-left:4px solid #ff7a9c;background:#4a1020';
const CUT_OFF = 'Cut off from `dimetric view`, so saves are not shown. Start it again to go on.';
/** In a narrower window the open panel would hide most of the map. */
const NARROW_PIXELS = 560;
const RECONNECT_MS = 1000;

function add<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  id: string,
  style: string,
  parent: HTMLElement = document.body,
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { id });
  element.style.cssText = style;
  return parent.appendChild(element);
}

async function read(path: string): Promise<Uint8Array> {
  const url = path.startsWith('data:') ? path : `file?${new URLSearchParams({ path })}`;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${path} is no longer part of the map`);
  return new Uint8Array(await response.arrayBuffer());
}

async function list(): Promise<string[]> {
  return JSON.parse(new TextDecoder().decode(await read(LISTING))) as string[];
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
const files: Files = { read, list, readImage: async (path) => decodeImage(await read(path)) };
const view = new IsoView(add('canvas', 'map', FILL), { files });
const hovered = add('p', 'hit', `${NOTE};position:fixed;inset:auto 8px 8px`);
const topRow = add('div', 'top', TOP_ROW);
const notes = add('div', 'notes', `${NOTE};flex:1 1 18rem;padding:0 8px`, topRow);
const note = (id: string, style: string): HTMLElement => add('p', id, style, notes);
const failure = Object.assign(note('error', ERROR), { role: 'alert', hidden: true });
const warnings = note('warnings', 'color:#ffd479');

const gui = new GUI({ container: add('div', 'panel', 'pointer-events:auto', topRow) });
if (innerWidth < NARROW_PIXELS) gui.close();
gui.add(view, 'mode', [...DRAW_MODES]);
const turner = gui.add(view, 'turn', [0, 1, 2, 3]).name('turn (Q, E)').onChange(showWarnings);
gui.onChange(() => view.invalidate());
const layers = new LayerSwitches(gui);
let highlight: Overlay | undefined;
let shown: ViewerState | undefined;

function turnByKey(event: KeyboardEvent): void {
  const step = { q: 3, e: 1 }[event.key.toLowerCase()];
  if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
  // A list that has the focus would jump to its entry with that initial.
  event.preventDefault();
  turner.setValue(((view.turn + step) % 4) as Turn);
}
// The panel stops the keys that are pressed in it, so they are heard on their way down.
addEventListener('keydown', turnByKey, { capture: true });

// A finger does not hover.
for (const type of ['hover', 'click'] as const) {
  view.on(type, ({ hit }) => {
    hovered.textContent = hit ? describe(hit) : '';
    highlight?.set(hit ? [hit] : []);
  });
}

view.on('load', ({ scene }) => {
  highlight = new Overlays(view).border([], { onTop: true });
  layers.show(scene);
  showWarnings();
});

function showWarnings(): void {
  const { scene, turn } = view;
  warnings.textContent = [...scene.warnings, ...turnWarnings(scene, turn)].join('\n');
}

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
