import type { WebGLRenderer } from 'three';
import { emptyEdges } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import { goesByDepth } from '../../geometry/order/draw-mode.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import { IntList } from '../../geometry/order/lists.js';
import type { Scene } from '../../scene/scene.js';
import { ACTOR } from '../../geometry/surface/bands.js';
import type { ActorBand } from '../actors/actor-band.js';
import { BandPicture } from '../bands/band-picture.js';
import { BLOCK } from '../bands/blocks.js';
import type { CachedBand } from '../bands/cached-band.js';
import { drawsOnCpu } from '../gpu/on-cpu.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { VARIANT } from '../gpu/variants.js';
import { Coverage } from './coverage.js';
import { Occlusion } from './occlusion.js';
import { PixelBox, PixelSpace } from './pixel-space.js';
import { MOST_RECTS } from './rect-pass.js';
import type { Relighting } from './relighting.js';
import { Repairs } from './repairs.js';
import type { Holds } from './repairs.js';
import { StillDisplay } from './still-display.js';
import { StillPainter } from './still-painter.js';
import { StillSet } from './still-set.js';
import type { StillListener } from './still-set.js';

/** A frame in which more than this share of the view goes stale is drawn without the picture. */
const MOST_CHURN = 0.5;
/** What showing the picture costs, in views of art. An opaque one takes the ground's place. */
const [OPAQUE_COST, TRANSPARENT_COST] = [0.02, 0.5];
/** What looking after a record costs the main thread, in pixels that a GPU fills in that time. */
const RECORD_COST = 1000;
/** From this share of the view on, all depths are restored, and not only those under what moves. */
const MOST_RESTORED = 0.25;
/** Pixels around the view whose records are kept: its blocks, and room to see what moves there. */
const MARGIN = 2 * BLOCK;
const NOTHING = new IntList();

/**
 * Keeps the actors that have stopped changing as a picture with depth, which scrolls with the
 * camera, and takes them out of the actors' passes. It stands aside in any frame where it would not
 * pay, and no pixel shows whether it did.
 */
export class StillCache implements StillListener {
  readonly painter: StillPainter;
  readonly picture: BandPicture;
  readonly display: StillDisplay;
  readonly space: PixelSpace;
  readonly repairs: Repairs;
  readonly coverage: Coverage;
  relighting: Relighting | null = null;
  private readonly scene: Scene;
  private readonly actors: ActorBand;
  private readonly ground: CachedBand;
  private readonly view: Raster;
  private readonly set: StillSet;
  private readonly occlusion: Occlusion;
  private readonly passesOf: Record<Holds, QuadPass[]>;
  private readonly lists = [new IntList(), new IntList(), new IntList()];
  private readonly pixels = new PixelBox();
  private readonly painted = emptyEdges();
  /** The share of the view that has gone stale since the last frame. */
  private churn = 0;
  private hadGround = false;

  constructor(scene: Scene, actors: ActorBand, ground: CachedBand, view: Raster) {
    const { cast, solid, tied, soft, painted } = actors;
    this.scene = scene;
    this.actors = actors;
    this.ground = ground;
    this.view = view;
    this.passesOf = {
      painted: [painted],
      finished: [solid, tied, soft],
      solids: [solid],
      relit: [solid],
    };
    this.space = new PixelSpace(cast, view);
    cast.watcher = this.set = new StillSet(cast, this);
    this.repairs = new Repairs(cast, this.set, this.space);
    this.coverage = new Coverage(cast.records, this.space, view);
    this.occlusion = new Occlusion(this.coverage, this.space);
    this.painter = new StillPainter(actors, this.set, this.space, view, ground.pass);
    this.picture = new BandPicture(ACTOR, this.painter);
    this.display = new StillDisplay(this.picture, view, ground.pass);
    ground.picture.onPaint.push(this.followGround);
  }

