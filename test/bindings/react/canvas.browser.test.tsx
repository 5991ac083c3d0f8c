import { type Entity, type IsoView, Scene } from 'dimetric';
import {
  IsoCanvas,
  type IsoCanvasProps,
  IsoEntity,
  IsoLabel,
  IsoLight,
  IsoLighting,
  useIsoScene,
} from 'dimetric/react';
import { act, createRef, type ReactNode, StrictMode } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { rgbAt, snapshot } from '../../support/canvas.js';
import { createBox, mount } from './mount.js';

function ground(): Scene {
  const scene = new Scene({ shade: false });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 3, maxY: 3 }, { height: 0, color: '#00ff00' });
  return scene;
}

/** Grid (1, 1, 0) is at viewport (80, 60). */
function setUp(scene = ground()) {
  const view = createRef<IsoView>();
  const box = createBox();
  const render = mount(box);
  const show = (children: ReactNode, props: IsoCanvasProps = {}) =>
    render(
      <IsoCanvas
        ref={view}
        scene={scene}
        zoom={1}
        center={[1, 1]}
        manual
        style={{ height: 120, width: 160 }}
        {...props}
      >
        {children}
      </IsoCanvas>,
    );
  const ids = () => scene.entities.map(({ id }) => id);
  return { scene, view, box, render, show, ids };
}

test('an entity is drawn, follows its props, and goes with its component', async () => {
  const { scene, view, show, ids } = setUp();
  const crate = createRef<Entity>();
  const seen = () => rgbAt(snapshot(view.current!), 80, 50);
  await show(
    <IsoEntity ref={crate} id="crate" position={[1, 1]} size={[1, 1, 1]} color="#ff0000" />,
  );
  expect([ids(), seen(), crate.current]).toEqual([['crate'], [255, 0, 0], scene.get('crate')]);

  // What else moves it is left alone, until the prop changes.
  const first = crate.current!;
  first.x = 1.1;
  await show(<IsoEntity ref={crate} id="crate" position={[1, 1]} size={[1, 1, 1]} />);
  expect([crate.current === first, first.x, seen()]).toEqual([true, 1.1, [128, 128, 128]]);

  await show(<IsoEntity id="crate" position={[3.1, 1]} glide={2} />);
  view.current!.step(1);
  expect(first.x).toBeCloseTo(2.1);

  await show(null);
  expect([ids(), seen()]).toEqual([[], [0, 255, 0]]);
});

test('a prop that is changed in place is applied, and an equal one is not', async () => {
  const scene = ground();
  const { show } = setUp(scene);
  const position: [number, number] = [1, 1];
  const size: [number, number, number] = [1, 1, 1];
  const showOwn = () => show(<IsoEntity id="a" position={position} size={size} color="red" />);
  await showOwn();
  const entity = scene.get('a')!;
  position[0] = 2;
  await showOwn();
  expect(entity.x).toBe(2);
  size[2] = 3;
  await showOwn();
  expect(entity.size).toEqual([1, 1, 3]);

  entity.set({ position: [3, 3], color: '#0000ff' });
  await show(<IsoEntity id="a" position={[2, 1]} size={[1, 1, 3]} color="red" />);
  expect([entity.x, entity.color]).toEqual([3, '#0000ff']);
  await show(<IsoEntity id="a" position={[2, 1]} color="red" />);
  expect(entity.size).toBe(null);
  scene.remove(entity);
  await showOwn();
  expect(scene.get('a')!.size).toEqual([1, 1, 3]);
});

test('the view turns with its prop', async () => {
  const { view, show } = setUp();
  const post = <IsoEntity position={[2, 1]} size={[0.5, 0.5, 1]} color="#ff0000" />;
  // One cell along +x from the middle is down and right, and after a quarter turn down and left.
  const seen = () => [112, 48].map((x) => rgbAt(snapshot(view.current!), x, 60)[0]);
  await show(post);
  expect(seen()).toEqual([255, 0]);
  await show(post, { turn: 1 });
  expect(seen()).toEqual([0, 255]);
});

