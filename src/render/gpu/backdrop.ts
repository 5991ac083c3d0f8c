import { NoColorSpace, RGBAFormat, UnsignedByteType, Vector4, WebGLRenderTarget } from 'three';
import type { Texture } from 'three';
import type { Edges } from '../../math/shapes.js';
import type { Device } from './device.js';
import { HostTarget } from './host-target.js';
import type { Uniforms } from './uniforms.js';

const CANVAS = {
  type: UnsignedByteType,
  format: RGBAFormat,
  colorSpace: NoColorSpace,
  internalFormat: null,
} as const;
const viewport = new Vector4();

/** A copy of what is being drawn to, for the blend modes that must read it. It is made on first use. */
export class Backdrop {
  private readonly device: Device;
  private readonly uniforms: Uniforms;
  private readonly current: HostTarget;
  /** By their format, since a multisampled target can be copied only to its like. */
  private readonly copies = new Map<string, WebGLRenderTarget>();
  private from: WebGLFramebuffer | null = null;
  private to: WebGLFramebuffer | null = null;

  constructor(device: Device, uniforms: Uniforms) {
    this.device = device;
    this.uniforms = uniforms;
    this.current = new HostTarget(device.renderer);
  }

  /** Gets ready to copy the present target. Returns the texture that the copies go to. */
  begin(): Texture {
    const { renderer } = this.device;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const source = renderer.getRenderTarget();
    const copy = this.copyLike(source?.texture ?? CANVAS);
    const width = Math.max(copy.width, source?.width ?? gl.drawingBufferWidth);
    const height = Math.max(copy.height, source?.height ?? gl.drawingBufferHeight);
    copy.setSize(width, height);
    this.current.save();
    renderer.setRenderTarget(copy);
    this.to = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer;
    this.current.restore();
    this.from = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    return copy.texture;
  }

  /** Copies the pixels under a screen area. */
  copy({ left, top, right, bottom }: Edges): void {
    const { renderer, origin } = this.device;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const { x, y, z: width, w: height } = renderer.getCurrentViewport(viewport);
    const [x0, x1] = this.spanOf(0, left - origin.screenX, right - origin.screenX, width);
    const [y0, y1] = this.spanOf(1, top - origin.screenY, bottom - origin.screenY, height);
    const box = [x + x0, y + y0, x + x1, y + y1] as const;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.to);
    gl.blitFramebuffer(...box, ...box, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.from);
  }

  private copyLike(
    like: Pick<Texture, 'type' | 'format' | 'colorSpace' | 'internalFormat'>,
  ): WebGLRenderTarget {
    const { type, format, colorSpace, internalFormat } = like;
    const key = [type, format, colorSpace, internalFormat].join();
    let copy = this.copies.get(key);
    if (copy === undefined) {
      copy = this.device.own(new WebGLRenderTarget(1, 1, { depthBuffer: false }));
      Object.assign(copy.texture, { type, format, colorSpace, internalFormat });
      this.copies.set(key, copy);
    }
    return copy;
  }

  /** The viewport's pixels along one axis that the vertex shader may take a part of the screen to. */
  private spanOf(axis: number, from: number, to: number, size: number): [number, number] {
    const [toPixel, scroll, toClip] = [
      this.uniforms.pixelOfScreen,
      this.uniforms.targetScroll,
      this.uniforms.clipOfPixel,
    ].map(({ value }) => [value.getComponent(axis), value.getComponent(axis + 2)]);
    const [shift, period] = scroll;
    let first = Math.floor(from * toPixel[0] + toPixel[1]) - 1 + shift;
    let last = Math.ceil(to * toPixel[0] + toPixel[1]) + 1 + shift;
    // A picture wraps round at its edges.
    if (period > 0 && last > period) {
      if (first < period) return [0, size];
      first -= period;
      last -= period;
    }
    const [a, b] = [first, last].map((pixel) => {
      const share = (pixel * toClip[0] + toClip[1] + 1) / 2;
      return Math.round(Math.min(Math.max(share, 0), 1) * size);
    });
    return [Math.min(a, b), Math.max(a, b)];
  }
}
