import { Vector2, Vector4 } from 'three';
import type { IUniform, Texture, WebGLRenderer } from 'three';
import { clearEdges, emptyEdges, include } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import { turnedCellX, turnedCellY } from '../../math/turn.js';
import type { LightListener } from '../../lighting/glow.js';
import { LightField } from '../../lighting/light-field.js';
import { SOFT_TAPS } from '../../lighting/shadow-ray.js';
import { copyEdges, holdEdges } from '../../lighting/true-space.js';
import { BLOCK, wrap } from '../bands/blocks.js';
import { drawsOnCpu } from '../gpu/on-cpu.js';
import { Origin } from '../gpu/origin.js';
import { Relighter } from '../relight/relighter.js';
import { FEATURE } from './features.js';
import { FogTexture } from './fog-texture.js';
import { LampTable } from './lamp-table.js';
import { LitGround } from './lit-ground.js';
import { LiveCover } from './live-cover.js';
import type { DrawingParts, LightParts } from './parts.js';
import { PieceExtension } from './piece-extension.js';
import { PieceNotes } from './piece-notes.js';
import { SunTable } from './sun-table.js';
import { Terms } from './terms.js';

/** Farther than any cached picture reaches, in art pixels. */
const FAR = 1e9;
/** What a lit pixel costs where WebGL runs on the CPU, in unlit ones. */
const LIT_COST = 4;
/** Those of the piece shader, the thirteen terms, and one to spare. */
const VARYINGS_WITH_TERMS = 29;

const [clipped, block, corner] = [emptyEdges(), emptyEdges(), emptyEdges()];

/**
 * Light, shadow, fog, flashes and blend modes for a drawing. The cached pictures hold lit colour,
 * and this spoils the parts of them that a change reaches.
 */
export class LitDrawing implements LightListener, LightParts {
  /** The scene time at which a shadow or an animation that only this knows of moves on. */
  expires = Infinity;
  isDear = false;
  readonly origin: Origin;
  readonly field: LightField;
  readonly lampTable: LampTable;
  readonly extension: PieceExtension;
  readonly ground: LitGround;
  readonly surfaces: IUniform<Texture | null> = { value: null };
  readonly surfacesScroll = { value: new Vector4(0, 0, 1, 1) };
  private readonly parts: DrawingParts;
  /** Light is kept up to date for this screen area, which holds all that a cache may paint. */
  private readonly window = emptyEdges();
  private readonly needed = emptyEdges();
  private readonly stillTable: SunTable;
  private readonly movingTable: SunTable;
  private readonly tables: (SunTable | LampTable)[];
  private readonly fog: FogTexture;
  private readonly terms: Terms;
  private readonly notesShift = new Vector2();
  private readonly cover: LiveCover;
  private relighter: Relighter | null = null;

  constructor(parts: DrawingParts) {
    const { scene, source, art } = parts;
    const origin = (this.origin = new Origin(scene.projection));
    this.parts = parts;
    this.field = new LightField(scene, source, this);
    this.stillTable = new SunTable(origin, art, FEATURE.STILL_SOLIDS, FEATURE.STILL_OUTLINES);
    this.movingTable = new SunTable(origin, art, FEATURE.MOVING_SOLIDS, FEATURE.MOVING_OUTLINES);
    this.lampTable = new LampTable(origin, art);
    this.tables = [this.stillTable, this.movingTable, this.lampTable];
    this.fog = new FogTexture(this.spoilFogged);
    this.terms = new Terms(origin);
    const uniforms = {
      art: art.uniform,
      terms: this.terms.uniform,
      givenTerms: this.terms.uniform,
      softTaps: { value: new Float32Array(SOFT_TAPS) },
      stillTable: this.stillTable.uniform,
      movingTable: this.movingTable.uniform,
      lampTable: this.lampTable.uniform,
      fogColors: this.fog.uniform,
      notesShift: { value: this.notesShift },
      surfaces: this.surfaces,
      surfacesScroll: this.surfacesScroll,
    };
    art.extension = this.extension = new PieceExtension(new PieceNotes(source), origin, uniforms);
    this.ground = new LitGround(parts, this.extension, origin, uniforms);
    this.cover = new LiveCover(parts);
  }

  /** Call it before anything of a frame is painted. Returns how many tiles it visited. */
  update(renderer: WebGLRenderer, filter: number, output: number): number {
    const { origin, field, stillTable, movingTable, lampTable, terms, window, ground, cover } =
      this;
    const { scene, source, raster } = this.parts;
    const { fog } = scene;
    if (holdEdges(window, raster.grownArea(2 * BLOCK, this.needed), 1 / 16)) this.spoilOutside();
    if (origin.follow(window)) this.forgetPlaces();
    this.notesShift.set(wrap(origin.x, 256), wrap(origin.y, 256));

    field.update(window);
    stillTable.maxRows =
      movingTable.maxRows =
      lampTable.maxRows =
        renderer.capabilities.maxTextureSize;
    if (field.sun.shadows) {
      stillTable.update(field.sun.still, field.space);
      movingTable.update(field.sun.moving, field.space);
    }
    lampTable.update(field);
    terms.setLight(field);
    if (!this.fog.update(renderer, fog)) {
      this.spoilGround(window);
      this.spoilThings(window);
    }
    if (fog !== null) terms.setFog(fog, scene.projection, source.viewpoint.turn);
    terms.setSizes(stillTable, movingTable, lampTable, this.fog.uniform.value);

    this.extension.features = this.chooseFeatures(renderer);
    this.isDear = drawsOnCpu(renderer) && (this.extension.features & FEATURE.LIT) !== 0;
    this.pricePixels(this.isDear ? LIT_COST : 1);
    this.offerRelighter(renderer);
    this.extension.features |= this.relighter?.begin() ?? 0;
    ground.update(renderer, filter);
    cover.update(filter | output);
    this.expires = Math.min(field.expires, ground.expires, cover.expires);
    return ground.visited;
  }

