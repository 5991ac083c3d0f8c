// A lint rule: a file imports only from the folders above its own, and from the platforms that it may use.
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

/** `order` lists the folders from the top down, and each platform just above the first that may use it. */
function create({ filename, options: [{ order, publicOnly }], report }) {
  const own = folderOf(filename);
  const allowed = new Set(
    publicOnly.includes(own) ? [own, 'three'] : order.slice(0, order.indexOf(own) + 1),
  );
  // What lies in a `page` folder is bundled for a browser.
  if (filename.includes(`${sep}page${sep}`)) allowed.delete('node');
  const check = ({ source }) => {
    const needed = typeof source?.value === 'string' && neededBy(filename, source.value);
    if (!needed || allowed.has(needed)) return;
    report({ node: source, message: `${own} may not use ${needed}: see .oxlintrc.json` });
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
