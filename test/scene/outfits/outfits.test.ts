import { join } from 'node:path';
import { addBar, applyPatch, EntityBatch, Journal, Motion, onAnimationFrame } from 'dimetric/core';
import { parseScene, pick, playOnce, removeUnusedImages, serializeScene } from 'dimetric/core';
import type { Scene, Turn } from 'dimetric/core';
import { encodePng, loadScene } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { tempFolder } from '../../support/folders.js';
import { lettersOf, sceneWith, sketch } from './sketch.js';

const png = (text: string) => encodePng(sketch(text));

function lettersAt(scene: Scene, times: number[]): string[] {
  return times.map((time) => {
    scene.time = time;
    return lettersOf(scene);
  });
}

describe('layers', () => {
  test('they lie in the order of their slots, and blend', () => {
    const scene = sceneWith({ hero: 'rrr.', mail: '.bb.', sword: '..y.', aura: 'G..G' });
    const hero = scene.add({ image: 'hero', wear: { body: 'mail', arm: 'sword' } });
    expect(lettersOf(scene, 4)).toBe('rby.');
    hero.wear = { arm: 'sword', body: 'mail', head: null, glow: 'aura' };
    expect(lettersOf(scene, 4)).toBe('(127,128,0,255)bbG');
    hero.wear = { arm: { image: 'sword', tint: '#00ff00' } };
    expect(lettersOf(scene, 4)).toBe('rrg.');
    hero.wear = null;
    expect(lettersOf(scene, 4)).toBe('rrr.');
  });

  test('they meet at their anchors, and outside the wearer are drawn, picked and outlined', () => {
    const scene = sceneWith({ hero: 'rr', 'pike.png': 'yy' });
    scene.art.setFrame('pike', { image: 'pike.png', anchor: [-40, 1] });
    scene.art.setImage('hat', sketch('bbbb bbbb .... ....'), { scale: 2 });
    const hero = scene.add({ image: 'hero', wear: { head: 'hat' } });
    expect(lettersOf(scene, 2, 2)).toBe('bb rr');
    hero.set({ wear: { arm: 'pike' }, outline: '#ffffff' });
    const beside = { view: { x: 39, y: -1, width: 4, height: 1 } };
    expect(lettersOf(scene, 4, 1, beside)).toBe('wyyw');
    expect(pick(scene, { x: 40.5, y: -0.5 })?.entity).toBe(hero);
    hero.flipX = true;
    expect(pick(scene, { x: -40.5, y: -0.5 })?.entity).toBe(hero);
  });

  test('depth maps order them texel by texel, and the result keeps its depth', () => {
    const scene = sceneWith({});
    const mapped = (name: string, text: string, reds: number[], range: [number, number]) => {
      scene.art.setImage(
        `${name}.d`,
        image(4, 1, (x) => [reds[x], reds[x], 0, 255]),
      );
      scene.art.setImage(name, sketch(text), { depth: { src: `${name}.d`, range } });
    };
    mapped('hero', 'rrr.', [0, 255, 255, 0], [1, 2]);
    mapped('sword', 'yyyy', [255, 0, 85, 255], [1.5, 3]);
    scene.add({ image: 'hero', wear: { arm: 'sword' } });
    // At the third they are equally near, and the later wins.
    expect(lettersOf(scene, 4)).toBe('yryy');
    const nearness = [-1.5, -0.5, 0.5, 1.5].map((x) => {
      const { point } = pick(scene, { x, y: -0.5 })!;
      return point.x + point.y;
    });
    expect(nearness).toEqual([3, 2, 2, 3].map((one) => expect.closeTo(one, 2)));
  });

  test('a list for each facing orders them, as the view sees that facing', () => {
    const scene = sceneWith({
      'hero-s': 'rr',
      'hero-n': 'rr',
      'hero-ne': 'rr',
      cape: 'bb',
      axe: '.y',
    });
    scene.art.setViews('hero', ['hero-s', 'hero-ne', 'hero-n', 'hero-s']);
    const wearOrder = {
      n: ['axe', 'self', 'back'],
      NE: ['back', 'axe', 'self'],
      '*': ['back', 'self'],
    };
    scene.add({ image: 'hero', wear: { back: 'cape', axe: 'axe' }, wearOrder });
    const seen = ([0, 1, 2] as Turn[]).map((turn) => lettersOf(scene, 2, 1, { turn }));
    expect(seen).toEqual(['ry', 'rr', 'bb']);
  });

  test.each([
    ['hero/walk', 'sword/walk'],
    ['hero-walk-ne', 'sword-walk-ne'],
    ['old-hero/walk', 'sword/walk'],
    ['walk', 'sword/walk'],
    ['hero/walk', 'hero.sword/walk'],
    ['hero', 'hero.sword'],
    ['hero/walk', 'sword'],
    ['hero (body) 0.aseprite', 'hero (sword) 0.aseprite'],
  ])('%s wears %s', (wearer, worn) => {
    const scene = sceneWith({ [wearer]: 'rr', 'sword/run': 'bb' });
    scene.add({ image: wearer, wear: { arm: 'sword' } });
    expect(lettersOf(scene)).toBe('rr');
    scene.art.setImage(worn, sketch('.y'));
    expect(lettersOf(scene)).toBe('ry');
    scene.art.setImage(worn, sketch('g.'));
    expect(lettersOf(scene)).toBe('gr');
    scene.art.removeImage(worn);
    expect(lettersOf(scene)).toBe('rr');
  });

  function walker() {
    const scene = sceneWith({ r: 'r.', g: 'g.', b: '.b', y: '.y', w: '.w' });
    scene.art.setAnimation('hero/walk', { frames: ['r', 'g'], duration: 0.3 });
    scene.art.setAnimation('sword/walk', { frames: ['b', 'y'] });
    scene.art.setAnimation('torch', { frames: ['b', 'y', 'w'], duration: 0.2 });
    return { scene, hero: scene.add({ image: 'hero/walk' }) };
  }

  test('they go frame for frame, or else by the clock, even on a still wearer', () => {
    const { scene, hero } = walker();
    hero.wear = { arm: 'sword' };
    expect(lettersAt(scene, [0.15, 0.3, 0.6])).toEqual(['rb', 'gy', 'rb']);
    hero.wear = { arm: 'torch' };
    expect(lettersAt(scene, [0.7, 0.8, 0.9, 1, 1.2])).toEqual(['rb', 'ry', 'gy', 'gw', 'rb']);
    hero.image = 'g';
    expect(lettersAt(scene, [1.2, 1.4, 1.6, 1.8])).toEqual(['gb', 'gy', 'gw', 'gb']);
    new EntityBatch([hero]).reframe(['r'], [0]);
    expect(lettersOf(scene)).toBe('rb');
  });

  test('a change of outfit disturbs neither the clip nor its events', async () => {
    const { scene, hero } = walker();
    const heard: number[] = [];
    for (const frame of [0, 1]) onAnimationFrame(hero, frame, () => heard.push(frame));
    const played = playOnce(hero, 'hero/walk', { hold: true });
    for (const arm of ['torch', 'sword', null, 'torch', 'sword', 'torch', 'sword']) {
      hero.wear = { arm };
      scene.time += 0.1;
    }
    expect([heard, await played, lettersOf(scene)]).toEqual([[0, 1], true, 'gy']);
  });

  test("the wearer's shape is its own, whenever it is given", () => {
    const { scene, hero } = walker();
    hero.wear = { arm: 'sword' };
    scene.art.setShape('hero/walk', { size: [2, 4, 3], solid: true });
    expect([hero.getBox().y1, scene.at(0, 1).entities, hero.solid]).toEqual([2, [hero], true]);
  });
});

