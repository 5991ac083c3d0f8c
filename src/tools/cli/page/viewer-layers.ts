import type GUI from 'lil-gui';
import type { Scene } from '../../../scene/scene.js';

/** A switch for each layer. What the user has switched outlasts a reload, until the file changes it. */
export class LayerSwitches {
  private folder: GUI | undefined;
  /** For each layer that the user has switched: whether the file showed it. */
  private readonly switched = new Map<string, boolean>();

  constructor(private readonly gui: GUI) {}

  show(scene: Scene): void {
    const { switched } = this;
    this.folder?.destroy();
    this.folder = this.gui.addFolder('Layers');
    for (const layer of scene.layers.toReversed()) {
      const namesakes = scene.layers.filter(({ name }) => name === layer.name);
      const key = `${namesakes.indexOf(layer)} ${layer.name}`;
      const inFile = layer.visible;
      if (switched.get(key) === inFile) layer.visible = !inFile;
      else switched.delete(key);
      const control = this.folder.add(layer, 'visible').name(`${layer.name} (${layer.band})`);
      control.onChange((visible: boolean) =>
        visible === inFile ? switched.delete(key) : switched.set(key, inFile),
      );
    }
  }
}
