import { InputError, locate } from '../../../formats/input-error.js';
import { fromBase64, toDeflated } from '../../testing/page/bytes.js';
import { encodeMaps } from './encode.js';
import { loadModel } from './load.js';
import { takeParts } from './parts.js';
import type { DrawnPose, OpenedModel, Pose, Refusal, Setup, Subject } from './requests.js';
import { Turntable } from './turntable.js';

/** For the next model and each that it carries: the slices of its JSON, and then those of each part. */
let received: Uint8Array<ArrayBuffer>[][][] = [];
let turntable: Turntable | undefined;

function refusalOf(error: unknown): Refusal {
  if (error instanceof InputError)
    return { refusal: error.reason, place: error.place, file: error.file };
  throw error;
}

const calls = {
  async receive({
    model,
    file,
    base64,
  }: {
    model: number;
    file: number;
    base64: string;
  }): Promise<void> {
    ((received[model] ??= [])[file] ??= []).push(await fromBase64(base64));
  },

  async open(setup: Setup): Promise<OpenedModel | Refusal> {
    const [own, ...others] = received.map((files) => files.map((slices) => new Blob(slices)));
    received = [];
    turntable?.dispose();
    turntable = undefined;
    try {
      const { scene, animations, warnings } = await loadModel(own);
      const attached = [];
      for (const [i, { file }] of setup.attachments.entries()) {
        const other = await loadModel(others[i]).catch((error: unknown) => {
          throw locate(error, { file });
        });
        attached.push(other.scene);
        warnings.push(...other.warnings.map((warning) => `${file}: ${warning}`));
      }
      const parts = takeParts(scene, attached, setup);
      turntable = new Turntable(scene, parts, animations, setup);
      const clips = animations.map(({ name, duration }) => ({
        name: name.normalize(),
        seconds: duration,
      }));
      const { size, middle, isSkinned } = turntable;
      return { clips, parts: parts.map(({ name }) => name), size, middle, isSkinned, warnings };
    } catch (error) {
      return refusalOf(error);
    }
  },

  async draw(pose: Pose & Subject): Promise<DrawnPose | Refusal> {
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