describe('recolor', () => {
  test('it swaps exact colours once, in the wearer and in what it wears', () => {
    const scene = sceneWith({ hero: 'rbRG..', flag: '....rb' });
    const hero = scene.add({ image: 'hero', recolor: { red: '#00f', '#0000ff': 0xff0000 } });
    scene.add({ image: 'hero', position: [9, 0] });
    expect(lettersOf(scene, 6)).toBe('brRG..');
    hero.wear = { arm: { image: 'flag', recolor: { blue: 'yellow' } } };
    expect(lettersOf(scene, 6)).toBe('brRGby');
    hero.set({ wear: null, recolor: { '#0f0': 'blue', red: 'transparent' } });
    expect(lettersOf(scene, 6)).toBe('.bR(0,0,255,128)..');
    expect(lettersOf(scene, 6, 1, { view: { x: 285, y: 143, width: 6, height: 1 } })).toBe(
      'rbRG..',
    );
  });

  test('a mask keeps the shading, and a layer has its own', () => {
    const scene = sceneWith({
      'hero/walk': 'rRrrr.',
      'hero.team/walk': 'wwk.ww',
      'flag/walk': '....gg',
      'flag.team/walk': '.....w',
    });
    const hero = scene.add({ image: 'hero/walk', recolor: { team: 'blue' } });
    expect(lettersOf(scene, 6)).toBe('bBrrb.');
    hero.wear = { arm: 'flag' };
    expect(lettersOf(scene, 6)).toBe('bBrrgb');
  });
});

