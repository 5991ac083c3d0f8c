import { tileBoxes, type Box, type Entity, type IsoCamera, type IsoView } from 'dimetric';

type Corner = readonly [x: 0 | 1, y: 0 | 1, z: 0 | 1];

/** The lines of a box that face the camera: around its top, and down its two near sides. */
const STROKES: Corner[][] = [
  [
    [0, 0, 1],
    [1, 0, 1],
    [1, 1, 1],
    [0, 1, 1],
    [0, 0, 1],
  ],
  [
    [1, 0, 1],
    [1, 0, 0],
    [1, 1, 0],
    [0, 1, 0],
    [0, 1, 1],
  ],
  [
    [1, 1, 1],
    [1, 1, 0],
  ],
];

/** Draws the box of each entity and actor tile in a view. */
export function drawBoxes(
  canvas: HTMLCanvasElement,
  { scene, camera, canvas: drawn }: IsoView,
): void {
  Object.assign(canvas, { width: drawn.width, height: drawn.height });
  const context = canvas.getContext('2d')!;
  context.scale(drawn.width / camera.width, drawn.height / camera.height);
  for (const entity of scene.entities) {
    // What cannot be picked, such as a shadow, would only be clutter.
    if (!entity.shown || !entity.pickable) continue;
    for (const box of boxesOf(entity)) trace(context, camera, box);
  }
  for (const box of tileBoxes(scene, camera.getView(), camera.turn)) trace(context, camera, box);
  context.lineJoin = 'round';
  Object.assign(context, { strokeStyle: '#10232e80', lineWidth: 2.5 }).stroke();
  Object.assign(context, { strokeStyle: '#fff3cf', lineWidth: 1 }).stroke();
}

function boxesOf(entity: Entity): Box[] {
  if (entity.parts === null) return [entity.getBox()];
  return entity.parts.map(({ offset, size }) => {
    const [x, y, z] = entity.position.map((feet, axis) => feet + offset[axis]);
    const [dx, dy] = [size[0] / 2, size[1] / 2];
    return { x0: x - dx, x1: x + dx, y0: y - dy, y1: y + dy, z0: z, z1: z + size[2] };
  });
}

function trace(path: CanvasPath, camera: IsoCamera, { x0, x1, y0, y1, z0, z1 }: Box): void {
  for (const corners of STROKES) {
    corners.forEach(([across, down, k], index) => {
      let [i, j] = [across, down];
      // Other sides face a turned camera.
      for (let turn = 0; turn < camera.turn; turn++) [i, j] = [j, i ? 0 : 1];
      const { x, y } = camera.gridToViewport({ x: i ? x1 : x0, y: j ? y1 : y0, z: k ? z1 : z0 });
      if (index === 0) path.moveTo(x, y);
      else path.lineTo(x, y);
    });
  }
}
