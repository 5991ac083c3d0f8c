import {
  addLight,
  addLine,
  addSceneText,
  easeFade,
  EntityBatch,
  playOnce,
  Scene,
  setFog,
  setLighting,
} from 'dimetric/core';
import { image } from '../../reference/compare/scenes.js';

/** One edit of each kind, for everything that a save holds. Some are refused, as a user's are. */
export function editsOf(scene: Scene, random: () => number): Record<string, () => unknown> {
  const whole = (below: number) => Math.floor(random() * below);
  const any = (list: readonly any[]) => list[whole(list.length)];
  const color = () => any(['#804020', '#10203080', 'teal']);
  const cell = (): [number, number] => [whole(5) - 1, whole(5) - 1];
  const place = (): [number, number, number] => [whole(40) / 8, whole(40) / 8, whole(3)];
  const entity = () => any(scene.entities);
  const layer = (type?: string) => any(scene.layers.filter((one) => !type || one.type === type));
  const mark = () => any([...scene.lines.values(), ...scene.texts.values()]);
  const name = () => any(['a', 'b', 'c', 'walk', '__proto__']);
  const tile = () => any([name(), whole(scene.tiles.count + 1)]);
  const data = () => any([undefined, null, 3, { hp: whole(9), bag: [1, 'x', { y: whole(3) }] }]);
  const pixels = (side: number) => image(side, side, () => [whole(256), 0, 0, 255]);
  const material = () => any([null, { name: 'sway' }, { name: 'dissolve', edge: color() }]);
  // prettier-ignore
  const settings = () => any([
    { image: any([name(), null]), anchor: any([[1, 2], null]) },
    { size: any([[1, 2, 3], [1, 1], null]), direction: whole(4) },
    { parts: any([[{ offset: [0, 1, 0], size: [1, 1, 1 + whole(2)] }], null]) },
    { tint: any([color(), null]), opacity: any([1, 0.5]), blend: any(['add', 'normal']) },
    { solid: random() < 0.5, ramp: any(['+x', null]) },
    { animationSpeed: any([1, 2]), animationPaused: random() < 0.3 },
    { animationTime: whole(3), animationOnce: random() < 0.5 },
    { material: material() },
    { wear: any([{ arm: name(), body: { image: name(), tint: color() } }, { body: name() }, null]) },
    { recolor: any([{ red: color() }, null]), wearOrder: any([{ n: ['arm', 'self'] }, null]) },
    { data: data() },
  ]);
  const mutate = (value) => {
    if (value?.bag) any([() => value.hp++, () => value.bag.push(5), () => value.bag.shift()])();
  };

  return {
    add: () => scene.add({ position: place(), ...settings(), transient: random() < 0.1 }),
    addChild: () => scene.add({ position: place(), parent: entity(), data: data() }),
    addToLayer: () => scene.add({ objectLayer: layer('objects'), pinned: true, image: name() }),
    remove: () => scene.remove(entity()),
    replace: () => [scene.remove('twin'), scene.add({ id: 'twin', position: place() })],
    set: () => entity()?.set(settings()),
    move: () => entity()?.moveTo(...place()),
    moveFromUnder() {
      const child = any(scene.entities.filter(({ parent }) => parent));
      const position = child?.position;
      child?.parent.moveTo(...place());
      child?.set({ position });
    },
    adopt: () => entity()?.set({ parent: any([entity(), scene.get('twin') ?? null, null]) }),
    hide: () => entity()?.set({ transient: random() < 0.3 }),
    batch() {
      const batch = new EntityBatch(scene.entities.slice(0, 3));
      const numbers = () => batch.entities.map(() => whole(2));
      batch.move(numbers(), numbers());
      batch.recolor(numbers());
      batch.reframe(['a', 'b'], numbers());
    },
    entityData: () => mutate(entity()?.data),
    column: () => scene.terrain.set(...cell(), { height: whole(3), color: color(), cost: 2 }),
    top: () => scene.terrain.set(...cell(), { tile: tile(), cliff: tile(), blocked: true }),
    ramp: () => scene.terrain.set(...cell(), { ramp: any(['-y', null]), rise: 1 + whole(2) }),
    slope: () => scene.terrain.set(...cell(), { slope: [0, whole(2), whole(2), 0] }),
    hole: () => scene.terrain.remove(...cell()),
    cellData: () => scene.terrain.set(whole(2), 0, { data: data() }),
    cellDataInPlace: () => mutate(scene.terrain.get(whole(2), 0).data),
    addKind: () => scene.tiles.add({ image: name(), cost: 3, data: data() }),
    setKind: () => scene.tiles.set(1, { solid: any([true, null]), offset: cell() }),
    kindMaterial: () => scene.tiles.set(1, { material: material() }),
    layerMaterial: () => layer()?.set({ material: material() }),
    kindData: () => mutate(scene.tiles.get(scene.tiles.count)?.data),
    addLayer: () =>
      any([
        () => scene.addTileLayer({ transient: random() < 0.2 }).setTile(...cell(), tile()),
        () => scene.addObjectLayer({ name: name(), data: data() }),
        () => scene.addImageLayer({ image: name(), band: 'cover' }),
      ])(),
    removeLayer: () => layer() && scene.removeLayer(layer()),
    moveLayer: () => layer() && scene.moveLayer(layer(), whole(3)),
    setLayer: () => layer()?.set({ opacity: any([1, 0.5]), offset: cell(), data: data() }),
    hideLayer: () => layer()?.set({ transient: random() < 0.3 }),
    layerData: () => mutate(layer()?.data),
    preview: () => scene.addTileLayer({ transient: true }).setTile(...cell(), `new${whole(4)}`),
    paint: () => layer('tiles')?.setTile(...cell(), tile(), { flipX: random() < 0.5 }),
    image: () => scene.art.setImage(name(), pixels(any([2, 4])), { scale: any([1, 2]) }),
    file: () => scene.art.defineImage(name(), any([{ src: 'art/x.png' }, {}])),
    map: () => scene.art.defineImage('a', { depth: { src: 'b', range: [0, 1 + whole(2)] } }),
    removeImage: () => scene.art.removeImage(name()),
    frame: () => scene.art.setFrame(name(), { image: name(), rect: [0, 0, any([1, 4]), 1] }),
    animation: () => scene.art.setAnimation('walk', { frames: ['a', 'b'], loop: random() < 0.5 }),
    shape: () =>
      scene.art.setShape(name(), { size: [1, 0.5, 2], offset: [0, 0.25, 0], solid: true }),
    noShape: () => scene.art.setShape(name(), null),
    views: () => scene.art.setViews('house', [name(), name()]),
    atlas: () => scene.art.addAtlas(`${name()}.json`),
    background: () => (scene.background = any([color(), null])),
    antialias: () => (scene.antialias = !scene.antialias),
    shade: () => (scene.shade = !scene.shade),
    play: () => entity() && playOnce(entity(), 'walk', any([{}, { speed: 2, hold: true }])),
    time: () => (scene.time = whole(20) / 4),
    parallax: () => (scene.parallaxOrigin.x = whole(3)),
    cutaway: () => (scene.cutaway = any([{ z: whole(3) }, null])),
    fade: () => (scene.fade = entity() && any([{ entity: entity(), opacity: 0.5 }, null])),
    ease: () => easeFade(scene, any([0, 0.25])),
    sceneData: () => (random() < 0.3 ? (scene.data = data()) : mutate(scene.data)),
    lighting: () =>
      setLighting(scene, any([{ ambient: color() }, { sun: { toward: [1, whole(3), 1] } }, null])),
    light: () => addLight(scene, { position: place(), parent: any([entity() ?? null, null]) }),
    setLight: () =>
      any([...scene.lights.values()])?.set({ radius: 1 + whole(5), position: place() }),
    carryLight: () => any([...scene.lights.values()])?.set({ parent: entity() ?? null }),
    removeLight: () => any([...scene.lights.values()])?.remove(),
    line: () => addLine(scene, { points: [entity() ?? cell(), place()], data: data() }),
    text: () => addSceneText(scene, { text: name(), follow: entity(), transient: random() < 0.1 }),
    setLine: () => any([...scene.lines.values()])?.set({ points: [cell(), cell()], fill: color() }),
    setMark: () => mark()?.set({ color: color(), transient: random() < 0.2 }),
    markData: () => mutate(mark()?.data),
    removeMark: () => mark()?.remove(),
    fog: () => setFog(scene, any([{ smooth: random() < 0.5 }, null])),
    fogCell: () => scene.fog?.set(...cell(), color()),
  };
}