describe('files', () => {
  const sceneFile = (more: object) => ({ version: 1, ...more });

  test('a plain sheet is loaded, and cut as the wearer’s is', async () => {
    const folder = tempFolder({
      'hero.png': png('rrgg'),
      'hat.png': png('b..y'),
      'a.json': sceneFile({
        frames: {
          a: { image: 'hero.png', rect: [0, 0, 2, 1] },
          b: { image: 'hero.png', rect: [2, 0, 2, 1] },
        },
        animations: { walk: { frames: ['a', 'b'] } },
        entities: [{ image: 'walk', wear: { head: 'hat.png' } }],
      }),
      'b.json': sceneFile({ entities: [{ image: 'hero.png', wear: { head: 'hta' } }] }),
    });
    expect(lettersAt(await loadScene(join(folder, 'a.json')), [0, 0.1])).toEqual(['br', 'gy']);
    await expect(loadScene(join(folder, 'b.json'))).rejects.toThrow(
      /entities\[0\]\.wear: image ".*hta"/,
    );
  });

  test('Aseprite’s split layers, with a pivot that moves', async () => {
    const frames = ['body', 'axe'].flatMap((layer, row) =>
      [0, 1].map((i) => ({
        filename: `hero (${layer}) ${i}.aseprite`,
        frame: { x: 2 * i, y: row, w: 2, h: 1 },
        duration: 100,
      })),
    );
    const key = (frame: number) => ({
      frame,
      bounds: { x: 0, y: 0 },
      pivot: { x: 1 + frame, y: 1 },
    });
    const meta = {
      image: 'hero.png',
      frameTags: [{ name: 'walk', from: 0, to: 1, direction: 'forward' }],
      slices: [{ keys: [key(0), key(1)] }],
    };
    const folder = tempFolder({
      'hero.png': png('rrgg .by.'),
      'hero.json': { frames, meta },
      'a.json': sceneFile({
        atlases: ['hero.json'],
        entities: [{ image: 'walk', wear: { arm: 'axe' } }],
      }),
    });
    const scene = await loadScene(join(folder, 'a.json'));
    expect(lettersOf(scene, 4)).toBe('.rb.');
    scene.time = 0.1;
    expect(lettersOf(scene, 4)).toBe('yg..');
  });

  test('a save keeps an outfit with its unknown keys, and holds no made art', () => {
    const outfit = {
      wear: { b: 'mail', a: { image: 'sword', tint: 'red', shine: 2 }, c: null },
      wearOrder: { n: ['a', 'self'] },
      recolor: { '#ff0000': 'blue' },
    };
    const scene = parseScene(sceneFile({ entities: [{ image: 'hero', ...outfit }] }));
    expect(scene.warnings).toEqual(['entities[0].wear["a"].shine: unknown key, kept as it is']);
    const { entities, images } = serializeScene(scene);
    expect([entities, images]).toEqual([[expect.objectContaining(outfit)], undefined]);
  });

  test.each([
    [{ wear: ['sword'] }, 'wear: expected an object'],
    [{ wear: { arm: 3 } }, 'wear["arm"]: expected a name, got 3'],
    [{ wear: { arm: {} } }, 'wear["arm"].image: expected a name'],
    [{ wear: { self: 'sword' } }, 'wear["self"]: "self" is the wearer'],
    [{ recolor: { '#ff000': 'red' } }, 'recolor["#ff000"]: expected a colour'],
    [{ recolor: { red: 255 } }, 'recolor["red"]: expected a colour'],
    [{ wearOrder: { n: 'arm' } }, 'wearOrder["n"]: expected a list'],
  ])('%j is refused', (entity, message) => {
    expect(() => parseScene(sceneFile({ entities: [entity] }))).toThrow(`entities[0].${message}`);
  });
});

