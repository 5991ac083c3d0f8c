import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { sceneOf } from '../../scene/scene.js';
import { BlockList } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
import type { Glider } from './glider.js';
import { ANY_LEDGE, Scout } from './scout.js';
import type { Ledges } from './scout.js';
import { Surroundings } from './surroundings.js';
import { LEVEL_SLACK } from './walk.js';

const blocks = new BlockList();
const column = new Column();

/** What a body on a path finds out before it takes a step. */
export class Lookahead {
  private scout: Scout | null = null;

  constructor(
    private readonly body: Glider,
    private readonly entity: Entity,
  ) {}

  /** The cell under feet at (x, y), or for a large body under its back corner. */
  surveyAt(x: number, y: number): Column {
    const { around } = this.body;
    const cellX = Math.floor(around.isLarge ? x + around.shape.x0 + NOISE : x);
    const cellY = Math.floor(around.isLarge ? y + around.shape.y0 + NOISE : y);
    blocks.gatherCell(sceneOf(this.entity), cellX, cellY, this.readyScout().around.counts);
    return column.survey(blocks, cellX, cellY);
  }

  /** Whether a step lies on open ground, at about `level`, with nobody to go round. */
  isOpen(from: Point3, to: Point3, level: number): boolean {
    const { body } = this;
    const { neighbours, commons, isLarge } = body.around;
    if (isLarge || !body.isOpenBetween(from, to)) return false;
    if (Math.abs(commons.ground.heightAt(to.x, to.y) - level) > LEVEL_SLACK) return false;
    if (body.settings.avoid) return true;
    neighbours!.watch(body.x, body.y, 1);
    return neighbours!.count === 0;
  }

  /** Whether it gets to a point from one that no path vouches for. */
  goesStraight(from: Point3, to: Point3): boolean {
    const scout = this.readyScout();
    if (!scout.standAt(from) || !scout.walkTo(to, ANY_LEDGE)) return false;
    return scout.isLevelWith(to) && !scout.hasHoppedPast(to.z);
  }

  /**
   * A diagonal step that would clip something goes by the most level floor beside it that lets it
   * through. `null` for any other step.
   */
  cornerBetween(from: Point3, to: Point3): Point3 | null {
    if (Math.abs(to.x - from.x) < 0.5 || Math.abs(to.y - from.y) < 0.5) return null;
    const isLevel = from.z === to.z && !this.body.around.isLarge;
    if (isLevel && this.isPlain(to.x, from.y, to.z) && this.isPlain(from.x, to.y, to.z))
      return null;
    const ledges = { maxClimb: Math.max(0, to.z - from.z), maxDrop: Infinity };
    const highest = Math.max(from.z, to.z);
    if (this.steps(from, to, ledges) && !this.scout!.hasHoppedPast(highest)) return null;
    const unevenness = ({ z }: Point3): number => Math.abs(z - (from.z + to.z) / 2);
    const corners = [...this.floorsAt(to.x, from.y), ...this.floorsAt(from.x, to.y)];
    corners.sort((a, b) => unevenness(a) - unevenness(b));
    return corners.find((corner) => this.steps(from, corner) && this.steps(corner, to)) ?? null;
  }

  private isPlain(x: number, y: number, z: number): boolean {
    const { floors, count } = this.surveyAt(x, y);
    return count === 1 && floors[0].isPlain && floors[0].z === z;
  }

  /** Where it could stand at (x, y). */
  private floorsAt(x: number, y: number): Point3[] {
    const { floors, count } = this.surveyAt(x, y);
    const open = floors.slice(0, count).filter(({ closed }) => !closed);
    return open.map(({ z }) => ({ x, y, z }));
  }

  private steps(from: Point3, to: Point3, ledges: Ledges = ANY_LEDGE): boolean {
    const scout = this.readyScout();
    return scout.standAt(from) && scout.stepTo(to, ledges) && scout.isLevelWith(to);
  }

  private readyScout(): Scout {
    const { entity, body } = this;
    const scout = (this.scout ??= new Scout(
      new Surroundings(sceneOf(entity), entity),
      body.settings,
    ));
    scout.settings = body.settings;
    scout.around.imitate(body.around);
    // Those of its crowd will have gone on, or made room.
    scout.around.passes = body.settings.avoid ? body.around.passes : null;
    return scout;
  }
}
