interface Numbers {
  readonly length: number;
  set(values: never): void;
}

/**
 * The array itself if it has room for `length` numbers, or else a copy that has. A copy is at least
 * twice as long, so growing one at a time takes linear time.
 */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const Same = array.constructor as new (length: number) => T;
  const grown = new Same(Math.max(length, 2 * array.length));
  grown.set(array as never);
  return grown;
}
