import type { Texture, WebGLRenderTarget } from 'three';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { StaleAreas } from '../../geometry/pieces/stale-areas.js';
import { bandOfLayer, GROUND } from '../../geometry/surface/bands.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { holdEdges } from '../../lighting/true-space.js';
import { IntList } from '../../math/lists.js';
import { clearEdges, emptyEdges } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import type { Device } from '../gpu/device.js';
import { DrawList } from '../gpu/draw-list.js';
import { BATCH } from '../gpu/draw-slot.js';
import { nextStep } from '../gpu/material-time.js';
import { PASSES } from '../gpu/passes.js';
import type { Pass } from '../gpu/passes.js';
import type { QuadRenderer } from '../gpu/quad-renderer.js';
import { EDGE_MARGIN } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import type { BlockGrid } from './block-grid.js';
import { createTarget, Picture } from './picture.js';

/** One of the targets that a band is painted into, and how. */
export class Plane {
  readonly target: WebGLRenderTarget;
  readonly pass: Pass;
  features = 0;

  constructor(device: Device, pass: Pass = PASSES.painted) {
    this.target = device.own(createTarget({ depthBuffer: false }));
    this.pass = pass;
  }
}

/** A zoom keeps the records of a view of up to so many cells, and of this share of it on every side. */
const [MOST_KEPT_CELLS, KEPT_SLACK] = [8192, 1 / 4];

const blocks: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
const edges = emptyEdges();

/** The ground or the cover, whose pieces are blended in the order that they come, kept as a picture. */
export class FlatBand {
  readonly picture: Picture;
  readonly records: Records;
  /** Its colours come first. Light may add further ones. */
  readonly planes: Plane[];
  /** How many pieces it has visited in this frame. */
  visited = 0;
  /** The scene time at which an animation among them moves on. */
  expires = Infinity;
  /** Whether its picture holds nothing. */
  isBlank = true;
  protected readonly source: PieceSource;
  private readonly band: number;
  private readonly grid: BlockGrid;
  protected readonly quads: QuadRenderer;
  private readonly changes: StaleAreas;
  private readonly list: DrawList;
  private readonly area = emptyEdges();
  /** Set while its pieces go to the host's target, and not to its planes. */
  private uncachedFeatures: number | null = null;
  /** The word of the region that is being visited, unless that is all of the grid. */
  private region: number | null = null;
  private count = 0;
  /** The area whose pieces its list still holds, and the scene time until which they are right. */
  private readonly kept = emptyEdges();
  private keptUntil = -Infinity;
  private isKeeping = false;
  /** The blocks of each piece that was just drawn with a material that moves, and then its period. */
  private readonly movingBlocks = new IntList();

  constructor(band: number, source: PieceSource, grid: BlockGrid, quads: QuadRenderer) {
    const { device } = quads;
    this.source = source;
    this.band = band;
    this.grid = grid;
    this.quads = quads;
    this.picture = new Picture(device, grid);
    this.records = new Records(device, source);
    this.planes = [new Plane(device)];
    this.list = new DrawList(this.records);
    this.changes = new StaleAreas(source, band, {
      invalidate: (edges) => {
        this.invalidateRecords();
        this.picture.invalidate(source.materials?.around(edges) ?? edges);
      },
    });
  }

  /** Whether the scene has anything for it. */
  get isUsed(): boolean {
    const { layers, terrain } = this.source.scene;
    for (let i = 0; i < layers.length; i++) {
      if (bandOfLayer(layers[i]) === this.band && layers[i].settings.visible) return true;
    }
    return this.band === GROUND && terrain.heights.count > 0;
  }

  /** Invalidates what has changed in the scene. */
  readChanges(): void {
    this.visited = 0;
    if (!this.changes.read()) this.invalidateAll();
    this.picture.validity.expire(this.source.viewpoint.time);
  }

  invalidateAll(): void {
    this.invalidateRecords();
    this.picture.validity.invalidateAll();
  }

  /** To be called when the origin has changed. Its picture is still right. */
  invalidateRecords(): void {
    this.keptUntil = -Infinity;
  }

  /** Has the next pass read its picture. */
  bind(): void {
    const { uniforms } = this.quads;
    uniforms.picture.value = this.textureOf(this.planes[0]);
    uniforms.pictureScroll.value.copy(this.picture.scroll);
  }

  /** Paints what is invalid. Returns whether its picture has changed. */
  protected paint(): boolean {
    const { picture } = this;
    const { validity } = picture;
    if (!this.isUsed) return this.goBlank();
    this.expires = validity.expires;
    const wasWhole = picture.isWhole && !this.isBlank;
    if (!picture.plan()) return false;
    this.erase();
    this.uncachedFeatures = null;
    if (picture.isWhole && this.mayKeep) this.paintKept(wasWhole ? KEPT_SLACK : 0);
    else this.paintPlanned();
    this.expireMovingBlocks();
    this.expires = validity.expires;
    return true;
  }

  /** Draws its pieces straight to the host's target, and keeps nothing. */
  protected drawUncached(features: number): void {
    this.uncachedFeatures = features;
    this.picture.skip(false);
    this.restartList();
    this.expires = this.visit(this.grid.raster.area, null);
    this.drawList();
    this.expires = Math.min(this.expires, this.expireMovingBlocks());
  }

