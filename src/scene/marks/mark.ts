import { checkBoolean, FieldError, show } from '../../math/checks.js';
import { integerIn } from '../../math/rules.js';
import type { ChangeLog } from '../changes/change-log.js';
import type { Entity } from '../entities/entity.js';
import { checkData } from '../fields/data.js';
import type { Declarations, Fields } from '../fields/fields.js';
import { checkOpacity } from '../fields/kinds.js';

/** What lines and texts share. */
export interface MarkSettings {
  opacity: number;
  visible: boolean;
  /** Where they lie on one another, the greater is on top. Then come fills, lines and texts, each in their order. */
  layer: number;
  /** It is drawn over everything else. */
  onTop: boolean;
  /** Lights and the ambient colour apply to it. */
  lit: boolean;
  pickable: boolean;
  /** It is left out of saves and patches. */
  transient: boolean;
  data: unknown;
}

/** @internal What turns a scene's marks into pieces. It is there once the scene has had one. */
export interface MarkKeeper {
  /** A mark has come, gone or changed. */
  note(mark: Mark): void;
  /** Lays out what is out of date. */
  update(): void;
  pathOf(mark: Mark): [number, number, number][];
}

/** What a mark knows of its scene. */
export interface MarkHost {
  get(id: string): Entity | undefined;
  /** @internal */
  readonly changes: ChangeLog;
  /** @internal */
  readonly marks: MarkKeeper | null;
}

/** @internal */
export const MARK: Declarations<MarkSettings> = {
  opacity: [checkOpacity, 1],
  visible: [checkBoolean, true],
  layer: [integerIn(-1e6, 1e6), 0],
  onTop: [checkBoolean, false],
  lit: [checkBoolean, true],
  pickable: [checkBoolean, true],
  transient: [checkBoolean, false],
  data: [checkData, undefined],
};

let made = 0;

/** A line or a text. Each setting is a property that can be set. */
export abstract class Mark<Settings extends MarkSettings = MarkSettings, Patch = never> {
  readonly id: string;
  /** @internal */
  settings: Settings;
  /** @internal Rises with its place among its kind. */
  order = 0;
  /** @internal */
  protected readonly scene: MarkHost;
  private readonly fields: Pick<Fields<MarkSettings>, 'patched'>;
  private readonly siblings: Map<string, Mark>;

  /** @internal `siblings` is the scene's map of its kind. */
  constructor(
    scene: MarkHost,
    siblings: ReadonlyMap<string, Mark>,
    fields: Fields<Settings>,
    id: string,
  ) {
    this.scene = scene;
    this.siblings = siblings as Map<string, Mark>;
    this.fields = fields as never;
    this.settings = fields.defaults;
    this.id = id;
  }

  get removed(): boolean {
    return this.siblings.get(this.id) !== this;
  }

  /** False when it is hidden or removed, and while an entity that it follows is. */
  get shown(): boolean {
    if (this.removed || !this.settings.visible) return false;
    return this.linksOf(this.settings).every(([, id]) => this.scene.get(id)?.shown);
  }

  /** @internal The ids of the entities that it follows. */
  get followed(): string[] {
    return this.linksOf(this.settings).map(([, id]) => id);
  }

  /** Changes several things at once, or nothing if one is bad. `undefined` restores a default. */
  set(patch: Patch): this {
    const known = new Set(this.followed);
    return this.apply(patch as object, (id) => known.has(id));
  }

  /** @internal Its settings as a patch would make them. `mayLack` tells whether it may follow an id that no entity now has. */
  checked(patch: object, mayLack: (id: string) => boolean): Settings {
    const settings = this.fields.patched(this.settings, patch) as Settings;
    this.checkWhole(settings);
    for (const [field, id] of this.linksOf(settings)) {
      if (this.scene.get(id) || mayLack(id)) continue;
      throw new FieldError(field, `the scene has no entity ${show(id)}`);
    }
    return settings;
  }

  /** @internal As `set`. */
  apply(patch: object, mayLack: (id: string) => boolean): this {
    this.settings = this.checked(patch, mayLack);
    // Nothing is laid out for `data`, which JSX makes anew in each render.
    if (Object.keys(patch).every((key) => key === 'data')) this.scene.changes.noteEdit();
    else this.noteChange();
    return this;
  }

  /** Takes it out of its scene. Returns false if that did not hold it. */
  remove(): boolean {
    if (this.removed) return false;
    this.siblings.delete(this.id);
    this.noteChange();
    return true;
  }

  /** @internal Puts it last among its kind, in place of any other of its id. */
  enter(): this {
    this.siblings.get(this.id)?.remove();
    this.siblings.set(this.id, this);
    this.order = ++made;
    this.noteChange();
    return this;
  }

  /** @internal Each field that names an entity, with that id. */
  protected abstract linksOf(settings: Settings): [field: string, id: string][];

  /** @internal Checks what no one field can. */
  protected abstract checkWhole(settings: Settings): void;

  private noteChange(): void {
    this.scene.marks?.note(this);
    this.scene.changes.noteEdit();
  }
}
