import { IsoView, loadArt, fetchFiles, Pathfinder, streamChunks } from 'dimetric';
import { generate, levelAt, newLand } from '../../../docs/examples/endless/land.js';
import { countGpuResources } from './gpu-resources.js';

export type Walk = Awaited<ReturnType<typeof openWalk>>;

/** The example's land, and a walker along its road. With `ahead`, so many cells are loaded for good. */
export async function openWalk({ width = 0, height = 0, radius = 16, ahead = 0 }) {
  const gpu = countGpuResources();
  const scene = newLand('/art');
  await loadArt(scene, fetchFiles());
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width:${width}px;height:${height}px`;
  const hero = scene.add({ image: 'hero-idle-s', transient: true });
  const view = new IsoView(canvas, { scene, manual: true, clamp: false, zoom: 1 });
  const moveTo = (x: number): void => {
    hero.moveTo(x, 48.5, levelAt(Math.floor(x), 48));
    view.rig.centerOn(hero);
  };
  const later = Array.from({ length: ahead / 16 }, (_, i) =>
    [-32, 0, 32].map((dy) => [16 * i, 48 + dy]),
  );
  moveTo(0.5);
  const around = [view, hero, ...(later.flat() as [number, number][])];
  const stream = streamChunks(scene, { around, radius, load: generate });
  await stream.ready();
  if (ahead > 0) stream.dispose();
  const paths = new Pathfinder(scene);
  const gl = canvas.getContext('webgl2')!;
  return {
    gpu,
    frame(stride: number): void {
      moveTo(hero.x + stride);
      view.step(1 / 60);
      view.render();
    },
    /** Each stride waits for its chunks, finds a path and is drawn. */
    async run(cells: number, stride: number): Promise<void> {
      for (let done = 0; done < cells; done += stride) {
        moveTo(hero.x + stride);
        await stream.ready();
        paths.findPath(hero, [hero.x + 3, 48]);
        view.render();
        gl.flush();
      }
    },
  };
}
