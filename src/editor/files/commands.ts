import { listArt, loadArt, Scene } from 'dimetric';
import { bake, copyAtlases, fitPictures, packSource, sortFiles, titleOf } from '../art/import.js';
import { kitFor } from '../art/kit.js';
import type { Pack } from '../art/pack.js';
import type { Messages } from '../messages.js';
import { Refusal } from '../refusal.js';
import { chosenFiles, stemOf, type Folder } from './dropped.js';
import { download, downloadLevel, pageOf } from './export.js';
import { LevelFiles } from './level-files.js';
import type { Level } from './level.js';
import { droppedLevel, newLevel, storedLevel } from './open.js';
import type { Home, NewLevelOptions } from './open.js';

/** @internal What the commands need of the editor. */
export interface FilesHost {
  readonly level: Level;
  readonly messages: Messages;
  /** Ends what is under way, and commits it. */
  settle(): void;
  show(level: Level): void;
  didImport(atlas: string, names: string[]): void;
  picture(): Promise<Blob>;
}

const ONLY_ART = 'Only add the art';
/** How far a pack's diamond may be from the level's, as a share, and be made to fit without asking. */
const ALIKE = 0.03;

/** New, open, save, export and import. Each tells the user of a failure, and gives whether it was done. */
export class FileCommands {
  private readonly host: FilesHost;
  private readonly home: Home;
  private isSaving = false;
  private saves = 0;

  /** @internal */
  constructor(host: FilesHost, home: Home) {
    this.host = host;
    this.home = home;
  }

  /** Whether the page has a store, whose level `reopen` brings back. */
  get hasStore(): boolean {
    return this.home.store !== null;
  }

  /** Writes the level to its store, or else downloads it. */
  save(): Promise<boolean> {
    return this.attempt('Not saved', null, () => this.write());
  }

  /** `size` is the number of cells along each side. */
  startNew(size?: number): Promise<boolean> {
    return this.attempt('No new level', null, () => this.replaceWithNew({ size }));
  }

  /** Opens the store's level as it now is. */
  reopen(): Promise<boolean> {
    const open = (): Promise<Level> => storedLevel(this.home, this.home.store!);
    return this.attempt('Not opened', null, () => this.replace(open));
  }

  /** Opens the level or the Tiled map among some files. If there is none, it adds them as art. */
  open(files: readonly File[]): Promise<boolean> {
    return this.openFolder(chosenFiles(files), 'level');
  }

  /** Adds pictures, a sheet, atlases or glTF models to the palette. */
  addArt(files: readonly File[]): Promise<boolean> {
    return this.openFolder(chosenFiles(files), 'art');
  }

  /** @internal A pack may come with a sample map. Unless one is `wanted`, the user is asked. */
  openFolder(files: Promise<Folder>, wanted?: 'level' | 'art'): Promise<boolean> {
    // It may fail before `attempt` comes to wait for it.
    files.catch(() => {});
    return this.attempt('Not opened', 'Reading the files…', async () => {
      const folder = await files;
      const { levels, atlases, models, pictures } = await sortFiles(folder);
      const hasArt = atlases.length + models.length + pictures.length > 0;
      const choices = wanted === 'art' && hasArt ? [] : [...levels];
      if (hasArt && !(wanted === 'level' && levels.length > 0)) choices.push(ONLY_ART);
      const ask = (): Promise<string | null> =>
        this.host.messages.ask('Open which?', 'These files can be used in several ways.', choices);
      const choice = choices.length > 1 ? await ask() : choices[0];
      if (choice === null) return false;
      if (levels.includes(choice))
        return this.replace(() => droppedLevel(this.home, folder, choice));
      if (atlases.length > 0) return this.addPack(await copyAtlases(folder, atlases));
      if (models.length + pictures.length > 0) return this.importArt(folder, models, pictures);
      throw new Refusal('These files hold no level, Tiled map, picture, atlas or glTF model.');
    });
  }

  /** Gives a level the art that a new one starts with. */
  addKit(): Promise<boolean> {
    return this.attempt('Not added', null, async () =>
      this.addPack(await kitFor(this.host.level.scene.projection)),
    );
  }

  exportPicture(): Promise<boolean> {
    return this.exportAs('png', () => this.host.picture());
  }

  exportPage(): Promise<boolean> {
    return this.exportAs('html', () => pageOf(this.host.level));
  }

  /** Downloads the level with its art, whether or not it has a store. */
  downloadCopy(): Promise<boolean> {
    return this.attempt('Not downloaded', 'Packing…', async () => {
      const { level } = this.host;
      return Boolean(await downloadLevel(level, level.text()));
    });
  }

  /** @internal Asks the store whether the file is still what was opened or saved. */
  async watch(): Promise<void> {
    const { level } = this.host;
    const { saves, isSaving } = this;
    if (!level.store || isSaving) return;
    const fault = await level.store.version().then(
      (version) => (version === level.base.version ? null : 'changed'),
      () => 'unreachable' as const,
    );
    if (saves !== this.saves || fault === level.fault) return;
    level.fault = fault;
    level.onChange(null);
  }

