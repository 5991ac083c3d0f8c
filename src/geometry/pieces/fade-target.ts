import { clearEdges, emptyEdges, include, touches } from '../../math/shapes.js';
import { Sighting } from '../../scene/fade.js';
import type { FadeTrail } from '../../scene/fade.js';
import { GROUND } from '../surface/bands.js';
import type { Piece } from '../surface/piece.js';
import type { Drawable } from './drawable.js';
import { TurnedSighting } from './turned-sighting.js';

const NOISE = 1e-6;

/** A scene's fade as one view saw it at one moment. */
export class FadeTarget {
  /** Whether it fades anything. If so, that lies within `edges`. */
  isOn = false;
  readonly edges = emptyEdges();
  private readonly seen: TurnedSighting[] = [];
  private count = 0;
  private turn = 0;
  /** What it was made from: the present, or else a trail at some revision. */
  private readonly present = [new Sighting()];
  private trail: FadeTrail | null = null;
  private revision = 0;

  /** Whether it still is the scene's fade. */
  isCurrent(scene: Drawable): boolean {
    const { fadeTrail } = scene;
    if (fadeTrail !== this.trail) return false;
    return fadeTrail ? fadeTrail.revision === this.revision : this.present[0].isCurrent(scene);
  }

  follow(scene: Drawable, turn: number): this {
    if (scene.fade !== null) scene.index.followArt();
    if (turn !== this.turn || !this.isCurrent(scene)) this.look(scene, turn);
    this.isOn = this.count > 0;
    return this;
  }

  /** What the fade multiplies the opacity of a tile's or an entity's piece by. */
  opacityOf(piece: Piece): number {
    if (!this.isOn || piece.decoration || piece.band === GROUND) return 1;
    if (!touches(piece, this.edges)) return 1;
    let share = 0;
    let opacity = 1;
    for (let i = 0; i < this.count; i++) {
      if (!this.seen[i].isHiddenBy(piece)) continue;
      share += this.seen[i].share;
      opacity = this.seen[i].opacity;
    }
    return share > 1 - NOISE ? opacity : 1 - (1 - opacity) * share * share * (3 - 2 * share);
  }

  private look(scene: Drawable, turn: number): void {
    const trail = (this.trail = scene.fadeTrail);
    this.turn = turn;
    this.count = 0;
    if (trail) this.revision = trail.revision;
    else this.present[0].take(scene);
    const sightings = trail?.sightings ?? this.present;
    clearEdges(this.edges);
    for (let i = 0; i < sightings.length; i++) {
      if (sightings[i].entity === null) continue;
      const seen = (this.seen[this.count++] ??= new TurnedSighting());
      include(this.edges, seen.set(sightings[i], turn, scene.projection).edges);
    }
  }
}
