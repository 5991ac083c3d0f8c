import { IsoView, Overlays, parseScene, serializeScene, type Hit, type Overlay } from 'dimetric';
import { BUILDINGS, clear, layRoad, newTown, planRoad, reshape, survey } from './town.js';

const view = new IsoView(document.querySelector('canvas')!, {
  scene: newTown(),
  label: 'The town',
});
const tool = (): string => document.querySelector<HTMLInputElement>('[name=tool]:checked')!.value;
const say = (text: string): string => (document.querySelector('[role=status]')!.textContent = text);

// Tools work on the ground, even where a building hides it.
view.pickOptions = { only: 'terrain' };
const overlays = new Overlays(view);
overlays.grid({ color: '#00000020' });
let marks: Overlay | undefined;

function clearPreview(): void {
  view.scene.remove('ghost');
  marks?.remove();
}

function preview(hit: Hit | null): void {
  clearPreview();
  const building = BUILDINGS[tool()];
  if (!hit) return;
  if (!building) {
    marks = overlays.cells([hit.cell]);
    return;
  }
  const { ok, reason, position, cells } = survey(view.scene, building, hit.point);
  const tint = ok ? '#a0ffa0' : '#ff6060';
  view.scene.add({ ...building, id: 'ghost', position, tint, opacity: 0.7, pickable: false });
  marks = overlays.cells(cells, { color: '#ff3030a0' });
  say(ok ? 'It fits.' : `It does not fit: ${reason}.`);
}

view.on('pointermove', ({ hit }) => preview(hit));
view.on('hover', ({ hit }) => hit || clearPreview());

view.on('tileclick', ({ hit }) => {
  const { scene } = view;
  const building = BUILDINGS[tool()];
  clearPreview();
  if (building) {
    const { ok, position } = survey(scene, building, hit.point);
    if (ok) scene.add({ ...building, position, solid: true });
  } else if (tool() === 'road') layRoad(scene, planRoad(scene, hit.cell, hit.cell));
  else if (tool() === 'clear') clear(scene, hit.cell);
  else reshape(scene, hit.cell, tool() === 'raise' ? 1 : -1);
});

// With the road tool a drag on the ground is claimed. Any other drag pans.
view.on('dragstart', ({ hit, button, claim }) => {
  if (hit && button === 0 && tool() === 'road') claim();
});
view.on('drag', ({ claimed, start, hit }) => {
  if (!claimed || !start.hit || !hit) return;
  clearPreview();
  marks = overlays.cells(planRoad(view.scene, start.hit.cell, hit.cell));
});
view.on('dragend', ({ claimed, cancelled, start, hit }) => {
  clearPreview();
  if (!claimed || cancelled || !start.hit || !hit) return;
  layRoad(view.scene, planRoad(view.scene, start.hit.cell, hit.cell));
});

document.querySelector('#save')!.addEventListener('click', () => {
  clearPreview();
  localStorage.setItem('town', JSON.stringify(serializeScene(view.scene)));
  say('Saved.');
});
document.querySelector('#open')!.addEventListener('click', () => {
  const saved = localStorage.getItem('town');
  if (saved === null) return say('Nothing has been saved yet.');
  view.scene = parseScene(JSON.parse(saved));
  overlays.grid({ color: '#00000020' });
  return say('Reopened.');
});

// To try things in the browser's console.
Object.assign(window, { view });
