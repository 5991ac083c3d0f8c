/**
 * The `renderOrder` of each band. The actors' passes take the values from theirs up to 1 more.
 * A mesh with the default of 0 is drawn after the actors and before the cover.
 */
export const RENDER_ORDER = { ground: -20, actor: -10, cover: 10, onTop: 20 } as const;
