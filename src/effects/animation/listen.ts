import { checkInteger, checkName } from '../../math/checks.js';
import { checkListener, tell } from '../../scene/changes/listeners.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkEntity } from '../../scene/checks.js';
import { sceneOf } from '../../scene/scene.js';
import { noteAnimationEnd } from './play-once.js';
import { Playhead } from './playhead.js';
import type { PlayheadListener } from './playhead.js';

/**
 * Calls `listener` each time that an entity's animation comes to a frame, given by its name or by
 * its place from 0. No frame is missed between two steps of the scene's time. Returns a function
 * that stops it; so does removing the entity.
 */
export function onAnimationFrame(
  entity: Entity,
  frame: string | number,
  listener: () => void,
): () => void {
  if (typeof frame === 'number') checkInteger('frame', frame, 0, 100_000);
  else checkName('frame', frame);
  checkListener(listener);
  return follow(entity, {
    frame: (name, index) => (name === frame || index === frame) && tell(listener, undefined),
  });
}

/** As `onAnimationFrame`, for the end of an animation, and of each round of one that loops. */
export function onAnimationEnd(entity: Entity, listener: (image: string) => void): () => void {
  checkListener(listener);
  return follow(entity, {
    end() {
      noteAnimationEnd(entity);
      tell(listener, entity.image as string);
    },
  });
}

function follow(entity: Entity, listener: PlayheadListener): () => void {
  const { clock, changes } = sceneOf(checkEntity('entity', entity));
  const playhead = new Playhead(entity);
  const stop = (): void => void clock.listeners.delete(follower);
  const follower = {
    get due() {
      return playhead.due;
    },
    tick: () => (entity.slot < 0 ? stop() : playhead.advance(listener)),
  };
  clock.listeners.add(follower);
  changes.touch();
  return stop;
}
