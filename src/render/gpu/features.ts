/**
 * Bits that choose a variant of a shader. Each is the `#define` of the same name, so that a scene pays
 * only for what it has.
 */
export const FEATURE = {
  /** Anything but art on an upright box: plain boxes, slopes, outlines, silhouettes. */
  SHAPES: 1 << 0,
  DEPTH_MAPS: 1 << 1,
  /** Some art is filtered. */
  SMOOTH: 1 << 2,
  /** The entries are cuts of the `exact` mode. */
  CUT: 1 << 3,

  /** It writes each pixel's own depth. */
  DEPTH: 1 << 4,
  LINEAR_OUTPUT: 1 << 5,
  SHOW_DEPTH: 1 << 6,
  /** In place of colours it writes ids, surfaces, or one of the ground's further pictures. */
  IDENTIFY: 1 << 7,
  G_BUFFER: 1 << 8,
  GROUND_NOTES: 1 << 9,
  GROUND_UNLIT: 1 << 10,
  /** Of the G-buffer it shows the ground or the actors, and not both. */
  ONE_BAND: 1 << 11,

  LIT: 1 << 12,
  /** Some surface slopes, or has a normal map. */
  NORMALS: 1 << 13,
  SUN: 1 << 14,
  /** The kinds of caster that the sun has. */
  SUN_SOLIDS: 1 << 15,
  SUN_OUTLINES: 1 << 16,
  SOFT_SUN: 1 << 17,
  LAMPS: 1 << 18,
  LAMP_SHADOWS: 1 << 19,
  SOFT_LAMPS: 1 << 20,
  WEDGES: 1 << 21,
  RELIEFS: 1 << 22,
  FOG: 1 << 23,
  SMOOTH_FOG: 1 << 24,

  /** It blends by reading a copy of its target. */
  BACKDROP: 1 << 25,
  /** There are boxes, which cards may lie against. */
  WALLS: 1 << 26,
  /** The scene has an emitter. */
  PARTICLES: 1 << 27,
  /** Some pieces have a material. */
  MATERIALS: 1 << 28,
  /** Some plain boxes are cut to polygons. */
  POLYGONS: 1 << 29,
};

/** With either, a pixel is lit or fogged. */
export const SHADING = FEATURE.LIT | FEATURE.FOG;

/** These only save time when they are off: a variant with all of them draws the same picture. */
export const HARMLESS =
  FEATURE.SHAPES |
  FEATURE.POLYGONS |
  FEATURE.DEPTH_MAPS |
  FEATURE.WALLS |
  FEATURE.PARTICLES |
  FEATURE.SMOOTH |
  FEATURE.DEPTH |
  FEATURE.NORMALS |
  FEATURE.SUN |
  FEATURE.SUN_SOLIDS |
  FEATURE.SUN_OUTLINES |
  FEATURE.SOFT_SUN |
  FEATURE.LAMPS |
  FEATURE.LAMP_SHADOWS |
  FEATURE.SOFT_LAMPS |
  FEATURE.WEDGES |
  FEATURE.RELIEFS;
