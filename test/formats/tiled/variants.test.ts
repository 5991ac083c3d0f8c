import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { renderReference } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.js';
import { describeWithMaps, sharedMaps } from '../../support/shared-maps.js';
import { MAPS } from './small-maps.js';

const DOCTYPE = '<!DOCTYPE map SYSTEM "map.dtd">';
const TEXT = /\.(tm[xj]|ts[xj]|t[xj]|json)$/;

function awkward(path: string): string {
  const parts = path.split('/').map((part) => (/^\.*$/.test(part) ? part : `é #1 %20 ${part}`));
  return parts.join('/').replace(/\.\w+$/, (extension) => extension.toUpperCase());
}

/** The text as Windows tools and old versions of Tiled leave it, naming the awkward files. */
function resave(text: string): string {
  const separator = text.trimStart().startsWith('<') ? '\\' : '\\\\';
  const renamed = text.replace(/(?<=(?:source|image|template)(?:=|":\s*)")[^"]+/g, (path) =>
    awkward(path.replaceAll('\\/', '/')).replaceAll('/', separator),
  );
  const withDoctype = renamed.replace(/<!DOCTYPE.*>/, '').replace('<map ', `${DOCTYPE}\n<map `);
  return `\uFEFF${withDoctype.replace(/\r?\n/g, '\r\n')}`;
}

async function expectSamePicture(folder: string, file: string) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const copy = tempFolder(
    Object.fromEntries(
      names.map((name) => {
        const bytes = readFileSync(join(folder, name));
        return [awkward(name), TEXT.test(name) ? resave(bytes.toString()) : bytes];
      }),
    ),
  );
  const original = await loadScene(file);
  const variant = await loadScene(join(copy, awkward(relative(folder, file))));
  const zoom = Math.min(1, 500 / original.bounds().width);
  await expect(renderReference(variant, { zoom })).toMatchPicture(
    renderReference(original, { zoom }),
  );
}

describeWithMaps('with a BOM, CRLF, a DOCTYPE, backslashes and awkward names in upper case', () => {
  test.each(sharedMaps)('$name looks the same', ({ folder, file }) =>
    expectSamePicture(folder, file),
  );
});

test.each(['templates.tmx', 'current-json.tmj', 'old-json.tmj', 'zstd.tmx', 'embedded-image.tmx'])(
  '%s looks the same in those variants',
  (name) => expectSamePicture(MAPS, join(MAPS, name)),
);
