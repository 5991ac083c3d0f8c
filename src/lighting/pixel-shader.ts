import type { CellRange, Edges } from '../math/shapes.js';
import type { PieceSource } from '../geometry/pieces/piece-source.js';
import type { Scene } from '../scene/scene.js';
import { blendOf, MULTIPLY, NORMAL } from '../geometry/surface/blend.js';
import type { Piece } from '../geometry/surface/piece.js';
import type { Ray } from '../geometry/surface/ray.js';
import { Sample, samplePiece } from '../geometry/surface/sample.js';
import { FogColor } from './fog-color.js';
import { Illuminator } from './illuminator.js';
import { LightField } from './light-field.js';
import { allows, anyCell, flashOf, ownCells } from './owner.js';
import { Paint } from './paint.js';
import { Receiver } from './receiver.js';

const BLACK = { red: 0, green: 0, blue: 0, alpha: 1 };

/**
 * Flashes, lights, fogs and blends the pieces that show at one pixel, which are given from the
 * back. The fragment shaders in shaders/light are its twins.
 */
export class PixelShader {
  /** What has been painted so far. */
  readonly color = new Paint();
  /** While set, it also notes in `isAtEdge` whether a shadow's edge passes close by. */
  seeksEdges = false;
  isAtEdge = false;
  private readonly source: PieceSource;
  private readonly field: LightField;
  private readonly illuminator: Illuminator;
  private readonly receiver: Receiver;
  private readonly fog: FogColor | null;
  private readonly sample = new Sample();
  private readonly own = new Paint();
  private readonly flash = new Paint();
  /** The ground is one picture, of which a part takes no light. */
  private readonly ground = new Paint();
  private readonly unlit = new Paint();
  private readonly cells: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

  constructor(scene: Scene, source: PieceSource) {
    this.source = source;
    this.field = new LightField(scene, source);
    this.illuminator = new Illuminator(this.field);
    this.receiver = new Receiver(this.field.space);
    this.fog = scene.fog && new FogColor(scene.fog, source);
  }

  /** Makes it ready for the pixels of a screen area. */
  cover(area: Edges): void {
    this.field.update(area);
  }

  /** Starts a pixel on a background of 0xRRGGBBAA. */
  begin(ray: Ray, background: number): void {
    this.color.setRgba(background);
    this.isAtEdge = false;
    this.ground.set(0, 0, 0, 0);
    this.unlit.set(0, 0, 0, 0);
    this.receiver.takeGround(ray);
    anyCell(this.cells);
  }

  addGround(piece: Piece, ray: Ray): void {
    const { sample } = this;
    const own = this.artOf(piece, ray);
    const blend = blendOf(piece);
    this.ground.blend(own, blend);
    if (blend !== MULTIPLY && allows(this.source, piece, 'lit')) own.mixToward(BLACK);
    this.unlit.blend(own, blend);
    // The texel that a pick would give says whose cell this is, and which way it faces.
    if (own.alpha < 0.5 || blend !== NORMAL) return;
    const { normal } = this.receiver.takeGround(ray).takeNormalMap(piece, sample);
    normal.z = Math.abs(normal.z);
    ownCells(this.source, piece, this.cells);
  }

  /** Call it once, between the ground and all else. */
  finishGround(): void {
    const { ground, unlit } = this;
    if (ground.alpha === 0) return;
    this.light(ground, unlit);
    this.addFog(ground, NORMAL);
    this.color.blend(ground, NORMAL);
  }

  add(piece: Piece, ray: Ray): void {
    const own = this.artOf(piece, ray);
    const blend = blendOf(piece);
    const isLit = allows(this.source, piece, 'lit');
    if (isLit || !piece.decoration) this.receiver.take(piece, ray, this.sample);
    if (isLit) this.light(own, BLACK);
    if (!piece.decoration) {
      ownCells(this.source, piece, this.cells);
      this.addFog(own, blend);
    }
    this.color.blend(own, blend);
  }

  /** Adds a colour of 0xRRGGBBAA as it is. */
  addPlain(rgba: number): void {
    this.color.blend(this.own.setRgba(rgba), NORMAL);
  }

  private artOf(piece: Piece, ray: Ray): Paint {
    const { sample, own } = this;
    samplePiece(piece, ray, sample);
    own.set(sample.red / 255, sample.green / 255, sample.blue / 255, sample.alpha / 255);
    own.mixToward(this.flash.setRgba(flashOf(piece)));
    return own;
  }

  private light(paint: Paint, unlit: typeof BLACK): void {
    this.isAtEdge ||= this.seeksEdges && this.illuminator.isAtEdge(this.receiver);
    const { red, green, blue } = this.illuminator.find(this.receiver);
    const { alpha } = paint;
    paint.red = Math.min(lit(paint.red, unlit.red, red), alpha);
    paint.green = Math.min(lit(paint.green, unlit.green, green), alpha);
    paint.blue = Math.min(lit(paint.blue, unlit.blue, blue), alpha);
  }

  private addFog(paint: Paint, blend: number): void {
    const { x, y } = this.receiver.point;
    const fog = this.fog?.find(x, y, this.cells);
    if (fog === undefined) return;
    // What lies behind a glow is fogged already, and must not get the fog's colour twice.
    if (blend === NORMAL) paint.mixToward(fog);
    else paint.fade(1 - fog.alpha);
  }
}

/** A channel in some light, of which a part takes none. */
function lit(value: number, unlit: number, light: number): number {
  return Math.min(unlit, value) + Math.max(value - unlit, 0) * light;
}
