import { CellCursor, IsoView, Labels, Overlays, type Entity, type IsoPointerEvent } from 'dimetric';

const view = new IsoView(document.querySelector('canvas')!, { label: 'The village' });
await view.load('/assets/village.json');

new CellCursor(view);
const labels = new Labels(view);
const overlays = new Overlays(view);
const underPointer = overlays.cells([], { color: '#ffd00080' });
// The floor under the pointer may be a bridge or a stair, and is marked at its own level.
function markFloor({ viewport }: IsoPointerEvent): void {
  const floor = view.pick(viewport, { only: 'floors' });
  underPointer.set(floor ? [floor] : []);
}
view.on('pointermove', markFloor);
view.on('hover', (event) => (event.hit ? markFloor(event) : underPointer.set([])));

let selected: Entity[] = [];

function select(entities: Entity[]): void {
  for (const entity of selected) entity.outline = null;
  for (const entity of entities) entity.outline = '#ffe066';
  selected = entities;
  labels.clear();
  for (const entity of entities.slice(0, 8)) labels.add(entity.id, entity);
  document.querySelector('#status')!.textContent = `${entities.length} selected`;
}

view.on('click', ({ hit }) => select(hit?.entity ? [hit.entity] : []));

const band = document.querySelector<HTMLElement>('#band')!;
view.on('dragstart', ({ shiftKey, claim }) => {
  if (shiftKey) claim();
});
view.on('drag', ({ claimed, rect }) => {
  if (!claimed) return;
  band.hidden = false;
  band.style.cssText = `left:${rect.x}px;top:${rect.y}px;width:${rect.width}px;height:${rect.height}px`;
  select(view.pickRect(rect, { only: 'entities' }).map((hit) => hit.entity!));
});
view.on('dragend', () => (band.hidden = true));

// To try things in the browser's console.
Object.assign(window, { view });
