import { readScene } from 'dimetric';
import { strToU8, zipSync } from 'fflate';
import { joinPath, stemOf } from './dropped.js';
import { LevelFiles } from './level-files.js';
import type { Level } from './level.js';

/** Long enough for any browser to have begun a download. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, content: Blob | string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** A saved level and each file that it needs, by their paths from its folder. */
async function filesOf(level: Level, text: string): Promise<[string, Uint8Array][]> {
  const files = new LevelFiles(new Map([[level.name, strToU8(text)]]), level.files);
  await readScene(level.name, files);
  return [...files.seen];
}

/** Downloads a level, in a zip archive if it has art of its own. Gives the download's name. */
export async function downloadLevel(level: Level, text: string): Promise<string> {
  const files = (await filesOf(level, text)).filter(([path]) => !/^\w{2,}:/.test(path));
  if (files.length === 1) {
    download(level.name, text);
    return level.name;
  }
  // Art may lie above the level's folder, so the archive starts where they part.
  const { folder } = level.base;
  let entries = files.map(([path, bytes]) => [joinPath(folder, path), bytes] as const);
  for (const step of folder.split('/')) {
    if (!entries.every(([path]) => path.startsWith(`${step}/`))) break;
    entries = entries.map(([path, bytes]) => [path.slice(step.length + 1), bytes]);
  }
  const name = `${stemOf(level.name)}.zip`;
  download(name, zipSync(Object.fromEntries(entries), { level: 1 }));
  return name;
}

/** One page that shows the level, and needs no other file and no network. */
export async function pageOf(level: Level): Promise<string> {
  const { default: script } = await import('../page/player.js?script');
  const files = (await filesOf(level, level.text())).map(([path, data]) => [path, toBase64(data)]);
  // No name can end its element once it has no `<`.
  const json = JSON.stringify({ name: level.name, files }).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dimetric</title>
<canvas style="position: fixed; inset: 0; width: 100%; height: 100%; background: #1f262c"></canvas>
<script type="application/json">${json}</script>
<script src="data:text/javascript;base64,${toBase64(strToU8(script))}"></script>
</html>
`;
}

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(text);
}
