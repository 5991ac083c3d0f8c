import { IsoCamera } from '../../render/index.js';

/** A camera that tells its view when the user moves it directly. */
export class WatchedCamera extends IsoCamera {
  onMove?: () => void;

  override updateProjectionMatrix(): void {
    super.updateProjectionMatrix();
    this.onMove?.();
  }
}
