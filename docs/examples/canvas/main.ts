import { CellCursor, IsoView, Labels, Overlays, type Entity } from 'dimetric';

const view = new IsoView(document.querySelector('canvas')!, { label: 'The village' });
await view.load('/assets/village.json');

new CellCursor(view);
const labels = new Labels(view);
const overlays = new Overlays(view);
const underPointer = overlays.cells([], { color: '#ffffff80' });
view.on('hover', ({ hit }) => {
  underPointer.set(hit?.kind === 'terrain' ? [hit.cell] : []);
});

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
