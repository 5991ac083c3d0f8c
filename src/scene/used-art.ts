import type { ArtRef } from './art/art-ref.js';
import { show } from '../math/checks.js';
import { DressedArt } from './outfits/dressed-art.js';
import type { Scene } from './scene.js';

/**
 * @internal Visits the art that entities, layers, tiles and animations name, without looking at
 * each entity. `place` finds where a file would have it.
 */
export function visitUsedArt(
  scene: Scene,
  visit: (ref: ArtRef, place: () => string) => void,
): void {
  const { art, layers, tiles } = scene;
  for (const ref of scene.index.users.used) {
    const at = (field: string) => (): string =>
      `entities[${scene.entities.findIndex((one) => one.art === ref)}].${field}`;
    visit(ref.bare, at('image'));
    if (!(ref instanceof DressedArt)) continue;
    const { worn, unmatched, outfit } = ref.update();
    for (const one of worn) visit(one, at('wear'));
    for (const name of unmatched) {
      if (!outfit.hasArtFor(name)) visit(art.lookUp(name), at(outfit.named.get(name)!));
    }
  }
  for (const door of scene.index.doors) {
    const place = (key: string) => () => `entities[${scene.entities.indexOf(door)}].${key}`;
    const { image, whenOpen } = door.settings;
    if (image !== null) visit(art.lookUp(image), place('image'));
    if (whenOpen?.image) visit(art.lookUp(whenOpen.image), place('whenOpen.image'));
  }
  layers.forEach((one, i) => one.art && visit(one.art, () => `layers[${i}].image`));
  tiles.kinds.forEach((one, i) => one.art && visit(one.art, () => `tiles[${i}].image`));
  for (const name of art.animations.keys())
    visit(art.refs.get(name)!, () => `animations[${show(name)}]`);
}

/**
 * Frees the images that nothing shows, with their maps, and gives their names. Those that a frame,
 * an animation or a set of views names are kept, and so is what a mover, an effect or an outfit may yet show.
 */
export function removeUnusedImages(scene: Scene): string[] {
  const { art } = scene;
  const used = new Set([...art.frames.values()].map(({ image }) => image.name));
  const use = ({ steps }: ArtRef): void => steps.forEach(({ name }) => used.add(name));
  visitUsedArt(scene, use);
  for (const name of art.views.keys()) use(art.refs.get(name)!);
  for (const name of [...art.reservers].flatMap(({ reservedArt }) => reservedArt)) {
    const ref = art.refs.get(name.normalize());
    if (ref) use(ref);
  }
  const unused = [...art.images.values()].filter(
    ({ name }) => !used.has(name) && !scene.wardrobe.mayShow(name),
  );
  // Maps come last, when it is known whether their images stay.
  return unused
    .sort((a, b) => (a.mapOf?.size ?? 0) - (b.mapOf?.size ?? 0))
    .filter(({ name, mapOf }) => !mapOf?.size && art.removeImage(name))
    .map(({ name }) => name);
}
