import { checkKeys } from '../../math/keys.js';
import type { Job } from '../../math/job.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import type { Scene } from '../../scene/scene.js';
import { inHistory } from '../journal/patch.js';
import { isSame } from '../journal/same.js';
import { isAsTaken, snapshot, unpack } from '../journal/snapshot.js';
import { ChunkCells } from './cells.js';
import type { Chunk, ChunkContent } from './chunk.js';
import { clearFog, putFog, readFog } from './fog.js';
import type { FogRuns } from './fog.js';
import { LayerNames } from './layer-names.js';
import { nameOf, Residents } from './residents.js';
import type { Resident, Thing } from './residents.js';

const CONTENT_KEYS = ['terrain', 'layers', 'tiles', 'entities', 'lights', 'fog'];

/** @internal All that a chunk holds but its fog. */
export interface Contents {
  cells: ChunkContent;
  residents: Resident[];
}

/** @internal What a stream knows of one chunk, in the scene or out of it. */
export interface Plot {
  readonly chunk: Chunk;
  /** Whether it differs from what `load` would give, as far as is known. */
  isChanged: boolean;
  isFogChanged: boolean;
  /** While it is in the scene: what it came with. */
  original: { forms: Map<Thing, Json>; data: [unknown, unknown][] } | null;
  /** While it is out, and changed. */
  kept: Contents | null;
  /** As JSON, which is a fraction of the size, since a long walk leaves many. */
  keptFog: string | null;
}

/** @internal Brings chunks into a scene and takes them out, in steps. */
export class Transfer {
  /** The chunk of each entity and light that is kept, by its `nameOf`. */
  readonly homes = new Map<string, Plot>();
  readonly residents: Residents;
  private readonly layers: LayerNames;
  private readonly cells: ChunkCells;

  constructor(
    private readonly scene: Scene,
    size: number,
  ) {
    const layers = (this.layers = new LayerNames(scene));
    this.cells = new ChunkCells(scene, layers, size);
    this.residents = new Residents(scene, layers, (name) => this.homes.has(name));
  }

  /** Whether this is a layer whose tiles come and go. */
  streams(owner: object): boolean {
    return owner instanceof TileLayer && this.layers.streams(owner);
  }

  /** `came` has what the program has put there itself. */
  *enter(plot: Plot, content: ChunkContent, came: Thing[]): Job {
    const { chunk } = plot;
    checkKeys(content, CONTENT_KEYS);
    yield* this.cells.put(chunk, content, plot.isChanged);
    if (plot.keptFog) this.restoreFog(plot);
    else putFog(this.scene, chunk, content.fog ?? []);
    yield* this.residents.put(content, came);
    const forms = yield* this.residents.settle(came);
    const data = [...this.cells.dataIn(chunk)].map((one): [unknown, unknown] => [
      one,
      snapshot(one),
    ]);
    plot.original = { forms, data };
  }

  /** Takes back what a load that failed has left. */
  *abandon(plot: Plot, came: Thing[]): Job {
    for (const thing of came.splice(0)) this.residents.remove(thing);
    // Edits lie among them, and the next try yields to all.
    if (!plot.isChanged) yield* this.cells.clear(plot.chunk);
    if (!plot.isFogChanged) clearFog(this.scene, plot.chunk);
  }

  *restore(plot: Plot): Job {
    const { cells, residents } = plot.kept!;
    // Kinds of tile keep their ids, and may have been edited since.
    yield* this.cells.put(plot.chunk, { ...cells, tiles: undefined }, false);
    this.restoreFog(plot);
    yield* this.residents.restore(residents);
    this.forget(plot);
    plot.original = { forms: new Map(), data: [] };
  }

  restoreFog(plot: Plot): void {
    if (this.scene.fog === null) return;
    putFog(this.scene, plot.chunk, JSON.parse(plot.keptFog ?? '[]') as FogRuns);
    plot.keptFog = null;
  }

  /** Keeps it if it has changed. With `isWanted`, it gives all that was there in any case. */
  *leave(plot: Plot, isWanted: boolean): Job<ChunkContent | null> {
    const { chunk } = plot;
    const residents = yield* this.residents.read(chunk, (head) => this.residents.remove(head));
    plot.isChanged ||= differs(plot, residents);
    const cells = plot.isChanged || isWanted ? yield* this.cells.read(chunk) : {};
    yield* this.cells.clear(chunk);
    const fog = this.takeFog(plot);
    plot.original = null;
    if (plot.isChanged) {
      plot.kept = { cells, residents };
      for (const { thing } of residents) this.homes.set(nameOf(thing), plot);
    }
    return isWanted ? savedFormOf({ cells, residents }, fog) : null;
  }

  takeFog(plot: Plot): FogRuns {
    const fog = this.fogOf(plot);
    clearFog(this.scene, plot.chunk);
    if (plot.isFogChanged) plot.keptFog = JSON.stringify(fog);
    return fog;
  }

  /** What has changed in it, or `null`. It leaves the scene as it is. */
  *save(plot: Plot): Job<ChunkContent | null> {
    const { chunk, kept, original } = plot;
    const fog = this.fogOf(plot);
    if (kept) return savedFormOf(kept, fog);
    const residents = original ? yield* this.residents.read(chunk) : [];
    if (original && (plot.isChanged || differs(plot, residents))) {
      return savedFormOf({ cells: yield* this.cells.read(chunk), residents }, fog);
    }
    return plot.isFogChanged ? { fog } : null;
  }

  forget(plot: Plot): void {
    for (const { thing } of plot.kept?.residents ?? []) this.homes.delete(nameOf(thing));
    plot.kept = null;
  }

  private fogOf({ keptFog, chunk }: Plot): FogRuns {
    return keptFog === null ? readFog(this.scene, chunk) : (JSON.parse(keptFog) as FogRuns);
  }
}

/** What an undo may name counts as changed, since a fresh load would make other objects. */
function differs({ original }: Plot, residents: Resident[]): boolean {
  const { forms, data } = original!;
  return (
    residents.length !== forms.size ||
    residents.some(({ thing, form }) => inHistory.has(thing) || !isSame(form, forms.get(thing))) ||
    data.some(([now, taken]) => !isAsTaken(now, taken))
  );
}

function savedFormOf({ cells, residents }: Contents, fog: FogRuns): ChunkContent {
  const formsOf = (areEntities: boolean): Json[] =>
    residents
      .filter(({ thing }) => thing instanceof Entity === areEntities)
      .map(({ form }) => form);
  const { data, ...terrain } = cells.terrain ?? {};
  const copied = data && { data: Array.from(data, (one) => snapshot(one)) };
  const content = { ...cells, terrain: { ...terrain, ...copied }, fog };
  return unpack({ ...content, entities: formsOf(true), lights: formsOf(false) }) as ChunkContent;
}
