import type { Files } from '../formats/files.js';
import type { Scene } from '../scene/scene.js';
import type { ArtListener, ArtLoader } from './art-loader.js';

/** Imports an `ArtLoader` once a scene names any art. */
export class LazyArtLoader {
  private loader: ArtLoader | null = null;
  private listener: ArtListener | null;
  private seenRequests = 0;
  private readonly scene: Scene;
  private readonly files: Files | undefined;

  constructor(scene: Scene, listener: ArtListener, files?: Files) {
    this.scene = scene;
    this.listener = listener;
    this.files = files;
  }

  update(): void {
    const { scene } = this;
    if (this.loader !== null) return this.loader.update();
    if (this.seenRequests === scene.art.requests) return;
    this.seenRequests = scene.art.requests;
    import('./reading.js').then(
      ({ ArtLoader }) =>
        this.listener && (this.loader ??= new ArtLoader(scene, this.listener, this.files)).update(),
      (error: Error) => this.listener?.failed(error),
    );
  }

  dispose(): void {
    this.listener = null;
    this.loader?.dispose();
  }
}
