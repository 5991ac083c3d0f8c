const UNMASKED_RENDERER_WEBGL = 0x9246;

/** An engine may work in other ways where it finds that WebGL runs on the CPU, so it must not find out. */
export function hideDriverName(): void {
  const methods: { getParameter: (name: number) => unknown } = WebGL2RenderingContext.prototype;
  const original = methods.getParameter;
  methods.getParameter = function (name) {
    return name === UNMASKED_RENDERER_WEBGL ? 'A GPU' : original.call(this, name);
  };
}
