import { addLine, addSceneText, Scene } from 'dimetric/core';

/** Lines, zones and texts on every kind of floor, among things that each sort puts rightly. */
export function plaza(): Scene {
  const scene = new Scene({ projection: { tileWidth: 32 }, background: '#101018' });
  const { terrain } = scene;
  terrain.fill({ minX: 0, minY: 0, maxX: 9, maxY: 9 }, { height: 0, color: '#506050' });
  terrain.fill({ minX: 7, minY: 0, maxX: 9, maxY: 2 }, { height: 1 });
  terrain.fill({ minX: 6, minY: 0, maxX: 6, maxY: 2 }, { ramp: '+x', rise: 1 });
  terrain.set(2, 8, { slope: [0, 0.5, 0, 0] });
  terrain.set(3, 8, { slope: [0.5, 0, 0, 0] });
  terrain.set(2, 7, { slope: [0, 0, 0.5, 0] });
  terrain.set(3, 7, { slope: [0, 0, 0, 0.5] });
  const box = { size: [1, 1, 1.5], solid: true } as const;
  scene.add({ id: 'a', position: [1.5, 4.5, 0], color: '#c04040', ...box });
  scene.add({ id: 'b', position: [8.5, 4.5, 0], color: '#4040c0', ...box });
  scene.add({ id: 'rock', position: [4.5, 4.5, 0], color: '#a0a0a0', ...box });
  scene.add({ id: 'deck', position: [7.5, 8, 0], size: [3, 2, 0.5], color: '#806040' });
  const flowing = { dash: [0.4, 0.2], flow: 1.5, arrow: 'end' } as const;
  addLine(scene, { id: 'link', points: ['a', 'b'], route: 'grid', color: '#40c0ff', ...flowing });
  addLine(scene, { id: 'back', points: ['b', 'a'], route: 'grid', radius: 0.5, arrow: 'end' });
  // prettier-ignore
  const lines = {
    climb: { points: [[3, 1.5, 0], [9.5, 0.7, 0]], width: 0.25, color: '#ffd040', ...flowing },
    zone: { points: [[0.5, 6.3], [4.7, 6.5], [5, 9.5], [3, 8.4], [1, 9.4]], closed: true, fill: '#ff40ff60', color: '#ff40ffa0', width: 0.2, join: 'round' },
    onDeck: { points: [[6.3, 7.3, 0.5], [8.7, 7.3, 0.5], [8.7, 8.7, 0.5]], width: 0.2, cap: 'round', color: '#40ff80' },
    wire: { points: [[0.5, 0.5, 0], [0.5, 0.5, 3], [3.5, 0.2, 4]], color: '#ff8040', arrow: 'both' },
  };
  for (const [id, line] of Object.entries(lines)) addLine(scene, { id, ...line } as never);
  return scene;
}

export function withTexts(scene: Scene): Scene {
  // prettier-ignore
  const texts = {
    hill: { text: 'Hill Ωж', position: [2.9, 7.7], height: 0.8, outline: '#000000' },
    ramp: { text: 'Ramp\nשלום', position: [6.5, 2.2, 0], align: 'center', font: 'bold 12px serif' },
    wall: { text: 'Wall', position: [5, 4.5, 0.75], plane: '+x', height: 0.4, color: '#000000' },
    name: { text: '<b>&', follow: 'a', position: [0, 0, 1.5], plane: 'screen' },
  };
  for (const [id, text] of Object.entries(texts)) addSceneText(scene, { id, ...text } as never);
  return scene;
}
