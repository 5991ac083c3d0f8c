import { type Entity, fetchFiles, type IsoView, parseScene, Scene, serializeScene } from 'dimetric';
import { IsoCanvas, IsoEntity, IsoLabel, IsoLight } from 'dimetric/react';
import { act, Activity, createRef, type ReactNode, Suspense, use } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createBox, mount } from './mount.js';

const SRC = '/assets/gallery/crate.json';

function setUp() {
  const complaints = vi.spyOn(console, 'error');
  onTestFinished(() => complaints.mockRestore());
  const box = createBox();
  return { box, render: mount(box), view: createRef<IsoView>(), complaints: complaints.mock.calls };
}

/** Files that note each read of the scene's file under a token. */
function filesWith(token: string, reads: string[]) {
  const files = fetchFiles();
  return {
    ...files,
    read: (path: string) => {
      if (path.endsWith('crate.json')) reads.push(token);
      return files.read(path);
    },
  };
}

const never = new Promise(() => {});
const Waiter = ({ waits }: { waits: boolean }) => (waits ? (use(never) as null) : null);

test.each(['Suspense', 'Activity'])(
  'the scene, its edits and the camera outlast %s',
  async (by) => {
    const { render, view, complaints } = setUp();
    const reads: string[] = [];
    const { promise: loaded, resolve } = Promise.withResolvers<{ scene: Scene }>();
    const listed = [{ id: 'listed' }];
    const page = (isHidden: boolean, x = 1) => (
      <Activity mode={by === 'Activity' && isHidden ? 'hidden' : 'visible'}>
        <Suspense>
          <IsoCanvas
            ref={view}
            src={SRC}
            zoom={1}
            center={[0, 0]}
            turn={0}
            clamp={false}
            files={filesWith('a', reads)}
            entities={listed}
            onLoad={resolve}
          >
            <IsoEntity id="cart" position={[x, 1]}>
              <IsoEntity id="load" position={[0, 0, 1]}>
                <IsoLight id="lamp" />
              </IsoEntity>
            </IsoEntity>
            <Waiter waits={by === 'Suspense' && isHidden} />
          </IsoCanvas>
        </Suspense>
      </Activity>
    );
    await render(page(false));
    const { scene } = await act(() => loaded);
    const first = view.current!;
    const things = () => ['built', 'listed', 'cart', 'load'].map((id) => scene.get(id));
    scene.add({ id: 'built' });
    scene.get('cart')!.moveTo(5, 5);
    const before = things();
    first.turn = 1;
    first.rig.zoomTo(2);
    first.camera.setCenter(30, 40);

    await render(page(true));
    expect(view.current).toBeNull();
    await act(() => new Promise((done) => setTimeout(done, 50)));
    await render(page(false));
    expect(view.current).toBe(first);
    expect(first.scene).toBe(scene);
    first.render();
    expect([reads, first.turn, first.camera.zoom, first.camera.center]).toEqual([
      ['a'],
      1,
      2,
      { x: 30, y: 40 },
    ]);
    expect(things().map((thing, i) => thing?.shown && thing === before[i])).toEqual(
      Array(4).fill(true),
    );
    expect(scene.lights.get('lamp')!.position).toEqual([5, 5, 2]);

    await render(page(true));
    await render(page(false, 2));
    expect(scene.get('load')!.position).toEqual([2, 1, 1]);

    const dispose = vi.spyOn(first, 'dispose');
    await render(page(true));
    await render(null);
    expect([dispose.mock.calls.length, scene.get('listed'), complaints]).toEqual([
      1,
      undefined,
      [],
    ]);
  },
);

test('new files are used, and a new view keeps the scene that was loaded', async () => {
  const { render, view } = setUp();
  const reads: string[] = [];
  const open = async (src: string, token: string) => {
    const { promise, resolve } = Promise.withResolvers<{ scene: Scene }>();
    await render(
      <IsoCanvas ref={view} src={src} files={filesWith(token, reads)} onLoad={resolve} />,
    );
    return (await act(() => promise)).scene;
  };
  await open(SRC, 'old');
  const first = view.current;
  const src = '/assets/gallery/./crate.json';
  const scene = await open(src, 'new');
  expect([reads, view.current === first]).toEqual([['old', 'new'], true]);

  await render(<IsoCanvas ref={view} src={src} files={filesWith('new', reads)} filter="linear" />);
  expect([reads.length, view.current === first, view.current!.scene === scene]).toEqual([
    2,
    false,
    true,
  ]);
});

