import { addLine, addSceneText, applyPatch, Journal, parseScene, pick } from 'dimetric/core';
import { EntityBatch, pickRect, renderReference, Scene, serializeScene } from 'dimetric/core';
import type { Turn } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { plaza, withTexts } from './plaza.js';

const TURNS: Turn[] = [0, 1, 2, 3];
const view = { x: -200, y: -110, width: 400, height: 220 };
const copyOf = (scene: Scene) => parseScene(JSON.parse(JSON.stringify(serializeScene(scene))));
const at = (scene: Scene, point: number[], turn: Turn = 0) =>
  pick(scene, scene.projection.toScreen(point as never, undefined, turn), { turn });

function toSegment([x, y]: number[], [ax, ay]: number[], [bx, by]: number[]): number {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const t = Math.min(1, Math.max(0, share));
  return Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay));
}

/** Holds each pixel's alpha to what a function of its point on the ground gives. That may be in doubt. */
function expectAlphas(scene: Scene, expected: (x: number, y: number) => number | null): void {
  for (const turn of TURNS) {
    const { data, width } = renderReference(scene, { view, turn });
    const wrong = [];
    for (let i = 0; i < data.length / 4; i++) {
      const screen = [view.x + (i % width) + 0.5, view.y + Math.floor(i / width) + 0.5] as const;
      const { x, y } = scene.projection.toGrid(screen, 0, undefined, turn);
      if ((expected(x, y) ?? data[4 * i + 3]) !== data[4 * i + 3]) wrong.push([turn, x, y]);
    }
    expect(wrong.slice(0, 3)).toEqual([]);
  }
}

describe('a line covers', () => {
  test('all within half its width once, if it is round, however translucent', () => {
    const scene = new Scene();
    // prettier-ignore
    const points = [[-2.5, -2], [2, -2.2], [-1, 0.3], [-1, 2], [2.4, 2]] as const;
    addLine(scene, { points, width: 0.5, join: 'round', cap: 'round', color: '#ffffff80' });
    expectAlphas(scene, (x, y) => {
      const away = Math.min(
        ...points.slice(1).map((to, i) => toSegment([x, y], [...points[i]], [...to])),
      );
      return Math.abs(away - 0.25) < 0.005 ? null : away < 0.25 ? 128 : 0;
    });
  });

  test('a frame with mitres, and its fill has no seam', () => {
    const scene = new Scene();
    // prettier-ignore
    const points = [[-2, -2], [2, -2], [2, 2], [-2, 2]] as const;
    addLine(scene, { points, closed: true, width: 0.5, fill: '#ffffff40' });
    expectAlphas(scene, (x, y) => {
      const out = Math.max(Math.abs(x), Math.abs(y));
      return out < 1.75 ? 64 : out < 2.25 ? 255 : 0;
    });
  });

  test('a ring, if its corners are rounded as far as they go', () => {
    const scene = new Scene();
    // prettier-ignore
    const points = [[-3, -3], [3, -3], [3, 3], [-3, 3]] as const;
    addLine(scene, { points, closed: true, radius: 9, width: 0.5 });
    expectAlphas(scene, (x, y) => {
      const away = Math.abs(Math.hypot(x, y) - 3);
      return Math.abs(away - 0.25) < 0.002 ? null : away < 0.25 ? 255 : 0;
    });
  });

  test('a bevelled corner, and square ends', () => {
    const scene = new Scene();
    // prettier-ignore
    addLine(scene, { points: [[-2, 0], [0, 0], [0, 2]], width: 1, join: 'bevel', cap: 'square' });
    expectAlphas(scene, (x, y) => {
      const isInArm = (along: number, across: number) =>
        Math.abs(across) < 0.5 && along > -0.5 && along < 2.5;
      if (Math.abs(x - y - 0.5) < 0.005) return null;
      return (isInArm(-x, y) || isInArm(y, x)) && x - y < 0.5 ? 255 : 0;
    });
  });

  test('its own width and dashes in the middle of 400,000 cells', () => {
    const scene = new Scene();
    // prettier-ignore
    addLine(scene, { points: [[-2e5, 0], [2e5, 0]], width: 0.25, dash: [0.75, 0.25] });
    expectAlphas(scene, (x, y) => (Math.abs(y) < 0.125 && (x + 100) % 1 < 0.75 ? 255 : 0));
  });

  test.each([0.25, 1e7 + 0.25])(
    'its dashes where flow has them at %f s, and its arrowhead',
    (time) => {
      const scene = new Scene();
      const style = {
        width: 0.25,
        dash: [0.75, 0.25],
        flow: 2,
        arrow: 'end',
        arrowSize: 1,
      } as const;
      // prettier-ignore
      addLine(scene, { points: [[-3, 0], [3, 0]], ...style });
      scene.time = time;
      expectAlphas(scene, (x, y) => {
        const inHead = (3 - x) / 2 - Math.abs(y);
        if (x > 2) return Math.abs(inHead) < 0.005 ? null : inHead > 0 ? 255 : 0;
        return x > -3 && Math.abs(y) < 0.125 && (x + 3.5) % 1 < 0.75 ? 255 : 0;
      });
    },
  );
});

