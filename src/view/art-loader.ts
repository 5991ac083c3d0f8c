import type { Files } from '../formats/files.js';
import { InputError } from '../formats/input-error.js';
import { inTurns, missingAtlases, missingImages } from '../formats/load-art.js';
import type { Need } from '../formats/load-art.js';
import type { Scene } from '../scene/scene.js';
import { fetchFiles } from './fetch-files.js';

/** A file that takes longer is reported, although it may still come. In milliseconds. */
const PATIENCE = 15_000;
/** The pauses before the first try and those after it, which spare a server that keeps failing. */
const PAUSES = [0, 0, 250, 1000, 4000];

interface Errand {
  need: Need;
  tries: number;
  isUnderWay: boolean;
  error: Error | null;
  timer?: ReturnType<typeof setTimeout>;
}

export interface ArtListener {
  /** A file has failed, or is late. */
  failed(error: Error): void;
  /** The first failure of art that the scene still wants, whenever that changes. */
  standing(error: Error | null): void;
}

/** Loads the images and atlases that a scene comes to name while it is shown, each on its own. */
export class ArtLoader {
  private readonly scene: Scene;
  private readonly files: Files;
  private listener: ArtListener | null;
  /** What the scene lacks, atlases first. */
  private errands = new Map<string, Errand>();
  private standing: Error | null = null;
  private seenRequests = -1;
  private seenRevision = -1;
  private waiters: (() => void)[] = [];

  constructor(scene: Scene, listener: ArtListener, files: Files = fetchFiles()) {
    this.scene = scene;
    this.files = files;
    this.listener = listener;
  }

  update(): void {
    const { art, changes } = this.scene;
    // Any change may be the removal of what failed.
    const mayClear = this.standing !== null && this.seenRevision !== changes.revision;
    if (mayClear || this.seenRequests !== art.requests) this.survey();
  }

  /** Resolves once all that the scene names has arrived, has failed or is late. */
  settled(): Promise<void> {
    this.update();
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      this.tellWaiters();
    });
  }

  private tellWaiters(): void {
    const isBusy = [...this.errands.values()].some(({ isUnderWay, error }) => isUnderWay && !error);
    if (!isBusy || this.listener === null) for (const resolve of this.waiters.splice(0)) resolve();
  }

  dispose(): void {
    this.listener = null;
    this.tellWaiters();
    for (const { timer } of this.errands.values()) clearTimeout(timer);
  }

  /** Lists what is missing, and fetches it. What has failed waits until art is asked for again. */
  private survey(): void {
    if (this.listener === null) return;
    const { scene, errands: before } = this;
    const retry = this.seenRequests !== scene.art.requests;
    const errands = (this.errands = new Map<string, Errand>());
    const list = (need: Need): Errand => {
      const key = `${need.name}\n${need.path}`;
      const errand = before.get(key) ?? { need, tries: 0, isUnderWay: false, error: null };
      errands.set(key, errand);
      return errand;
    };
    // A name that nothing declares may be a frame of an atlas that is still to come.
    const awaitsAtlas = missingAtlases(scene)
      .map(list)
      .some(({ error }) => error === null);
    for (const need of missingImages(scene)) {
      if (!awaitsAtlas || scene.art.has(need.name)) list(need);
    }
    this.seenRequests = scene.art.requests;
    this.seenRevision = scene.changes.revision;

    const due = [...errands.values()].filter((one) => !one.isUnderWay && (retry || !one.error));
    for (const errand of due) errand.isUnderWay = true;
    due.sort((a, b) => a.tries - b.tries);
    void inTurns(due, (errand) => this.run(errand));
    const standing = [...errands.values()].find(({ error }) => error)?.error ?? null;
    if (standing !== this.standing) this.listener.standing((this.standing = standing));
  }

  private async run(errand: Errand): Promise<void> {
    const { need } = errand;
    const pause = PAUSES[errand.tries++] ?? PAUSES.at(-1);
    if (pause > 0) await new Promise((done) => (errand.timer = setTimeout(done, pause)));
    if (this.listener === null) return;
    errand.timer = setTimeout(() => {
      const reason = `has not arrived after ${PATIENCE / 1000} seconds`;
      this.fail(errand, new InputError(reason, { file: need.path }));
    }, PATIENCE);
    try {
      const adopt = await need.read(this.files);
      if (adopt) adopt();
      // An atlas brings further needs.
      if (!adopt || errand.error) this.survey();
    } catch (error) {
      this.fail(errand, error as Error);
    }
    clearTimeout(errand.timer);
    errand.isUnderWay = false;
    if (this.waiters.length > 0) this.tellWaiters();
  }

  private fail(errand: Errand, error: Error): void {
    if (error.message === errand.error?.message) return;
    errand.error = error;
    this.survey();
    this.tellWaiters();
    if ([...this.errands.values()].includes(errand)) this.listener?.failed(error);
  }
}
