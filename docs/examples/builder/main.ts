import { IsoView, Overlays, type Hit, type Turn } from 'dimetric';
import { History } from './history.js';
import { build, BUILDINGS, clear, layRoad, newTown, planRoad, reshape, survey } from './town.js';

const scene = newTown();
const history = new History(scene);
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

function preview(hit: Hit | null): void {
  clearPreview();
  const building = BUILDINGS[tool()];
  if (!hit || tool() === 'look') return;
  if (!building) return void marks.set([hit.cell]);
  const { position, cells, fault } = survey(scene, building, hit.point);
  const look = { tint: fault ? '#ff6060' : '#a0ffa0', opacity: 0.7 };
  scene.add({ ...building, ...look, id: 'ghost', position, pickable: false, transient: true });
  if (fault) marks.set(cells.map((cell) => ({ ...cell, color: '#ff3030a0' })));
  say(fault ? `It does not fit: ${fault}.` : 'It fits.');
}
view.on('pointermove', ({ hit }) => preview(hit));
view.on('hover', ({ hit }) => hit || clearPreview());

/** Returns false if it would move the ground under a building. */
function useTool(hit: Hit): boolean {
  const building = BUILDINGS[tool()];
  if (building) {
    const site = survey(scene, building, hit.point);
    return site.fault !== null || build(scene, building, site);
  }
  if (tool() === 'raise') return reshape(scene, hit.cell, 0.5);
  if (tool() === 'lower') return reshape(scene, hit.cell, -0.5);
  if (tool() === 'road') layRoad(scene, planRoad(scene, hit.cell, hit.cell));
  if (tool() === 'clear') clear(scene, hit);
  return true;
}
view.on('click', ({ hit, button }) => {
  if (!hit || button !== 0) return;
  clearPreview();
  if (!useTool(hit)) say('A building stands too close.');
  history.commit();
});

// With the road tool a drag on the ground is claimed. Any other drag pans.
view.on('dragstart', ({ hit, button, claim }) => {
  if (hit && button === 0 && tool() === 'road') claim();
});
view.on('drag', ({ claimed, start, hit }) => {
  if (claimed && start.hit && hit && tool() === 'road') {
    marks.set(planRoad(scene, start.hit.cell, hit.cell));
  }
});
view.on('dragend', ({ claimed, cancelled, start, hit }) => {
  clearPreview();
  if (!claimed || cancelled || !start.hit || !hit || tool() !== 'road') return;
  layRoad(scene, planRoad(scene, start.hit.cell, hit.cell));
  history.commit();
});

// A right click puts the tool down.
view.canvas.addEventListener('contextmenu', (event) => {
  event.preventDefault();
  document.querySelector<HTMLInputElement>('[value=look]')!.click();
});
document.addEventListener('keydown', (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  if (event.shiftKey) history.redo();
  else history.undo();
});

onClick('undo', () => history.undo());
onClick('redo', () => history.redo());
onClick('turn', () => (view.turn = ((view.turn + 1) % 4) as Turn));
onClick('save', () => {
  try {
    history.save();
    say('Saved.');
  } catch (error) {
    say(`The town was not saved: ${(error as Error).message}`);
  }
});

function reopen(): void {
  try {
    if (history.reopen()) say('This is your saved town.');
    else say('Nothing is saved yet. Drag to lay a road, and click to use the other tools.');
  } catch (error) {
    say(`The save cannot be read, and is kept: ${(error as Error).message}`);
  }
}
onClick('open', reopen);
reopen();

// To try things in the browser's console.
Object.assign(window, { view });
