import { addLine, Scene, serializeScene, type IsoView } from 'dimetric';
import 'dimetric/element';
import { IsoCanvas, IsoEntity, IsoLabel, IsoLine, IsoOverlay, IsoText } from 'dimetric/react';
import { createRef } from 'react';
import { expect, test, vi } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { countColor, snapshot } from '../../support/canvas.js';
import { createBox, mount } from './mount.js';

const framed = { zoom: 1, center: [0, 0], clamp: false, pixelRatio: 1 } as const;

test('lines, texts and overlays follow their props, take clicks, and go when unmounted', async () => {
  const [render, scene, view] = [mount(), new Scene(), createRef<IsoView>()];
  const onClick = vi.fn();
  const draw = (x: number, color?: string) =>
    render(
      <IsoCanvas scene={scene} ref={view} {...framed}>
        <IsoLine id="link" points={[[-1, 0], 'db']} color={color} onClick={onClick} />
        <IsoEntity id="db" position={[x, 0]}>
          <IsoText id="load" position={[0, 1]}>
            {x}%{x > 9 && '!'}
          </IsoText>
        </IsoEntity>
        <IsoOverlay cells={[[x - 4, -1]]} color="#0000ff" />
      </IsoCanvas>,
    );
  await draw(2, 'red');
  const line = scene.lines.get('link')!;
  await draw(3);
  expect([scene.lines.get('link'), line.color, line.path[1]]).toEqual([
    line,
    '#ffffff',
    [2.5, 0, 0],
  ]);
  expect(scene.texts.get('load')).toMatchObject({ text: '3%', follow: 'db' });
  await expect.element(page.getByText('3%')).toBeInTheDocument();
  expect(countColor(snapshot(view.current!), [0, 0, 255])).toBe((64 * 32) / 2);
  await userEvent.click(view.current!.canvas, {
    position: view.current!.camera.gridToViewport([0, 0]),
  });
  expect(onClick.mock.calls.map(([{ hit }]) => hit.line)).toEqual([line]);
  expect(Object.keys(serializeScene(scene))).toEqual(['version', 'projection']);
  await render(<IsoCanvas scene={scene} ref={view} {...framed} />);
  expect([scene.lines.size, scene.texts.size, snapshot(view.current!).data.some(Boolean)]).toEqual([
    0,
    0,
    false,
  ]);
});

test('a line that is not transient takes over the saved one, with all that it had', async () => {
  const [render, scene] = [mount(), new Scene()];
  // prettier-ignore
  const points = [[0, 0], [1, 0]] as const;
  const saved = addLine(scene, { id: 'link', points, width: 0.3 });
  const draw = (hasTwin: boolean) =>
    render(
      <IsoCanvas scene={scene}>
        <IsoLine id="link" points={points} color="red" transient={false} />
        {hasTwin && <IsoLine id="link" points={points} transient={false} />}
      </IsoCanvas>,
    );
  await draw(false);
  expect([scene.lines.get('link'), saved.width, saved.color]).toEqual([saved, 0.3, 'red']);
  expect(serializeScene(scene).lines).toHaveLength(1);
  // Strict mode tries twice.
  await expect(async () => await draw(true)).rejects.toSatisfy(({ errors }) =>
    errors[0].message.startsWith('<IsoLine id="link"> id: another line'),
  );
});

test('the element keeps lines and texts in step with lists, and refuses a bad one whole', async () => {
  const box = createBox();
  const element = document.createElement('iso-view');
  const link = { id: 'link', points: ['a', 'b'] };
  element.lines = [{ ...link, color: 'red' }];
  element.texts = [{ id: 'name', text: 'A', follow: 'a' }];
  box.append(element);
  element.entities = [0, 4].map((x, i) => ({ id: 'ab'[i], position: [x, 0, 0] }));
  const { scene } = element.view!;
  const line = scene.lines.get('link')!;
  element.lines = [{ ...link, gap: 0.5 }];
  expect([line.color, line.path.flat()]).toEqual(['#ffffff', [1, 0, 0, 3, 0, 0]]);

  const failure = new Promise((resolve) => element.addEventListener('error', resolve));
  element.lines = [link, { ...link, id: 'bad', width: -1 }];
  expect(((await failure) as CustomEvent).detail.error.message).toContain('lines[1].width');
  expect([line.gap, scene.lines.size]).toEqual([0.5, 1]);

  element.lines = null;
  expect([scene.lines.size, scene.texts.size]).toEqual([0, 1]);
  element.scene = new Scene();
  expect([scene.texts.size, element.scene!.texts.size]).toEqual([0, 1]);
});

test('Tab reaches each labelled entity, near or far, and Enter clicks it through renders', async () => {
  const [render, view] = [mount(), createRef<IsoView>()];
  const clicked: string[] = [];
  const draw = () =>
    render(
      <IsoCanvas ref={view} {...framed}>
        {[0, 90].map((x) => (
          <IsoEntity key={x} position={[x, 0]} onClick={() => clicked.push(`at ${x}`)}>
            <IsoLabel focusable={false}>Busy</IsoLabel>
            <IsoLabel>Node {x}</IsoLabel>
          </IsoEntity>
        ))}
      </IsoCanvas>,
    );
  await draw();
  view.current!.canvas.focus();
  for (const name of ['Node 0', 'Node 90']) {
    await userEvent.tab();
    await draw();
    await expect.element(document.activeElement as HTMLElement).toHaveAccessibleName(name);
    await userEvent.keyboard('{Enter}');
  }
  expect(clicked).toEqual(['at 0', 'at 90']);
  await expect.element(document.activeElement as HTMLElement).toBeInViewport();
});

test('so it does in the element, which gives its children back as they were', async () => {
  const box = createBox();
  box.innerHTML = '<iso-view><b data-entity="db">Database</b><b data-at="1 1">Here</b></iso-view>';
  const [element, label] = [box.querySelector('iso-view')!, box.querySelector('b')!];
  element.entities = [{ id: 'db', position: [1, 1, 0] }];
  const onClick = vi.fn();
  element.addEventListener('entityclick', ({ detail }) => onClick(detail.hit.entity.id));
  element.view!.canvas.focus();
  await userEvent.tab();
  element.entities = [{ id: 'db', position: [1, 2, 0] }];
  await userEvent.keyboard(' ');
  label.click();
  expect([document.activeElement, label.role]).toEqual([label, 'button']);
  expect(onClick.mock.calls).toEqual([['db'], ['db']]);
  element.remove();
  await expect.poll(() => box.innerHTML + label.tabIndex).toBe('-1');
});
