/**
 * Bits that choose a variant of the light's shaders. Each is the `#define` of the same name, so that a
 * scene pays only for the kinds of light that it has.
 */
export const FEATURE = {
  PASSED_TERMS: 1 << 0,
  LIT: 1 << 1,
  SUN: 1 << 2,
  SUN_SHADOWS: 1 << 3,
  SOFT_SUN: 1 << 4,
  /** The kinds of the sun's still casters, and of its moving ones. */
  STILL_SOLIDS: 1 << 5,
  STILL_OUTLINES: 1 << 6,
  MOVING_SOLIDS: 1 << 7,
  MOVING_OUTLINES: 1 << 8,
  LAMPS: 1 << 9,
  LAMP_SHADOWS: 1 << 10,
  SOFT_LAMPS: 1 << 11,
  WEDGES: 1 << 12,
  RELIEFS: 1 << 13,
  /** Some piece has a sloping top, a normal map, upright sides, or a flash. */
  RAMPS: 1 << 14,
  NORMAL_MAPS: 1 << 15,
  SIDES: 1 << 16,
  FLASHES: 1 << 17,
  FOG: 1 << 18,
  SMOOTH_FOG: 1 << 19,
  /** The ground has a picture of notes, one of what takes no light, or translucent texels. */
  NOTED: 1 << 20,
  PARTLY_UNLIT: 1 << 21,
  SOFT_GROUND: 1 << 22,
  /** Which of the ground's three pictures is being painted. */
  GROUND_ART: 1 << 23,
  GROUND_NOTES: 1 << 24,
  GROUND_UNLIT: 1 << 25,
  /** Still things are being painted unlit, or lit from such a picture. */
  SURFACES: 1 << 26,
  /** Actors are tested against the picture of surfaces, so what it hides is not lit. */
  BEHIND_SURFACES: 1 << 27,
};

export function definesOf(
  variant: number,
  named: Record<string, number> = FEATURE,
): Record<string, boolean> {
  const chosen = Object.entries(named).map(([name, bit]) => [name, (variant & bit) !== 0]);
  return Object.fromEntries(chosen) as Record<string, boolean>;
}