test('what is inside an entity is placed from its feet, and moves with it', async () => {
  const { scene, view, box, show } = setUp();
  const cart = (x: number) => (
    <IsoEntity id="cart" position={[x, 1, 0]} size={[1, 1, 1]}>
      <IsoEntity id="load" position={[0, 0.25, 1]} />
      <IsoLabel>Cart</IsoLabel>
    </IsoEntity>
  );
  const labelsFoot = () => {
    view.current!.render();
    const { left, width, bottom } = box.querySelector('canvas ~ div')!.getBoundingClientRect();
    return [left + width / 2, bottom];
  };
  await show(cart(1));
  expect([scene.get('load')!.position, labelsFoot()]).toEqual([
    [1, 1.25, 1],
    [80, 44],
  ]);
  await show(cart(2));
  expect([scene.get('load')!.position, labelsFoot()]).toEqual([
    [2, 1.25, 1],
    [112, 60],
  ]);
});

test('lights follow their props and their entity, and leave the scene as it was', async () => {
  const { scene, show } = setUp();
  const night = (x: number, radius?: number) => (
    <>
      <IsoLighting ambient="#202020" />
      <IsoLight id="lamp" position={[x, 0, 3]} />
      <IsoEntity position={[x, 1]}>
        <IsoLight id="torch" position={[0.5, 0, 2]} {...(radius && { radius })} />
      </IsoEntity>
    </>
  );
  const lights = () =>
    Array.from(scene.lights.values(), ({ id, position, radius }) => [id, ...position, radius]);
  await show(night(1, 2));
  expect([scene.lighting?.ambient, ...lights()]).toEqual([
    '#202020',
    ['lamp', 1, 0, 3, 5],
    ['torch', 1.5, 1, 2, 2],
  ]);
  await show(night(2));
  expect(lights()).toEqual([
    ['lamp', 2, 0, 3, 5],
    ['torch', 2.5, 1, 2, 5],
  ]);
  await show(null);
  expect([scene.lighting, lights()]).toEqual([null, []]);
});

test('entities move to a new scene or view, and leave the old one as it was', async () => {
  const { scene, view, render, show, ids } = setUp();
  const children = (
    <IsoEntity id="a">
      <IsoEntity id="b" />
    </IsoEntity>
  );
  const entities = [{ id: 'listed' }];
  await show(children, { entities });
  const first = view.current;
  const other = ground();
  await show(children, { entities, scene: other, mode: 'tuple' });
  expect([ids(), other.entities.length, other.get('b')!.parent!.id]).toEqual([[], 3, 'a']);
  expect([view.current === first, view.current!.mode]).toEqual([true, 'tuple']);

  await show(children, { entities, filter: 'linear', shared: true });
  expect([view.current!.world.filter, scene.entities.length, other.entities]).toEqual([
    'linear',
    3,
    [],
  ]);
  await render(null);
  expect([ids(), view.current]).toEqual([[], null]);
});

test('`antialias` changes in the same view', async () => {
  const { view, show } = setUp();
  await show(null, { antialias: true });
  const first = view.current!;
  expect(first.antialias).toBe(true);
  await show(null, {});
  expect([view.current === first, first.antialias]).toEqual([true, false]);
});

test('the latest handlers hear each event once', async () => {
  const { view, show } = setUp();
  const heard: string[] = [];
  const say = (text: string) => () => void heard.push(text);
  const draw = (age: string) =>
    show(
      <IsoEntity onClick={say('parent')} size={[0.1, 0.1, 0]}>
        <IsoEntity
          id="crate"
          position={[1, 1]}
          size={[1, 1, 1]}
          onClick={say(`${age} click`)}
          onPointerEnter={say('enter')}
          onPointerLeave={say('leave')}
        />
      </IsoEntity>,
      { manual: false, onEntityClick: ({ hit }) => heard.push(`${age} ${hit.entity.id}`) },
    );
  await draw('old');
  await draw('new');
  await userEvent.hover(view.current!.canvas, { position: { x: 80, y: 110 } });
  heard.length = 0;
  await userEvent.click(view.current!.canvas, { position: { x: 80, y: 50 } });
  await userEvent.hover(view.current!.canvas, { position: { x: 80, y: 110 } });
  await expect.poll(() => heard).toEqual(['enter', 'new click', 'parent', 'new crate', 'leave']);
});

