import type { ChangeLog } from '../changes/change-log.js';
import { disown } from '../entities/belongings.js';
import type { Entity } from '../entities/entity.js';
import { Fields } from '../fields/fields.js';
import { checkLevel, checkPosition } from '../fields/kinds.js';
import type { Loose } from '../fields/kinds.js';
import { checkBoolean, checkCoordinate, checkName, checkObject } from '../../math/checks.js';
import { FieldError, show } from '../../math/checks.js';
import type { PointLike } from '../../math/points.js';
import { positiveUpTo } from '../../math/rules.js';
import type { Point3 } from '../../math/shapes.js';
import { GLOW } from './lighting.js';
import type { Glow } from './lighting.js';

export interface LightSettings extends Glow {
  /** How far it reaches, in true space. Default 5. */
  radius: number;
  visible: boolean;
}

export interface LightPatch extends Loose<Partial<LightSettings>> {
  /** A grid point, whether or not it has a parent. Without a third number, the level stays. */
  position?: PointLike;
  /** An entity, or its id, that it moves, hides and is removed with. That casts no shadow of it. */
  parent?: Entity | string | null;
}

export interface LightOptions extends LightPatch {
  /** Unique among the scene's lights. Generated if absent. */
  id?: string;
}

/** A `Scene` is one. */
export interface LightHost {
  readonly lights: ReadonlyMap<string, Light>;
  /** @internal */
  cutsAway(feet: Point3): boolean;
  get(id: string): Entity | undefined;
  /** @internal */
  readonly changes: ChangeLog;
}

/** @internal */
export const LIGHT_FIELDS = new Fields<LightSettings>({
  ...GLOW,
  radius: [positiveUpTo(256), 5],
  visible: [checkBoolean, true],
});

const NOWHERE: Point3 = { x: 0, y: 0, z: 0 };

// The properties come from `LIGHT_FIELDS`.
export interface Light extends LightSettings {}

/** A point of light. Each setting is a property that can be set. */
export class Light {
  readonly id: string;
  /** @internal */
  settings: LightSettings = LIGHT_FIELDS.defaults;
  /** @internal It is left out of saves and patches. */
  isTransient = false;
  private readonly scene: LightHost;
  private ownParent: Entity | null = null;
  /** Where it was last put, and where its parent then stood. So a parent's move costs nothing. */
  private readonly put: Point3 = { x: 0, y: 0, z: 0 };
  private readonly parentThen: Point3 = { x: 0, y: 0, z: 0 };

  /** @internal */
  constructor(scene: LightHost, id: string) {
    this.scene = scene;
    this.id = id;
  }

  get x(): number {
    return this.put.x + ((this.ownParent ?? NOWHERE).x - this.parentThen.x);
  }

  get y(): number {
    return this.put.y + ((this.ownParent ?? NOWHERE).y - this.parentThen.y);
  }

  get z(): number {
    return this.put.z + ((this.ownParent ?? NOWHERE).z - this.parentThen.z);
  }

  get position(): readonly [number, number, number] {
    return [this.x, this.y, this.z];
  }
  set position(position: PointLike) {
    this.set({ position });
  }

  get parent(): Entity | null {
    return this.ownParent;
  }
  set parent(parent: Entity | string | null) {
    this.set({ parent });
  }

  /** False when it or its parent is hidden, or cut away. */
  get shown(): boolean {
    if (this.scene.cutsAway(this.ownParent ?? this)) return false;
    return this.settings.visible && (this.ownParent?.shown ?? true);
  }

  /** @internal */
  get isSaved(): boolean {
    return !this.isTransient && (this.ownParent?.isSaved ?? true);
  }

  /** It allocates nothing. */
  moveTo(x: number, y: number, z: number = this.z): void {
    checkCoordinate('x', x);
    checkCoordinate('y', y);
    checkLevel('z', z);
    const { put, parentThen } = this;
    const parent = this.ownParent ?? NOWHERE;
    put.x = x;
    put.y = y;
    put.z = z;
    parentThen.x = parent.x;
    parentThen.y = parent.y;
    parentThen.z = parent.z;
    this.scene.changes.noteEdit();
  }

  /** Changes several things at once, or nothing if one is bad. `undefined` restores a default. */
  set(patch: LightPatch): this {
    const settings = LIGHT_FIELDS.patched(this.settings, patch, ['position', 'parent']);
    const { position = this.position, parent = null } = patch;
    const [x, y, z = this.z] = checkPosition('position', position);
    if ('parent' in patch) this.ownParent = parent === null ? null : this.findParent(parent);
    this.settings = settings;
    this.moveTo(x, y, z);
    return this;
  }

  /** Takes it out of its scene. Returns false if that did not hold it. */
  remove(): boolean {
    disown(this);
    const lights = this.scene.lights as Map<string, Light>;
    if (lights.get(this.id) !== this) return false;
    this.scene.changes.noteEdit();
    return lights.delete(this.id);
  }

  /** @internal Puts it back into its scene, in place of any other light of its id. */
  restore(): void {
    (this.scene.lights as Map<string, Light>).set(this.id, this);
    this.scene.changes.noteEdit();
  }

  private findParent(wanted: Entity | string): Entity {
    const id = typeof wanted === 'string' ? wanted : wanted.id;
    const parent = this.scene.get(id);
    if (parent !== undefined && (wanted === id || wanted === parent)) return parent;
    throw new FieldError('parent', `the scene has no entity ${show(id ?? wanted)}`);
  }
}

LIGHT_FIELDS.expose(Light.prototype);

/** Adds a point light. With a `parent` and no `position`, it hangs one level above the feet. */
export function addLight(scene: LightHost, options: LightOptions = {}): Light {
  const lights = scene.lights as Map<string, Light>;
  checkObject('options', options);
  const { id = freeId(scene), ...patch } = options;
  if (lights.has(checkName('id', id))) {
    throw new FieldError('id', `another light already has the id ${show(id)}`);
  }
  const light = new Light(scene, id).set(patch);
  const { parent } = light;
  if (parent && patch.position === undefined) light.moveTo(parent.x, parent.y, parent.z + 1);
  lights.set(id, light);
  return light;
}

function freeId({ lights, changes }: LightHost): string {
  // A light that has left with its chunk keeps its id, so then the number must never come again.
  let number = (changes.hadStream ? changes.edits : lights.size) + 1;
  while (lights.has(`light-${number}`)) number++;
  return `light-${number}`;
}