  /** What a plane holds, or `null` for nothing. */
  protected textureOf(plane: Plane): Texture | null {
    return this.isBlank || !this.planes.includes(plane) ? null : plane.target.texture;
  }

  private get mayKeep(): boolean {
    const { width, height, scaleX, scaleY } = this.grid.raster;
    const { halfWidth, tileHeight } = this.source.scene.projection;
    return width * height <= MOST_KEPT_CELLS * halfWidth * scaleX * tileHeight * scaleY;
  }

  private paintPlanned(): void {
    const { isWhole, regions, validity } = this.picture;
    this.restartList();
    if (isWhole) validity.validateAll(this.visit(this.grid.raster.area, null));
    for (let i = 0; i < regions.count; i++) {
      const expires = this.visit(this.areaOf(regions.blocksOf(i, blocks)), regions.wordOf(i));
      validity.shorten(blocks, expires);
    }
    this.drawList();
  }

  /** A zoom has every pixel painted in every frame, but from the same pieces. So has the frame after a rehearsal. */
  private paintKept(slack: number): void {
    const { kept } = this;
    if (this.source.viewpoint.time >= this.keptUntil) clearEdges(kept);
    if (holdEdges(kept, this.grid.raster.area, slack)) {
      this.restartList();
      this.isKeeping = true;
      this.keptUntil = this.visit(kept, null);
    }
    this.isBlank = this.count === 0;
    this.drawList();
    this.picture.validity.validateAll(this.keptUntil);
  }

  private noteMovingBlocks(): void {
    const { records, movingBlocks } = this;
    const moving = records.materials?.moving;
    for (let record = 0; moving?.size && record < this.count; record++) {
      if (!moving.has(record) || !this.grid.blocksOf(records.edgesOf(record, edges), blocks))
        continue;
      movingBlocks.push(blocks.minX);
      movingBlocks.push(blocks.minY);
      movingBlocks.push(blocks.maxX);
      movingBlocks.push(blocks.maxY);
      movingBlocks.push(moving.get(record) as number);
    }
  }

  /** Only those are painted again as time passes, and not all of the regions that they lie in. Gives when the first expires. */
  private expireMovingBlocks(): number {
    const { movingBlocks } = this;
    let first = Infinity;
    while (movingBlocks.length > 0) {
      const expires = nextStep(this.source.viewpoint.time, movingBlocks.pop());
      first = Math.min(first, expires);
      blocks.maxY = movingBlocks.pop();
      blocks.maxX = movingBlocks.pop();
      blocks.minY = movingBlocks.pop();
      blocks.minX = movingBlocks.pop();
      this.picture.validity.shorten(blocks, expires);
    }
    return first;
  }

  private restartList(): void {
    this.invalidateRecords();
    this.isKeeping = false;
    this.list.clear();
    this.count = 0;
  }

  private goBlank(): boolean {
    const wasBlank = this.isBlank;
    this.expires = Infinity;
    this.picture.skip(false);
    this.picture.isWhole = this.isBlank = true;
    return !wasBlank;
  }

  private erase(): void {
    const { picture, quads, planes } = this;
    this.isBlank ||= picture.isWhole;
    quads.uniforms.picture.value = null;
    quads.uniforms.pictureScroll.value.copy(picture.scroll);
    quads.uniforms.background.value.set(0, 0, 0, 0);
    for (let i = 0; i < planes.length; i++) {
      picture.paintOn(quads, planes[i].target);
      if (picture.isWhole) quads.clear();
      else quads.drawPicture('copy', PASSES.replaced, 0);
    }
  }

  /** Returns the scene time at which an animation among the pieces moves on. */
  private visit(area: Edges, region: number | null): number {
    this.region = region;
    return this.source.visitBand(this.band, area, this.add);
  }

  private readonly add = (piece: Piece): void => {
    const { list, region } = this;
    this.visited++;
    if (!this.isKeeping && !this.grid.raster.holdsPixel(piece)) return;
    this.isBlank = false;
    this.records.write(this.count, piece);
    // A host's target may be antialiased, where only whole pixels are safe.
    if (this.uncachedFeatures === null) this.records.trim(this.count, piece);
    list.add(this.count++);
    if (region !== null) list.push(region);
    // This bounds the memory that a far zoom takes.
    if (this.count < BATCH || this.isKeeping) return;
    this.drawList();
    this.restartList();
  };

  private drawList(): void {
    const { list, planes, quads, uncachedFeatures } = this;
    this.noteMovingBlocks();
    if (uncachedFeatures !== null) quads.drawAsListed(list, PASSES.painted, uncachedFeatures);
    else {
      for (let i = 0; i < planes.length; i++) {
        this.picture.paintOn(quads, planes[i].target);
        quads.drawAsListed(list, planes[i].pass, planes[i].features);
      }
    }
  }

  private areaOf({ minX, minY, maxX, maxY }: CellRange): Edges {
    const { area } = this;
    const { left, top, scaleX, scaleY } = this.grid.raster;
    const { side } = this.grid;
    area.left = left + (minX * side) / scaleX - EDGE_MARGIN;
    area.top = top + (minY * side) / scaleY - EDGE_MARGIN;
    area.right = left + ((maxX + 1) * side) / scaleX + EDGE_MARGIN;
    area.bottom = top + ((maxY + 1) * side) / scaleY + EDGE_MARGIN;
    return area;
  }
}
