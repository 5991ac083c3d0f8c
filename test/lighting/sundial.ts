/** White ground and a tall post. The sun is toward +x, and the sine of its height is 0.6. */
export const SUNDIAL = {
  version: 1,
  lighting: { ambient: '#202020', sun: { toward: [4, 0, 3], color: '#c86400', shadows: true } },
  terrain: {
    heights: Array.from({ length: 4 }, () => [0, 0, 0, 0]),
    colors: Array.from({ length: 4 }, () => ['#fff', '#fff', '#fff', '#fff']),
  },
  entities: [{ position: [3.5, 1.5, 0], size: [1, 1, 6] }],
};

/** The screen points of the middles of cells (1, 3) and (1, 1), and their colours. */
export const IN_SUN = { x: -64, y: 80, rgb: [32 + 0.6 * 200, 32 + 0.6 * 100, 32] };
export const IN_SHADE = { x: 0, y: 48, rgb: [32, 32, 32] };