test('a scene that was saved with components in it opens under the same components', async () => {
  const { render, view } = setUp();
  const hero = createRef<Entity>();
  const page = (scene: Scene, key: number) => (
    <IsoCanvas ref={view} scene={scene} key={key} manual>
      <IsoEntity id="guest" />
      <IsoEntity />
      <IsoLight id="lamp" />
      <IsoEntity id="hero" ref={hero} transient={false}>
        <IsoLight />
      </IsoEntity>
    </IsoCanvas>
  );
  await render(page(new Scene(), 1));
  hero.current!.moveTo(3, 4);
  const json = JSON.parse(JSON.stringify(serializeScene(view.current!.scene)));
  expect([json.entities, json.lights]).toEqual([[{ id: 'hero', position: [3, 4, 0] }], undefined]);
  const scene = parseScene(json);
  await render(page(scene, 2));
  expect([scene.entities.length, scene.lights.size, hero.current!.position]).toEqual([
    3,
    2,
    [3, 4, 0],
  ]);
});

test.each([
  [{ height: 200 }, [800, 200]],
  [{ maxHeight: 200 }, [800, 200]],
  [{ height: '50%' }, [800, 60]],
  [{ height: 200, width: 300 }, [300, 200]],
  [{}, [800, 450]],
])('with the style %j in a page 800 px wide, its size is %j', async (style, size) => {
  const { box, render } = setUp();
  box.style.width = '800px';
  await render(<IsoCanvas style={style} manual />);
  const { width, height } = box.querySelector('canvas')!.getBoundingClientRect();
  expect([width, height]).toEqual(size);
});

test.each<[string, ReactNode, object[]?]>([
  ['components', [0, 10, 20].map((x) => <IsoEntity key={x} position={[x, 0]} />)],
  [
    'a component inside another',
    <IsoEntity key="a">
      <IsoEntity position={[20, 0]} />
    </IsoEntity>,
  ],
  ['a list', null, [0, 20].map((x) => ({ id: `at ${x}`, position: [x, 0] }))],
])('an empty scene is fitted to %s', async (_, children, entities) => {
  const { render, view } = setUp();
  await render(
    <IsoCanvas ref={view} entities={entities as []} manual>
      {children}
    </IsoCanvas>,
  );
  const { camera } = view.current!;
  const [left, right] = [0, 20].map((x) => camera.gridToViewport([x, 0, 0]));
  expect([left.x > 0, left.y > 0, right.x < 160, right.y < 90]).toEqual(Array(4).fill(true));
  expect(right.x - left.x).toBeGreaterThan(100);
});

test('a label finds an entity that comes later, and goes with it', async () => {
  const { box, render, view } = setUp();
  const scene = new Scene();
  const label = <IsoLabel at="late">Late</IsoLabel>;
  const show = async (entity: ReactNode) => {
    await render(
      <IsoCanvas ref={view} scene={scene} zoom={1} manual>
        {label}
        {entity}
      </IsoCanvas>,
    );
    view.current!.render();
    return box.innerText;
  };
  expect(await show(null)).toBe('');
  expect(await show(<IsoEntity id="late" />)).toBe('Late');
  expect(await show(null)).toBe('');
});

test('a light that loses its position goes to the default place', async () => {
  const { render } = setUp();
  const scene = new Scene();
  const page = (position?: [number, number, number]) => (
    <IsoCanvas scene={scene} manual>
      <IsoLight id="lamp" position={position} />
      <IsoEntity position={[2, 3]}>
        <IsoLight id="torch" position={position} />
      </IsoEntity>
    </IsoCanvas>
  );
  await render(page([5, 5, 5]));
  await render(page());
  expect([...scene.lights.values()].map(({ position }) => position)).toEqual([
    [0, 0, 0],
    [2, 3, 1],
  ]);
});

test('an id moves from the list to a component, and back', async () => {
  const { render } = setUp();
  const scene = new Scene();
  const inList = <IsoCanvas scene={scene} entities={[{ id: 'a', position: [1, 0] }]} manual />;
  const xs = () => scene.entities.map(({ x }) => x);
  await render(inList);
  await render(
    <IsoCanvas scene={scene} entities={[]} manual>
      <IsoEntity id="a" position={[2, 0]} />
    </IsoCanvas>,
  );
  expect(xs()).toEqual([2]);
  await render(inList);
  expect(xs()).toEqual([1]);
});