  private async attempt(
    failure: string,
    doing: string | null,
    work: () => Promise<boolean>,
  ): Promise<boolean> {
    const { host } = this;
    try {
      host.settle();
      if (host.messages.notice?.kind === 'warning') host.messages.dismiss();
      if (doing) await host.messages.busy(doing);
      return await work();
    } catch (error) {
      const { message } = error as Error;
      host.messages.warn(error instanceof Refusal ? message : `${failure}: ${message}`);
      return false;
    } finally {
      await host.messages.busy(null);
    }
  }

  private exportAs(extension: string, make: () => Promise<Blob | string>): Promise<boolean> {
    return this.attempt('Not exported', 'Exporting…', async () => {
      download(`${stemOf(this.host.level.name)}.${extension}`, await make());
      return true;
    });
  }

  private async write(): Promise<boolean> {
    if (this.isSaving) return false;
    const { level, messages } = this.host;
    this.isSaving = true;
    this.saves++;
    return level
      .saveBy(async (text) => {
        if (level.store) return this.writeToStore(level, text);
        messages.tell(`Downloaded ${await downloadLevel(level, text)}.`);
        return undefined;
      })
      .finally(() => (this.isSaving = false));
  }

  private async writeToStore(level: Level, text: string): Promise<string | null> {
    const { name, base } = level;
    const store = level.store!;
    const mayReplace = async (title: string, why: string): Promise<boolean> =>
      (await this.host.messages.ask(title, why, ['Replace it'])) !== null;
    const isOverOld = !base.isSaved && base.version !== null;
    if (
      isOverOld &&
      !(await mayReplace(`Replace ${name}?`, 'It holds the level before this one.'))
    ) {
      return null;
    }
    const folders = listArt(level.scene).atlases.map((path) => /^art\/[^/]+\//.exec(path)?.[0]);
    const isUsed = (path: string): boolean => folders.some((one) => one && path.startsWith(one));
    const art = new Map([...level.files.held].filter(([path]) => isUsed(path)));
    for (let known = base.version ?? null; ;) {
      const version = await store.save(text, art, known);
      if (version !== null) return version;
      known = await store.version();
      level.fault = 'changed';
      const why = 'Another program or another tab has written it. Saving would replace that.';
      if (!(await mayReplace(`${name} has changed`, why))) return null;
    }
  }

  /** The level that is open stays so unless the other opens whole. */
  private async replace(open: () => Promise<Level>): Promise<boolean> {
    const { host } = this;
    if (host.level.hasEdits) {
      const text = `${host.level.name} has changes that are not saved.`;
      const answer = await host.messages.ask('Save first?', text, ['Save', 'Discard them']);
      if (answer === null || (answer === 'Save' && !(await this.write()))) return false;
    }
    const [old, level] = [host.level, await open()];
    host.show(level);
    await old.draft.erase();
    await old.draft.close();
    level.keepDraft();
    return true;
  }

  private replaceWithNew(options: NewLevelOptions): Promise<boolean> {
    return this.replace(() => {
      const { store, base } = this.host.level;
      return newLevel(this.home, options, store ? base : undefined);
    });
  }

  private async importArt(folder: Folder, models: string[], pictures: string[]): Promise<boolean> {
    const { messages, level } = this.host;
    const { scene } = level;
    const title = titleOf(models.length > 0 ? models : pictures, listArt(scene).names);
    if (models.length > 0) {
      await messages.busy('Baking the models…');
      return this.addPack(await packSource(title, await bake(folder, models, title, scene)));
    }
    await messages.busy('Finding the feet, views and shapes…');
    const source = await fitPictures(folder, pictures, title, scene);
    const projection = source.projection!;
    const { tileWidth, tileHeight } = scene.projection;
    const stretch = (tileHeight / tileWidth) * (projection.tileWidth / projection.tileHeight);
    if (Math.abs(stretch - 1) > ALIKE) {
      const text = `It is drawn for cells of ${projection.tileWidth}×${projection.tileHeight}, and this level's are ${tileWidth}×${tileHeight}.`;
      const choices = ['Fit it to this level', 'Start a level for it'];
      const answer = await messages.ask('This art is seen from another angle', text, choices);
      if (answer === null) return false;
      await messages.busy('Packing…');
      if (answer === choices[1]) {
        return this.replaceWithNew({ pack: { ...(await packSource(title, source)), projection } });
      }
    }
    const { refitAtlas } = await import('dimetric/art');
    return this.addPack(await packSource(title, refitAtlas(source, scene.projection)));
  }

  private async addPack(pack: Pack): Promise<boolean> {
    const { level, messages } = this.host;
    const { scene, files } = level;
    const before = listArt(scene);
    if (pack.atlases.every((path) => before.atlases.includes(path))) {
      throw new Refusal('The level has this art already.');
    }
    // Two atlases must not share a name, and the level is to stay as it is if they do.
    const trial = new Scene();
    for (const path of [...before.atlases, ...pack.atlases]) trial.art.addAtlas(path);
    await loadArt(trial, new LevelFiles(pack.files, files));

    for (const [path, bytes] of pack.files) files.held.set(path, bytes);
    for (const path of pack.atlases) scene.art.addAtlas(path);
    await loadArt(scene, files);
    const known = new Set(before.names);
    const names = listArt(scene).names.filter((name) => !known.has(name));
    this.host.didImport(pack.atlases[0], names);
    messages.tell('The art is in the palette.');
    return true;
  }
}
