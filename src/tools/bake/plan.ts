import type { AtlasAnimation } from '../../formats/atlas/atlas.js';
import { InputError } from '../../formats/input-error.js';
import { show } from '../../math/checks.js';
import type { Clip, Pose } from './page/requests.js';

export interface PlanOptions {
  /** How many views: 1, 2 or 4, a quarter turn apart, or 8. */
  turns: number;
  fps: number;
  /** The clips to bake; all if absent. */
  clip?: string[];
  /** The clips that play once. */
  once?: string[];
}

export interface Shot extends Pose {
  name: string;
  /** Seconds that an animation shows it for. */
  duration?: number;
}

/** The frames to draw of one model, and the names that they go by. */
export interface Plan {
  shots: Shot[];
  animations: AtlasAnimation[];
  views: [name: string, views: string[]][];
}

const MAX_FRAMES = 20_000;

export function planShots(stem: string, clips: Clip[], options: PlanOptions): Plan {
  const { turns, fps, clip: chosen, once = [] } = options;
  const plan: Plan = { shots: [], animations: [], views: [] };
  const viewsOf = (name: string): string[] => {
    if (turns === 1) return [name];
    const views = Array.from({ length: turns }, (_, turn) => `${name}@${turn}`);
    plan.views.push([name, views]);
    return views;
  };
  const turnOf = (view: number): number => (turns === 8 ? view / 2 : view);
  viewsOf(stem).forEach((name, view) =>
    plan.shots.push({ name, turn: turnOf(view), clip: null, time: 0 }),
  );

  const seen = new Set<string>();
  clips.forEach(({ name: clipName, seconds }, clip) => {
    if (chosen && !chosen.includes(clipName)) return;
    const place = `animations[${clip}]`;
    if (seen.has(clipName))
      throw new InputError(`two clips are named ${show(clipName)}`, { place });
    seen.add(clipName);
    const loop = !once.includes(clipName);
    const steps = Math.max(1, Math.round(seconds * fps));
    // A loop's last moment is its first, but a clip that stops must reach its end.
    const count = loop || seconds === 0 ? steps : steps + 1;
    if (!(plan.shots.length + count * turns <= MAX_FRAMES)) {
      const reason = `the model needs over ${MAX_FRAMES} frames; use --clip, or lower --fps`;
      throw new InputError(reason, { place });
    }
    const duration = Math.max(seconds / steps, 0.5 / fps);
    viewsOf(`${stem}/${clipName}`).forEach((name, view) => {
      const turn = turnOf(view);
      const shots = Array.from({ length: count }, (_, step): Shot => {
        return { name: `${name}/${step}`, turn, clip, time: (seconds * step) / steps, duration };
      });
      plan.shots.push(...shots);
      plan.animations.push({
        name,
        loop,
        frames: shots.map((shot) => ({ frame: shot.name, duration })),
      });
    });
  });
  return plan;
}
