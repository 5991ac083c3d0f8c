import { addDoor, addWalls, addWindow, removeWalls } from 'dimetric';
import type { Box, Entity, Point3, WallOptions } from 'dimetric';
import { areaOf, boxAround, cellAt, cellsIn, cornersOf, grown, HAIR, keyOf } from '../../grid.js';
import { outlineOf, rangeBetween, type Cell } from '../../grid.js';
import { INK } from '../../sketch.js';
import { isEntity, thingOf } from '../../things.js';
import type { Workspace } from '../../workspace.js';
import { NO_LAND, surfaceUnder, type Spot } from '../aim.js';
import { Earthwork } from '../earthwork.js';
import type { Mode, Pointer, Tool } from '../tool.js';
import { buildingOf, endsOf, isWall, placeOf, topOf, type Top } from './building.js';
import { addBridge, layFloor } from './floors.js';
import { addGabledRoof } from './roof.js';
import { stairsMode } from './stairs.js';

/** The longest side of what one drag builds, in cells. */
const MAX_SIDE = 64;

export function buildTool(work: Workspace): Tool {
  const imageOf = (role: 'wall' | 'door' | 'window'): string | undefined =>
    work.palette.get(role)!.image ?? undefined;
  const wallOptions = (z: number): WallOptions => ({
    z,
    image: imageOf('wall'),
    height: work.palette.storey,
  });

  /** Where building begins: on a floor or the top of a wall, or on the land at a whole level. */
  const siteOf = (pointer: Pointer): Spot | null => {
    const spot = surfaceUnder(work, pointer.viewport);
    if (spot?.hit.kind !== 'terrain') return spot;
    const corners = cornersOf(work.scene, spot.cell)!;
    return { ...spot, z: corners.every((z) => z === corners[0]) ? corners[0] : Math.round(spot.z) };
  };

  /** A drag between two cells, or two corners, on the level where it began. It is built anew as it changes. */
  const dragged = (
    about: Pick<Mode, 'id' | 'hint' | 'art' | 'options'>,
    snap: (point: Point3) => Cell,
    build: (from: Cell, to: Cell, site: Spot) => string,
  ): Mode => ({
    ...about,
    hover: (pointer) => pointer && work.need(siteOf(pointer), NO_LAND),
    draw(sketch, pointer) {
      const site = pointer && siteOf(pointer);
      if (!site) return;
      const z = site.z + (about.options ? work.settings.lift : 0);
      if (z > site.z) sketch.line([site, { ...site, z }], INK.plain, true);
      if (snap === cellAt) sketch.cells([site.cell], INK.plain, z);
      else sketch.knob(sketch.at({ ...snap(site), z }), INK.chosen);
    },
    press(start) {
      const site = work.need(siteOf(start), NO_LAND);
      const from = snap === cellAt ? site.cell : snap(site);
      let [tried, measure] = ['', ''];
      let failure: unknown;
      const move = (pointer: Pointer): void => {
        const to = snap(pointer.at(site.z));
        if (tried !== keyOf(to)) {
          [tried, measure, failure] = [keyOf(to), '', undefined];
          try {
            const side = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
            work.need(side < MAX_SIDE, `Build at most ${MAX_SIDE} cells at a time.`);
            work.retry(() => (measure = build(from, to, site)));
          } catch (error) {
            failure = error;
          }
        }
        if (failure) throw failure;
      };
      return {
        move,
        end: move,
        draw(sketch, pointer) {
          if (measure) return sketch.label(measure, pointer.viewport);
          sketch.line([site, pointer.at(site.z)], INK.plain, true);
        },
      };
    },
  });

  const room = dragged(
    {
      id: 'room',
      hint: 'Drag from corner to corner for a floor with walls.',
      art: ['wall', 'floor'],
    },
    cellAt,
    (from, to, { z, hit }) => {
      const { scene } = work;
      work.need(keyOf(from) !== keyOf(to), 'Drag to give the room a size.');
      const range = rangeBetween(from, to);
      const [cells, area] = [cellsIn(range), areaOf(range)];
      if (hit.kind === 'terrain') {
        const isDry = (cell: Cell): boolean => !scene.at(cell.x, cell.y).terrain.blocked;
        work.need(
          cells.every((cell) => cornersOf(scene, cell)),
          'A room needs land under all of it.',
        );
        work.need(cells.every(isDry), 'A room cannot stand in water.');
        new Earthwork(scene, work.settings.slopes).level(cells, z).finish();
      }
      layFloor(work, cells, z);
      addWalls(scene, outlineOf(area), wallOptions(z));
      return `${area.x1 - area.x0} × ${area.y1 - area.y0}`;
    },
  );

  const cornerAt = ({ x, y }: Point3): Cell => ({ x: Math.round(x), y: Math.round(y) });
  const straight = (from: Cell, to: Cell): Cell =>
    Math.abs(to.x - from.x) >= Math.abs(to.y - from.y)
      ? { x: to.x, y: from.y }
      : { x: from.x, y: to.y };
  const wall = dragged(
    { id: 'wall', hint: 'Drag along the lines of the grid.', art: ['wall'] },
    cornerAt,
    (from, aimed, { z }) => {
      const to = straight(from, aimed);
      work.need(keyOf(from) !== keyOf(to), 'Drag to give the wall a length.');
      return `${addWalls(work.scene, [from, to], wallOptions(z)).length}`;
    },
  );

  const floor = dragged(
    {
      id: 'floor',
      hint: 'Drag a floor at the height where you begin: a balcony, a jetty or an upper floor.',
      art: ['floor'],
      options: ['lift'],
    },
    cellAt,
    (from, to, site) => {
      const z = site.z + work.settings.lift;
      const isOpen = (cell: Cell): boolean =>
        !cornersOf(work.scene, cell)?.every((at) => at > z + HAIR);
      layFloor(work, cellsIn(rangeBetween(from, to)).filter(isOpen), z);
      return `${Math.abs(to.x - from.x) + 1} × ${Math.abs(to.y - from.y) + 1}`;
    },
  );

  const bridge = dragged(
    { id: 'bridge', hint: 'Drag from one bank to the other.', art: ['floor'] },
    cellAt,
    (from, aimed, { z }) => {
      const to = straight(from, aimed);
      const span = to.x - from.x + to.y - from.y;
      const side = `${span < 0 ? '-' : '+'}${to.x === from.x ? 'y' : 'x'}` as const;
      const bank = Math.max(
        z,
        ...(cornersOf(work.scene, from) ?? []).filter((at) => at < z + 1.01),
      );
      addBridge(work, from, side, Math.abs(span) + 1, bank);
      return `${Math.abs(span) + 1}`;
    },
  );

  const entityUnder = ({ hit }: Pointer): Entity | null => {
    const thing = thingOf(hit);
    return thing && isEntity(thing) ? thing : null;
  };
  /** A door or a window is full of holes, which a pointer is not to fall through. */
  const wallUnder = (pointer: Pointer): Entity => {
    const { viewport } = pointer;
    const isWallHit = (entity: Entity | null): boolean => entity !== null && isWall(entity);
    const near = { x: viewport.x - 6, y: viewport.y - 6, width: 12, height: 12 };
    const found = [entityUnder(pointer), ...work.view.pickRect(near).map((hit) => hit.entity)];
    return work.need(found.find(isWallHit), 'Point at a wall.');
  };

  /** A mode that outlines what a click would change. */
  const clicked = <T>(
    about: Pick<Mode, 'id' | 'hint' | 'art' | 'options'>,
    find: (pointer: Pointer) => T,
    outline: (found: T) => Box,
    change: (found: T) => void,
  ): Mode => {
    let box: Box | null = null;
    return {
      ...about,
      hover(pointer) {
        box = null;
        if (pointer) box = outline(find(pointer));
      },
      draw: (sketch) => box && sketch.boxes([box], INK.plain),
      press: (pointer) => change(find(pointer)),
    };
  };

  const opening = (id: 'door' | 'window'): Mode =>
    clicked(
      { id, hint: `Click a wall for a ${id}, or a ${id} to wall it up.`, art: [id] },
      wallUnder,
      (piece) => piece.getBox(),
      (piece) => {
        const { scene } = work;
        const [place, image] = [placeOf(piece), imageOf(id)];
        if (piece.structure === id && piece.image === (image ?? null)) {
          removeWalls(scene, endsOf(place), { z: place.z });
          addWalls(scene, endsOf(place), wallOptions(place.z));
        } else if (id === 'window') addWindow(scene, place, { image });
        else {
          const stem = image?.replace(/[-_ ]?(closed|shut|bars)$/i, '');
          const names = image ? ['-open', '_open', 'Open'].map((end) => stem + end) : [];
          addDoor(scene, place, { image, openImage: names.find((name) => scene.art.has(name)) });
        }
      },
    );

  const topUnder = (pointer: Pointer): Top => {
    const entity = entityUnder(pointer);
    const top = work.need(entity && topOf(buildingOf(work.scene, entity)), 'Point at a building.');
    work.need(top.cells.length > 0, 'These walls enclose nothing. Close them into a room first.');
    return top;
  };
  const above = (height: () => number) => (top: Top) => {
    const box = grown(boxAround(top.walls.map((one) => one.getBox())), 0);
    return { ...box, z0: top.z, z1: top.z + height() };
  };

  const storey = clicked(
    { id: 'storey', hint: 'Click a building to add a storey to it.', art: ['wall', 'floor'] },
    topUnder,
    above(() => work.palette.storey),
    ({ walls, z, cells, roof }) => {
      const { scene, palette } = work;
      work.showStorey(null);
      for (const piece of roof) piece.z += palette.storey;
      layFloor(work, cells, z);
      for (const below of walls) {
        const place = { ...placeOf(below), z };
        addWalls(scene, endsOf(place), wallOptions(z));
        if (below.structure !== 'wall') addWindow(scene, place, { image: imageOf('window') });
      }
    },
  );

  const roof = clicked(
    {
      id: 'roof',
      hint: 'Click a building to roof it. Click again to turn the ridge.',
      art: ['roof'],
    },
    topUnder,
    above(() => 0),
    ({ walls, z, cells, roof: old }) => {
      const { scene } = work;
      const { image, role } = work.palette.get('roof')!;
      work.showStorey(null);
      const { x0, y0, x1, y1 } = boxAround(walls.map((one) => one.getBox()));
      const slope = old.find((piece) => piece.image === image);
      const isAlongX = slope ? slope.direction % 2 === 1 : x1 - x0 >= y1 - y0;
      for (const piece of old) scene.remove(piece);
      if (role === 'roof') addGabledRoof(scene, cells, z, image!, isAlongX);
      else layFloor(work, cells, z, image);
    },
  );

  const modes = [room, wall, opening('door'), opening('window'), storey, stairsMode(work), roof];
  return { id: 'build', key: 'W', modes: [...modes, floor, bridge] };
}
