import { MATERIAL_INPUTS, withoutComments } from '../../scene/materials/definition.js';
import type { MaterialDefinition, MaterialValue } from '../../scene/materials/definition.js';
import { periodOf, timeCode } from './material-time.js';

/** A user's GLSL is in these options. Their places here, from 1, number them in a compiler's log. */
const SOURCES = ['functions', 'shift', 'color'] as const;
const INPUTS = Object.keys(MATERIAL_INPUTS).join(', ');
const DECLARED = Object.entries(MATERIAL_INPUTS).map(([name, type]) => `${type} ${name}`);
const PARAMETERS = DECLARED.join(', ');
/** Each material has a time of its own. */
const SHARED = DECLARED.filter((one) => one !== 'float time').join(', ');
const PRECISION = 'precision highp float;\nprecision highp int;';
const KEYWORDS =
  /^(const|struct|uniform|precision|highp|mediump|lowp|void|float|u?int|bool|[biu]?vec\d|mat\d(x\d)?)$/;

/** The GLSL of some materials, with the two functions by which shaders/material.glsl chooses among them. */
export function codeOf(definitions: readonly MaterialDefinition[]): string {
  const casesOf = (hook: 'shift' | 'color'): string[] =>
    definitions
      .filter(({ options }) => options[hook] !== '')
      .map(
        (one) =>
          `  if (kind == ${one.id}) {\n${localsOf(one)}    result = ${callOf(one, hook)};\n  }`,
      );
  return [
    ...definitions.map(functionsOf),
    PRECISION,
    `vec2 shiftOfKind(int kind, ${SHARED}) {`,
    '  vec2 result = vec2(0.0);',
    ...casesOf('shift'),
    '  return result;\n}',
    `vec4 colorOfKind(int kind, vec4 texel, ${SHARED}) {`,
    '  vec4 result = texel;',
    ...casesOf('color'),
    '  return result;\n}',
  ].join('\n');
}

/** Compiles a material alone, where it can see nothing of our shaders. Gives what is wrong with it. */
export function faultOf(gl: WebGL2RenderingContext, definition: MaterialDefinition): Error | null {
  const shader = gl.createShader(gl.FRAGMENT_SHADER);
  if (shader === null) return null;
  const head = `#version 300 es\n${PRECISION}\nvoid main() {}`;
  gl.shaderSource(shader, `${head}\n${functionsOf(definition)}`);
  gl.compileShader(shader);
  const isSound = gl.getShaderParameter(shader, gl.COMPILE_STATUS) || gl.isContextLost();
  const log = gl.getShaderInfoLog(shader) ?? '';
  gl.deleteShader(shader);
  if (isSound) return null;
  const reason = explain(log.replaceAll(prefixOf(definition), ''), definition);
  return new Error(`the material "${definition.name}" does not compile: ${reason}`);
}

function explain(log: string, { options }: MaterialDefinition): string {
  const found = /ERROR: (\d+):(\d+): (.*)/.exec(log);
  if (found === null) return log.trim();
  const source = SOURCES[Number(found[1]) - 1];
  if (source === undefined) return `uniforms: ${found[3]}`;
  const lines = options[source].trimEnd().split('\n');
  // What a body lacks is noticed only past its end.
  const line = Math.min(Number(found[2]), lines.length);
  return `${source}, line ${line}: ${found[3]}\n  ${lines[line - 1].trim()}`;
}

function prefixOf({ id }: MaterialDefinition): string {
  return `material${id}`;
}

function functionsOf(definition: MaterialDefinition): string {
  const { uniforms, functions, shift, color } = definition.options;
  const prefix = prefixOf(definition);
  const values = Object.entries(uniforms).map(([name, usual]) => `, ${typeOf(usual)} ${name}`);
  const rest = `${PARAMETERS}${values.join('')}`;
  // The second brace lets a body use the name of an input for something else.
  const code = [
    `#line 1 1\n${functions}`,
    shift && `#line 1 0\nvec2 ${prefix}Shift(${rest}) {{\n#line 1 2\n${shift}\n}}`,
    color && `#line 1 0\nvec4 ${prefix}Color(vec4 texel, ${rest}) {{\n#line 1 3\n${color}\n}}`,
  ].join('\n');
  // Its own names get a prefix, so that they clash with none of ours. Capitals may be our macros.
  const declared = declaredNames(functions);
  return code.replaceAll(/(\.?)\b([a-z]\w*)/gi, (whole, dot: string, name: string) => {
    const isOwn = /^(?!GL_|E\d+$)[A-Z][A-Z\d_]+$/.test(name) || (!dot && declared.has(name));
    return isOwn ? `${dot}${prefix}${name}` : whole;
  });
}

/** The names that some GLSL declares outside its functions. */
function declaredNames(glsl: string): Set<string> {
  let outer = withoutComments(glsl).replaceAll(/^\s*#\s*(?:define\s+(\w+))?.*/gm, '$1;');
  for (let before = ''; outer !== before;) {
    before = outer;
    outer = outer.replaceAll(/\{[^{}]*\}|\([^()]*\)|\[[^[\]]*\]/g, ' ');
  }
  const names = outer.replaceAll(/=[^,;]*/g, '').match(/\w+/g) ?? [];
  return new Set(names.filter((name) => !KEYWORDS.test(name)));
}

function typeOf(value: MaterialValue): string {
  if (typeof value === 'number') return 'float';
  return `vec${typeof value === 'string' ? 4 : value.length}`;
}

/** Its time, and the texels that hold its values. */
function localsOf(definition: MaterialDefinition): string {
  const count = Object.values(definition.options.uniforms).flat().length;
  let code = `    float time = ${timeCode(periodOf(definition))};\n`;
  for (let i = 0; 4 * i < count; i++)
    code += `    ivec4 words${i} = wordsAt(extras, materialAddress + ${i + 1});\n`;
  return code;
}

/** It reads the values in the order in which `MaterialTable` writes them. */
function callOf(definition: MaterialDefinition, hook: 'shift' | 'color'): string {
  const { uniforms, cutout } = definition.options;
  let count = 0;
  const word = (): string => `words${count >> 2}[${count++ & 3}]`;
  const values = Object.values(uniforms).map((usual) => {
    if (typeof usual === 'string') return `, colorOf(${word()})`;
    const numbers = [usual].flat().map(() => `intBitsToFloat(${word()})`);
    return `, ${typeOf(usual)}(${numbers.join(', ')})`;
  });
  const rest = `${INPUTS}${values.join('')}`;
  if (hook === 'shift') return `${prefixOf(definition)}Shift(${rest})`;
  const call = `${prefixOf(definition)}Color(texel, ${rest})`;
  return cutout ? `cutOut(${call}, texel.a)` : call;
}
