/** How the names of a wearer's art lead to those of what it wears, and to its facing. */
import type { ArtRef } from '../art/art-ref.js';
import type { Art } from '../art/art.js';

const SEPARATOR = /[-/_@.# ]/g;
/** Aseprite names a frame of a split layer `hero (sword) 0.aseprite`. */
const ASEPRITE_LAYER = /\([^()]*\)(?=[^()]*$)/;

/** What a name stands for, if it has any art. */
export function artNamed(art: Art, name: string): ArtRef | undefined {
  const ref = art.refs.get(name.normalize());
  return ref && (ref.frame || ref.views || ref.animated) ? ref : undefined;
}

/** The art of `worn` that goes with the wearer's art `shown`. The longest shared ending wins. */
export function matchOf(art: Art, worn: string, shown: string): ArtRef | undefined {
  const names = [`${shown}.${worn}`, `${worn}/${shown}`];
  if (ASEPRITE_LAYER.test(shown)) names.push(shown.replace(ASEPRITE_LAYER, () => `(${worn})`));
  for (const { index } of shown.matchAll(SEPARATOR)) {
    const ending = shown.slice(index);
    names.push(`${shown.slice(0, index)}.${worn}${ending}`, worn + ending);
  }
  for (const name of names) {
    const match = artNamed(art, name);
    if (match) return match;
  }
  return undefined;
}

/** Whether `matchOf` could give this name for `worn`, with some wearer. */
export function isFormOf(worn: string, name: string): boolean {
  const marked = `.${name}.`.normalize();
  const own = worn.normalize();
  if (marked.includes(`(${own})`)) return true;
  const rests = marked.split(`.${own}`).slice(1);
  return rests.some((rest) => rest.search(SEPARATOR) === 0);
}

/** Of some facings, the last that stands in a name as whole words. The longer of two wins. */
export function facingIn(name: string, facings: readonly string[]): string | undefined {
  const spaced = (text: string): string => ` ${text.toLowerCase().replace(SEPARATOR, ' ')} `;
  const found = facings
    .map((facing) => ({ facing, at: spaced(name).lastIndexOf(spaced(facing)) }))
    .filter(({ at }) => at >= 0);
  found.sort((a, b) => b.at + b.facing.length - (a.at + a.facing.length) || a.at - b.at);
  return found[0]?.facing;
}
