export interface GpuResources {
  /** Buffers, textures, programs and the like that were made and not deleted. */
  objects: number;
  bufferBytes: number;
  /** Counted at 16 bytes a texel for 32-bit channels, and else at 4. */
  textureBytes: number;
}

type Method = (this: WebGL2RenderingContext, ...args: never[]) => unknown;

const KINDS = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Program'];

function after(name: string, note: (args: unknown[], result: unknown) => void): void {
  const methods = WebGL2RenderingContext.prototype as unknown as Record<string, Method>;
  const original = methods[name];
  methods[name] = function (...args) {
    const result = original.apply(this, args);
    note(args, result);
    return result;
  };
}

/** A live count, taken at the WebGL calls so that it does not rest on the engine's own books. */
export function countGpuResources(): GpuResources {
  const totals = { objects: 0, bufferBytes: 0, textureBytes: 0 };
  const bound = new Map<unknown, unknown>();
  const sizes = new Map<unknown, number>();
  const resize = (object: unknown, bytes: number): void => {
    totals[object instanceof WebGLTexture ? 'textureBytes' : 'bufferBytes'] +=
      bytes - (sizes.get(object) ?? 0);
    sizes.set(object, bytes);
    totals.objects = sizes.size;
  };
  for (const kind of KINDS) {
    after(`create${kind}`, (_, object) => resize(object, 0));
    after(`delete${kind}`, ([object]) => {
      resize(object, 0);
      sizes.delete(object);
      totals.objects = sizes.size;
    });
  }
  after('bindBuffer', ([target, buffer]) => bound.set(target, buffer));
  after('bufferData', ([target, data]) => {
    const bytes = typeof data === 'number' ? data : (data as ArrayBufferView).byteLength;
    resize(bound.get(target), bytes);
  });
  after('bindTexture', ([target, texture]) => bound.set(target, texture));
  const { RGBA32F, RGBA32I, RGBA32UI } = WebGL2RenderingContext;
  for (const name of ['texStorage2D', 'texStorage3D', 'texImage2D']) {
    after(name, (args) => {
      const [target, , format, width, height, depth] = args as number[];
      const perTexel = [RGBA32F, RGBA32I, RGBA32UI].some((one) => one === format) ? 16 : 4;
      resize(bound.get(target), perTexel * width * height * (name.endsWith('3D') ? depth : 1) || 0);
    });
  }
  return totals;
}
