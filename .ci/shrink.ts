// Rewrites the source for the build, in ways that need its types and that a user's minifier cannot.
import { join } from 'node:path';
import ts from 'typescript';
import { normalizePath, type Plugin } from 'vite';
import { inlineNumbers } from './constants.js';
import { shortenMembers } from './short-names.js';

export interface Edit {
  node: ts.Node;
  text: string;
}

/** `entries` are the modules that users import, and `others` any more that are built with them. */
export function shrink(root: string, entries: string[], others: string[]): Plugin {
  const inRoot = (files: string[]): string[] =>
    files.map((file) => normalizePath(join(root, file)));
  let edits: { file: string; start: number; end: number; text: string }[] = [];
  return {
    name: 'shrink',
    apply: 'build',
    enforce: 'pre',
    buildStart() {
      const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), (file) =>
        ts.sys.readFile(file),
      );
      const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
      const program = ts.createProgram(inRoot([...entries, ...others]), options);
      edits = [...shortenMembers(program, inRoot(entries)), ...inlineNumbers(program)]
        .map(({ node, text }) => ({
          file: node.getSourceFile().fileName,
          start: node.getStart(),
          end: node.end,
          text,
        }))
        .sort((a, b) => b.start - a.start);
    },
    transform: (code, id) =>
      edits
        .filter(({ file }) => file === id)
        .reduce(
          (done, { start, end, text }) => done.slice(0, start) + text + done.slice(end),
          code,
        ),
  };
}
