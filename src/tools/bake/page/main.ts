import { InputError } from '../../../formats/input-error.js';
import { fromBase64, toDeflated } from '../../testing/page/bytes.js';
import { encodeMaps } from './encode.js';
import { loadModel } from './load.js';
import type { DrawnPose, OpenedModel, Pose, Refusal, Setup } from './requests.js';
import { Turntable } from './turntable.js';

/** The slices of the next model's JSON, and then those of each of its parts. */
let received: Uint8Array<ArrayBuffer>[][] = [];
let turntable: Turntable | undefined;

function refusalOf(error: unknown): Refusal {
  if (error instanceof InputError) return { refusal: error.reason, place: error.place };
  throw error;
}

const calls = {
  async receive({ file, base64 }: { file: number; base64: string }): Promise<void> {
    (received[file] ??= []).push(await fromBase64(base64));
  },

  async open(setup: Setup): Promise<OpenedModel | Refusal> {
    const [json, ...parts] = Array.from(received, (slices) => new Blob(slices));
    received = [];
    turntable?.dispose();
    turntable = undefined;
    try {
      const { scene, animations, warnings } = await loadModel(json, parts);
      turntable = new Turntable(scene, animations, setup);
      const clips = animations.map(({ name, duration }) => ({
        name: name.normalize(),
        seconds: duration,
      }));
      const { size, middle, isSkinned } = turntable;
      return { clips, size, middle, isSkinned, warnings };
    } catch (error) {
      return refusalOf(error);
    }
  },

  async draw(pose: Pose): Promise<DrawnPose | Refusal> {
    try {
      const { anchor, ...samples } = turntable!.draw(pose);
      const { bytes, range } = encodeMaps(samples);
      const { width, height } = samples;
      return { width, height, anchor, range, deflated: await toDeflated(bytes) };
    } catch (error) {
      return refusalOf(error);
    }
  },
};

export type Calls = typeof calls;

Object.assign(globalThis, { calls });
