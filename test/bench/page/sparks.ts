/** The fountain of `sparks`, the same for every engine, as the options of an emitter. */
export const SPARKS = {
  position: [32, 32, 0],
  radius: [8, 8, 0],
  velocity: [0, 0, 8],
  spread: [1, 1, 2],
  gravity: 16,
  rate: 10_000,
  life: 1,
  max: 10_000,
  colors: ['#ffffff', '#ffb040', '#ff400000'],
} as const;
