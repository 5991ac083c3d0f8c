/** `null` until they have loaded. Each has a plain way that is used meanwhile. */
export let shortCuts: typeof import('./short-cuts.js') | null = null;
let loading: Promise<void> | undefined;

/** No picture needs them, so a failure only costs time. */
export function loadShortCuts(): Promise<void> {
  return (loading ??= import('./short-cuts.js').then(
    (code) => void (shortCuts = code),
    () => {},
  ));
}
