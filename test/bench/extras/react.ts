import { IsoCanvas, IsoEntity } from 'dimetric/react';
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { listsOf } from '../page/lists.js';
import type { Extra } from './extra.js';

/** A whole render in every frame. Its canvas is `manual`, since the benchmark's own view draws. */
export const extra: Extra = ({ scene, workload }) => {
  const nextList = listsOf(workload);
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  return () => {
    const list = nextList();
    const content = workload.scene.list!.asComponents
      ? {
          children: list.map(({ id, image, position }) =>
            createElement(IsoEntity, { key: id, id, image, position }),
          ),
        }
      : { entities: list };
    flushSync(() => root.render(createElement(IsoCanvas, { scene, manual: true, ...content })));
  };
};
