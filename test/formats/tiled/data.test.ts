import { join } from 'node:path';
import { pick } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { layer, MAPS, open, properties, TILESETS, tmx } from './small-maps.js';

const TYPED = {
  title: 'Café <1>',
  lines: 'one\ntwo',
  hp: -3,
  speed: 1.5,
  open: false,
  glow: '#80ff0000',
  door: 12,
  loot: { gold: 5, bag: { full: true } },
  waves: [1, 'boss'],
};

test('typed properties arrive as plain values from XML', async () => {
  const scene = await open(
    tmx(
      `<properties>
        <property name="title" value="Café &lt;1&gt;"/>
        <property name="lines">one\r\ntwo</property>
        <property name="hp" type="int" value="-3"/>
        <property name="speed" type="float" value="1.5"/>
        <property name="open" type="bool" value="false"/>
        <property name="glow" type="color" value="#80ff0000"/>
        <property name="door" type="object" value="12"/>
        <property name="loot" type="class" propertytype="Loot"><properties>
          <property name="gold" type="int" value="5"/>
          <property name="bag" type="class">${properties({ full: true })}</property>
        </properties></property>
        <property name="waves" type="list"><item type="int" value="1"/><item value="boss"/></property>
      </properties>`,
      { class: 'Level' },
    ),
  );
  expect(scene.data).toEqual({ class: 'Level', properties: TYPED });
});

test('typed properties arrive as the same values from JSON', async () => {
  const types = {
    hp: 'int',
    speed: 'float',
    open: 'bool',
    door: 'object',
    loot: 'class',
    waves: 'list',
  };
  const waves = [
    { type: 'int', value: 1 },
    { type: 'string', value: 'boss' },
  ];
  const list = Object.entries({ ...TYPED, waves }).map(([name, value]) => ({
    name,
    type: types[name],
    value,
  }));
  const header = { orientation: 'isometric', width: 1, height: 1, tilewidth: 2, tileheight: 1 };
  const scene = await open(JSON.stringify({ ...header, properties: list }));
  expect(scene.data.properties).toEqual(TYPED);
});

test('JSON from before Tiled 1.2 keeps its properties', async () => {
  const scene = await loadScene(join(MAPS, 'old-json.tmj'));
  expect(scene.data.properties).toEqual({ title: 'Old' });
  expect(scene.tiles.get(2).data.properties).toEqual({ kind: 'grass' });
});

test('a file property is relative to the map, wherever it was written', async () => {
  const sound =
    '<properties><property name="sound" type="file" value="../sfx/step.ogg"/></properties>';
  const others = {
    'a/b/set.tsx': `<tileset><tile id="0">${sound}</tile></tileset>`,
    'c/spot.tx': `<template><object>${sound}</object></template>`,
  };
  const body =
    '<tileset firstgid="1" source="a/b/set.tsx"/><objectgroup><object template="c/spot.tx"/></objectgroup>';
  const scene = await open(tmx(body), {}, others);
  expect(scene.tiles.get(1).data.properties.sound).toBe('a/sfx/step.ogg');
  expect(scene.layers[0].data.shapes[0].properties.sound).toBe('sfx/step.ogg');
});

test('a property may have any name', async () => {
  const scene = await open(tmx(properties({ ['__proto__']: 'a', constructor: 'b' })));
  expect(JSON.stringify(scene.data.properties)).toBe('{"__proto__":"a","constructor":"b"}');
});

test('a pick gives the class, the properties and the collision shapes of a tile', async () => {
  const tileset = `<tileset firstgid="10" name="floor" tilewidth="32" tileheight="16">
    ${properties({ noise: 1, wet: false })}<image source="art/floor.png"/>
    <tile id="2" type="Water">${properties({ wet: true })}
      <objectgroup><object id="1" x="4" y="2"><polygon points="0,0 8,0 0,6"/></object></objectgroup>
    </tile></tileset>`;
  const scene = await open(tmx(tileset + layer('Floor', [[12]])));
  expect(pick(scene, { x: 0, y: 8 })).toMatchObject({
    tile: 12,
    data: {
      tileset: 'floor',
      id: 2,
      class: 'Water',
      properties: { noise: 1, wet: true },
      shapes: [
        {
          shape: 'polygon',
          points: [
            [4, 2],
            [12, 2],
            [4, 8],
          ],
        },
      ],
    },
  });
});