  /** Call it when the actors have listed their passes. It also brings the ground up to date. */
  update(renderer: WebGLRenderer, variant: number, isAlone: boolean): void {
    const { actors, ground, space, relighting } = this;
    const output = variant & (VARIANT.LINEAR_OUTPUT | VARIANT.SHOW_DEPTH);
    const holds = this.chooseWhatToHold(variant, isAlone);
    if (holds !== 'relit') {
      relighting?.stop();
      ground.update(renderer, output);
    }
    const hasMargin = actors.margin > 0;
    const isCalm = this.followView(renderer) < MOST_CHURN && holds !== null;
    const mayRelight = holds !== null && holds !== 'solids' && goesByDepth(actors.mode as DrawMode);
    const isOnCpu = drawsOnCpu(renderer);
    space.begin();
    const isWeighed = isCalm || (mayRelight && relighting?.isChanging === true);
    const saving = isWeighed ? this.weigh(holds, isOnCpu) : 0;
    if (isCalm || holds === null) actors.margin = saving > 0 ? MARGIN : 0;
    const isShown = isCalm && hasMargin && saving > 0 && this.canRepair(holds, saving);
    if (isShown) this.show(renderer, holds, variant);
    else if (holds === 'relit') ground.update(renderer, output);
    relighting?.finish(output);
    this.weighRelighting(mayRelight && isWeighed);

    const isPainted = !actors.byDepth && actors.mode !== 'topological';
    if (isPainted && isOnCpu) this.occlusion.apply(actors.painted, this.picture.pixelCost);
    const expectsDepths = holds === 'solids' && actors.margin > 0;
    this.display.finish(variant & VARIANT.LINEAR_OUTPUT, this.scene.background, expectsDepths);
  }

  /** Makes the frame that is under way draw nothing of it. */
  blank(): void {
    this.display.finish(0, null, false);
    this.relighting?.finish(0);
  }

  lose(edges: Edges): void {
    const { left, top, right, bottom } = this.view.area;
    const width = Math.min(edges.right, right) - Math.max(edges.left, left);
    const height = Math.min(edges.bottom, bottom) - Math.max(edges.top, top);
    this.gain(edges);
    if (width > 0 && height > 0) this.churn += (width * height) / ((right - left) * (bottom - top));
  }

  gain(edges: Edges): void {
    this.picture.spoil(edges);
    this.relighting?.surfaces.spoil(edges);
  }

  loseAll(): void {
    this.clearPictures();
    this.space.forget();
    this.coverage.forget();
    this.churn = Infinity;
  }

  clearPictures(): void {
    this.picture.clear();
    this.relighting?.surfaces.clear();
  }

  release(): void {
    this.picture.release();
    this.painter.release();
    this.display.release();
  }

  /** Returns the share of the view that has gone stale since the last frame. */
  private followView(renderer: WebGLRenderer): number {
    const { picture, view, churn } = this;
    const { firstX, firstY } = picture;
    this.churn = 0;
    if (!picture.fit(view, renderer)) return Infinity;
    const across = Math.abs(picture.firstX - firstX) / view.viewport.z;
    return Math.max(churn, across + Math.abs(picture.firstY - firstY) / view.viewport.w);
  }

  private readonly followGround = (blocks: CellRange): void => {
    if (!this.painter.recipe.isOpaque || this.relighting?.isOn) return;
    const { z, w } = this.view.viewport;
    this.picture.spoilBlocks(blocks);
    const count = (blocks.maxX - blocks.minX + 1) * (blocks.maxY - blocks.minY + 1);
    this.churn += (count * this.picture.block ** 2) / (z * w);
  };

  /** A host's mesh may come between any two translucent texels, so then only solid ones are held. */
  private chooseWhatToHold(variant: number, isAlone: boolean): Holds | null {
    const { actors } = this;
    if (variant & VARIANT.SHOW_DEPTH || actors.mode === 'topological') return null;
    const isOpaque = isAlone && !this.ground.pass.material.depthTest;
    if (!actors.byDepth) return isOpaque ? 'painted' : null;
    if (!isOpaque) return 'solids';
    return this.relighting?.isOn ? 'relit' : 'finished';
  }

