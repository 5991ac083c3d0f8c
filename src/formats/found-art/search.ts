/** Finds the model whose silhouette agrees best with a thing's outlines. */
import type { Box } from '../../math/shapes.js';
import { BOX, type Model, MODELS } from './models.js';
import { hullOf, hullOfViews, raised, type Sighting } from './sighting.js';
import { Comparison, type Mismatch, type Solid } from './silhouette.js';

export interface Match extends Mismatch {
  model: Model;
  box: Box;
  own: number[];
  solids: Solid[];
  loss: number;
}

/** Art outside its box has only a guessed depth, while a gap in the art harms little. */
const OVERHANG_WEIGHT = 2;
/** Columns of each view that the search looks at, and then that its best match is polished by. */
const [ROUGH_COLUMNS, FINE_COLUMNS] = [32, 200];
/** How much better than a plain box another model must be: as a share of the box's loss, and outright. */
const [BETTER, LEAST_GAIN] = [0.6, 0.015];
/** What is shorter, in cells, is a box or nothing; so is what is lower, in levels, unless it is a ramp. */
const [SHORTEST, LOWEST_WALL] = [0.7, 0.6];
/** The most loss, and the steepest ramp in levels to a cell, that one view can prove. */
const ONE_VIEW = { loss: 0.075, steepness: 2.8 };
/** A window is small beside its wall, so an opening need gain little. Bars fill more of one than this. */
const [LEAST_OPENING_GAIN, CLEAR] = [0.003, 0.2];
/** A thing whose base comes out this near to level 0 stands on it. */
const GROUND_SLACK = 0.1;
/** How far a thing's sides may be from the cell's, for it to count as filling the cell. */
const CELL_SLACK = 0.1;

const SIDES = ['x0', 'y0', 'x1', 'y1', 'z1', 'z0'] as const;

export function roughMatch(views: readonly Sighting[]): Match {
  const comparison = comparisonOf(views, ROUGH_COLUMNS);
  const hull = views.length === 1 ? onCell(hullOf(views[0])) : hullOfViews(views);
  const size = Math.max(hull.x1 - hull.x0, hull.y1 - hull.y0);
  const improved = (match: Match): Match => descend(comparison, match, size / 8, size / 128);
  const box = improved(matchOf(comparison, BOX, hull, [])!);

  let best = box;
  const frames = views.length === 1 ? [cellsAround(hull), [hull, box.box]] : [[hull, box.box]];
  for (const boxes of frames) {
    // Of two shapes that look alike, that which fills the cell is the likelier.
    const toBeat = best === box ? Infinity : best.loss - LEAST_GAIN;
    for (const model of MODELS) {
      if (box.loss < (model.name === 'opening' ? LEAST_OPENING_GAIN : LEAST_GAIN)) continue;
      const tries = boxes.flatMap((one) =>
        model.starts(one, views[0]).flatMap((own) => matchOf(comparison, model, one, own) ?? []),
      );
      const [start] = tries.sort((a, b) => a.loss - b.loss);
      if (!start || start.loss > 1.5 * box.loss + 0.1) continue;
      const match = improved(start);
      if (match.loss < Math.min(best.loss, toBeat) && beatsBox(comparison, match, box))
        best = match;
    }
  }
  return best;
}

function beatsBox(comparison: Comparison, match: Match, box: Match): boolean {
  const { x0, y0, z0, x1, y1, z1 } = match.box;
  if (Math.max(x1 - x0, y1 - y0) < SHORTEST) return false;
  if (match.model.name !== 'ramp' && z1 - z0 < LOWEST_WALL) return false;
  if (comparison.views.length === 1 && !isPlainInOneView(match)) return false;
  if (match.model.name !== 'opening') {
    return match.loss < Math.min(BETTER * box.loss, box.loss - LEAST_GAIN);
  }
  const shut = matchOf(comparison, BOX, match.box, [])!;
  const [filled, clear] = [match.overhang - shut.overhang, shut.gaps - match.gaps];
  return match.loss < box.loss - LEAST_OPENING_GAIN && filled < CLEAR * (filled + clear);
}

