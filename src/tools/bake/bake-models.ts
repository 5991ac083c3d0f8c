import { basename, extname } from 'node:path';
import type { Atlas } from '../../formats/atlas/atlas.js';
import type { Sprite } from '../../formats/atlas/pack.js';
import { InputError, locate } from '../../formats/input-error.js';
import { show } from '../../math/checks.js';
import { readDeflated } from '../testing/headless.js';
import { readModel } from './model-file.js';
import type { DrawnPose, OpenedModel, Refusal, Setup } from './page/requests.js';
import { type PlanOptions, planShots, type Shot } from './plan.js';
import { type Call, withStudio } from './studio.js';

export interface BakeOptions extends Setup, PlanOptions {
  /** Counts in models, and in fractions of one. */
  onProgress: (done: number, total: number) => void;
}

export interface BakedModel extends OpenedModel {
  file: string;
  name: string;
}

export interface Baked extends Omit<Atlas, 'pages'> {
  sprites: Sprite[];
  models: BakedModel[];
  /** Every file that was read. */
  paths: string[];
}

/** Well under the most that the browser takes in one message. */
const SLICE_BYTES = 8 * 2 ** 20;
/** 16 full pages of an atlas, which take 800 MB with their maps. */
const MAX_PIXELS = 2 ** 26;

/** Draws glTF models as sprites with depth and normals. The first fault stops it, and names its model. */
export async function bakeModels(files: string[], options: BakeOptions): Promise<Baked> {
  const stems = new Names();
  const paths: string[] = [];
  // Most faults show without a browser, so find those before the first frame is drawn.
  for (const file of files) {
    paths.push(...(await readModel(file)).paths);
    stems.take(stemOf(file), file);
  }
  const baked = await withStudio((call) => drawModels(call, files, options));
  checkClipsExist(baked.models, options);
  return { ...baked, paths };
}

async function drawModels(
  call: Call,
  files: string[],
  options: BakeOptions,
): Promise<Omit<Baked, 'paths'>> {
  const { tileWidth, tileHeight, scale, unlit, antialias, onProgress } = options;
  const sprites: Sprite[] = [];
  const animations: Atlas['animations'] = [];
  const views: [string, string[]][] = [];
  const models: BakedModel[] = [];
  const names = new Names();
  let pixels = 0;
  for (const [index, file] of files.entries()) {
    try {
      await sendModel(call, file);
      const model = {
        ...accept(await call('open', { tileWidth, tileHeight, scale, unlit, antialias })),
        file,
        name: stemOf(file),
      };
      const plan = planShots(model.name, model.clips, options);
      for (const { name } of [...plan.shots, ...plan.animations]) names.take(name, file);
      for (const [name] of plan.views) names.take(name, file);
      let isSeen = false;
      for (const [step, shot] of plan.shots.entries()) {
        const drawn = accept(await call('draw', shot));
        isSeen ||= drawn.range !== null;
        pixels += drawn.width * drawn.height;
        if (pixels > MAX_PIXELS) {
          throw new InputError(`the frames come to over ${MAX_PIXELS} pixels; bake fewer at once`);
        }
        sprites.push(spriteOf(shot, drawn));
        onProgress(index + (step + 1) / plan.shots.length, files.length);
      }
      if (!isSeen) throw new InputError('covers no pixel: it is clear, or needs a larger --scale');
      models.push(model);
      animations.push(...plan.animations);
      views.push(...plan.views);
    } catch (error) {
      throw locate(error, { file });
    }
  }
  return { sprites, animations, views: Object.fromEntries(views), models };
}

function stemOf(file: string): string {
  // macOS hands out accents as separate marks, which no one types.
  return basename(file, extname(file)).normalize();
}

class Names {
  private readonly owners = new Map<string, string>();

  take(name: string, file: string): void {
    const owner = this.owners.get(name);
    if (owner !== undefined) {
      throw new InputError(`the name ${show(name)} is already taken, by ${owner}`, { file });
    }
    this.owners.set(name, file);
  }
}

async function sendModel(call: Call, path: string): Promise<void> {
  const { json, parts } = await readModel(path);
  for (const [file, bytes] of [Buffer.from(JSON.stringify(json)), ...parts].entries()) {
    for (let at = 0; at === 0 || at < bytes.length; at += SLICE_BYTES) {
      const base64 = Buffer.from(bytes.subarray(at, at + SLICE_BYTES)).toString('base64');
      await call('receive', { file, base64 });
    }
  }
}

function accept<T extends object>(answer: T | Refusal): T {
  if ('refusal' in answer) throw new InputError(answer.refusal, { place: answer.place });
  return answer;
}

function spriteOf(
  { name, duration }: Shot,
  { width, height, anchor, range, deflated }: DrawnPose,
): Sprite {
  const bytes = readDeflated(deflated);
  const size = 4 * width * height;
  const [pixels, depth, normal] = [0, 1, 2].map((map) => ({
    width,
    height,
    data: bytes.subarray(map * size, (map + 1) * size),
  }));
  return {
    name,
    anchor,
    duration,
    pixels,
    normal,
    depth: { pixels: depth, range: range ?? [0, 1] },
  };
}

function checkClipsExist(models: BakedModel[], { clip = [], once = [] }: PlanOptions): void {
  const known = new Set(models.flatMap(({ clips }) => clips.map(({ name }) => name)));
  const missing = [...clip, ...once].find((name) => !known.has(name));
  if (missing === undefined) return;
  const list = [...known].join(', ') || 'none';
  throw new InputError(`no model has a clip named ${show(missing)}; they have ${list}`);
}
