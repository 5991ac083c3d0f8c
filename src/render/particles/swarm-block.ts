import { COURSE, SHOWN, SPEED, writeCourse } from '../../geometry/pieces/particles/course.js';
import { opacityOf } from '../../geometry/pieces/particles/particle-pieces.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Swarm } from '../../scene/particles/swarm.js';
import type { ActorSet } from '../actors/actor-set.js';
import { Origin } from '../gpu/origin.js';
import { OPACITY, TINT } from '../gpu/sprite-tables.js';
import type { Table } from '../gpu/table.js';

/** Words of a course: the texel of its swarm's style, the address of its walls, and the first of its swarm's records. */
export const [STYLE, WALLS, RECORD] = [13, 14, 15];
const course = new Float64Array(COURSE);

/**
 * One swarm in the table of particles. It has a course for each place in its ring, and then its style:
 * a texel that counts its shades and its models, and one for each of those.
 */
export class SwarmBlock {
  readonly swarm: Swarm;
  /** In courses. */
  readonly first: number;
  readonly size: number;
  hasSolid = false;
  hasSoft = false;
  private readonly revision: number;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly table: Table;
  private readonly zero: Origin;
  /** In words. */
  private readonly style: number;
  private readonly records: number[];
  /** The swarm's `added` when courses were last written. */
  private added = 0;
  /** What the records were written for. */
  private artRevision = -1;
  private expires = -Infinity;
  private time = 0;
  private model = 0;

  constructor(swarm: Swarm, first: number, table: Table, source: PieceSource, actors: ActorSet) {
    const { capacity, shades, models } = swarm;
    this.swarm = swarm;
    this.revision = swarm.revision;
    this.first = first;
    this.size = capacity + Math.ceil((1 + shades.length + models.length) / 4);
    this.style = (first + capacity) * COURSE;
    this.table = table;
    this.source = source;
    this.actors = actors;
    this.zero = new Origin(source.scene.projection);
    this.records = models.map(() => actors.reserve());
  }

  get isCurrent(): boolean {
    return this.revision === this.swarm.revision;
  }

  release(): void {
    for (const record of this.records) this.actors.release(record);
  }

  /** Writes the courses of those that are new, and its style if that has changed. */
  update(): void {
    const { swarm } = this;
    const { time } = this.source.viewpoint;
    const fresh = Math.min(swarm.added - this.added, swarm.length);
    for (let index = swarm.length - fresh; index < swarm.length; index++)
      this.writeCourse(swarm.placeOf(index));
    this.added = swarm.added;
    const hasMovedOn = time >= this.expires || time < this.time;
    if (hasMovedOn || swarm.artRevision !== this.artRevision) this.writeStyle();
  }

  private writeCourse(place: number): void {
    const { table } = this;
    const { origin } = this.actors.records.device;
    const at = (this.first + place) * COURSE;
    table.touch(at, at + COURSE);
    const { words } = table;
    writeCourse(course, this.swarm, place, this.source.viewpoint.turn, origin);
    for (let word = 0; word <= SHOWN; word++) words[at + word] = course[word];
    // One that is born so far off never comes into view, and would wrap round.
    for (let word = 0; word < SPEED; word++)
      if (Math.abs(course[word]) > 2 ** 30) words[at + SHOWN] = 0;
    words[at + STYLE] = this.style >> 2;
    words[at + WALLS] = 0;
    words[at + RECORD] = this.records[0];
  }

  private writeStyle(): void {
    const { table, style, source } = this;
    const { shades, models, artRevision } = this.swarm;
    table.touch(style, (this.first + this.size) * COURSE);
    table.words.fill(0, style, (this.first + this.size) * COURSE);
    table.words[style] = shades.length;
    table.words[style + 1] = models.length;
    this.artRevision = artRevision;
    this.time = source.viewpoint.time;
    this.expires = Infinity;
    this.hasSolid = this.hasSoft = false;
    for (let shade = 0; shade < shades.length; shade++) {
      const at = style + 4 * (1 + shade);
      const opacity = opacityOf(shades[shade], models[0]);
      table.words[at + TINT] = shades[shade] >>> 8;
      table.floats[at + OPACITY] = opacity;
      this.hasSolid ||= opacity === 1;
      this.hasSoft ||= opacity < 1;
    }
    for (this.model = 0; this.model < models.length; this.model++) {
      table.words[this.modelAt] = this.records[this.model];
      this.actors.records.erase(this.records[this.model]);
      this.expires = Math.min(
        this.expires,
        source.visitLikeness(models[this.model], this.writeModel),
      );
    }
  }

  private get modelAt(): number {
    return this.style + 4 * (1 + this.swarm.shades.length + this.model);
  }

  private readonly writeModel = (piece: Piece): void => {
    this.actors.records.write(this.records[this.model], piece, this.zero);
    this.table.words[this.modelAt + 1] = Number(piece.hasSoft);
    this.hasSoft ||= piece.hasSoft;
  };
}
