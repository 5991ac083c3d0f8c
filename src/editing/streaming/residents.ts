import { holds } from '../../math/cell-range.js';
import { checkName, checkText } from '../../math/checks.js';
import type { Job } from '../../math/job.js';
import { Entity } from '../../scene/entities/entity.js';
import { addLight } from '../../scene/light/light.js';
import type { Light } from '../../scene/light/light.js';
import { readEntity, writeEntity } from '../../formats/scene-file/entities.js';
import { readLight, writeLight } from '../../formats/scene-file/light.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { frozen } from '../journal/snapshot.js';
import type { Chunk, ChunkContent } from './chunk.js';
import type { LayerNames } from './layer-names.js';

/** @internal */
export type Thing = Entity | Light;

/** @internal An entity or a light of a chunk, as it was at one moment. */
export interface Resident {
  thing: Thing;
  parent: Entity | null;
  form: Json;
}

const GENERATED = /^(entity|transient|light)-\d+$/;

const cell = { x: 0, y: 0 };

/** @internal The key under which a stream knows where a thing is that has left. */
export function nameOf(thing: Thing): string {
  return `${thing instanceof Entity ? 'entity' : 'light'} ${thing.id}`;
}

/** @internal Moves the entities and lights of chunks. Each belongs where it stands, or where its parent does. */
export class Residents {
  /** The transient entities that came with chunks. Any other is the program's to remove. */
  private readonly brought = new WeakSet<Entity>();

  constructor(
    private readonly scene: Scene,
    private readonly layers: LayerNames,
    private readonly isAway: (name: string) => boolean,
  ) {}

  /** Adds to `came` as it goes. An id that is in use belongs to one that has wandered, which stays as it is. */
  *put(content: ChunkContent, came: Thing[]): Job {
    const { scene } = this;
    const root = new Section(content, '', []);
    const byId = new Map<unknown, Entity>();
    const left = new Set<unknown>();
    const idOf = (section: Section): string | undefined => {
      const id = section.get('id', checkName);
      // A generated id only counts what its own scene had added before.
      return id !== undefined && GENERATED.test(id) ? undefined : id;
    };
    const parentOf = ({ values: { parent } }: Section): unknown => byId.get(parent)?.id ?? parent;
    const children: [Section, Entity][] = [];
    for (const section of root.children('entities')) {
      const id = idOf(section);
      const { objectLayer: name, parent } = section.values;
      const layer = name === undefined ? undefined : this.objectLayerOf(section);
      const isElsewhere = id !== undefined && (scene.get(id) || this.isAway(`entity ${id}`));
      if (isElsewhere || left.has(parent) || layer?.index === -1) {
        if (section.values.id !== undefined) left.add(section.values.id);
        continue;
      }
      const form = section.within('', { ...section.values, id, objectLayer: layer && 0 });
      const entity = readEntity(form, scene, layer ? [layer] : []);
      came.push(entity);
      if (section.values.id !== undefined) byId.set(section.values.id, entity);
      if (parent) children.push([section, entity]);
      yield;
    }
    for (const [section, entity] of children) {
      section.attempt(() => entity.set({ parent: parentOf(section) as string }));
    }
    for (const section of root.children('lights')) {
      const id = idOf(section);
      const isElsewhere = id !== undefined && (scene.lights.has(id) || this.isAway(`light ${id}`));
      if (isElsewhere || left.has(section.values.parent)) continue;
      const form = section.within('', { ...section.values, parent: parentOf(section) });
      const light = addLight(scene, { id });
      came.push(light);
      readLight(form, scene, light.id);
      if (light.parent && form.values.position === undefined) {
        light.moveTo(light.parent.x, light.parent.y, light.parent.z + 1);
      }
      yield;
    }
  }

  /** Runs a call of the program's, and adds to `came` what that adds to the scene. */
  watch<Result>(call: () => Result, came: Thing[]): Result {
    const { index, lights } = this.scene;
    const order = index.sequence.last?.order ?? -1;
    const known = new Set(lights.values());
    try {
      return call();
    } finally {
      for (const entity of index.sequence.since(order)) if (!entity.overlay) came.push(entity);
      for (const light of lights.values()) if (!known.has(light)) came.push(light);
    }
  }