test('a page from a server is taken over without a complaint, and loads its src', async () => {
  const complaints = vi.spyOn(console, 'error');
  onTestFinished(() => complaints.mockRestore());
  const { promise: loaded, resolve } = Promise.withResolvers<{ scene: Scene }>();
  const Status = () => <p>{useIsoScene() ? 'ready' : 'loading'}</p>;
  const page = (
    <StrictMode>
      <IsoCanvas src="/assets/gallery/crate.json" onLoad={resolve}>
        <IsoEntity id="guest">
          <IsoLabel>Guest</IsoLabel>
        </IsoEntity>
        <Status />
      </IsoCanvas>
    </StrictMode>
  );
  const box = createBox();
  box.innerHTML = renderToString(page);
  expect(box.innerText).toBe('loading');
  const root = await act(async () => hydrateRoot(box, page));
  const { scene } = await act(() => loaded);
  expect([scene.get('guest')?.id, box.innerText.split(/\s+/)]).toEqual([
    'guest',
    ['Guest', 'ready'],
  ]);
  await act(async () => root.unmount());
  expect(complaints.mock.calls).toEqual([]);
});

test('a slip is thrown by name, for an error boundary', async () => {
  const { scene, show, render, ids } = setUp();
  await expect(show(<IsoEntity id="a" color="rde" />)).rejects.toThrow(
    '<IsoEntity id="a"> color: expected',
  );
  expect(ids()).toEqual([]);
  scene.add({ id: 'well' });
  await expect(show(<IsoEntity id="well" />)).rejects.toThrow('already has an entity "well"');
  expect(ids()).toEqual(['well']);
  await expect(render(<IsoEntity />)).rejects.toThrow('must be inside an <IsoCanvas>');
});

test("an entity has its art's shape, but for what its props say", async () => {
  const { scene, show } = setUp();
  scene.art.setImage('wall', { width: 1, height: 1, data: new Uint8Array(4) });
  scene.art.setShape('wall', { size: [1, 0.5, 3], offset: [0, 0.25, 0], solid: true });
  await show(<IsoEntity id="wall" image="wall" solid={false} />);
  const wall = scene.get('wall')!;
  expect([wall.solid, wall.getBox().y1]).toEqual([false, 0.5]);
  await show(<IsoEntity id="wall" image="wall" direction={2} />);
  expect([wall.solid, wall.getBox().y1]).toEqual([true, 0]);
});

test('an outfit follows its props, and an equal one changes nothing', async () => {
  const { scene, view, show } = setUp();
  const pixels = (rgba: number[]) => ({ width: 1, height: 1, data: Uint8Array.from(rgba) });
  scene.art.setImage('hero', pixels([255, 0, 0, 255]));
  scene.art.setImage('mail', pixels([255, 255, 0, 255]));
  const dress = async (body: string | null, team: string) => {
    const outfit = { wear: { body }, recolor: { red: team } };
    await show(<IsoEntity id="hero" position={[1, 1]} image="hero" scale={20} {...outfit} />);
    return rgbAt(snapshot(view.current!), 80, 50);
  };
  expect(await dress(null, 'blue')).toEqual([0, 0, 255]);
  const { wear } = scene.get('hero')!;
  expect(await dress(null, 'white')).toEqual([255, 255, 255]);
  expect(scene.get('hero')!.wear).toBe(wear);
  expect(await dress('mail', 'white')).toEqual([255, 255, 0]);
});
