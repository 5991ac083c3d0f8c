// What can be done to the selection. Each is one step of undo.
import { removeWalls, type Entity, type Point2, type Point3, type Turn } from 'dimetric';
import { boxAround, centerOf, HAIR, landAt, snapTo, turned } from './grid.js';
import { boxOf, copyThings, isEntity, isInScene, mapPoints, pasteThings } from './things.js';
import { removeThing, rootsOf, type Copy, type Thing } from './things.js';
import { endsOf, isPiece, isWall, placeOf } from './tools/build/building.js';
import type { Workspace } from './workspace.js';

const CLIPBOARD_KEY = 'dimetricThings';

function chosen(work: Workspace): Thing[] {
  work.need(work.selection.size > 0, 'Select something first.');
  return rootsOf(work.selection);
}

export const isBuilt = (thing: Thing): boolean => isEntity(thing) && isPiece(thing);

/** Loose things that stand on the land stay on it. With a piece of a building among them, all move as one. */
export function moveThings({ scene }: Workspace, things: Thing[], by: Point3): void {
  const followsLand = by.z === 0 && !things.some(isBuilt);
  for (const thing of things) {
    mapPoints(scene, thing, (from) => {
      const to = { x: from.x + by.x, y: from.y + by.y, z: from.z + by.z };
      const isOnLand =
        followsLand && isEntity(thing) && Math.abs(from.z - (landAt(scene, from) ?? NaN)) < HAIR;
      return isOnLand ? { ...to, z: landAt(scene, to) ?? to.z } : to;
    });
  }
}

export function moveSelection(work: Workspace, by: Point3): boolean {
  return work.edit(() => moveThings(work, chosen(work), by));
}

/** A quarter turn about its middle. What lay on whole cells still does. */
export function turnSelection(work: Workspace): boolean {
  return work.edit(() => {
    const { scene } = work;
    const roots = chosen(work);
    const box = boxAround(roots.map((thing) => boxOf(scene, thing)));
    const middle = centerOf(box);
    const [first] = roots;
    const onGrid = { x: snapTo(middle.x, 0.5), y: snapTo(middle.y, 0.5) };
    const pivot = roots.length === 1 && isEntity(first) && !isBuilt(first) ? first.position : null;
    const about: Point2 = pivot ? { x: pivot[0], y: pivot[1] } : onGrid;
    // With one side odd and one even it lands half a cell off. The shift is the other way the next time.
    const isOff = !pivot && !Number.isInteger(about.x + about.y);
    const shift = isOff ? (box.x1 - box.x0 > box.y1 - box.y0 ? 0.5 : -0.5) : 0;
    const all = new Set(roots);
    for (const thing of all)
      if (isEntity(thing)) for (const child of thing.children) all.add(child);
    for (const light of scene.lights.values()) if (all.has(light.parent!)) all.add(light);
    // A child goes along with its parent, so its own place is taken before that moves.
    const places = new Map([...all].map((thing) => [thing, 'parent' in thing && thing.position]));
    for (const [thing, place] of places) {
      mapPoints(scene, thing, (now) => {
        const [u, v] = place || [now.x, now.y];
        const { x: dx, y: dy } = turned({ x: u - about.x, y: v - about.y }, 1);
        return { x: about.x + dx + shift, y: about.y + dy + shift, z: now.z };
      });
      if (isEntity(thing)) thing.direction = ((thing.direction + 1) % 4) as Turn;
    }
  });
}

export function deleteSelection(work: Workspace): boolean {
  return work.edit(() => {
    const { scene } = work;
    for (const thing of chosen(work)) {
      // That also mends the corners of the walls that stay.
      if (isEntity(thing) && isWall(thing)) {
        const place = placeOf(thing);
        removeWalls(scene, endsOf(place), { z: place.z });
      }
      if (isInScene(scene, thing)) removeThing(scene, thing);
    }
  });
}

/** The selection as text for the clipboard. */
export function copySelection(work: Workspace): string {
  return JSON.stringify({ [CLIPBOARD_KEY]: copyThings(work.scene, work.selection) });
}

/** Adds what `copySelection` gave: round a grid point, or else beside where it was. */
export function paste(work: Workspace, text: string, at?: Point2 | null): boolean {
  return work.edit(() => {
    const { scene } = work;
    work.need(
      text.startsWith(`{"${CLIPBOARD_KEY}":[{`),
      'The clipboard holds nothing from a level.',
    );
    const copies = (JSON.parse(text) as Record<string, Copy[]>)[CLIPBOARD_KEY];
    const lacking = copies.map(({ options }) => options.image as string | undefined);
    const missing = lacking.find((image) => image && !scene.art.has(image));
    work.need(!missing, `This level lacks the art "${missing}".`);
    const roots = rootsOf(pasteThings(scene, copies));
    const box = boxAround(roots.map((thing) => boxOf(scene, thing)));
    const middle = centerOf(box);
    const by = at
      ? { x: Math.round(at.x - middle.x), y: Math.round(at.y - middle.y), z: 0 }
      : { x: Math.max(1, Math.ceil(box.x1 - box.x0 - 0.3)), y: 0, z: 0 };
    moveThings(work, roots, by);
    work.select(roots);
  });
}

export function duplicateSelection(work: Workspace): boolean {
  if (work.selection.size > 0) return paste(work, copySelection(work));
  return work.edit(() => chosen(work));
}

/** An id cannot be set, so the entity is made again. It throws unless the file would be the same in all else. */
export function rename(work: Workspace, entity: Entity, id: string): void {
  const { scene, level } = work;
  const old = entity.id;
  const contents = (): string => {
    const text = level.text().replaceAll(JSON.stringify(old), () => JSON.stringify(id));
    return text.split(/,?\n/).sort().join();
  };
  const before = contents();
  const copies = copyThings(scene, [entity]);
  for (const copy of copies) copy.options.id = copy.id;
  Object.assign(copies[0].options, { id, parent: entity.parent?.id });
  scene.remove(entity);
  work.select(pasteThings(scene, copies).slice(0, 1));
  for (const line of scene.lines.values()) {
    if (line.points.includes(old)) line.points = line.points.map((one) => (one === old ? id : one));
  }
  for (const text of scene.texts.values()) if (text.follow === old) text.follow = id;
  work.need(
    contents() === before,
    'It holds more than the editor knows of. Rename it in the file.',
  );
}

export function selectAll(work: Workspace): void {
  const { entities, lights, lines, texts } = work.scene;
  const things = [...entities, ...lines.values(), ...texts.values()];
  work.select([...things.filter(({ transient }) => !transient), ...lights.values()]);
}
