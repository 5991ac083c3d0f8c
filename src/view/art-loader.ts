import type { Files } from '../formats/files.js';
import { loadArt, missingImages } from '../formats/load-art.js';
import type { Scene } from '../scene/scene.js';

/** Loads the images and atlases that a scene comes to name while it is shown. */
export class ArtLoader {
  private readonly scene: Scene;
  private readonly files: Files;
  /** Called with the failure, and with `null` once nothing is missing any more. */
  private report: ((error: unknown) => void) | null;
  private seenRequests = -1;
  /** While art is missing after a failure: the scene's revision at the last look. */
  private failedAt = -1;
  private busy = false;

  constructor(scene: Scene, files: Files, report: (error: unknown) => void) {
    this.scene = scene;
    this.files = files;
    this.report = report;
  }

  update(): void {
    const { art, changes } = this.scene;
    if (this.busy) return;
    if (this.seenRequests !== art.requests) {
      void this.load();
    } else if (this.failedAt >= 0 && this.failedAt !== changes.revision) {
      const atlasesLoaded = art.loadedAtlases.size === art.atlases.size;
      if (atlasesLoaded && missingImages(this.scene).size === 0) this.recover();
      else this.failedAt = changes.revision;
    }
  }

  dispose(): void {
    this.report = null;
  }

  private async load(): Promise<void> {
    const { scene } = this;
    this.busy = true;
    this.seenRequests = scene.art.requests;
    try {
      await loadArt(scene, this.files);
      if (this.failedAt >= 0) this.recover();
    } catch (error) {
      this.failedAt = scene.changes.revision;
      this.report?.(error);
    }
    this.busy = false;
    if (this.report) this.update();
  }

  private recover(): void {
    this.failedAt = -1;
    this.report?.(null);
  }
}