  get ceiling(): number {
    const { scene, actors } = this.parts;
    return (actors.records.highest / scene.projection.rise) * this.field.space.level;
  }

  get drawsMovingShadows(): boolean {
    return this.relighter?.drawsMovingShadows ?? false;
  }

  spoilGround(edges: Edges): void {
    if (!this.clip(edges)) return;
    this.parts.ground.picture.spoil(clipped);
    if (this.relighter?.isOn) this.parts.stills?.picture.spoil(clipped);
  }

  spoilThings(edges: Edges): void {
    if (!this.clip(edges)) return;
    this.spoilAnywhere(clipped);
    this.relighter?.payoff.noteChange(clipped);
  }

  /** To be called when the art's addresses are void. */
  invalidate(): void {
    this.forgetPlaces();
    this.ground.invalidate();
  }

  release(): void {
    this.forgetPlaces();
    for (const table of this.tables) table.dispose();
    this.relighter?.release();
    this.fog.dispose();
    this.ground.release();
    this.cover.release();
  }

  /** Drops all that is measured from the origin, or holds an address of art. */
  private forgetPlaces(): void {
    for (const table of this.tables) table.invalidate();
    this.relighter?.surfaces.clear();
  }

  private pricePixels(cost: number): void {
    const { ground, cover, stills } = this.parts;
    ground.picture.pixelCost = cover.picture.pixelCost = cost;
    if (stills) stills.picture.pixelCost = cost;
  }

  /** It pays only where pixels are dear, and needs targets of floats. */
  private offerRelighter({ extensions }: WebGLRenderer): void {
    const { stills } = this.parts;
    if (!stills || this.relighter !== null || !this.isDear) return;
    if (!extensions.has('EXT_color_buffer_float')) return;
    stills.relighting = this.relighter = new Relighter(this.parts, this, stills);
  }

  private chooseFeatures({ capabilities }: WebGLRenderer): number {
    const { lighting, lights, fog } = this.parts.scene;
    const { shadows, softness } = this.field.sun;
    let features = fog === null ? 0 : FEATURE.FOG | (fog.smooth ? FEATURE.SMOOTH_FOG : 0);
    if (lighting !== null || lights.size > 0)
      features |=
        FEATURE.LIT |
        this.stillTable.features |
        this.movingTable.features |
        this.lampTable.features;
    if (lighting?.sun) features |= FEATURE.SUN;
    if (shadows) features |= FEATURE.SUN_SHADOWS | (softness > 0 ? FEATURE.SOFT_SUN : 0);
    const hasRoom = capabilities.maxVaryings >= VARYINGS_WITH_TERMS;
    return features && features | (hasRoom ? FEATURE.PASSED_TERMS : 0);
  }

  private clip({ left, top, right, bottom }: Edges): boolean {
    const { window } = this;
    clipped.left = Math.max(left, window.left);
    clipped.top = Math.max(top, window.top);
    clipped.right = Math.min(right, window.right);
    clipped.bottom = Math.min(bottom, window.bottom);
    return clipped.left <= clipped.right && clipped.top <= clipped.bottom;
  }

  private spoilAnywhere(edges: Edges): void {
    this.parts.stills?.picture.spoil(edges);
    this.parts.cover.picture.spoil(edges);
  }

  /** A cache may hold blocks that have left the view, and nothing out there is watched. */
  private spoilOutside(): void {
    const { window } = this;
    for (const [side, opposite] of SIDES) {
      copyEdges(window, block, FAR)[side] = window[opposite];
      this.parts.ground.picture.spoil(block);
      this.spoilAnywhere(block);
    }
  }

  private readonly spoilFogged = ({ minX, minY, maxX, maxY }: CellRange): void => {
    const { scene, source } = this.parts;
    const { projection } = scene;
    const { turn } = source.viewpoint;
    const { groundReach, thingsReach } = this.extension.notes;
    clearEdges(block);
    // Two cells more all round, for smooth fog, and for the shifted lines of a staggered map.
    for (let i = 0; i < 4; i++) {
      const column = i & 1 ? maxX + 2 : minX - 2;
      const row = i & 2 ? maxY + 2 : minY - 2;
      const x = turnedCellX(turn, projection.gridX(column, row), projection.gridY(column, row));
      const y = turnedCellY(turn, projection.gridX(column, row), projection.gridY(column, row));
      corner.left = corner.right = projection.screenX(x, y);
      corner.top = projection.screenY(x, y, 0);
      corner.bottom = corner.top + projection.tileHeight;
      include(block, corner);
    }
    this.spoilGround(reaching(block, groundReach, corner));
    this.spoilThings(reaching(block, thingsReach, corner));
  };
}

const SIDES = [
  ['left', 'right'],
  ['right', 'left'],
  ['top', 'bottom'],
  ['bottom', 'top'],
] as const;

function reaching(edges: Edges, reach: Edges, target: Edges): Edges {
  target.left = edges.left + reach.left;
  target.top = edges.top + reach.top;
  target.right = edges.right + reach.right;
  target.bottom = edges.bottom + reach.bottom;
  return target;
}
