import { basename, extname } from 'node:path';
import type { Atlas } from '../../formats/atlas/atlas.js';
import type { Sprite } from '../../formats/atlas/pack.js';
import { InputError, locate } from '../../formats/input-error.js';
import { show } from '../../math/checks.js';
import { readDeflated } from '../testing/headless.js';
import { checkChoices, namesIn } from './choices.js';
import { readModel } from './model-file.js';
import type { Choices, DrawnPose, OpenedModel, Refusal, Setup, Subject } from './page/requests.js';
import { type Plan, type PlanOptions, planShots, type Shot } from './plan.js';
import { type Call, withStudio } from './studio.js';

export interface BakeOptions extends Omit<Setup, keyof Choices>, Partial<Choices>, PlanOptions {
  /** Counts in models, and in fractions of one. */
  onProgress: (done: number, total: number) => void;
}

export interface BakedModel extends OpenedModel {
  file: string;
  name: string;
  /** The names of the art that goes with it. */
  layers: string[];
  masks: string[];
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
export async function bakeModels(files: string[], given: BakeOptions): Promise<Baked> {
  const { only = [], skip = [], layers = [], attachments = [], masks = [] } = given;
  const options = { ...given, only, skip, layers, attachments, masks };
  const stems = new Names();
  const paths: string[] = [];
  const known = { nodes: [] as string[], materials: [] as string[] };
  // Most faults show without a browser, so find those before the first frame is drawn.
  for (const [index, file] of [...files, ...attachments.map((one) => one.file)].entries()) {
    const model = await readModel(file);
    paths.push(...model.paths);
    known.materials.push(...namesIn(model, 'materials'));
    if (index >= files.length) continue;
    known.nodes.push(...namesIn(model, 'nodes'));
    stems.take(stemOf(file), file);
  }
  checkChoices(options, known);
  const baked = await withStudio(async (call) => {
    const batch = new Batch(call, files, options);
    for (const file of files) {
      await batch.add(file).catch((error: unknown) => {
        throw locate(error, { file });
      });
    }
    return batch;
  });
  checkClipsExist(baked.models, options);
  const empty = masks.find(({ name }) => !baked.usedMasks.has(name));
  if (empty) throw new InputError(`${show(empty.name)} covers no pixel`, { place: '--mask' });
  const { sprites, animations, views, models } = baked;
  return { sprites, animations, views: Object.fromEntries(views), models, paths };
}

/** The art of one run, as it grows. */
class Batch {
  readonly sprites: Sprite[] = [];
  readonly animations: Atlas['animations'] = [];
  readonly views: Plan['views'] = [];
  readonly models: BakedModel[] = [];
  readonly usedMasks = new Set<string>();
  private readonly names = new Names();
  private pixels = 0;

  constructor(
    private readonly call: Call,
    private readonly files: string[],
    private readonly options: BakeOptions & Choices,
  ) {}

  async add(file: string): Promise<void> {
    const { call, files, options } = this;
    const { onProgress, ...setup } = options;
    await sendModels(call, [file, ...options.attachments.map((one) => one.file)]);
    const opened = accept(await call('open', setup));
    const model: BakedModel = { ...opened, file, name: stemOf(file), layers: [], masks: [] };
    // Each model needs layers of its own, which `wear` finds by the short name all the same.
    const owner = files.length > 1 ? `${model.name}.` : '';
    const subjects = model.parts.flatMap((layer, part) => {
      const stem = layer === null ? model.name : owner + layer;
      const masks = options.masks.map(({ name }, mask) => ({
        stem: `${stem}.${name}`,
        part,
        mask,
      }));
      return [{ stem, part, mask: null }, ...masks];
    });
    for (const [index, { stem, part, mask }] of subjects.entries()) {
      const plan = planShots(stem, model.clips, options);
      for (const { name } of [...plan.shots, ...plan.animations]) this.names.take(name, file);
      for (const [name] of plan.views) this.names.take(name, file);
      const sprites = await this.draw(plan, { part, mask }, (share) =>
        onProgress(this.models.length + (index + share) / subjects.length, files.length),
      );
      if (sprites.some(({ pixels }) => pixels.data.some((byte, at) => at % 4 === 3 && byte > 0))) {
        this.keep(plan, sprites);
        if (mask !== null) this.usedMasks.add(options.masks[mask].name);
        if (mask !== null || part > 0) model[mask === null ? 'layers' : 'masks'].push(stem);
      } else if (mask === null) {
        const what = part > 0 ? `${show(stem)} ` : '';
        throw new InputError(`${what}covers no pixel: it is clear, or needs a larger --scale`);
      }
    }
    this.models.push(model);
  }

  private async draw(
    { shots }: Plan,
    subject: Subject,
    onProgress: (share: number) => void,
  ): Promise<Sprite[]> {
    const sprites: Sprite[] = [];
    for (const shot of shots) {
      const drawn = accept(await this.call('draw', { ...shot, ...subject }));
      this.pixels += drawn.width * drawn.height;
      if (this.pixels > MAX_PIXELS) {
        throw new InputError(`the frames come to over ${MAX_PIXELS} pixels; bake fewer at once`);
      }
      const sprite = spriteOf(shot, drawn);
      sprites.push(subject.mask === null ? sprite : maskOf(sprite));
      onProgress(sprites.length / shots.length);
    }
    return sprites;
  }

  private keep({ animations, views }: Plan, sprites: Sprite[]): void {
    this.sprites.push(...sprites);
    this.animations.push(...animations);
    this.views.push(...views);
  }
}

export function stemOf(file: string): string {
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

async function sendModels(call: Call, paths: string[]): Promise<void> {
  for (const [model, path] of paths.entries()) {
    const { json, parts } = await readModel(path);
    for (const [file, bytes] of [Buffer.from(JSON.stringify(json)), ...parts].entries()) {
      for (let at = 0; at === 0 || at < bytes.length; at += SLICE_BYTES) {
        const base64 = Buffer.from(bytes.subarray(at, at + SLICE_BYTES)).toString('base64');
        await call('receive', { model, file, base64 });
      }
    }
  }
}

function accept<T extends object>(answer: T | Refusal): T {
  if ('refusal' in answer) throw new InputError(answer.refusal, answer);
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

/** A mask is drawn white on black. On clear it can be trimmed, and it needs no maps. */
function maskOf({ name, anchor, duration, pixels }: Sprite): Sprite {
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    data[at + 3] = data[at + 3] > 0 ? data[at] : 0;
    data.fill(255, at, at + 3);
  }
  return { name, anchor, duration, pixels };
}

function checkClipsExist(models: BakedModel[], { clip = [], once = [] }: PlanOptions): void {
  const known = new Set(models.flatMap(({ clips }) => clips.map(({ name }) => name)));
  const missing = [...clip, ...once].find((name) => !known.has(name));
  if (missing === undefined) return;
  const list = [...known].join(', ') || 'none';
  throw new InputError(`no model has a clip named ${show(missing)}; they have ${list}`);
}
