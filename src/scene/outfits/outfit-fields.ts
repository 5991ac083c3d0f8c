import { checkName, checkObject, FieldError } from '../../math/checks.js';
import { checkColor, parseColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { listOf, oneOrList, orNull, recordOf, ruled, tableOf } from '../../math/rules.js';
import type { Check, Rule } from '../../math/rules.js';

/** New colours. A key is the exact colour to replace, or else the name of a mask. */
export type Recolor = Readonly<Record<string, ColorLike | null>>;

export interface WornLayer {
  /** The start of the names of its art: with `sword`, `hero/walk` brings `sword/walk`. */
  readonly image: string;
  readonly tint?: ColorLike | null;
  /** For this layer alone, over the wearer's. */
  readonly recolor?: Recolor | null;
}

/** Layers by slots of your own naming, from back to front. An empty slot is `null`. */
export type Wear = Readonly<Record<string, string | WornLayer | null>>;

/** For a facing, or `*` for any other, the slots from back to front. The wearer is `self`. */
export type WearOrder = Readonly<Record<string, readonly string[] | null>>;

/** @internal */
export interface OutfitSettings {
  readonly wear: Wear | null;
  readonly wearOrder: WearOrder | null;
  readonly recolor: Recolor | null;
}

/** @internal */
export const SELF = 'self';
const MAX_SLOTS = 64;
const MAX_COLORS = 1024;

/** @internal The colour that a key of `recolor` spells, as 0xRRGGBBAA, or `null` if it names a mask. */
export function colorOfKey(key: string): number | null {
  try {
    return parseColor(key);
  } catch {
    return null;
  }
}

/** Its copy is frozen, since a change in place could not be seen. */
function frozenTable<T>(
  of: Check<T>,
  most: number,
  checkKey: (field: string, key: string) => unknown = checkName,
): Check<Readonly<Record<string, T | null>>> {
  const check = tableOf(orNull(of));
  return ruled(check.rule as Rule, (field, value) => {
    const entries = Object.entries(checkObject(field, value));
    if (entries.length > most) {
      throw new FieldError(field, `has ${entries.length} keys, and the limit is ${most}`);
    }
    const given = entries.filter(([, item]) => item !== undefined);
    for (const [key] of given) checkKey(`${field}[${JSON.stringify(key)}]`, key);
    const table = check(field, Object.fromEntries(given));
    for (const item of Object.values(table)) Object.freeze(item);
    return Object.freeze(table);
  });
}

function checkColorOrMask(field: string, key: string): unknown {
  const isMeantAsColor = /^(#|\d+$|(rgb|hsl)a?\()/i.test(key);
  return isMeantAsColor ? parseColor(key, field) : checkName(field, key);
}

function checkSlot(field: string, key: string): unknown {
  if (key === SELF) throw new FieldError(field, `"${SELF}" is the wearer; name the slot otherwise`);
  return checkName(field, key);
}

/** @internal */
export const checkRecolor: Check<Recolor> = frozenTable(checkColor, MAX_COLORS, checkColorOrMask);

const checkLayer = recordOf<WornLayer>(
  { image: checkName, tint: checkColor, recolor: checkRecolor },
  ['image'],
);

/** @internal */
export const checkWear: Check<Wear> = frozenTable(
  oneOrList(checkName, checkLayer),
  MAX_SLOTS,
  checkSlot,
);

/** @internal */
export const checkWearOrder: Check<WearOrder> = frozenTable(
  listOf(checkName, 0, MAX_SLOTS + 1),
  MAX_SLOTS,
);
