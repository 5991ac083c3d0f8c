import type { Entity, Scene } from 'dimetric/core';

const UNITS = [
  { id: 'knight', x: 3, y: 5, color: '#3d7fe0', data: { team: 'blue', move: 4 } },
  { id: 'scout', x: 2, y: 6, color: '#7fb4ff', data: { team: 'blue', move: 6 } },
  { id: 'raider', x: 5, y: 2, color: '#e0523d', data: { team: 'red', move: 4 } },
  { id: 'chief', x: 1, y: 1, color: '#a82a2a', data: { team: 'red', move: 3 } },
];

export function addUnits(scene: Scene): Entity[] {
  return UNITS.map(({ x, y, ...unit }) => {
    const z = scene.terrain.heightAt(x, y)!;
    const position = scene.projection.cellToPosition({ x, y, z });
    return scene.add({ ...unit, position, size: [0.45, 0.45, 1.75], solid: true });
  });
}
