// Shaders are shipped as text, which no minifier looks into.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import type { Plugin } from 'vite';
import { firstName } from './short-names.js';

const WORD = /(?<![\w.])[a-z_]\w*/gi;
const DECLARED = /\b(?:void|bool|u?int|float|[biu]?vec[234]|mat[234]) (\w+(?:, \w+(?=[,;]))*)/g;
const NUMBER = /^const (?:int|float) (\w+) = ([\d.]+);/gm;
/** Attributes, uniforms and macros are named from outside, and a struct's fields follow a dot. */
const KEPT = /\b(?:uniform|attribute) .*|\bstruct [^}]*|^#(?!define).*|\bmain\b/gm;

/** It is spliced into a shader of three's, and shares its names. */
const SPLICED = 'shaders/bake.frag.glsl';

const read = (file: string): string => readFileSync(file, 'utf8');
const withoutComments = (code: string): string => code.replace(/ *\/\/.*|^ +/gm, '');

/** One name for each word in all files, since they are joined in many ways. */
function chooseNames(root: string): Map<string, string> {
  const texts = (pattern: string): string[] =>
    globSync(pattern, { cwd: root, absolute: true, ignore: SPLICED }).sort().map(read);
  const code = withoutComments(texts('shaders/**/*.glsl').join('\n'));
  const glue = texts('src/render/**/*.ts').filter((text) => text.includes('.glsl?raw'));
  const quoted = withoutComments(glue.join('\n')).match(/'.*?'|`[^`]*`/g)!;
  const words = code.match(WORD)!;
  const taken = new Set([...words, ...quoted.join(' ').match(WORD)!, 'if', 'in', 'do']);
  const kept = new Set([...code.match(KEPT)!, ...quoted].join(' ').match(WORD));
  const declared = new Set([...code.matchAll(DECLARED)].flatMap(([, list]) => list.split(', ')));
  // These are in every bundle, and get the shortest names.
  const common = withoutComments(texts('shaders/{prelude,piece,band}*.glsl').join('\n')).match(
    WORD,
  )!;
  const count = (name: string): number => common.filter((word) => word === name).length;
  const names = new Map<string, string>();
  const [prelude] = texts('shaders/prelude.glsl');
  for (const [, name, value] of prelude.matchAll(NUMBER))
    if (!kept.has(name)) names.set(name, value);
  for (const name of [...declared].sort((a, b) => count(b) - count(a))) {
    if (kept.has(name) || names.has(name) || name.length < 3) continue;
    names.set(
      name,
      firstName((short) => !taken.has(short)),
    );
    taken.add(names.get(name)!);
  }
  return names;
}

/** Without `renames`, a compiler's errors stay readable. */
export function shortShaders(root: string, renames: boolean): Plugin {
  const names = renames ? chooseNames(root) : new Map<string, string>();
  return {
    name: 'short-shaders',
    enforce: 'pre',
    load: {
      filter: { id: /\.glsl\?raw$/ },
      handler(id) {
        const file = id.replace('?raw', '');
        this.addWatchFile(file);
        const tight = withoutComments(read(file))
          .replace(NUMBER, (line, name: string, value) => (names.get(name) === value ? '' : line))
          .replace(WORD, (word) => (file.endsWith(SPLICED) ? word : (names.get(word) ?? word)))
          .replace(/ *([-+,;=?:<>*/|&{}]) */g, '$1')
          .replace(/(\d\.)0\b/g, '$1')
          .replace(/ (?=!=)|(?<=if) (?=\()|(?<=\n)\n/g, '')
          .replace(/([;{}])\n+(?![\n#])/g, '$1');
        return `export default ${JSON.stringify(`${tight}\n`)};`;
      },
    },
  };
}
