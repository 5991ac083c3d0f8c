import type { Layer } from '../../scene/cells/layer.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Light } from '../../scene/light/light.js';
import type { Mark } from '../../scene/marks/mark.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import type { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import type { Ignored } from './ignored.js';

/** @internal Version 1 names lights, layers and kinds of tile by their places alone. */
export const PATCH_VERSION = 2;

/** What changed in a scene, as plain JSON. */
export interface Patch {
  version: number;
  [key: string]: unknown;
}

/** @internal The things that a journal's step takes out of the scene, for its undo to put back. */
export interface Kept {
  entities: Map<string, Entity>;
  /** By their place among the saved layers. */
  layers: Map<number, Layer>;
  lights: Map<string, Light>;
  lines: Map<string, Mark>;
  texts: Map<string, Mark>;
  /** The keys that they keep as they are. */
  ignored: Ignored;
}

/** @internal Some keys of a patch, and of the patch that undoes it. */
export interface Difference {
  forward: Json;
  backward: Json;
}

/** @internal The saved layers at the last commit, and now. */
export type LayerLists = Record<'before' | 'after', Layer[]>;

/** @internal The entities and lights that some journal's steps may name. */
export const inHistory = new WeakSet<Entity | Light>();

/** @internal */
export function noteInHistory(...things: (Entity | Light | null | undefined)[]): void {
  for (const thing of things) if (thing) inHistory.add(thing);
}

/** @internal Remembers one side of a scene as it was last saved. */
export interface Tracker {
  /** What has changed since the last call. It adds what has left the scene, and what has come. */
  take(gone: Kept, come: Kept, layers: LayerLists): Difference;
  /** What happens between these two is no edit, and hides none that came before. */
  willStream?(): void;
  didStream?(): void;
}

/** @internal A patch as it is being applied. */
export interface Applying {
  readonly scene: Scene;
  readonly patch: Section;
  readonly kept: Kept | undefined;
  /** To be called before each change, with a way to take it back that cannot fail. */
  onFailure: (takeBack: () => void) => void;
}
