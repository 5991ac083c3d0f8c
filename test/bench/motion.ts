import { fieldOfView, FogOfWar, Motion, Pathfinder, Scene } from 'dimetric/core';
import { noise } from './random.js';
import { median } from './stats.js';

function medianMs(count: number, job: (i: number) => void): number {
  return median(
    Array.from({ length: count }, (_, i) => {
      const start = performance.now();
      job(i);
      return performance.now() - start;
    }),
  );
}

/** The eye is somewhere else each time, on 128² cells with 400 walls and 100 decks. */
export function measureSight(): number {
  const scene = new Scene();
  const heightAt = (x: number, y: number): number => Math.floor(3 * noise(x >> 2, y >> 2) ** 2);
  for (let y = 0; y < 128; y++) {
    for (let x = 0; x < 128; x++) scene.terrain.set(x, y, { height: heightAt(x, y) });
  }
  for (let i = 0; i < 500; i++) {
    const [x, y] = [128 * noise(i, -2), 128 * noise(i, -3)];
    if (i < 400) scene.add({ position: [x, y, heightAt(x, y)], size: [1, 1, 4], solid: true });
    else scene.add({ position: [x, y, 5], size: [3, 2, 0.5], walkable: true });
  }
  return medianMs(2000, (i) => {
    const [x, y] = [12 + 104 * noise(i, -4), 12 + 104 * noise(i, -5)];
    fieldOfView(scene, { x, y, z: heightAt(x, y) + 2 }, { radius: 12 });
  });
}

export function measureOneEye(): number {
  const scene = new Scene();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 319, maxY: 319 }, { height: 0 });
  const eyes = Array.from({ length: 1000 }, (_, i) =>
    scene.add({ position: [10 * (i & 31) + 0.5, 10 * (i >> 5) + 0.5] }),
  );
  const fog = new FogOfWar(scene);
  return medianMs(100, (i) => {
    eyes[10 * i].x += 1;
    fog.look(eyes);
  });
}

export function measureThrong(): number {
  const scene = new Scene();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 20, maxY: 11 }, { height: 0 });
  const motion = new Motion(scene);
  const units = Array.from({ length: 48 }, (_, i) => {
    const position = [(i < 24 ? 1.5 : 16.5) + (i & 3), 3.5 + ((i % 24) >> 2)] as const;
    return scene.add({ position, size: [0.6, 0.6, 2], solid: true });
  });
  const paths = new Pathfinder(scene, { ignore: units });
  for (const [i, unit] of units.entries()) {
    const path = paths.findPath(unit, units[(i + 24) % 48])!;
    void motion.addMover(unit, { avoid: true }).follow(path);
  }
  return medianMs(360, () => motion.update(1 / 60));
}
