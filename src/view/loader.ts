import type { Scene } from '../scene/scene.js';
import { loadScene, type LoadOptions } from './load-scene.js';

/** Loads one scene at a time: asking for another gives up the one under way. */
export class Loader {
  private current: AbortController | null = null;

  /** `show` and `fail` are called only for the last load that was asked for. */
  load(
    url: string | URL,
    options: LoadOptions,
    show: (scene: Scene) => void,
    fail: (error: unknown) => void,
  ): Promise<Scene> {
    this.cancel();
    const current = (this.current = new AbortController());
    const { signal } = current;
    // `AbortSignal.any` would need Safari 17.4.
    const giveUp = (): void => current.abort(options.signal?.reason);
    if (options.signal?.aborted) giveUp();
    options.signal?.addEventListener('abort', giveUp, { signal });
    const shown = loadScene(url, { ...options, signal }).then((scene) => {
      signal.throwIfAborted();
      show(scene);
      return scene;
    });
    // This also makes a failure that nobody awaits an event, and not an unhandled rejection.
    shown.catch((error: unknown) => error === signal.reason || fail(error));
    return shown;
  }

  cancel(): void {
    this.current?.abort();
  }
}
