// Whatever a view keeps between frames must never show: it draws what a new view of a new scene does.
import {
  DRAW_MODES,
  parseScene,
  pickBy,
  serializeScene,
  type Hit,
  type IsoView,
  type Turn,
} from 'dimetric';
import { expect, test } from 'vitest';
import { countDifferent, loseAndRestoreContext, mountView, snapshot } from '../support/canvas.js';
import { busyScene } from './busy-scene.js';

const [WIDTH, HEIGHT] = [200, 140];
const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1 } as const;
// For a longer hunt: VITE_ROUNDS=10 npx vitest run test/render/fresh.browser.test.ts
const ROUNDS = Number(import.meta.env.VITE_ROUNDS ?? 1);

/** A view with nothing cached, of the scene as it is saved, from where `live` looks. */
function freshCopy(live: IsoView): IsoView {
  const saved = JSON.stringify(serializeScene(live.scene, { embedImages: true }));
  const scene = parseScene(JSON.parse(saved));
  const view = mountView({ ...still, scene, mode: live.mode, shared: true }, WIDTH, HEIGHT);
  view.camera.turn = live.camera.turn;
  view.camera.setZoom(live.camera.zoom);
  view.camera.setCenter(live.camera.center.x, live.camera.center.y);
  return view;
}

const summary = (hit: Hit | null) => hit && [hit.kind, hit.entity?.id, hit.cell, hit.face];

const cases = Array.from({ length: ROUNDS }, () => DRAW_MODES).flat();

test.each(cases.map((mode, seed) => ({ mode, seed })))(
  'edited at random, a live view in $mode equals a fresh one of its save ($seed)',
  async ({ mode, seed }) => {
    const { scene, random, change } = busyScene(100 + seed);
    const options = { ...still, scene, mode, center: { x: 5, y: 5 } };
    const live = mountView(options, WIDTH, HEIGHT);
    // It looks elsewhere, and reads the same changes at its own pace.
    const other = mountView({ ...options, zoom: 0.5, shared: true }, WIDTH, HEIGHT);
    const { camera } = live;
    await live.world.ready();
    const within = (reach: number) => (2 * random() - 1) * reach;
    const moves = {
      stay: () => {},
      nudge: () => camera.setCenter(camera.center.x + within(9), camera.center.y + within(9)),
      jump: () => camera.setCenter(within(120), 150 + within(90)),
      zoom: () => camera.setZoom([0.3, 0.5, 0.5, 0.75, 1, 2][Math.floor(random() * 6)]),
      turn: () => camera.turnTo(Math.floor(random() * 4) as Turn),
      'away and back': () => {
        const { x, y } = camera.center;
        camera.setCenter(x + 9000 * random(), y);
        live.render();
        done.push(change());
        camera.setCenter(x, y);
      },
      'another mode and back': () => {
        live.mode = DRAW_MODES[Math.floor(random() * DRAW_MODES.length)];
        live.render();
        done.push(change());
        live.mode = mode;
      },
    };
    const turns = ['stay', 'stay', 'stay', 'nudge', 'nudge', ...Object.keys(moves)];
    const done: string[] = [];
    const steps = mode === 'zbuffer' || mode === 'exact' ? 30 : 10;
    let fresh: IsoView | undefined;
    for (let step = 0; step < steps; step++) {
      // A frame follows each change, since a change that drops a cache would hide another's fault.
      for (let i = 0; i < 2; i++) {
        live.render();
        done.push(change());
      }
      const move = turns[Math.floor(random() * turns.length)];
      done.push(move);
      moves[move]();
      if (step % 7 === 0) other.render();
      if (step === 5 && seed % 2 === 0) await loseAndRestoreContext(live);

      // The last one goes only now, or its shaders would be compiled again.
      const last = fresh;
      fresh = freshCopy(live);
      const story = `step ${step}, after\n${done.splice(0).join('\n')}`;
      expect(countDifferent(snapshot(live), snapshot(fresh)), story).toBe(0);
      last?.dispose();
      const point = { x: random() * WIDTH, y: random() * HEIGHT };
      const method = step % 5 === 0 ? 'id' : 'analytic';
      expect(summary(pickBy(method, live, point)), story).toEqual(summary(fresh.pick(point)));
    }
    expect(countDifferent(snapshot(other), snapshot(freshCopy(other)))).toBe(0);
  },
);
