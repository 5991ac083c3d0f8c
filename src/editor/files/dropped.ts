import { unzipSync } from 'fflate';
import { NOT_AMONG_FILES, type Reader } from './level-files.js';

/** Files by path. Each is opened only when it is asked for. */
export type Folder = Map<string, () => Promise<Uint8Array>>;

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
const isHidden = (name: string): boolean => /(^|\/)(\.|node_modules\b|__MACOSX\b)/.test(name);

export const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
export const nameOf = (path: string): string => path.replace(/^.*\//s, '');
export const stemOf = (path: string): string => path.replace(/\.[^./]*$/, '');

/** Where `path` leads from a folder. */
export function joinPath(folder: string, path: string): string {
  const steps: string[] = [];
  for (const step of `${path.startsWith('/') ? '' : folder}${path}`.split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** The files that were chosen, with what is in each zip archive among them. */
export function chosenFiles(files: readonly File[]): Promise<Folder> {
  const paths = files.map((file) => [file.webkitRelativePath || file.name, () => bytesOf(file)]);
  return unpacked(new Map(paths as [string, () => Promise<Uint8Array>][]));
}

/** The same for a drop, which may hold folders. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Folder> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? unpacked(await collect(entries, new Map())) : chosenFiles([...files]);
}

/** Reads paths that start from `from`. A map made on Windows may spell them in another case. */
export function readerOf(folder: Folder, from: string): Reader {
  const loose = (path: string): string => path.normalize().toLowerCase();
  const byLooseName = new Map([...folder].map(([path, open]) => [loose(path), open]));
  return {
    async read(path) {
      const whole = joinPath(from, path);
      const open = folder.get(whole) ?? byLooseName.get(loose(whole));
      if (open) return open();
      throw new Error(NOT_AMONG_FILES);
    },
    list: async () => [...folder.keys()].filter((path) => folderOf(path) === from).map(nameOf),
  };
}

async function unpacked(given: Folder): Promise<Folder> {
  const folder: Folder = new Map();
  for (const [path, open] of given) {
    if (isHidden(path)) continue;
    if (!/\.zip$/i.test(path)) {
      folder.set(path, open);
      continue;
    }
    const entries = unzipSync(await open(), { filter: ({ name }) => !isHidden(name) });
    for (const [name, bytes] of Object.entries(entries)) {
      if (!name.endsWith('/')) folder.set(`${stemOf(path)}/${name}`, async () => bytes);
    }
  }
  return folder;
}

async function collect(entries: FileSystemEntry[], folder: Folder): Promise<Folder> {
  for (const entry of entries.filter(({ name }) => !isHidden(name))) {
    if (entry.isFile) {
      const open = (): Promise<File> =>
        new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      folder.set(entry.fullPath.slice(1), async () => bytesOf(await open()));
      continue;
    }
    // A reader gives a large folder in batches, and an empty one at the end.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((done, fail) => reader.readEntries(done, fail));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      await collect(batch, folder);
    }
  }
  return folder;
}