/** From one side, a throne or a cliff is much like a ramp, and a ruin like a doorway. */
function isPlainInOneView({ model, box, solids, loss }: Match): boolean {
  const { slope } = solids[0];
  const run = slope?.toward[1] === 'x' ? box.x1 - box.x0 : box.y1 - box.y0;
  if (slope && box.z1 - box.z0 > ONE_VIEW.steepness * run) return false;
  if (model.name !== 'opening') return loss <= ONE_VIEW.loss;
  return loss <= 2 * ONE_VIEW.loss && solids.some(({ z0 }) => z0 > box.z0);
}

export function polish(views: readonly Sighting[], { model, box, own }: Match): Match {
  const comparison = comparisonOf(views);
  const pixel = 1 / views[0].halfWidth;
  return descend(comparison, matchOf(comparison, model, box, own)!, 2 * pixel, pixel / 8);
}

/** The best match on level 0, for an upright thing whose base has come out near that. */
export function standOnGround(views: readonly Sighting[], match: Match): Match {
  const { model, box, own } = match;
  if (box.z0 === 0 || Math.abs(box.z0) > GROUND_SLACK || box.z1 < 2 * GROUND_SLACK) return match;
  const comparison = comparisonOf(views);
  const start = views.length === 4 && matchOf(comparison, model, { ...box, z0: 0 }, own);
  const pixel = 1 / views[0].halfWidth;
  return start ? descend(comparison, start, 2 * pixel, pixel / 8, true) : match;
}

export function comparisonOf(views: readonly Sighting[], columns = FINE_COLUMNS): Comparison {
  const widest = Math.max(...views.map(({ outline }) => outline.right - outline.left));
  return new Comparison(views, Math.ceil(widest / columns));
}

/** One view does not tell a thing's level, unless it fills the cell. */
function onCell(hull: Box): Box {
  const centred = raised(hull, -(hull.x0 + hull.x1 + hull.y0 + hull.y1) / 2);
  const { x0, y0, x1, y1 } = centred;
  return [-x0, -y0, x1, y1].every((side) => Math.abs(side - 0.5) < CELL_SLACK) ? centred : hull;
}

/** One view of a corner or of a ramp may hide the far sides of its box. */
function cellsAround({ x0, y0, z0, z1 }: Box): Box[] {
  const heights = [z1, z1 - 2 * (x0 + 0.5), z1 - 2 * (y0 + 0.5), (z0 + z1) / 2, 2 * z1 - z0];
  return heights.map((top) => ({ x0: -0.5, y0: -0.5, z0, x1: 0.5, y1: 0.5, z1: top }));
}

function matchOf(comparison: Comparison, model: Model, box: Box, own: number[]): Match | null {
  const isBox = box.x1 > box.x0 && box.y1 > box.y0 && box.z1 >= box.z0;
  const solids = isBox ? model.solids(box, own) : null;
  if (solids === null) return null;
  const { overhang, gaps } = comparison.mismatch(solids);
  return { model, box, own, solids, overhang, gaps, loss: OVERHANG_WEIGHT * overhang + gaps };
}

/** Moves one number at a time while that helps, by ever shorter steps. */
function descend(
  comparison: Comparison,
  start: Match,
  firstStep: number,
  lastStep: number,
  keepsLevel = false,
): Match {
  const { model } = start;
  const sides = comparison.views.length === 4 && !keepsLevel ? SIDES : SIDES.slice(0, -1);
  const moved = ({ box, own }: Match, number: number, by: number): Match | null => {
    const side = sides.at(number);
    // A level is half as long on the screen as a cell.
    if (side)
      return matchOf(
        comparison,
        model,
        { ...box, [side]: box[side] + (side[0] === 'z' ? 2 * by : by) },
        own,
      );
    return matchOf(
      comparison,
      model,
      box,
      own.with(number - sides.length, own[number - sides.length] + by),
    );
  };
  let best = start;
  for (let step = firstStep; step >= lastStep;) {
    const before = best;
    for (let number = 0; number < sides.length + start.own.length; number++) {
      for (const by of [step, -step]) {
        const next = moved(best, number, by);
        if (next === null || next.loss > best.loss - 1e-5) continue;
        best = next;
        break;
      }
    }
    if (best === before) step /= 2;
  }
  return best;
}
