/** Whether a name fits any of some patterns, in which `*` stands for any text. Case does not count. */
export function fitsAny(patterns: readonly string[], name: string): boolean {
  const plain = (text: string): string => text.normalize().toLowerCase();
  const escaped = (text: string): string =>
    text.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`);
  return patterns.some((pattern) =>
    new RegExp(`^${plain(pattern).split(/\*+/).map(escaped).join('.*')}$`, 'su').test(plain(name)),
  );
}