describe('picks', () => {
  test.each(TURNS)(
    'meet lines and texts on their floors, and not through solids, at turn %i',
    (turn) => {
      const scene = withTexts(plaza());
      const onDeck = at(scene, [8.7, 8, 0.5], turn)!;
      expect([onDeck.kind, onDeck.line?.id, onDeck.entity]).toEqual(['line', 'onDeck', null]);
      expect(onDeck.point).toEqual({ x: expect.closeTo(8.7), y: expect.closeTo(8), z: 0.5 });
      const onRamp = at(scene, [6.5, 1.07, 0.5], turn)!;
      expect([onRamp.line?.id, onRamp.point.z]).toEqual(['climb', expect.closeTo(0.5)]);
      expect(at(scene, [8, 0.88, 1], turn)!.line?.id).toBe('climb');
      expect(at(scene, [0.5, 0.5, 2], turn)!.line?.id).toBe('wire');
      expect(at(scene, [4.3, 8.6, 0], turn)!.line?.id).toBe('zone');
      expect(at(scene, [1.5, 7.7, 0], turn)!.text?.id).toBe('hill');
      expect(at(scene, [5, 4.5, 0.75], turn)!.kind).toBe(turn < 2 ? 'text' : 'entity');
      scene.add({ id: 'crate', position: [4.3, 8.6, 0], size: [0.5, 0.5, 1] });
      expect(at(scene, [4.3, 8.6, 0], turn)!.entity?.id).toBe('crate');
    },
  );

  test('give each line once, and pass through what is left out', () => {
    const scene = plaza();
    const ids = pickRect(scene, scene.bounds()!).flatMap(({ line }) => line?.id ?? []);
    expect(ids.sort()).toEqual([...scene.lines.keys()].sort());
    const point = scene.projection.toScreen([4.3, 8.6, 0]);
    expect(pick(scene, point, { only: 'entities' })).toBe(null);
    expect(pick(scene, point, { only: 'floors' })!.kind).toBe('terrain');
    scene.lines.get('zone')!.pickable = false;
    expect(pick(scene, point)!.kind).toBe('terrain');
  });

  test('meet all of a hit area, which is not drawn', () => {
    const scene = new Scene();
    scene.art.setImage(
      'ring',
      image(32, 32, (x, y) => [0, 0, 0, x % 31 && y % 31 ? 0 : 255]),
    );
    const icon = scene.add({ image: 'ring', size: [0.5, 0.5] });
    const picture = renderReference(scene).data;
    expect(pick(scene, [0, -16])).toBe(null);
    icon.hitArea = 'box';
    expect([pick(scene, [0, -16])?.entity, pick(scene, [20, -16])]).toEqual([icon, null]);
    expect(renderReference(scene).data).toEqual(picture);
  });
});

