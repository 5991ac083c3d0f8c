import type { WebGLRenderer } from 'three';
import type { BandPicture, Painter } from '../bands/band-picture.js';
import type { QuadPass } from '../gpu/quad-pass.js';

/** Another way to paint the still picture: from one of unlit surfaces, which the usual painter keeps. */
export interface Relighting {
  readonly isOn: boolean;
  /** Whether any light has changed in this frame. */
  readonly isChanging: boolean;
  readonly surfaces: BandPicture;
  readonly painter: Painter;
  /**
   * Readies a frame that is to show its work. Returns whether it will draw that itself, without the
   * picture. Solid actors are tested against its surfaces, so only other passes need depths.
   */
  prepare(renderer: WebGLRenderer, needsDepths: boolean): boolean;
  /** Leaves out of a pass what its surfaces hide. */
  trim(pass: QuadPass): void;
  /** Ends every frame. */
  finish(output: number): void;
  /**
   * Decides for the next frame. Were all light to change, the usual painter would light some pixels
   * of art again. This way others are drawn in every frame.
   */
  weigh(litAgain: number, drawnLive: number): void;
  stop(): void;
}
