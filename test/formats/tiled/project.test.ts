import { join } from 'node:path';
import { loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.js';
import { layer, open, properties, tmx } from './small-maps.js';

const member = (name, type, value, propertyType?) => ({ name, type, value, propertyType });
const type = (name, ...members) => ({ type: 'class', name, members });
const PROJECT = JSON.stringify({
  propertyTypes: [
    type('Loot', member('gold', 'int', 1), member('gems', 'int', 2), member('keys', 'int', 3)),
    type('Wall', member('solid', 'bool', true), member('hp', 'int', 10)),
    type('Chest', member('hp', 'int', 5), member('loot', 'class', { gems: 7 }, 'Loot')),
    { type: 'enum', name: 'Side', values: ['left'] },
  ],
});
const others = { 'game.tiled-project': PROJECT };
const loot = (inner) =>
  `<properties><property name="loot" type="class" propertytype="Loot">${properties(inner)}</property></properties>`;

test("a class's defaults lie under the tile's properties, and those under the object's", async () => {
  const body = `${properties({ project: 'game.tiled-project' })}
    <tileset firstgid="1" tilewidth="32" tileheight="16"><image source="art/floor.png"/>
      <tile id="0" type="Wall">${properties({ hp: 20 })}</tile></tileset>
    ${layer('L', [[1]])}
    <objectgroup><object id="1" gid="1" type="Chest">${loot({ gold: 9 })}</object>
      <object id="2">${loot({ keys: 0 })}</object></objectgroup>`;
  const scene = await open(tmx(body), {}, others);
  expect(scene.tiles.get(1)).toMatchObject({ solid: true, data: { properties: { hp: 20 } } });
  expect(scene.get('object-1').data.properties).toEqual({
    solid: true,
    hp: 20,
    loot: { gold: 9, gems: 7, keys: 3 },
  });
  expect(scene.layers[1].data.shapes[0].properties).toEqual({
    loot: { gold: 1, gems: 2, keys: 0 },
  });
  expect(scene.warnings).toEqual([]);
});

test('Node finds the project above the map, and says how a page would', async () => {
  const folder = tempFolder({ ...others, 'maps/a.tmx': tmx('', { class: 'Wall' }) });
  const scene = await loadScene(join(folder, 'maps/a.tmx'));
  expect(scene.data.properties).toEqual({ solid: true, hp: 10 });
  expect(scene.warnings).toEqual([expect.stringContaining('project = "../game.tiled-project"')]);
});

test('a project that is named must be sound', async () => {
  const map = tmx('', { class: 'Loop' });
  await expect(open(map, { project: 'p' })).rejects.toThrow(
    'map.tmx: project: "p": cannot be read',
  );
  const p = JSON.stringify({ propertyTypes: [type('Loop', member('next', 'class', {}, 'Loop'))] });
  await expect(open(map, { project: 'p' }, { p })).rejects.toThrow('p: a class holds itself');
});