  /** Sorts the records into still and live. Returns how many pixels of art the picture would save. */
  private weigh(holds: Holds, isOnCpu: boolean): number {
    const { set, space, painted, view } = this;
    const { data, length } = this.actors.painted.list;
    const { items, count } = this.actors.cast.byTie;
    view.grownArea(BLOCK, painted);
    if (holds === 'painted') set.listStills(data, length, 1, space, painted);
    else set.listStills(items, count, 0, space, painted);
    set.noteView(view.area);
    const showing = space.whole.area * (holds === 'solids' ? TRANSPARENT_COST : OPAQUE_COST);
    return set.stillPixels - showing - (isOnCpu ? 0 : count * RECORD_COST);
  }

  private canRepair(holds: Holds, saving: number): boolean {
    this.set.measureLive(this.space);
    return this.repairs.find(holds, saving, this.actors.isCut) < saving;
  }

  /** It goes by depth, so level cards lose their one pass, and it holds no translucent texel. */
  private weighRelighting(mayPay: boolean): void {
    const { stills, live, stillPixels, softPixels } = this.set;
    const { isLevelCards } = this.actors;
    const isOfUse = mayPay && !(isLevelCards && live.length > stills.length);
    const litAgain = stillPixels + (isLevelCards ? 0 : softPixels);
    this.relighting?.weigh(litAgain, isOfUse ? softPixels : Infinity);
  }

  private show(renderer: WebGLRenderer, holds: Holds, variant: number): void {
    const { actors, picture, repairs } = this;
    const { depths, underlay } = this.display;
    // three would not draw it in this frame.
    if (holds === 'solids' && !depths.visible) return;
    this.follow(holds);
    this.painter.variant = variant & ~VARIANT.LINEAR_OUTPUT;
    const relighting = holds === 'relit' ? this.relighting : null;
    const isAllSolid = actors.cast.softCount === 0 && actors.silhouettes.quads === 0;
    const needsDepths = holds !== 'painted' && !(relighting && isAllSolid);
    if (!relighting?.prepare(renderer, needsDepths)) {
      picture.painter = relighting?.painter ?? this.painter;
      picture.update(renderer, this.view, 0);
      this.listRects(holds, needsDepths);
    }
    for (let i = 0; i < repairs.afreshCount; i++) underlay.push(repairs.afresh[i]);
    const passes = this.passesOf[holds];
    for (let i = 0; i < passes.length; i++)
      passes[i].drawn = repairs.rewrite(passes[i], this.lists[i]);
    relighting?.trim(actors.solid);
    if (holds !== 'solids') this.ground.pass.drawn = NOTHING;
  }

  private listRects(holds: Holds, needsDepths: boolean): void {
    const { boxes, whole } = this.space;
    const { colors, depths } = this.display;
    const { live, livePixels, softPixels } = this.set;
    const isBusy = live.length > MOST_RECTS || livePixels > MOST_RESTORED * whole.area;
    const drawsSoft = holds === 'solids' || (holds === 'relit' && softPixels > 0);
    const restoresAll = needsDepths && (drawsSoft || isBusy);
    (restoresAll ? depths : colors).pushRect(whole);
    for (let i = 0; needsDepths && !restoresAll && i < live.length; i++) {
      depths.pushRect(this.pixels.intersect(boxes[live.data[i]], whole));
    }
  }

  /** Drops the picture if it was painted in another way. */
  private follow(holds: Holds): void {
    const { recipe } = this.painter;
    const { origin, lowest, highest } = this.actors.records;
    const { top, bottom } = this.view.area;
    const reach =
      Math.max(bottom - origin.screenY, origin.screenY - top) / origin.projection.halfHeight;
    const depthRange = 2 ** Math.ceil(Math.log2(Math.max(1024, 2.5 * (reach + highest - lowest))));
    const passes = this.passesOf[holds];
    const { background } = this.scene;
    const hasGround = this.ground.pass.quads > 0;
    const isSame = passes === recipe.passes && background === recipe.background;
    if (isSame && depthRange === recipe.depthRange && hasGround === this.hadGround) return;
    const isOpaque = holds === 'painted' || holds === 'finished';
    Object.assign(recipe, { passes, background, depthRange, isOpaque });
    this.display.depthRange.value = depthRange;
    this.hadGround = hasGround;
    this.clearPictures();
  }
}
