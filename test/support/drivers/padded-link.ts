// To learn whether a program would fit a smaller device, a copy of it is linked that also uses up
// what this device has to spare. So the real compiler does the preprocessing and the packing.

/** In vectors. */
export interface Padding {
  varyings: number;
  vertexUniforms: number;
  fragmentUniforms: number;
}

/** The compiler's complaints about the padded copy, or `null` if it links. */
export function whyNotLinked(
  gl: WebGL2RenderingContext,
  program: WebGLProgram,
  padding: Padding,
  link: WebGL2RenderingContext['linkProgram'],
): string | null {
  const copy = gl.createProgram();
  const shaders = gl.getAttachedShaders(program)!.map((original) => {
    const type = gl.getShaderParameter(original, gl.SHADER_TYPE);
    const shader = gl.createShader(type)!;
    const source = gl.getShaderSource(original)!.replace(/\bvoid\s+main\b/g, 'void unpaddedMain');
    const main = type === gl.VERTEX_SHADER ? vertexMain : fragmentMain;
    gl.shaderSource(shader, source + main(padding, !source.startsWith('#version 300')));
    gl.compileShader(shader);
    gl.attachShader(copy, shader);
    return shader;
  });
  link.call(gl, copy);
  const hasFailed = !gl.getProgramParameter(copy, gl.LINK_STATUS) && !gl.isContextLost();
  const logs = [gl.getProgramInfoLog(copy), ...shaders.map((one) => gl.getShaderInfoLog(one))];
  gl.deleteProgram(copy);
  for (const shader of shaders) gl.deleteShader(shader);
  return hasFailed ? logs.join(' ').replace(/[\s\0]+/g, ' ') : null;
}

function vertexMain({ varyings, vertexUniforms }: Padding, isOldGlsl: boolean): string {
  return `
    uniform highp vec4 vertexPadding[${vertexUniforms}];
    ${isOldGlsl ? 'varying' : 'out'} highp vec4 passedPadding[${varyings}];
    void main() {
      unpaddedMain();
      passedPadding[${varyings - 1}] = vertexPadding[${vertexUniforms - 1}];
    }`;
}

function fragmentMain({ varyings, fragmentUniforms }: Padding, isOldGlsl: boolean): string {
  return `
    uniform highp vec4 fragmentPadding[${fragmentUniforms}];
    ${isOldGlsl ? 'varying' : 'in'} highp vec4 passedPadding[${varyings}];
    void main() {
      unpaddedMain();
      if (fragmentPadding[${fragmentUniforms - 1}] == passedPadding[${varyings - 1}]) discard;
    }`;
}
