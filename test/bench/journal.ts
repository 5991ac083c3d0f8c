import { applyPatch, Journal, Scene, setFog } from 'dimetric/core';
import { median } from './stats.js';

/** Makes an edit, commits it, undoes it, and applies both patches to a copy. */
function timeRound(build: () => Scene, edit: (scene: Scene, i: number) => void): number {
  const [scene, copy] = [build(), build()];
  const journal = new Journal(scene);
  const times = Array.from({ length: 200 }, (_, i) => {
    const start = performance.now();
    edit(scene, i);
    applyPatch(copy, journal.commit());
    applyPatch(copy, journal.undo());
    return performance.now() - start;
  });
  return median(times);
}

export function measureEntityEdit(): number {
  const x = Float64Array.from({ length: 100_000 }, (_, i) => i % 400);
  const build = (): Scene => {
    const scene = new Scene();
    scene.addMany(
      { data: { hp: 5 } },
      x,
      x.map((_, i) => i / 400),
    );
    return scene;
  };
  return timeRound(build, (scene, i) => {
    scene.get(`entity-${1 + 400 * i}`)!.moveTo(-1, i);
    scene.remove(`entity-${2 + 400 * i}`);
  });
}

export function measureFogEdit(): number {
  const build = (): Scene => {
    const scene = new Scene();
    setFog(scene).fill({ minX: 0, minY: 0, maxX: 511, maxY: 511 }, '#000000a0');
    return scene;
  };
  return timeRound(build, (scene, i) => scene.fog!.set(100 - i, i, 'red'));
}
