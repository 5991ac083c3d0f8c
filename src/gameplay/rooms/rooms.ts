import { checkFunction } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { PointLike } from '../../math/points.js';
import { tell } from '../../scene/changes/listeners.js';
import { Entity } from '../../scene/entities/entity.js';
import { SceneEvents } from '../../scene/events/scene-events.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntity, checkGridPoint, checkScene } from '../checks.js';
import { groundHeight } from '../world/ground.js';
import { roomMapOf } from './room-map.js';
import type { Room } from './room.js';

export interface RoomEvent {
  entity: Entity;
  room: Room;
}

export interface RoomListener {
  enter?: (event: RoomEvent) => void;
  leave?: (event: RoomEvent) => void;
}

/** The rooms of a scene, by their first cells. Each call after the first costs what has been edited since. */
export function findRooms(scene: Scene): Room[] {
  return roomMapOf(checkScene(scene)).rooms.slice();
}

/** The room that an entity's feet or a grid point are in. Without a level, a point is on the lowest floor. */
export function roomAt(scene: Scene, place: Entity | PointLike): Room | null {
  const map = roomMapOf(checkScene(scene));
  const { x, y, z } =
    place instanceof Entity ? checkEntity('place', place, scene) : checkGridPoint('place', place);
  const level = z ?? groundHeight(scene, { x, y });
  return level === null ? null : map.roomAt(x, y, level);
}

/**
 * Tells of each entity that comes to be in a room or leaves one, each time that the scene's `time` is set. Those
 * inside now have entered already, and the pieces of buildings never do. Returns a function that stops it.
 */
export function watchRooms(scene: Scene, listener: RoomListener): () => void {
  checkKeys(listener, ['enter', 'leave'], 'listener');
  const enter = checkFunction('listener.enter', listener.enter);
  const leave = checkFunction('listener.leave', listener.leave);
  const map = roomMapOf(checkScene(scene));
  const inside = new Map<Entity, Room>();
  let { revision } = map;
  let isOn = true;

  const place = (entities: Entity[]): [RoomEvent[], RoomEvent[]] => {
    const left: RoomEvent[] = [];
    const entered: RoomEvent[] = [];
    for (const entity of entities) {
      const counts = entity.slot >= 0 && entity.structure === null;
      const room = counts ? map.roomAt(entity.x, entity.y, entity.z) : null;
      const before = inside.get(entity) ?? null;
      if (room === before) continue;
      if (before) left.push({ entity, room: before });
      if (room) entered.push({ entity, room });
      if (room) inside.set(entity, room);
      else inside.delete(entity);
    }
    return [left, entered];
  };
  place(scene.entities);

  const events = new SceneEvents(scene);
  events.on('change', ({ added, removed, moved }) => {
    const haveRoomsChanged = map.follow().revision !== revision;
    revision = map.revision;
    const present = haveRoomsChanged ? scene.entities : [...added, ...moved];
    const [left, entered] = place([...removed, ...present]);
    for (const event of left) if (isOn && leave) tell(leave, event);
    for (const event of entered) if (isOn && enter) tell(enter, event);
  });
  return () => {
    isOn = false;
    events.dispose();
  };
}
