import { addBar, addText, pick, renderReference, Scene, serializeScene } from 'dimetric/core';
import { addEmitter, Journal, SceneEvents } from 'dimetric/core';
import type { Pixels, Rect } from 'dimetric/core';
import { render } from 'dimetric/testing';
import { expect, test } from 'vitest';

const MARKS: Record<string, string> = { '0,0,0,0': ' ', '0,0,0,255': '.', '255,0,0,255': '#' };

/** A picture as rows of text: `#` is red, `.` is black, and `?` is any other colour. */
function rowsOf({ width, height, data }: Pixels): string[] {
  const markAt = (at: number) => MARKS[data.slice(4 * at, 4 * at + 4).join()] ?? '?';
  return Array.from({ length: height }, (_row, y) =>
    Array.from({ length: width }, (_cell, x) => markAt(y * width + x)).join(''),
  );
}

/** A post that cannot be seen, with its top at the screen point (0, -32). */
function post() {
  const scene = new Scene();
  const entity = scene.add({ id: 'post', size: [0.5, 0.5, 2], opacity: 0 });
  const rows = (view: Rect) => rowsOf(renderReference(scene, { view }));
  return { scene, entity, rows };
}

const OVER_POST = { x: -6, y: -39, width: 12, height: 6 };

test('a bar is filled by its value, over its entity', () => {
  const { entity, rows } = post();
  const bar = addBar(entity, { size: [8, 2], value: 0.25, color: 'red' });
  // prettier-ignore
  expect(rows(OVER_POST)).toEqual([
    '            ',
    ' .......... ',
    ' .##....... ',
    ' .##....... ',
    ' .......... ',
    '            ',
  ]);
  const middle = (value: number) => (bar.set({ value }), rows(OVER_POST)[2]);
  expect([-1, 0.5, 7].map(middle)).toEqual([' .......... ', ' .####..... ', ' .########. ']);
});

test('a picture that fits the scene holds its bars, at any turn', () => {
  const { scene, entity } = post();
  addBar(entity, { size: [8, 2], offset: [0, -20], color: 'red' });
  for (const turn of [0, 1] as const) {
    expect(rowsOf(renderReference(scene, { turn }))[1].trim()).toBe('.########.');
  }
});

test('text is drawn with an outline, and accents sit over their letters', () => {
  const { entity, rows } = post();
  addText(entity, 'Hé', { color: 'red', offset: [0, 0] });
  // prettier-ignore
  expect(rows({ x: -5, y: -44, width: 11, height: 10 })).toEqual([
    '        ...',
    '...... ..#.',
    '.#..#. .#..',
    '.#..#..... ',
    '.#..#..##..',
    '.####.#..#.',
    '.#..#.####.',
    '.#..#.#....',
    '.#..#..###.',
    '...........',
  ]);
});

test('both move, hide and go with their entity, and are never listed, picked or saved', () => {
  const { scene, entity, rows } = post();
  const saved = serializeScene(scene, { embedImages: true });
  const [bar, text] = [addBar(entity), addText(entity, 'Name')];
  const area = { x: -20, y: -60, width: 40, height: 30 };
  const picture = rows(area);
  expect(picture.join('')).toContain('?');
  expect([scene.entities, pick(scene, { x: 0, y: -36 })]).toEqual([[entity], null]);
  expect(serializeScene(scene, { embedImages: true })).toEqual(saved);

  entity.moveTo(1, 0, 1);
  expect(rows({ ...area, x: area.x + 32 })).toEqual(picture);
  entity.visible = false;
  expect(
    rows({ ...area, x: area.x + 32 })
      .join('')
      .trim(),
  ).toBe('');
  scene.remove(entity);
  scene.time += 1;
  expect([bar.removed, text.removed, [...scene.art.images.keys()]]).toEqual([
    true,
    true,
    ['dimetric:dot'],
  ]);
  expect(() => addBar(entity)).toThrow('entity: "post" has been removed');
});

test('neither they nor particles make a patch or an event', () => {
  const { scene, entity } = post();
  const journal = new Journal(scene);
  const heard: unknown[] = [];
  new SceneEvents(scene).on('cellenter', (event) => heard.push(event));
  scene.time += 0.1;
  journal.commit();
  heard.length = 0;
  addBar(entity).value = 0.5;
  addText(entity, 'a').text = 'b';
  addEmitter(scene, { velocity: [9, 0, 0] }).burst(5);
  expect(journal.commit()).toBeNull();
  scene.time += 0.2;
  // The time itself is saved.
  expect([Object.keys(journal.commit()!).sort(), heard]).toEqual([['scene', 'version'], []]);
});

test('a bar rises to the top of art that arrives after it', () => {
  const scene = new Scene();
  addBar(scene.add({ image: 'late' }), { size: [8, 2], color: 'red' });
  scene.art.setImage('late', { width: 4, height: 32, data: new Uint8Array(4 * 4 * 32).fill(255) });
  scene.time += 1 / 60;
  expect(rowsOf(renderReference(scene, { view: OVER_POST }))[2]).toBe(' .########. ');
});

test('what stands in front hides a bar, unless that is `onTop`', () => {
  const { scene, entity, rows } = post();
  const bar = addBar(entity, { size: [8, 2], color: 'red' });
  scene.add({ position: [1, 1], size: [1, 1, 5], color: 'blue' });
  expect(rows(OVER_POST)[2]).toBe('????????????');
  bar.onTop = true;
  expect(rows(OVER_POST)[2]).toBe('?.########.?');
});

test('a headless picture has them, and at zoom 3 each pixel is three, with no blur', async () => {
  const { scene, entity, rows } = post();
  addBar(entity, { value: 0.5, color: 'red' });
  addText(entity, 'Zoë 12\n-7%', { color: 'red' });
  const view = { x: -20, y: -68, width: 40, height: 36 };
  const tripled = rows(view).flatMap((row) => Array(3).fill(row.replace(/./g, '$&$&$&')));
  expect(tripled.join('')).toContain('#');
  expect(rowsOf(await render(scene, { view, zoom: 3 }))).toEqual(tripled);
});

test('bad input names its field, and changes nothing', () => {
  const { entity } = post();
  const text = addText(entity, 'a');
  expect(() => text.set({ text: 'b', color: 'redd' })).toThrow('color: expected');
  expect(text.text).toBe('a');
  expect(() => addText(entity, 7 as never)).toThrow('text: expected');
  expect(() => addText(entity, 'a'.repeat(2001))).toThrow('may have 2000');
  expect(() => addBar(entity, { value: NaN })).toThrow('value: expected');
  expect(() => addBar(entity, { colour: 'red' } as never)).toThrow('did you mean color?');
  expect(() => addBar('post' as never)).toThrow('entity: expected an entity');
  expect(entity.children).toHaveLength(1);
});

test('a text whose image would be mostly empty and huge is refused before it is drawn', () => {
  const { entity } = post();
  const areas: number[] = [];
  const draw = (lines: readonly string[]) => {
    areas.push(lines.length * lines[0].length);
    return { width: 1, height: 1, data: new Uint8Array(4) };
  };
  const text = addText(entity, 'a'.repeat(1000) + '\n'.repeat(19), { font: { density: 1, draw } });
  expect(() => (text.text = 'a'.repeat(1000) + '\r\n'.repeat(500))).toThrow(
    'text: has 501 lines of up to 1000 characters, and lines × characters may be 20000',
  );
  expect([areas, text.text.length]).toEqual([[20_000], 1019]);
});
