import type { ActorLists } from './actors/actor-lists.js';
import { FEATURE } from './gpu/features.js';
import { PASSES } from './gpu/passes.js';
import type { QuadRenderer } from './gpu/quad-renderer.js';
import type { GBuffer } from './pictures/g-buffer.js';
import type { Ground } from './pictures/ground.js';

/** How the passes of one frame are drawn. */
export interface FrameSettings {
  /** Nothing else draws to its target, so the ground replaces what is there. */
  isAlone: boolean;
  /** The ground and the solid texels come from the G-buffer. */
  isDeferred: boolean;
  /** Bits of `FEATURE`: how colours are written, and the light and fog. */
  output: number;
  light: number;
}

/** Draws the ground and the actors, in three steps between which a host's meshes may come. */
export class Compositor {
  private readonly quads: QuadRenderer;
  private readonly ground: Ground;
  private readonly gBuffer: GBuffer;
  private readonly lists: ActorLists;

  constructor(quads: QuadRenderer, ground: Ground, gBuffer: GBuffer, lists: ActorLists) {
    this.quads = quads;
    this.ground = ground;
    this.gBuffer = gBuffer;
    this.lists = lists;
  }

  /** Alone and deferred, this draws the solid texels too. */
  drawGround({ isAlone, isDeferred, output, light }: FrameSettings): void {
    const { ground, gBuffer, lists } = this;
    if (isDeferred && isAlone) {
      gBuffer.resolve(
        PASSES.underlay,
        output | light | (lists.testsDepthsLater ? FEATURE.DEPTH : 0),
      );
    } else if (isDeferred) {
      gBuffer.resolve(PASSES.ground, output | light | FEATURE.DEPTH | FEATURE.ONE_BAND);
    } else if (isAlone || !ground.isBlank) {
      // Writing a depth for each pixel is slow, and the ground can hide only what reaches below it.
      const mayHide = !isAlone || lists.solid.records.lowest < 0;
      ground.bind();
      this.quads.drawPicture(
        'copy',
        isAlone ? PASSES.underlay : PASSES.ground,
        output | (mayHide ? FEATURE.DEPTH : 0),
      );
    }
  }

  drawSolids({ isAlone, isDeferred, output, light }: FrameSettings): void {
    const { quads, lists } = this;
    const features = output | light;
    if (!isDeferred) quads.drawPieces(lists.solid, PASSES.solid, features);
    else if (!isAlone && !lists.solid.isEmpty) {
      this.gBuffer.resolve(PASSES.solid, output | light | FEATURE.DEPTH | FEATURE.ONE_BAND);
    }
    quads.drawPieces(lists.painted, PASSES.painted, features);
    quads.drawPieces(lists.tied, PASSES.tied, features);
  }

  drawTranslucent({ output, light }: FrameSettings): void {
    const { quads, lists } = this;
    quads.drawPieces(lists.translucent, PASSES.translucent, output | light);
    quads.drawPieces(lists.hiders, PASSES.hiders, output);
    quads.drawPieces(lists.silhouettes, PASSES.silhouettes, output);
  }
}
