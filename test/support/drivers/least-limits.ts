// Runs in a page, and makes its real WebGL2 as small as the standard allows.
import { whyNotLinked } from './padded-link.js';

export const LEAST = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_CUBE_MAP_TEXTURE_SIZE: 2048,
  MAX_RENDERBUFFER_SIZE: 2048,
  MAX_3D_TEXTURE_SIZE: 256,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VARYING_VECTORS: 15,
  MAX_VARYING_COMPONENTS: 60,
  MAX_VERTEX_UNIFORM_VECTORS: 256,
  MAX_VERTEX_UNIFORM_COMPONENTS: 1024,
  MAX_FRAGMENT_UNIFORM_VECTORS: 224,
  MAX_FRAGMENT_UNIFORM_COMPONENTS: 896,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_DRAW_BUFFERS: 4,
  MAX_COLOR_ATTACHMENTS: 4,
  MAX_SAMPLES: 4,
};
type Limit = keyof typeof LEAST;
type Context = WebGL2RenderingContext;

const EXTENSIONS = ['WEBGL_lose_context'];

/** Every limit that was passed, in case the code under test has caught the error. */
export const breaches: string[] = [];

function refuse(reason: string): never {
  breaches.push(reason);
  throw new Error(`over the least limits of WebGL2: ${reason}`);
}

function check(limit: Limit, ...amounts: number[]): void {
  const most = Math.max(...amounts);
  if (most > LEAST[limit]) refuse(`${most} is needed, and ${limit} is ${LEAST[limit]}`);
}

function checkVolume(gl: Context, target: number, width: number, height: number, depth: number) {
  if (target === gl.TEXTURE_3D) return check('MAX_3D_TEXTURE_SIZE', width, height, depth);
  check('MAX_TEXTURE_SIZE', width, height);
  check('MAX_ARRAY_TEXTURE_LAYERS', depth);
}

function checkAttachment(gl: Context, attachment: number): void {
  if (attachment > gl.COLOR_ATTACHMENT15) return;
  check('MAX_COLOR_ATTACHMENTS', attachment - gl.COLOR_ATTACHMENT0 + 1);
}

/** Both stages count together, which is stricter than the standard. */
function countSamplers(gl: Context, program: WebGLProgram): number {
  const types = Object.keys(WebGL2RenderingContext)
    .filter((name) => /SAMPLER_(2D|3D|CUBE)/.test(name))
    .map((name) => gl[name as keyof Context]);
  let count = 0;
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const { type, size } = gl.getActiveUniform(program, i)!;
    if (types.includes(type)) count += size;
  }
  return count;
}

/** Each is given the context and the arguments of a call, before the call is made. */
const CHECKS: Record<string, (gl: Context, args: any[]) => void> = {
  texImage2D(_, args) {
    // With six arguments, the last is an image that has its own size.
    if (args.length === 6) check('MAX_TEXTURE_SIZE', args[5].width, args[5].height);
    else check('MAX_TEXTURE_SIZE', args[3], args[4]);
  },
  texStorage2D: (_, args) => check('MAX_TEXTURE_SIZE', args[3], args[4]),
  copyTexImage2D: (_, args) => check('MAX_TEXTURE_SIZE', args[5], args[6]),
  texImage3D: (gl, args) => checkVolume(gl, args[0], args[3], args[4], args[5]),
  texStorage3D: (gl, args) => checkVolume(gl, args[0], args[3], args[4], args[5]),
  renderbufferStorage: (_, args) => check('MAX_RENDERBUFFER_SIZE', args[2], args[3]),
  renderbufferStorageMultisample(_, args) {
    check('MAX_SAMPLES', args[1]);
    check('MAX_RENDERBUFFER_SIZE', args[3], args[4]);
  },
  viewport: (_, args) => check('MAX_RENDERBUFFER_SIZE', args[2], args[3]),
  drawBuffers: (_, args) => check('MAX_DRAW_BUFFERS', args[0].length),
  framebufferTexture2D: (gl, args) => checkAttachment(gl, args[1]),
  framebufferTextureLayer: (gl, args) => checkAttachment(gl, args[1]),
  framebufferRenderbuffer: (gl, args) => checkAttachment(gl, args[1]),
  enableVertexAttribArray: (_, args) => check('MAX_VERTEX_ATTRIBS', args[0] + 1),
};

export function imposeLeastLimits(): void {
  const prototype: any = WebGL2RenderingContext.prototype;
  const { getParameter, getExtension, linkProgram } = prototype;
  const limits = new Map(Object.entries(LEAST).map(([name, least]) => [prototype[name], least]));

  prototype.getParameter = function (this: Context, name: number) {
    if (this.isContextLost()) return null;
    if (name === this.MAX_VIEWPORT_DIMS) return new Int32Array(2).fill(LEAST.MAX_RENDERBUFFER_SIZE);
    return limits.get(name) ?? getParameter.call(this, name);
  };
  prototype.getSupportedExtensions = () => [...EXTENSIONS];
  prototype.getExtension = function (this: Context, name: string) {
    return EXTENSIONS.includes(name) ? getExtension.call(this, name) : null;
  };

  prototype.linkProgram = function (this: Context, program: WebGLProgram) {
    linkProgram.call(this, program);
    // The caller will learn of a program that is wrong on any device.
    if (!this.getProgramParameter(program, this.LINK_STATUS)) return;
    check('MAX_TEXTURE_IMAGE_UNITS', countSamplers(this, program));
    const spare = (limit: Limit) => getParameter.call(this, this[limit]) - LEAST[limit];
    const padding = {
      varyings: spare('MAX_VARYING_VECTORS'),
      vertexUniforms: spare('MAX_VERTEX_UNIFORM_VECTORS'),
      fragmentUniforms: spare('MAX_FRAGMENT_UNIFORM_VECTORS'),
    };
    const log = whyNotLinked(this, program, padding, linkProgram);
    if (log !== null) refuse(`a program has too many varyings or uniforms: ${log}`);
  };

  for (const [name, checkCall] of Object.entries(CHECKS)) {
    const call = prototype[name];
    prototype[name] = function (this: Context, ...args: unknown[]) {
      checkCall(this, args);
      return call.apply(this, args);
    };
  }
}
