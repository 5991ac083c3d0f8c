import { loadCodeFor } from '../render/on-demand.js';
import type { Wanted } from '../render/on-demand.js';
import type { Scene } from '../scene/scene.js';
import type { LoadOptions } from './load-scene.js';

/** Loads one scene at a time: asking for another gives up the one under way. */
export class Loader {
  private current: AbortController | null = null;

  /** `show` and `fail` are called only for the last load that was asked for. */
  load(
    url: string | URL,
    options: LoadOptions & Omit<Wanted, 'scene'>,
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
    const shown = import('./reading.js').then(async ({ loadScene }) => {
      const scene = await loadScene(url, { ...options, signal });
      await loadCodeFor({ scene, mode: options.mode, turn: options.turn });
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
