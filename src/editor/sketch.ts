import type { Box, IsoView, Point2, Point3, Rect } from 'dimetric';
import { CORNERS, cornersOf, keyOf, type Cell } from './grid.js';

export const INK = { plain: '#ffffff', chosen: '#4da3ff', bad: '#ff5d6c', light: '#ffd166' };

const HALO = '#10141c99';

/** Draws what the tools show over the level, on a canvas of its own, so that a hover costs the level no frame. */
export class Sketch {
  private readonly context: CanvasRenderingContext2D;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly view: IsoView,
  ) {
    this.context = canvas.getContext('2d')!;
  }

  clear(): void {
    const { context } = this;
    const { canvas } = context;
    const { width, height } = this.view.camera;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    // That clears it too.
    Object.assign(canvas, { width: across, height: down });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);

    context.lineJoin = context.lineCap = 'round';
    // Chromium goes on showing the old picture of a canvas on which nothing new is drawn.
    context.fillStyle = '#00000001';
    context.fillRect(0, 0, 1, 1);
  }

  /** Where a grid point is in the viewport. */
  at(point: Point3): Point2 {
    return this.view.camera.gridToViewport(point);
  }

  line(points: readonly Point3[], color: string, isDashed = false): void {
    this.context.setLineDash(isDashed ? [4, 5] : []);
    this.stroke(this.pathOf([points]), color);
    this.context.setLineDash([]);
  }

  /** A level circle, `radius` cells wide. */
  ring({ x, y, z }: Point3, radius: number, color: string): void {
    const points = Array.from({ length: 49 }, (_, i) => {
      const angle = (i * Math.PI) / 24;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), z };
    });
    this.line(points, color, true);
  }

  /** The edges that face the camera, and the base. */
  boxes(boxes: readonly Box[], color: string): void {
    const far = (4 - this.view.turn) % 4;
    const lines = boxes.flatMap(({ x0, y0, z0, x1, y1, z1 }) => {
      const round = (z: number): Point3[] =>
        [0, 1, 2, 3, 0].map((i) => {
          const [dx, dy] = CORNERS[(far + i) % 4];
          return { x: dx ? x1 : x0, y: dy ? y1 : y0, z };
        });
      const [base, top] = [round(z0).slice(1, 4), round(z1)];
      return [base, top, ...base.map((corner, i) => [corner, top[i + 1]])];
    });
    this.stroke(this.pathOf(lines), color);
  }

  /** Tints cells and outlines them as one. Without `z` they lie on the land, or over a hole at `holeZ`. */
  cells(cells: readonly Cell[], color: string, z?: number, holeZ = 0): void {
    const { context } = this;
    const keys = new Set(cells.map(keyOf));
    const edges: Point3[][] = [];
    const tops = cells.map((cell) => {
      const levels = z === undefined ? cornersOf(this.view.scene, cell) : null;
      const corners = CORNERS.map(([dx, dy], i) => ({
        x: cell.x + dx,
        y: cell.y + dy,
        z: levels?.[i] ?? z ?? holeZ,
      }));
      for (const [i, from] of corners.entries()) {
        const to = corners[(i + 1) % 4];
        const outside = { x: cell.x + to.y - from.y, y: cell.y - to.x + from.x };
        if (!keys.has(keyOf(outside))) edges.push([from, to]);
      }
      return corners;
    });
    context.fillStyle = `${color}38`;
    context.fill(this.pathOf(tops));
    this.stroke(this.pathOf(edges), color);
  }

  /** A rectangle of the viewport. */
  rect({ x, y, width, height }: Rect, color: string): void {
    const path = new Path2D();
    path.rect(x, y, width, height);
    this.context.fillStyle = `${color}22`;
    this.context.fill(path);
    this.stroke(path, color);
  }

  /** Something to take hold of, with the path of a glyph that is drawn about the origin. */
  knob({ x, y }: Point2, color: string, glyph?: string): void {
    const { context } = this;
    const disc = new Path2D();
    disc.arc(x, y, glyph ? 10 : 5, 0, 2 * Math.PI);
    this.stroke(disc, '#ffffff');
    context.fillStyle = color;
    context.fill(disc);
    if (!glyph) return;
    const path = new Path2D();
    path.addPath(new Path2D(glyph), { e: x, f: y });
    context.strokeStyle = '#10141c';
    context.stroke(path);
  }

  label(text: string, { x, y }: Point2): void {
    const { context } = this;
    context.font = '600 12px system-ui, sans-serif';
    context.fillStyle = '#10141cd0';
    context.beginPath();
    context.roundRect(x + 14, y + 14, context.measureText(text).width + 12, 20, 5);
    context.fill();
    context.fillStyle = '#ffffff';
    context.fillText(text, x + 20, y + 28);
  }

  private pathOf(lines: readonly (readonly Point3[])[]): Path2D {
    const path = new Path2D();
    for (const points of lines) {
      for (const [i, point] of points.entries()) {
        const { x, y } = this.at(point);
        if (i === 0) path.moveTo(x, y);
        else path.lineTo(x, y);
      }
    }
    return path;
  }

  /** A dark halo keeps it visible on any art. */
  private stroke(path: Path2D, color: string): void {
    const { context } = this;
    Object.assign(context, { strokeStyle: HALO, lineWidth: 3 }).stroke(path);
    Object.assign(context, { strokeStyle: color, lineWidth: 1.5 }).stroke(path);
  }
}
