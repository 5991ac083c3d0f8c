import { Motion, Overlays, type Entity, type IsoView, type MovementRange } from 'dimetric';

type Moves = { range: MovementRange; allies: Entity[] };

export function play(view: IsoView, movesOf: (unit: Entity) => Moves): void {
  const motion = new Motion(view.scene);
  const overlays = new Overlays(view);
  overlays.grid();
  const reach = overlays.cells([], { color: '#3d8bffa0' });
  const route = overlays.route([]);
  let chosen: ({ unit: Entity } & Moves) | null = null;
  let isWalking = false;

  function choose(unit: Entity | null): void {
    if (chosen) chosen.unit.outline = null;
    if (unit) unit.outline = '#ffffff';
    chosen = unit && { unit, ...movesOf(unit) };
    reach.set(chosen?.range ?? []);
    route.set([]);
  }

  view.on('entityclick', ({ hit }) => {
    if (!isWalking) choose(hit.entity);
  });

  view.on('hover', ({ hit }) => {
    const path = hit && chosen?.range.pathTo(hit.cell);
    route.set(path?.cells ?? []);
  });

  view.on('tileclick', async ({ hit }) => {
    if (!chosen) return;
    const { unit, range, allies } = chosen;
    const path = range.pathTo(hit.cell);
    choose(null);
    if (!path) return;

    isWalking = true;
    // Listening for frames only during a walk lets the view sleep between moves.
    const stopListening = view.on('frame', ({ delta }) => motion.update(delta));
    await motion.addMover(unit, { speed: 4 }).follow(path, { ignore: allies });
    motion.remove(unit);
    stopListening();
    isWalking = false;
  });
}
