import { parseColor } from '../../math/color.js';
import type { Art } from '../art/art.js';
import type { Frame } from '../art/frame.js';
import { DressedFrame } from './dressed-frame.js';
import type { Coat } from './dressed-frame.js';
import { facingIn, isFormOf } from './names.js';
import { colorOfKey, SELF } from './outfit-fields.js';
import type { OutfitSettings, Recolor, WearOrder, WornLayer } from './outfit-fields.js';
import { NO_TINT } from './recolor.js';
import type { Dye } from './recolor.js';

/** The wearer or one of its slots. `image` and the masks' names follow the wearer's art. */
export interface Slot {
  readonly name: string;
  readonly image: string | null;
  readonly dye: Dye;
  readonly masks: readonly { readonly name: string; readonly color: number }[];
}

interface Made {
  frame: DressedFrame;
  sources: Frame[];
  /** The art's `revision` at the time. */
  madeAt: number;
}

/** One way to dress and colour, and the frames that were made of it. Any art can wear it. */
export class Outfit {
  readonly slots: readonly Slot[];
  /** The names that it gives for layers and masks, and in which field. Each must have some art. */
  readonly named = new Map<string, 'wear' | 'recolor'>();
  /** How many texels its frames have come to. */
  texels = 0;
  private readonly art: Art;
  private readonly orders: WearOrder;
  private readonly made = new WeakMap<Frame, Map<string, Made>>();
  /** For a name, one of the scene's that is a form of it. */
  private readonly forms = new Map<string, string>();

  /** The art's `namedAt` when it last looked, and when that last concerned it. */
  private readonly seen: { any: number; own: number };

  constructor(art: Art, { wear, wearOrder, recolor }: OutfitSettings) {
    this.art = art;
    this.seen = { any: art.namedAt, own: 0 };
    this.orders = wearOrder ?? {};
    const self = { name: SELF, image: null, ...dyeOf(recolor) };
    for (const { name } of self.masks) this.named.set(name, 'recolor');
    const worn = Object.entries(wear ?? {}).flatMap(([name, layer]) =>
      layer === null
        ? []
        : this.slotOf(name, typeof layer === 'string' ? { image: layer } : layer, self),
    );
    this.slots = [self, ...worn];
  }

  /** The art's `revision` when a name that it could wear was last bound. */
  get namedAt(): number {
    const { art, seen, named } = this;
    if (named.size === 0 || seen.any === art.namedAt) return seen.own;
    for (const { name, boundAt } of art.refs.values()) {
      if (boundAt > Math.max(seen.any, seen.own) && this.mayShow(name)) seen.own = boundAt;
    }
    seen.any = art.namedAt;
    return seen.own;
  }

  /** Whether art of this name is one of its layers or masks, in some clip. */
  mayShow(name: string): boolean {
    return [...this.named.keys()].some((worn) => isFormOf(worn, name));
  }

  /** Its slots from back to front, for art with these names. The first that tells a facing counts. */
  slotsFor(names: readonly string[]): readonly Slot[] {
    const { orders, slots } = this;
    const facings = Object.keys(orders).filter((facing) => orders[facing] !== null);
    const facing = names.map((name) => facingIn(name, facings)).find(Boolean);
    const listed = orders[facing ?? '*'] ?? [];
    const placeOf = ({ name }: Slot): number =>
      listed.includes(name) || name === SELF ? listed.indexOf(name) : listed.length;
    return slots.toSorted((a, b) => placeOf(a) - placeOf(b));
  }

  /** Whether the scene has a form of a name, for any clip. If not, the name is that of a file. */
  hasArtFor(name: string): boolean {
    const { art, forms } = this;
    if (forms.has(name) && art.has(forms.get(name)!)) return true;
    for (const table of [art.views, art.animations, art.frames, art.images]) {
      for (const known of table.keys()) {
        if (isFormOf(name, known)) return Boolean(forms.set(name, known));
      }
    }
    return false;
  }

  /**
   * A frame in these coats, made once for all the clips and views that show it. `key` tells them from
   * other coats, and `sources` are the scene's frames that they come from.
   */
  dress(wearer: Frame, coats: readonly Coat[], key: string, sources: Frame[]): Frame {
    let byKey = this.made.get(wearer);
    if (byKey === undefined) this.made.set(wearer, (byKey = new Map()));
    const known = byKey.get(key);
    const isCurrent = (source: Frame, i: number): boolean =>
      source === known!.sources[i] && source.image.revision <= known!.madeAt;
    if (known && sources.every(isCurrent)) return known.frame;
    const frame = new DressedFrame(wearer, coats, this.count);
    byKey.set(key, { frame, sources, madeAt: this.art.revision });
    return frame;
  }

  private readonly count = (texels: number): void => void (this.texels += texels);

  private slotOf(name: string, { image, tint, recolor }: WornLayer, self: Slot): Slot {
    const own = dyeOf(recolor);
    for (const one of [image, ...own.masks.map((mask) => mask.name)]) this.named.set(one, 'wear');
    // The wearer's mask `team` would fit no layer, which may have a `shield.team` of its own.
    const inherited = self.masks.map((mask) => ({ ...mask, name: `${image}.${mask.name}` }));
    const swaps = new Map([...self.dye.swaps, ...own.dye.swaps]);
    const dye = { swaps, tint: tint === undefined ? NO_TINT : parseColor(tint) };
    return { name, image, dye, masks: [...inherited, ...own.masks] };
  }
}

function dyeOf(recolor: Recolor | null | undefined): Pick<Slot, 'dye' | 'masks'> {
  const swaps = new Map<number, number>();
  const masks = [];
  for (const [key, value] of Object.entries(recolor ?? {})) {
    if (value === null) continue;
    const [old, color] = [colorOfKey(key), parseColor(value)];
    if (old === null) masks.push({ name: key, color });
    else swaps.set(old >>> 8, color);
  }
  return { dye: { swaps, tint: NO_TINT }, masks };
}
