import { Canvas, extend, type RootState } from '@react-three/fiber';
import { type Hit, IsoCamera, IsoWorld, Scene } from 'dimetric';
import { IsoStage } from 'dimetric/fiber';
import { IsoEntity, IsoLine, IsoText } from 'dimetric/react';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { expect, onTestFinished, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { frames, readCanvas, rgbAt } from '../../support/canvas.js';
import { createBox } from './mount.js';

// Fiber's own loop is under test, so React is left to run by itself.
Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: false });

const soon = { timeout: 60_000 };

function setUp() {
  const scene = new Scene({ shade: false });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 3, maxY: 3 }, { height: 0, color: '#00ff00' });
  const box = createBox();
  const root = createRoot(box);
  onTestFinished(() => root.unmount());
  let state: RootState | undefined;
  const show = (children: ReactNode, camera?: IsoCamera) =>
    root.render(
      <StrictMode>
        <Canvas
          frameloop="demand"
          camera={camera}
          gl={{ preserveDrawingBuffer: true }}
          onCreated={(made) => (state = made)}
        >
          {children}
        </Canvas>
      </StrictMode>,
    );
  const canvas = () => box.querySelector('canvas')!;
  const shows = (x: number, y: number, rgb: number[]) =>
    expect.poll(() => state && rgbAt(readCanvas(canvas()), x, y), soon).toEqual(rgb);
  const click = (x: number, y: number) => userEvent.click(canvas(), { position: { x, y } });
  return { scene, show, shows, click, framesDrawn: () => state!.gl.info.render.frame };
}

test('a stage shares depth and pointer events with meshes, and draws on demand', async () => {
  const { scene, show, shows, click, framesDrawn } = setUp();
  const heard: unknown[] = [];
  const hear = (event: { stopPropagation(): void }, what: unknown) => {
    heard.push(what);
    event.stopPropagation();
  };
  // Grid (1, 1, 0) is at viewport (80, 60). The mesh is sunk to its middle in the crate's top.
  const stage = (x: number, turn?: 2) => (
    <IsoStage
      scene={scene}
      zoom={1}
      turn={turn}
      center={[1, 1]}
      onClick={(event) => hear(event, event.hit.entity?.id ?? event.hit.cell)}
    >
      <IsoEntity id="crate" position={[x, 1]} size={[1, 1, 1]} color="#ff0000" glide={0.1} />
      <mesh position={[1, Math.SQRT1_2 / 2, 1]} onClick={(event) => hear(event, 'mesh')}>
        <boxGeometry args={[0.25, 0.5, 0.25]} />
        <meshBasicMaterial color="#0000ff" toneMapped={false} />
      </mesh>
    </IsoStage>
  );
  show(stage(1));
  await shows(80, 36, [0, 0, 255]);
  await shows(80, 52, [255, 0, 0]);
  for (const y of [36, 52, 110]) await click(80, y);
  expect(heard).toEqual(['mesh', 'crate', { x: 2, y: 2 }]);

  show(stage(3));
  await expect.poll(() => scene.get('crate')!.x, soon).toBe(3);
  await shows(80, 52, [0, 0, 255]);
  scene.terrain.set(2, 2, { color: '#ffff00' });
  await shows(80, 110, [255, 255, 0]);
  await frames(3);
  const drawn = framesDrawn();
  await frames(5);
  expect(framesDrawn()).toBe(drawn);

  for (const [name, rgba] of Object.entries({
    white: [255, 255, 255, 255],
    pink: [255, 0, 255, 255],
  })) {
    scene.art.setImage(
      name,
      { width: 1, height: 1, data: Uint8Array.from(rgba) },
      { scale: 1 / 16 },
    );
  }
  scene.art.setAnimation('blush', { frames: ['white', 'pink'], duration: 0.5, loop: false });
  scene.add({ position: [0.5, 2.5], image: 'blush' });
  await shows(16, 68, [255, 0, 255]);

  // Half a turn puts the yellow cell above the middle, as far as it was below.
  show(stage(3, 2));
  await shows(80, 10, [255, 255, 0]);

  show(null);
  await expect.poll(() => scene.get('crate'), soon).toBeUndefined();
});

test('an IsoWorld is an element by itself too', async () => {
  const { scene, show, shows, click } = setUp();
  const World = extend(IsoWorld);
  const camera = new IsoCamera(scene.projection, { width: 160, height: 120 });
  const cells: unknown[] = [];
  camera.centerOn([1, 1]);
  show(
    <World
      args={[scene]}
      mode="tuple"
      onClick={(event: object) => cells.push((event as { hit: Hit }).hit.cell)}
    />,
    camera,
  );
  await shows(80, 110, [0, 255, 0]);
  await click(80, 110);
  expect(cells).toEqual([{ x: 2, y: 2 }]);
});

test('a stage draws lines and texts', async () => {
  const { scene, show, shows } = setUp();
  show(
    <IsoStage scene={scene} zoom={1} center={[1, 1]}>
      <IsoLine
        points={[
          [0, 1],
          [2, 1],
        ]}
        width={0.5}
        color="#ff0000"
      />
      <IsoText position={[1, 1, 1]} plane="screen" color="#0000ff">
        █
      </IsoText>
    </IsoStage>,
  );
  await shows(80, 60, [255, 0, 0]);
  await shows(80, 30, [0, 0, 255]);
});