test('a layer inherits the properties of its groups', async () => {
  const inner = layer('L', [[0]], { id: 4, class: 'Roof' }, properties({ b: 3 }));
  const scene = await open(tmx(`<group name="G">${properties({ a: 1, b: 2 })}${inner}</group>`));
  expect(scene.getLayer('L').data).toEqual({
    id: 4,
    class: 'Roof',
    groups: ['G'],
    properties: { a: 1, b: 3 },
  });
});

test('a tile object takes from its template what it does not state', async () => {
  const object = `<object id="9" template="sets/post.tx" x="8" y="24">${properties({ hp: 4 })}</object>`;
  const scene = await open(tmx(`<objectgroup>${object}</objectgroup>`));
  expect(scene.get('object-9').data).toEqual({
    id: 9,
    name: 'post',
    class: 'Prop',
    properties: { hp: 4, wood: 'oak' },
  });
});

test('shapes are data in grid space, and are not drawn', async () => {
  const scene = await open(
    tmx(`<objectgroup draworder="index" offsetx="16" offsety="8">
      <object id="1" name="zone" class="Trigger" x="16" y="32" width="32" height="16"/>
      <object id="2" x="0" y="0"><polyline points="0,0 16,0 16,48"/></object>
      <object id="3" x="0" y="0" width="32" height="32"><ellipse/></object>
      <object id="4" x="0" y="0" width="16" height="16" rotation="180"/>
      <object id="5" x="0" y="0" width="64" height="16"><capsule/></object>
    </objectgroup>`),
  );
  const [zone, line, ellipse, turned, capsule] = scene.layers[0].data.shapes;
  // The layer's offset is one cell along x.
  expect(zone).toMatchObject({ name: 'zone', class: 'Trigger', shape: 'rectangle', x: 16, y: 32 });
  expect(zone.points).toEqual([
    [2, 2],
    [4, 2],
    [4, 3],
    [2, 3],
  ]);
  expect(line.points).toEqual([
    [1, 0],
    [2, 0],
    [2, 3],
  ]);
  for (const [x, y] of ellipse.points) expect(Math.hypot(x - 2, y - 1)).toBeCloseTo(1);
  expect(turned.points[2]).toEqual([expect.closeTo(0), expect.closeTo(-1)]);
  for (const [x, y] of capsule.points) {
    expect(Math.hypot(Math.abs(x - 3) - 1.5, y - 0.5)).toBeCloseTo(0.5);
  }
  expect(scene.bounds()).toBeNull();
});

test.each([
  [layer('Glow', [[1]], { mode: 'hue' }), 'layer "Glow": the blend mode "hue" is not drawn'],
  [
    '<objectgroup name="Signs"><object><text>Inn</text></object></objectgroup>',
    'layer "Signs": text objects are not drawn',
  ],
  [
    '<objectgroup name="O"><object id="3" gid="536870917"/></objectgroup>',
    'layer "O": object 3: the diagonal flip is not drawn',
  ],
  [
    layer('Far', [[1]], { parallaxx: 2 }, properties({ band: 'actor' })),
    'layer "Far": parallax is not drawn on an actor layer',
  ],
  [
    layer('L', [[1]], {}, properties({ elevation: 'high' })),
    'layer "L": elevation: expected a number, got "high"; the property is kept only as data',
  ],
])('what is not drawn or not understood is named in a warning: %#', async (body, warning) => {
  expect((await open(tmx(TILESETS + body))).warnings).toEqual([expect.stringContaining(warning)]);
});
