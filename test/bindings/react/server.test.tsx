import { Canvas } from '@react-three/fiber';
import { Scene } from 'dimetric';
import { IsoStage } from 'dimetric/fiber';
import { IsoCanvas, IsoEntity } from 'dimetric/react';
import { renderToString } from 'react-dom/server';
import { expect, test } from 'vitest';

test('a server, which has no DOM, renders the canvases and leaves the scene alone', () => {
  const scene = new Scene();
  const html = renderToString(
    <>
      <IsoCanvas scene={scene} className="map">
        <IsoEntity id="hero" />
        <p>Legend</p>
      </IsoCanvas>
      <Canvas>
        <IsoStage scene={scene} />
      </Canvas>
    </>,
  );
  expect(html).toMatch(/^<div class="map".*<canvas.*<p>Legend<\/p>.*<canvas/);
  expect(scene.entities).toEqual([]);
});