describe('a line between entities', () => {
  function pair() {
    const scene = new Scene();
    scene.add({ id: 'a', position: [0, 0, 0], size: [2, 2, 1] });
    scene.add({ id: 'b', position: [6, 0, 0], size: [1, 1, 1] });
    return { scene, line: addLine(scene, { id: 'link', points: [scene.get('a')!, 'b'] }) };
  }

  test('ends at their edges, and follows them', () => {
    const { scene, line } = pair();
    expect(line.path.flat()).toEqual([1, 0, 0, 5.5, 0, 0]);
    scene.get('b')!.set({ position: [0, 8], size: [2, 2, 1] });
    line.gap = 0.5;
    expect(line.path.flat()).toEqual([0, 1.5, 0, 0, 6.5, 0]);
    scene.get('b')!.visible = false;
    expect([line.shown, line.path, at(scene, [0, 4, 0])]).toEqual([false, [], null]);
  });

  test('follows a child, a batch, and a box that art brings later', () => {
    const { scene, line } = pair();
    const [a, b] = scene.entities;
    const endOf = () => line.path[1][0];
    b.parent = scene.add({ position: [6, 5, 0] });
    expect(endOf()).toBe(5.5);
    b.parent.x = 7;
    expect(endOf()).toBe(6.5);
    new EntityBatch([a, b]).move([0, 9], [0, 0]);
    expect(endOf()).toBe(8.5);
    b.set({ size: undefined, image: 'rack' });
    expect(endOf()).toBe(8.75);
    scene.art.setImage(
      'rack',
      image(8, 8, () => [0, 0, 0, 255]),
    );
    scene.art.setShape('rack', { size: [3, 1, 1] });
    expect(endOf()).toBe(7.5);
  });

  test('is drawn in a scene whose first line comes in a patch', () => {
    const { scene, line } = pair();
    line.remove();
    const [journal, other] = [new Journal(scene), copyOf(scene)];
    addLine(scene, { id: 'new', points: ['a', 'b'] });
    applyPatch(other, journal.commit());
    expect(at(other, [3, 0, 0])?.line?.id).toBe('new');
  });

  test('waits while one is gone, through a save and an undo', () => {
    const { scene, line } = pair();
    const journal = new Journal(scene);
    scene.remove('b');
    expect(at(scene, [3, 0, 0])).toBe(null);
    const reopened = copyOf(scene);
    reopened.add({ id: 'b', position: [6, 0, 0] });
    journal.undo();
    expect([at(scene, [3, 0, 0])?.line, at(reopened, [3, 0, 0])?.line?.id]).toEqual([line, 'link']);
  });

  test('comes back itself from an undo, and a patch with a bad line changes nothing', () => {
    const { scene, line } = pair();
    const [journal, other] = [new Journal(scene, { ignore: { lines: ['color'] } }), copyOf(scene)];
    line.color = 'red';
    expect(journal.commit()).toBe(null);
    line.remove();
    applyPatch(other, journal.commit());
    expect(other.lines.size).toBe(0);
    journal.undo();
    expect([scene.lines.get('link'), line.color]).toEqual([line, 'red']);
    const saved = serializeScene(scene);
    const lines = { change: { link: [[['width'], 1]] }, remove: ['link'], add: [{ id: 'x' }] };
    expect(() => applyPatch(scene, { version: 2, lines })).toThrow('lines.add[0].points');
    expect(serializeScene(scene)).toEqual(saved);
  });
});

test.each([
  [{ lines: [{ points: [[0, 0], 'dB'] }] }, 'lines[0].points[1]: the scene has no entity "dB"'],
  [{ lines: [{ points: [[0, 0]] }] }, 'lines[0].points'],
  [{ lines: [{ points: ['db', 'db'], dash: [0, 1] }] }, 'lines[0].dash[0]'],
  [{ texts: [{ id: 'a' }, { id: 'a' }] }, 'texts[1].id: another text already has the id "a"'],
  [{ texts: [{ text: 'w'.repeat(1001) }] }, 'texts[0].text: has 1 lines of up to 1001 characters'],
  [{ texts: [{ text: 'w'.repeat(99) + '\n'.repeat(300) }] }, 'texts[0].text: has 301 lines'],
  [{ lines: [{ points: Array(1001).fill('db'), route: 'grid' }] }, 'routed line may have 1000'],
  [{ texts: [{ plane: 'roof' }] }, 'texts[0].plane'],
])('a bad file is refused by its place: %#', (json, message) => {
  expect(() => parseScene({ version: 1, entities: [{ id: 'db' }], ...json })).toThrow(message);
});

test('a saved scene gives the same picture, and its bounds hold all of that', () => {
  const scene = withTexts(plaza());
  addSceneText(scene, { text: 'Far away', position: [14, 2], align: 'end' });
  for (const turn of TURNS) {
    const { x, y, width, height } = scene.bounds(turn)!;
    const wider = { x: x - 20, y: y - 20, width: width + 40, height: height + 40 };
    scene.background = null;
    const { data } = renderReference(scene, { turn });
    const count = (pixels: ArrayLike<number>) => Array.from(pixels).filter(Boolean).length;
    expect(count(renderReference(scene, { turn, view: wider }).data)).toBe(count(data));
    expect(
      Buffer.compare(renderReference(copyOf(scene), { turn }).data as never, data as never),
    ).toBe(0);
  }
});
