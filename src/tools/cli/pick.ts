import { Option, type Command } from 'commander';
import type { Point2 } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { PICK_METHODS, type PickMethod } from '../../geometry/picking/options.js';
import { pick } from '../../geometry/picking/pick.js';
import { DRAW_MODES, type DrawMode } from '../../geometry/order/draw-mode.js';
import type { Scene } from '../../scene/scene.js';
import { withScene } from '../testing/headless.js';
import { plainHit, type PlainHit } from '../testing/plain-hit.js';
import { addInput, loadInput } from './input.js';
import { parseNumbers, timeOption, turnOption } from './options.js';

interface PickFlags {
  at: Point2[];
  method: PickMethod;
  mode: DrawMode;
  turn: Turn;
  time?: number;
  json?: boolean;
}

function addPoint(text: string, points: Point2[] = []): Point2[] {
  const [x, y] = parseNumbers(text, 'sx,sy');
  return [...points, { x, y }];
}

async function pickEach(scene: Scene, flags: PickFlags): Promise<(PlainHit | null)[]> {
  const { at: points, method, mode, turn } = flags;
  if (method === 'analytic')
    return points.map((point) => plainHit(pick(scene, point, { mode, turn })));
  return withScene(scene, (call) => call('pickPoints', { points, method, mode, turn }));
}

function asText(hit: PlainHit | null): string {
  if (hit === null) return 'nothing';
  const { layer, cell, face, point } = hit;
  const tiles = layer === null ? 'terrain' : `layer ${JSON.stringify(layer)}`;
  const kind = (['entity', 'line', 'text'] as const).find((one) => hit[one]);
  const owner = kind ? `${kind} ${JSON.stringify(hit[kind])}` : tiles;
  return `${owner}, cell ${cell.join(' ')}, ${face} face, point ${point.join(' ')}`;
}

export function addPickCommand(program: Command): void {
  const method = new Option('--method <method>', 'how to find it; all give the same answer');
  const mode = new Option('--mode <mode>', 'the draw mode whose order to follow');
  const command = program
    .command('pick')
    .description('print what is seen at screen points')
    .requiredOption('--at <sx,sy>', 'a screen point; it may be repeated', addPoint)
    .addOption(method.choices(PICK_METHODS).default('analytic'))
    .addOption(mode.choices(DRAW_MODES).default('zbuffer'))
    .addOption(turnOption())
    .addOption(timeOption())
    .option('--json', 'print a line of JSON for each point');
  addInput(command).action(async (file: string, flags: PickFlags) => {
    const scene = await loadInput(file, flags);
    if (flags.time !== undefined) scene.time = flags.time;
    for (const hit of await pickEach(scene, flags)) {
      console.log(flags.json ? JSON.stringify(hit) : asText(hit));
    }
  });
}
