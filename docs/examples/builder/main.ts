import { IsoView, Journal, Overlays, type IsoDragEvent, type Turn } from 'dimetric';
import { planRoad, planTool, type Plan } from './plans.js';
import { newTown } from './town.js';

const scene = newTown();
const journal = new Journal(scene);
const view = new IsoView(document.querySelector('canvas')!, { scene, label: 'The town' });
const tool = (): string => document.querySelector<HTMLInputElement>('[name=tool]:checked')!.value;
const say = (text: string): string => (document.querySelector('[role=status]')!.textContent = text);
const onClick = (id: string, act: () => unknown): void =>
  document.getElementById(id)!.addEventListener('click', act);

const overlays = new Overlays(view);
overlays.grid({ color: '#00000020' });
const marks = overlays.cells([]);

function clearPreview(): void {
  scene.remove('ghost');
  marks.set([]);
}

function takeUpTool(): void {
  clearPreview();
  // Clear takes what is seen. The others work on the ground, even where a building hides it.
  view.pickOptions = tool() === 'clear' ? {} : { only: 'terrain' };
}
document.addEventListener('change', takeUpTool);
takeUpTool();

function preview(plan: Plan | null): void {
  clearPreview();
  if (!plan) return;
  const { cells, ghost, fault } = plan;
  const look = { tint: fault ? '#ff6060' : '#a0ffa0', opacity: 0.7 };
  if (ghost) scene.add({ ...ghost, ...look, id: 'ghost', pickable: false, transient: true });
  if (fault) marks.set(cells.map(({ x, y }) => ({ x, y, color: '#ff3030a0' })));
  else if (!ghost) marks.set(cells);
  say(fault ? `Not here: ${fault}.` : ghost ? 'It fits.' : '');
}

/** A finger has had no preview, so a refusal is shown here too. */
function carryOut(plan: Plan | null): void {
  if (!plan || plan.fault) return preview(plan);
  clearPreview();
  plan.carryOut();
  journal.commit();
  say('');
}

view.on('pointermove', ({ hit }) => preview(hit && planTool(scene, tool(), hit)));
view.on('hover', ({ hit }) => hit || clearPreview());
view.on('click', ({ hit, button }) => {
  if (hit && button === 0) carryOut(planTool(scene, tool(), hit));
});

// With the road tool a drag on the ground is claimed. Any other drag pans.
function planDrag({ claimed, start, hit }: IsoDragEvent): Plan | null {
  const isRoad = claimed && tool() === 'road';
  return isRoad && start.hit && hit ? planRoad(scene, start.hit.cell, hit.cell) : null;
}
view.on('dragstart', ({ hit, button, claim }) => {
  if (hit && button === 0 && tool() === 'road') claim();
});
view.on('drag', (event) => preview(planDrag(event)));
view.on('dragend', (event) => carryOut(event.cancelled ? null : planDrag(event)));

function travel(way: 'undo' | 'redo'): void {
  clearPreview();
  journal[way]();
}

// A right click puts the tool down.
view.canvas.addEventListener('contextmenu', (event) => {
  event.preventDefault();
  document.querySelector<HTMLInputElement>('[value=look]')!.click();
});
document.addEventListener('keydown', (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  travel(event.shiftKey ? 'redo' : 'undo');
});

onClick('undo', () => travel('undo'));
onClick('redo', () => travel('redo'));
onClick('turn', () => (view.turn = ((view.turn + 1) % 4) as Turn));
say('Drag to lay a road, and click to use the other tools.');

// To try things in the browser's console.
Object.assign(window, { view });
