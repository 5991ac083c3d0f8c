import type { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Scene } from '../../scene/scene.js';

/**
 * @internal What chunks call a scene's layers. A layer keeps its first name here, also while it is
 * removed, since an undo may bring it back. The second of one name has ` #2` after it.
 */
export class LayerNames {
  private readonly names = new Map<Layer, string>();

  constructor(private readonly scene: Scene) {}

  /** Those whose cells come and go. A transient one does so only if a chunk has named it. */
  tileLayers(): [name: string, layer: TileLayer][] {
    for (const layer of this.scene.layers) if (!layer.transient) this.nameOf(layer);
    return [...this.names].flatMap(([layer, name]): [string, TileLayer][] =>
      layer instanceof TileLayer ? [[name, layer]] : [],
    );
  }

  streams(layer: TileLayer): boolean {
    return !layer.transient || this.names.has(layer);
  }

  nameOf(layer: Layer): string {
    const known = this.names.get(layer);
    if (known !== undefined) return known;
    let name = layer.name.normalize();
    for (let n = 2; this.find(name, layer.type); n++) name = `${layer.name.normalize()} #${n}`;
    this.names.set(layer, name);
    return name;
  }

  /** It is added to the scene if there is none. */
  layerOf(name: string, type: 'tiles' | 'objects'): Layer {
    const { scene } = this;
    const wanted = name.normalize();
    for (const layer of scene.layers) {
      if (!layer.transient || layer.name.normalize() === wanted) this.nameOf(layer);
    }
    const found = this.find(wanted, type);
    if (found) return found;
    const layer = type === 'tiles' ? scene.addTileLayer({ name }) : scene.addObjectLayer({ name });
    this.nameOf(layer);
    return layer;
  }

  private find(name: string, type: Layer['type']): Layer | undefined {
    for (const [layer, own] of this.names) if (own === name && layer.type === type) return layer;
    return undefined;
  }
}
