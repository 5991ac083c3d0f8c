const URL_SCHEME = /^[a-z][a-z\d+.-]+:/i;
const ROOT = /^(?:[a-z]:)?\/+/i;

/** True for `https://…`, `data:…` and the like, but not for a Windows drive. */
export function isUrl(path: string): boolean {
  return URL_SCHEME.test(path);
}

/** True for a URL, and for a path that starts at a root or a drive. */
export function isAbsolute(path: string): boolean {
  return isUrl(path) || ROOT.test(path.replaceAll('\\', '/'));
}

/**
 * The file that `reference` names, seen from the file `from`. Both are plain paths, never
 * percent-encoded. The result has forward slashes, and `..` only at its start.
 */
export function resolvePath(from: string, reference: string): string {
  if (isUrl(reference)) return reference;
  const path = reference.replaceAll('\\', '/');
  const folder = from.replaceAll('\\', '/').replace(/[^/]*$/, '');
  if (isUrl(from)) return new URL(encodePath(path), from).href;
  return normalize(ROOT.test(path) ? path : folder + path);
}

/** A plain path as a URL reference, so that `#`, `%` and `?` stay part of a name. */
export function encodePath(path: string): string {
  // Not `encodeURIComponent`: Vite and other servers leave an escaped `@`, `&`, `+` or `,` as it is.
  return encodeURI(path).replace(/[#?:]/g, encodeURIComponent);
}

/** The extension in lower case, without its dot. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

function normalize(path: string): string {
  const root = ROOT.exec(path)?.[0] ?? '';
  const parts: string[] = [];
  for (const part of path.slice(root.length).split('/')) {
    if (part === '' || part === '.') continue;
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else parts.push(part);
  }
  return root + parts.join('/');
}
