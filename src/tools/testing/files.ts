import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { readDataUrl } from '../../formats/data-url.js';
import { InputError } from '../../formats/input-error.js';
import { isUrl } from '../../formats/paths.js';

const MAX_FILE_BYTES = 500 * 2 ** 20;

/** Names the file and says in words what the operating system said in a code. */
function fileError(error: unknown, file: string, action: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`cannot ${action}: ${reason}`, { file }, { cause: error }) : error;
}

/** The path that a `file:` URL stands for. Any other name stays as it is. */
export function localPath(file: string | URL): string {
  const name = String(file);
  // Under jsdom, Vite makes `new URL(name, import.meta.url)` an address on a page that is not there.
  const page = `${globalThis.location?.origin}/`;
  if (!name.startsWith(page)) return /^file:/i.test(name) ? fileURLToPath(name) : name;
  const path = name.slice(page.length);
  return path.startsWith('@fs/')
    ? fileURLToPath(`file:///${path.slice(4)}`)
    : resolve(decodeURI(path));
}

/** A page finds `/hero.png` in its project's `public/` or `static/` folder, and so do we. */
export function servedPath(path: string): string {
  if (isUrl(path) || existsSync(path)) return path;
  return ['public', 'static'].map((folder) => join(folder, path)).find(existsSync) ?? path;
}

/** The bytes of a local file or a `data:` URL. Nothing is fetched from a network. */
export async function readInputFile(name: string): Promise<Uint8Array> {
  const file = localPath(name);
  if (/^data:/i.test(file)) return readDataUrl(file);
  if (isUrl(file)) throw new InputError('only local files are read here, not URLs', { file });
  try {
    const stats = await stat(file);
    if (!stats.isFile()) {
      throw new InputError(stats.isDirectory() ? 'is a folder' : 'is not a plain file', { file });
    }
    if (stats.size > MAX_FILE_BYTES) {
      throw new InputError(`has ${stats.size} bytes; the limit is ${MAX_FILE_BYTES}`, { file });
    }
    return await readFile(file);
  } catch (error) {
    throw fileError(error, file, 'be read');
  }
}

/** The names in a local folder, but for those of folders. */
export async function listFolder(folder: string): Promise<string[]> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    return entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  } catch (error) {
    throw fileError(error, folder, 'be listed');
  }
}

/**
 * Writes each file beside its place, and renames them only once all are complete, so that a
 * failure leaves what was there before. Missing folders are made.
 */
export async function writeFilesAtomically(
  files: Record<string, string | Uint8Array>,
): Promise<void> {
  const drafts: { draft: string; target: string }[] = [];
  let file = '';
  try {
    for (file of Object.keys(files)) {
      const old = await stat(file).catch(() => undefined);
      if (old?.isDirectory()) throw new InputError('cannot be written: it is a folder', { file });
      if (old && !old.isFile()) {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        await writeFile(file, files[file]);
        continue;
      }
      const target = old ? await realpath(file) : file;
      const draft = join(dirname(target), `.${randomUUID()}.tmp`);
      await mkdir(dirname(target), { recursive: true });
      drafts.push({ draft, target });
      await writeFile(draft, files[file], { mode: old?.mode });
    }
    for (const { draft, target } of drafts) {
      file = target;
      await rename(draft, target);
    }
  } catch (error) {
    await Promise.all(drafts.map(({ draft }) => rm(draft, { force: true })));
    throw fileError(error, file, 'be written');
  }
}
