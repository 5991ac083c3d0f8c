import { fetchFiles, type Files, type Pixels } from 'dimetric';

export type Reader = Pick<Files, 'read' | 'list'>;

export const NOT_AMONG_FILES = 'it is not among the files; drop the folder that holds it all';

const browser = fetchFiles();

export async function decodeImage(bytes: Uint8Array): Promise<Pixels> {
  const url = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  try {
    return await browser.readImage(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

const isInline = (path: string): boolean => /^data:/i.test(path);

/** A level's files: those that only this page has, and behind them those of a store or a folder. */
export class LevelFiles implements Files {
  /** All that has been read, by path. */
  readonly seen = new Map<string, Uint8Array>();

  constructor(
    readonly held = new Map<string, Uint8Array>(),
    private readonly behind?: Reader,
  ) {}

  async read(path: string): Promise<Uint8Array> {
    if (isInline(path)) return browser.read(path);
    const bytes = this.held.get(path) ?? this.seen.get(path) ?? (await this.behind?.read(path));
    if (!bytes) throw new Error(NOT_AMONG_FILES);
    this.seen.set(path, bytes);
    return bytes;
  }

  async readImage(path: string): Promise<Pixels> {
    return isInline(path) ? browser.readImage(path) : decodeImage(await this.read(path));
  }

  async list(folder: string): Promise<string[]> {
    return (await this.behind?.list?.(folder)) ?? [];
  }
}
