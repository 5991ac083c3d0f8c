// What can be selected, and the few things that are done to each kind in its own way.
import { addLight, addLine, addSceneText, describeFields } from 'dimetric';
import type { Box, Entity, Hit, Light, Line, LineOptions, Point3, Position } from 'dimetric';
import type { Scene, SceneText } from 'dimetric';
import { boxAround, landAt } from './grid.js';

export type Thing = Entity | Light | Line | SceneText;
export type Kind = 'entity' | 'light' | 'line' | 'text';

export const isEntity = (thing: Thing): thing is Entity => 'getBox' in thing;
export const isLight = (thing: Thing): thing is Light => 'intensity' in thing;
export const isLine = (thing: Thing): thing is Line => 'points' in thing;

export function kindOf(thing: Thing): Kind {
  if (isEntity(thing)) return 'entity';
  if (isLight(thing)) return 'light';
  return isLine(thing) ? 'line' : 'text';
}

/** The piece that fills a corner belongs to its wall. */
export function thingOf(hit: Hit | null): Thing | null {
  const thing = hit && (hit.entity ?? hit.line ?? hit.text);
  if (thing && isEntity(thing) && thing.structure === 'corner') return thing.parent ?? thing;
  return thing?.transient ? null : thing;
}

export function isInScene(scene: Scene, thing: Thing): boolean {
  if (isEntity(thing)) return scene.get(thing.id) === thing;
  return isLight(thing) ? scene.lights.get(thing.id) === thing : !thing.removed;
}

export function removeThing(scene: Scene, thing: Thing): void {
  if (isEntity(thing)) scene.remove(thing);
  else thing.remove();
}

/** Those that do not go wherever another of them does. */
export function rootsOf(things: Iterable<Thing>): Thing[] {
  const all = new Set(things);
  const isCarried = (thing: Thing): boolean =>
    'parent' in thing &&
    thing.parent !== null &&
    (all.has(thing.parent) || isCarried(thing.parent));
  return [...all].filter((thing) => !isCarried(thing));
}

export function pointOf(scene: Scene, [x, y, z]: Position): Point3 {
  return { x, y, z: z ?? landAt(scene, { x, y }) ?? 0 };
}

export function boxOf(scene: Scene, thing: Thing): Box {
  if (isEntity(thing)) return thing.getBox();
  const dot = ({ x, y, z }: Point3): Box => ({ x0: x, y0: y, z0: z, x1: x, y1: y, z1: z });
  if (isLight(thing)) return dot(thing);
  const place = (point: Position | string): Point3 =>
    typeof point === 'string' ? (scene.get(point) ?? { x: 0, y: 0, z: 0 }) : pointOf(scene, point);
  if (isLine(thing)) return boxAround(thing.points.map((point) => dot(place(point))));
  return dot(place(thing.follow ?? thing.position));
}

/** Puts each point of a thing elsewhere. One that lies on the land with no level of its own stays so, unless it is lifted. */
export function mapPoints(scene: Scene, thing: Thing, map: (point: Point3) => Point3): void {
  const moved = (position: Position): Position => {
    const from = pointOf(scene, position);
    const { x, y, z } = map(from);
    const [u, v, w] = [x, y, z].map((value) => Number(value.toFixed(4)));
    return position.length === 2 && z === from.z ? [u, v] : [u, v, w];
  };
  if (!isLine(thing)) thing.position = moved(thing.position);
  else thing.points = thing.points.map((one) => (typeof one === 'string' ? one : moved(one)));
}

/** A thing as plain JSON, which can be pasted into any level. */
export interface Copy {
  kind: Kind;
  id: string;
  /** The name of its object layer. */
  layer?: string;
  options: Record<string, unknown>;
}

/** With their children and their lights, parents first. */
export function copyThings(scene: Scene, things: Iterable<Thing>): Copy[] {
  const all = new Set(rootsOf(things));
  for (const thing of all) {
    if (isEntity(thing)) for (const child of thing.children) if (!child.transient) all.add(child);
  }
  for (const light of scene.lights.values()) if (all.has(light.parent!)) all.add(light);
  const copies = [...all].map((thing): Copy => {
    const fields = describeFields(thing).filter((field) => field.value !== field.default);
    const options = Object.fromEntries(fields.map(({ key, value }) => [key, value]));
    if ('parent' in thing) {
      options.position = thing.position;
      if (all.has(thing.parent!)) options.parent = thing.parent!.id;
    }
    const layer = isEntity(thing) ? thing.objectLayer?.name : undefined;
    return { kind: kindOf(thing), id: thing.id, layer, options };
  });
  const isLate = ({ kind }: Copy): number => Number(kind !== 'entity');
  return JSON.parse(JSON.stringify(copies.sort((a, b) => isLate(a) - isLate(b)))) as Copy[];
}

/** What named one of the copied entities names its copy. They get new ids, unless their options have one. */
export function pasteThings(scene: Scene, copies: readonly Copy[]): Thing[] {
  const ids = new Map<unknown, string>();
  const renamed = (value: unknown): unknown => ids.get(value) ?? value;
  return structuredClone(copies).map(({ kind, id, layer, options }) => {
    for (const key of ['parent', 'follow'])
      if (key in options) options[key] = renamed(options[key]);
    if (kind === 'light') return addLight(scene, options);
    if (kind === 'text') return addSceneText(scene, options);
    if (kind === 'line') {
      const points = (options.points as unknown[]).map(renamed) as LineOptions['points'];
      return addLine(scene, { ...options, points });
    }
    const objectLayer = scene.layers.find(({ type, name }) => type === 'objects' && name === layer);
    const entity = scene.add({ ...options, objectLayer });
    ids.set(id, entity.id);
    return entity;
  });
}