  /** Notes what a chunk has come with, and gives the form of each by itself. */
  *settle(came: Thing[]): Job<Map<Thing, Json>> {
    const forms = new Map<Thing, Json>();
    for (const thing of came)
      if (thing instanceof Entity && !thing.isSaved) this.brought.add(thing);
    for (const thing of came.filter((one) => this.isStreamed(one))) {
      forms.set(thing, this.residentOf(thing).form);
      yield;
    }
    return forms;
  }

  /** Parents come before their children, and lights last. */
  *read(chunk: Chunk, onFamily?: (head: Thing) => void): Job<Resident[]> {
    const residents: Resident[] = [];
    const visit = (entity: Entity, family: Set<Entity>): void => {
      if (!this.isStreamed(entity)) return;
      family.add(entity);
      for (const child of entity.children) visit(child, family);
    };
    const lights: Resident[] = [];
    for (const head of this.headsIn(chunk)) {
      if (!this.isHeadIn(chunk, head)) continue;
      if (head instanceof Entity) {
        const family = new Set<Entity>();
        visit(head, family);
        for (const entity of family) residents.push(this.residentOf(entity));
        for (const light of this.scene.lights.values()) {
          if (light.parent === null || !family.has(light.parent)) continue;
          if (this.isStreamed(light)) lights.push(this.residentOf(light));
        }
      } else lights.push(this.residentOf(head));
      onFamily?.(head);
      yield;
    }
    return [...residents, ...lights];
  }

  remove(thing: Thing): void {
    if (thing instanceof Entity) this.scene.remove(thing);
    else thing.remove();
  }

  /** The very same objects come back, unless the program has given their ids to others. */
  *restore(residents: Resident[]): Job {
    const { scene } = this;
    for (const { thing, parent } of residents) {
      if (parent !== null && parent.slot < 0) continue;
      if (!(thing instanceof Entity)) {
        if (!scene.lights.has(thing.id)) thing.restore();
      } else if (!scene.get(thing.id) && thing.objectLayer?.index !== -1) {
        thing.adoptParent(parent);
        scene.restore(thing);
      }
      yield;
    }
  }

  private objectLayerOf(section: Section): Entity['objectLayer'] {
    const name = section.attempt(() => checkText('objectLayer', section.values.objectLayer));
    return this.layers.layerOf(name, 'objects');
  }

  private residentOf(thing: Thing): Resident {
    const { parent } = thing;
    if (!(thing instanceof Entity)) return { thing, parent, form: writeLight(thing) };
    const form = frozen(writeEntity(thing, []));
    if (thing.objectLayer) form.objectLayer = this.layers.nameOf(thing.objectLayer);
    return { thing, parent, form };
  }

  private isStreamed(thing: Thing): boolean {
    if (thing instanceof Entity)
      return !thing.overlay && (thing.isSaved || this.brought.has(thing));
    return !thing.isTransient && (thing.parent === null || this.isStreamed(thing.parent));
  }

  private headsIn(chunk: Chunk): Thing[] {
    const { index, lights } = this.scene;
    const isHead = (thing: Thing | null): thing is Thing => !!thing && this.isHeadIn(chunk, thing);
    const entities = index.entities.filter(isHead) as Entity[];
    return [...entities.sort((a, b) => a.order - b.order), ...[...lights.values()].filter(isHead)];
  }

  private isHeadIn(chunk: Chunk, thing: Thing): boolean {
    const { projection, lights, fade, cutaway } = this.scene;
    cell.x = thing.x;
    cell.y = thing.y;
    projection.gridToCell(cell, cell);
    if (!holds(chunk, cell.x, cell.y) || thing.parent !== null) return false;
    const isThere = thing instanceof Entity ? thing.slot >= 0 : lights.get(thing.id) === thing;
    // To remove what the fade or the cutaway follows would change a setting of the scene.
    const isFollowed = headOf(fade?.entity) === thing || headOf(cutaway?.follow) === thing;
    return isThere && this.isStreamed(thing) && !isFollowed;
  }
}

function headOf(entity: Entity | undefined): Entity | undefined {
  return entity?.parent ? headOf(entity.parent) : entity;
}
