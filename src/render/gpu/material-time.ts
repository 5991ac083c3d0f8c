import { TICKS } from '../../geometry/surface/polygon.js';
import type { MaterialDefinition } from '../../scene/materials/definition.js';

/** A material's time starts again after so many ticks, which a 32-bit float holds exactly. */
const TIME_WRAP = 2 ** 24;

/** The ticks between two of a material's steps. */
export function periodOf({ options }: MaterialDefinition): number {
  return Math.round(TICKS / options.fps);
}

/** The scene time of the first step after a time. */
export function nextStep(time: number, period: number): number {
  const ticks = Math.floor(time * TICKS);
  const own = ticks % TIME_WRAP;
  return (ticks + Math.min(period - (own % period), TIME_WRAP - own)) / TICKS;
}

/** The twin of that in GLSL: a material's `time`, from the scene's ticks. */
export function timeCode(period: number): string {
  return `float((ticks & ${TIME_WRAP - 1}) / ${period} * ${period}) / ${TICKS}.0`;
}
