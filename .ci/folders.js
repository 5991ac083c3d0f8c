// A lint rule: a file imports only from the folders and platforms that its own folder lists.
import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../src');

/** The top folder under `src/` that holds a path. `shaders/` counts as one. */
const folderOf = (path) =>
  relative(SOURCE, path)
    .split(sep)
    .find((part) => part !== '..');

function neededBy(file, specifier) {
  if (specifier.startsWith('.')) return folderOf(resolve(dirname(file), specifier));
  return /^(three|node)(?:$|[/:])/.exec(specifier)?.[1];
}

/** A name with `+` also allows what that folder may use. */
function expand(table, folder) {
  return (table[folder] ?? '')
    .split(' ')
    .flatMap((name) =>
      name.endsWith('+') ? [name.slice(0, -1), ...expand(table, name.slice(0, -1))] : name,
    );
}

function create({ filename, options: [table], report }) {
  const own = folderOf(filename);
  const isPage = filename.includes(`${sep}page${sep}`);
  const row = isPage ? `${own}/page` : own;
  const allowed = new Set([own, ...expand(table, row)]);
  const check = ({ source }) => {
    const needed = typeof source?.value === 'string' && neededBy(filename, source.value);
    if (!needed || allowed.has(needed)) return;
    report({ node: source, message: `${row} may not use ${needed}: see .oxlintrc.json` });
  };
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    ExportNamedDeclaration: check,
    ExportAllDeclaration: check,
  };
}

export default {
  meta: { name: 'folders' },
  rules: { uses: { meta: { schema: [{ type: 'object' }] }, create } },
};
