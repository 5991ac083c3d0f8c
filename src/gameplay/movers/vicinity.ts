import type { Footprint } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Commons } from './commons.js';
import type { Neighbours } from './neighbours.js';
import { Surroundings } from './surroundings.js';

/** Surroundings within a `Motion`. The scenery is kept until it is forgotten, and movers are added to it. */
export class Vicinity extends Surroundings {
  /** Without them, it passes through every mover. */
  neighbours: Neighbours | null = null;
  private sceneryCount = 0;
  private revision = 0;

  constructor(
    readonly commons: Commons,
    owner: Entity | null,
  ) {
    super(commons.scene, owner);
    this.passes = commons.isMover;
  }

  override lookAround(x: number, y: number): void {
    const { blocks } = this;
    blocks.count = this.sceneryCount;
    super.lookAround(x, y);
    this.sceneryCount = blocks.count;
    this.neighbours?.addBlocks(blocks, x, y);
  }

  override ignore(entities: readonly Entity[]): void {
    super.ignore(entities);
    this.neighbours?.forget();
  }

  protected override hasChanged(): boolean {
    return this.revision !== this.commons.revision;
  }

  protected override addEntities(area: Footprint): void {
    const { ground, revision } = this.commons;
    this.revision = revision;
    // The scene's index is full of movers, and slow to search.
    if (ground.isFurnished(area.x0, area.y0, area.x1 - 1, area.y1 - 1)) super.addEntities(area);
  }
}
