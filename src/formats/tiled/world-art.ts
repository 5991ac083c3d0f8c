import type { Art } from '../../scene/art/art.js';
import type { Scene } from '../../scene/scene.js';
import { resolvePath } from '../paths.js';

/** What a map's names of art and ids of tiles have become in its world. */
export interface Adopted {
  nameOf(name: string): string;
  /** By the map's own id. */
  ids: number[];
}

/** Gives a world's scene the art and the kinds of tile of its maps. What they share, it has once. */
export class WorldArt {
  private readonly names = new Map<string, string>();
  private readonly ids = new Map<string, number>();

  constructor(private readonly scene: Scene) {}

  /** `file` is the map's, from the world's. */
  adopt(map: Scene, file: string): Adopted {
    const known = new Map<string, string>();
    const nameOf = (name: string): string => {
      if (!known.has(name)) known.set(name, this.copy(map.art, name, file, nameOf));
      return known.get(name)!;
    };
    const seen = new Map<string, number>();
    const ids = map.tiles.kinds.map(({ own: settings }) => {
      const options = { ...settings, image: settings.image && nameOf(settings.image) };
      const form = JSON.stringify(options);
      // A map's own kinds stay apart, so that the first map's ids are still its gids.
      const key = `${seen.set(form, (seen.get(form) ?? 0) + 1).get(form)} ${form}`;
      if (!this.ids.has(key)) this.ids.set(key, this.scene.tiles.add(options));
      return this.ids.get(key)!;
    });
    return { nameOf, ids: [0, ...ids] };
  }

  private copy(from: Art, name: string, file: string, nameOf: Adopted['nameOf']): string {
    const { art } = this.scene;
    const views = from.views.get(name)?.map(nameOf);
    if (views) return this.claim(name, views, (own) => art.setViews(own, views));
    const clip = from.animations.get(name);
    if (clip) {
      const options = { ...clip, frames: clip.frames.map(nameOf) };
      return this.claim(name, options, (own) => art.setAnimation(own, options));
    }
    const frame = from.frames.get(name)?.options;
    if (frame) {
      const options = { ...frame, image: nameOf(frame.image) };
      return this.claim(name, options, (own) => art.setFrame(own, options));
    }
    const { options: given, pixels } = from.images.get(name)!;
    const options = {
      ...given,
      src: resolvePath(file, given.src ?? name),
      depth: given.depth && { ...given.depth, src: nameOf(given.depth.src) },
      normal: given.normal && nameOf(given.normal),
    };
    return this.claim(
      options.src.startsWith('data:') ? 'embedded image' : options.src,
      options,
      (own) => {
        art.defineImage(own, options);
        art.adopt(own, pixels!);
      },
    );
  }

  /** The name that such art has already, or else a free one, under which it is added. */
  private claim(wanted: string, form: object, add: (name: string) => void): string {
    const key = JSON.stringify([wanted, form]);
    let name = this.names.get(key);
    if (name !== undefined && this.scene.art.has(name)) return name;
    name = wanted;
    for (let n = 2; this.scene.art.has(name); n++) name = `${wanted} (${n})`;
    add(name);
    this.names.set(key, name);
    return name;
  }
}
