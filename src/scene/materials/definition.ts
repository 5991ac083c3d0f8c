import { checkBoolean, checkNumber, checkObject, checkText } from '../../math/checks.js';
import { FieldError, unexpected } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import { checkKeys } from '../../math/keys.js';
import { listOf } from '../../math/rules.js';
import type { Check } from '../../math/rules.js';

/** In GLSL, a number is a `float`, a list of 2 to 4 is a vector, and a colour is a `vec4`. */
export type MaterialValue = number | readonly number[] | string;

export interface MaterialOptions {
  /** Its values, with their defaults. They hold up to 12 numbers, of which a colour takes one. */
  uniforms?: Readonly<Record<string, MaterialValue>>;
  /** The body of a GLSL function that returns how far the art is moved here: a `vec2` of art pixels. */
  shift?: string;
  /** The body of one that returns the colour of `texel`: a `vec4` with straight alpha. */
  color?: string;
  /** GLSL functions and constants for those two. */
  functions?: string;
  /**
   * How far art may be moved, as a share of its height, or the name of the value that says so.
   * With 0, the default, it keeps its outline and moves only within that, as tiles must.
   */
  reach?: number | string;
  /** `color` either keeps a texel or, by halving its alpha, hides it. That saves a pass. Default false. */
  cutout?: boolean;
  /** About how many times a second `time` moves on, and its art is painted again. Default 1024, the most. */
  fps?: number;
}

/** What both functions are given, in GLSL. Only `color` has `texel`. */
export const MATERIAL_INPUTS = {
  point: 'vec3',
  normal: 'vec3',
  feet: 'vec3',
  pixel: 'vec2',
  height: 'float',
  toScreen: 'mat3x2',
  time: 'float',
} as const;

export const MOST_VALUES = 12;
const TAKEN_NAMES = ['name', 'texel', ...Object.keys(MATERIAL_INPUTS)];

/** A kind of material, checked. */
export class MaterialDefinition {
  readonly name: string;
  /** From 1 to 255. */
  readonly id: number;
  /** Plain data, from which it can be made again. */
  readonly options: Required<MaterialOptions>;
  readonly checks: Record<string, Check<MaterialValue>> = {};
  /** Whether it reads the time. */
  readonly moves: boolean;
  readonly isTranslucent: boolean;

  constructor(name: string, id: number, options: MaterialOptions) {
    checkKeys(options, ['uniforms', 'shift', 'color', 'functions', 'reach', 'cutout', 'fps']);
    const { shift = '', color = '', functions = '', reach = 0, cutout = false } = options;
    const uniforms = this.takeUniforms(options.uniforms ?? {});
    if (typeof reach !== 'string') checkNumber('reach', reach, 0, 1);
    else if (typeof uniforms[reach] !== 'number') {
      throw unexpected('reach', 'a number, or the name of one among the uniforms', reach);
    }
    this.name = name;
    this.id = id;
    this.options = {
      uniforms,
      shift: checkText('shift', shift),
      color: checkText('color', color),
      functions: checkText('functions', functions),
      reach,
      cutout: checkBoolean('cutout', cutout),
      fps: checkNumber('fps', options.fps ?? 1024, 1, 1024),
    };
    this.moves = /\btime\b/.test(withoutComments(`${shift}\n${color}`));
    this.isTranslucent = color !== '' && !cutout;
  }

  private takeUniforms(given: unknown): Record<string, MaterialValue> {
    const uniforms: Record<string, MaterialValue> = {};
    for (const [key, usual] of Object.entries(checkObject('uniforms', given))) {
      const field = `uniforms.${key}`;
      if (!/^[a-z]\w*$/i.test(key) || TAKEN_NAMES.includes(key)) {
        throw new FieldError(field, `needs a GLSL name other than ${TAKEN_NAMES.join(', ')}`);
      }
      this.checks[key] = checkLike(field, usual);
      uniforms[key] = this.checks[key](field, usual);
    }
    const count = Object.values(uniforms).flat().length;
    if (count <= MOST_VALUES) return uniforms;
    throw new FieldError('uniforms', `hold ${count} numbers, and the most is ${MOST_VALUES}`);
  }
}

export function withoutComments(glsl: string): string {
  return glsl.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, ' ');
}

/** A value must be of the kind that its default is. */
function checkLike(field: string, usual: unknown): Check<MaterialValue> {
  if (typeof usual === 'number') return checkNumber;
  if (typeof usual === 'string') return checkColor;
  const length = Array.isArray(usual) ? usual.length : 0;
  if (length >= 2 && length <= 4) return listOf(checkNumber, length, length);
  throw unexpected(field, 'a number, a colour, or a list of 2 to 4 numbers', usual);
}
