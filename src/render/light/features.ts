/**
 * Bits of a shader's variant, above those of `VARIANT`. Each is the `#define` of the same name, so
 * that a scene pays only for the kinds of light that it has.
 */
export const FEATURE = {
  /** Still things are being painted unlit, or lit from such a picture. */
  SURFACES: 1 << 8,
  /** Some actor has a sloping top. */
  RAMPS: 1 << 9,
  LIGHT: 1 << 10,
  PASSED_TERMS: 1 << 11,
  LIT: 1 << 12,
  SUN: 1 << 13,
  SUN_SHADOWS: 1 << 14,
  SUN_SOLIDS: 1 << 15,
  SOFT_SUN: 1 << 16,
  LAMPS: 1 << 17,
  LAMP_SHADOWS: 1 << 18,
  SOFT_LAMPS: 1 << 19,
  WEDGES: 1 << 20,
  OUTLINES: 1 << 21,
  RELIEFS: 1 << 22,
  NORMAL_MAPS: 1 << 23,
  FOG: 1 << 24,
  SMOOTH_FOG: 1 << 25,
  /** The ground has a picture of notes, and one of what takes no light. */
  NOTED: 1 << 26,
  PARTLY_UNLIT: 1 << 27,
  /** Which of the ground's three pictures is being painted. */
  GROUND_ART: 1 << 28,
  GROUND_NOTES: 1 << 29,
  GROUND_UNLIT: 1 << 30,
  /** Actors are tested against the picture of surfaces, so what it hides is not lit. */
  BEHIND_SURFACES: 1 << 31,
};

export function definesOf(
  variant: number,
  named: Record<string, number> = FEATURE,
): Record<string, boolean> {
  const chosen = Object.entries(named).map(([name, bit]) => [name, (variant & bit) !== 0]);
  return Object.fromEntries(chosen) as Record<string, boolean>;
}
