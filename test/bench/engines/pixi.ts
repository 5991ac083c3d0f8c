import { Container, Sprite } from 'pixi.js';
import { screenX, screenY } from '../page/workload.js';
import { CHUNK } from './culling.js';
import { pixiEngine } from './pixi-stage.js';

export const engine = pixiEngine((left, top, tiles, workload) => {
  const node = new Container({ isRenderGroup: true });
  for (let y = top; y < top + CHUNK; y++) {
    for (let x = left; x < left + CHUNK; x++) {
      const sprite = node.addChild(new Sprite(tiles[workload.groundKind(x, y)]));
      sprite.position.set(screenX(x, y), screenY(x + 0.5, y + 0.5));
    }
  }
  return { node, setTile: (cell, kind) => (node.getChildAt<Sprite>(cell).texture = tiles[kind]) };
});
