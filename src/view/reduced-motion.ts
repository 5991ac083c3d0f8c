let query: MediaQueryList | undefined;

export function prefersReducedMotion(): boolean {
  query ??= globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
  return query?.matches ?? false;
}
