import type { ArtRef } from '../art/art-ref.js';
import type { Art } from '../art/art.js';
import { DressedArt } from './dressed-art.js';
import type { OutfitSettings } from './outfit-fields.js';
import { Outfit } from './outfit.js';

/** So many outfits that nobody wears are kept, with so many texels, in case somebody soon does. */
const [SPARE_OUTFITS, SPARE_TEXELS] = [64, 2 ** 21];

interface Entry {
  key: string;
  outfit: Outfit;
  dressed: WeakMap<ArtRef, DressedArt>;
  wearers: number;
}

/** A scene's outfits. Each is made once for all the entities that have it, and given back after them. */
export class Wardrobe {
  private readonly art: Art;
  private readonly entries = new Map<string, Entry>();
  /** Those that nobody wears, the longest unworn first. */
  private readonly spare = new Set<Entry>();

  constructor(art: Art) {
    this.art = art;
  }

  /** Some art as an entity with these settings shows it. The entity must then hold it. */
  dress(bare: ArtRef, { wear, wearOrder, recolor }: OutfitSettings): ArtRef {
    if (wear === null && recolor === null) return bare;
    const key = JSON.stringify([wear, wearOrder, recolor]);
    const entry = this.entries.get(key) ?? this.add(key, { wear, wearOrder, recolor });
    let dressed = entry.dressed.get(bare);
    const isNewlyWorn = dressed === undefined || entry.wearers === 0;
    if (dressed === undefined) {
      dressed = new DressedArt(this.art, bare, entry.outfit, (change) => this.count(entry, change));
      entry.dressed.set(bare, dressed);
    }
    dressed.update();
    if (isNewlyWorn && dressed.mayLackFiles) this.art.requests++;
    return dressed;
  }

  /** The dressed forms that some art has been given. */
  formsOf(bare: ArtRef): ArtRef[] {
    return [...this.entries.values()].flatMap(({ dressed }) => dressed.get(bare) ?? []);
  }

  /** Whether somebody wears art of this name, or may in another clip. */
  mayShow(name: string): boolean {
    return [...this.entries.values()].some((one) => one.wearers > 0 && one.outfit.mayShow(name));
  }

  private add(key: string, settings: OutfitSettings): Entry {
    const outfit = new Outfit(this.art, settings);
    const entry = { key, outfit, dressed: new WeakMap(), wearers: 0 };
    this.entries.set(key, entry);
    return entry;
  }

  private count(entry: Entry, change: number): void {
    entry.wearers += change;
    if (entry.wearers > 0) return void this.spare.delete(entry);
    let texels = 0;
    for (const { outfit } of this.spare.add(entry)) texels += outfit.texels;
    for (const oldest of this.spare) {
      if (this.spare.size <= SPARE_OUTFITS && texels <= SPARE_TEXELS) break;
      this.spare.delete(oldest);
      this.entries.delete(oldest.key);
      texels -= oldest.outfit.texels;
      this.art.removedTexels += oldest.outfit.texels;
    }
  }
}