test('undo and patches keep the order of the slots', () => {
  const scene = sceneWith({ hero: 'rr', mail: 'bb', sword: '.y' });
  const hero = scene.add({ image: 'hero', wear: { body: 'mail', arm: 'sword' } });
  const mirror = parseScene(serializeScene(scene));
  const journal = new Journal(scene);
  const seen = [
    { arm: 'sword' },
    { arm: 'sword', body: 'mail' },
    { body: 'mail', arm: 'sword' },
  ].map((wear) => {
    hero.set({ wear });
    applyPatch(mirror, JSON.parse(JSON.stringify(journal.commit())));
    return lettersOf(mirror);
  });
  expect(seen).toEqual(['ry', 'bb', 'by']);
  scene.remove(hero);
  journal.commit();
  const undone = [1, 2, 3, 4].map(() => (journal.undo(), lettersOf(scene)));
  expect(undone).toEqual(['by', 'bb', 'ry', 'by']);
  expect(() => Object.assign(hero.wear!, { arm: 'axe' })).toThrow(TypeError);
});

describe('memory', () => {
  const stampsOf = (scene: Scene) => new Set(scene.entities.map(({ art }) => art!.frame!.stamp));

  test('a team shares one copy, which outlasts other changes of art', () => {
    const scene = sceneWith({ hero: 'rr' });
    for (let i = 0; i < 200; i++) scene.add({ image: 'hero', recolor: { red: i % 5 } });
    const stamps = stampsOf(scene);
    addBar(scene.entities[0]);
    scene.art.setImage('other', sketch('b'));
    lettersOf(scene);
    expect([stamps.size, [...stampsOf(scene)].every((one) => stamps.has(one))]).toEqual([5, true]);
  });

  test('outfits that nobody wears are given back', () => {
    const scene = sceneWith({});
    scene.art.setImage(
      'hero',
      image(256, 256, () => [255, 0, 0, 255]),
    );
    const hero = scene.add({ image: 'hero' });
    for (let i = 1; i <= 100; i++) {
      hero.recolor = { red: i };
      expect(lettersOf(scene)).toBe(`(0,0,${i},255)`.repeat(2));
    }
    // One is worn, and 2²¹ texels are spare.
    expect(scene.art.removedTexels / 256 ** 2).toBe(100 - 1 - 32);
  });

  test('what may yet be worn is not an unused image', () => {
    const scene = sceneWith({ 'hero-n': 'r', 'axe-n': 'y', 'axe-s': 'y', axes: 'b' });
    const hero = scene.add({ image: 'hero-n', wear: { arm: 'axe' } });
    expect(removeUnusedImages(scene)).toEqual(['axes']);
    hero.wear = null;
    expect(removeUnusedImages(scene)).toEqual(['axe-n', 'axe-s']);
  });
});

test('a mover uses eight views, and so does what it wears, in every turn', () => {
  const marks = Array.from({ length: 8 }, (_, i) => '.'.repeat(i) + 'r' + '.'.repeat(7 - i));
  const scene = sceneWith({});
  for (const [name, rows] of Object.entries({
    hero: (one) => one,
    hat: (one) => `${one} ........`,
  })) {
    marks.forEach((mark, i) => scene.art.setImage(`${name}${i}`, sketch(rows(mark))));
    scene.art.setViews(
      name,
      marks.map((_, i) => `${name}${i}`),
    );
  }
  const hero = scene.add({ image: 'hero', wear: { head: 'hat' } });
  const motion = new Motion(scene);
  const mover = motion.addMover(hero, { images: { idle: 'hero' }, gravity: 1e-9 });
  // View 0 looks along +y, and they go clockwise.
  (['sw', 'w', 'nw', 'n', 'ne', 'e', 'se', 's'] as const).forEach((facing, i) => {
    mover.facing = facing;
    motion.update(0);
    expect(lettersOf(scene, 8, 2)).toBe(`${marks[i]} ${marks[i]}`);
    expect(lettersOf(scene, 8, 1, { turn: 1 })).toBe(marks[(i + 2) % 8]);
  });
});
