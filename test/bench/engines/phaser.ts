import Phaser from 'phaser';
import { FRAMES, TILE_HEIGHT, TILE_WIDTH } from '../page/atlas.js';
import type { Engine, Setting } from '../page/measure.js';
import { cullSprites } from './culling.js';

const FRAME_MS = 1000 / 60;

function startScene({ canvas, workload: { width, height } }: Setting): Promise<Phaser.Scene> {
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      width,
      height,
      banner: false,
      audio: { noAudio: true },
      render: { antialias: false, antialiasGL: false, roundPixels: false },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
}

// The GPU tilemap layer draws only orthogonal maps, so this is the ordinary, culled one.
function addGround(scene: Phaser.Scene, { workload }: Setting): Phaser.Tilemaps.TilemapLayer {
  const { size } = workload.scene;
  const data = new Phaser.Tilemaps.MapData({
    width: size,
    height: size,
    tileWidth: TILE_WIDTH,
    tileHeight: TILE_HEIGHT,
    orientation: Phaser.Tilemaps.Orientation.ISOMETRIC,
    format: Phaser.Tilemaps.Formats.ARRAY_2D,
  });
  const map = new Phaser.Tilemaps.Tilemap(scene, data);
  const layer = map.createBlankLayer('ground', map.addTilesetImage('atlas')!, -TILE_WIDTH / 2, 0)!;
  layer.forEachTile((tile) => (tile.index = workload.groundKind(tile.x, tile.y)));
  return layer;
}

export const engine: Engine = async (setting) => {
  const { workload, atlas } = setting;
  const { center, edits } = workload;
  const scene = await startScene(setting);
  scene.game.loop.stop();
  const texture = scene.textures.addCanvas('atlas', atlas)!;
  for (const { name, x, y, width, height } of FRAMES) texture.add(name, 0, x, y, width, height);
  const ground = addGround(scene, setting);
  const camera = scene.cameras.main.setZoom(workload.zoom);

  const sprites = Array.from(workload.x, (_, i) => {
    const { name, anchorX, anchorY } = workload.frameOf(i);
    const sprite = new Phaser.GameObjects.Image(scene, 0, 0, texture, name);
    return sprite.setDisplayOrigin(anchorX, anchorY);
  });
  const updateSprites = cullSprites(workload, {
    attach: (i) => sprites[i].addToDisplayList(),
    detach: (i) => sprites[i].removeFromDisplayList(),
    place: (i, x, y) => sprites[i].setPosition(x, y).setDepth(y),
  });

  let time = 0;
  return () => {
    for (let i = 0; i < edits.length; i += 3) {
      ground.putTileAt(edits[i + 2], edits[i], edits[i + 1], false);
    }
    updateSprites();
    camera.centerOn(center.x, center.y);
    scene.game.step((time += FRAME_MS), FRAME_MS);
  };
};
