export interface GpuResources {
  /** Buffers, textures, programs and the like that were made and not deleted. */
  objects: number;
  bufferBytes: number;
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
  const totals = { objects: 0, bufferBytes: 0 };
  const bound = new Map<unknown, unknown>();
  const sizes = new Map<unknown, number>();
  const resize = (object: unknown, bytes: number): void => {
    totals.bufferBytes += bytes - (sizes.get(object) ?? 0);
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
  return totals;
}
