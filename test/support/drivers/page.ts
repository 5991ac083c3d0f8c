// Runs in a page, before anything there has used WebGL.
import { breaches, imposeLeastLimits, LEAST } from './least-limits.js';

/** A value of the variable `WEBGL`. */
export type Driver = 'gpu' | 'llvmpipe' | 'least';

let isReady = false;

/** Sets the page up, and throws unless it then has that driver. */
export function useDriver(driver: Driver): void {
  if (isReady) return;
  if (driver === 'least') imposeLeastLimits();
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new Error(`with WEBGL=${driver} the browser has no WebGL2`);
  if (driver === 'least') checkLeast(gl);
  else checkName(gl, driver);
  gl.getExtension('WEBGL_lose_context')!.loseContext();
  isReady = true;
}

/** The limits that were passed since the last call. */
export function takeBreaches(): string[] {
  return breaches.splice(0);
}

function checkName(gl: WebGL2RenderingContext, driver: Driver): void {
  const name = gl.getParameter(
    gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL,
  );
  if (driver === 'gpu' && /swiftshader|llvmpipe/i.test(name)) {
    throw new Error(`the driver is ${name}, not a GPU`);
  }
  if (driver === 'llvmpipe' && !name.includes('llvmpipe')) {
    throw new Error(`the driver is ${name}, not llvmpipe; install libegl1 and libgl1-mesa-dri`);
  }
}

/** A check that has stopped working would pass every test, so each is tried at its limit and over it. */
function checkLeast(gl: WebGL2RenderingContext): void {
  for (const [name, least] of Object.entries(LEAST)) {
    const reported = gl.getParameter(gl[name as keyof typeof LEAST]);
    if (reported !== least) throw new Error(`${name} is ${reported}, not ${least}`);
  }
  if (gl.getExtension('EXT_color_buffer_float')) throw new Error('extensions are still offered');

  const uses: Partial<Record<keyof typeof LEAST, (amount: number) => void>> = {
    MAX_TEXTURE_SIZE(width) {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, 1);
    },
    MAX_ARRAY_TEXTURE_LAYERS(layers) {
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
      gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, 1, 1, layers);
    },
    MAX_RENDERBUFFER_SIZE(height) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, height);
    },
    MAX_VARYING_VECTORS: (varyings) => link(gl, { varyings }),
    MAX_VERTEX_UNIFORM_VECTORS: (inVertex) => link(gl, { inVertex }),
    MAX_FRAGMENT_UNIFORM_VECTORS: (inFragment) => link(gl, { inFragment }),
    MAX_TEXTURE_IMAGE_UNITS: (samplers) => link(gl, { samplers }),
  };
  for (const [name, use] of Object.entries(uses)) {
    const least = LEAST[name as keyof typeof LEAST];
    use(least);
    try {
      use(least + 1);
    } catch {
      // It is counted below.
    }
    if (takeBreaches().length !== 1) throw new Error(`${name} is not enforced`);
  }
}

function link(
  gl: WebGL2RenderingContext,
  { varyings = 1, inVertex = 1, inFragment = 1, samplers = 0 },
): void {
  const vertex = `uniform vec4 given[${inVertex}];
    out vec4 passed[${varyings}];
    void main() {
      for (int i = 0; i < ${varyings}; i++) passed[i] = given[i + gl_VertexID];
      gl_Position = passed[0];
    }`;
  const fragment = `uniform vec4 colors[${inFragment}];
    in vec4 passed[${varyings}];
    out vec4 color;
    ${samplers ? `uniform sampler2D maps[${samplers}];` : ''}
    void main() {
      int i = int(passed[0].x);
      color = colors[i] + passed[i] ${samplers ? `+ texture(maps[${samplers - 1}], vec2(0))` : ''};
    }`;
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
}
