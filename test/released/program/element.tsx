// `dimetric/element`, in a browser.
import { IsoViewElement, type IsoViewElementEvents, type IsoViewProps } from 'dimetric/element';
import { buildYard } from './town.js';

const props: IsoViewProps = {
  src: 'town.json',
  mode: 'tuple',
  zoom: 1,
  minimap: true,
  scene: null,
  entities: [],
  glide: 0,
  tiled: {},
  controls: 'drag',
  id: 'map',
  className: 'map',
  style: { width: 64 },
  ref: (element) => element?.view?.invalidate(),
  onload: ({ detail }) => detail.scene,
  onprogress: ({ detail }) => detail.loaded,
  onerror: ({ detail }) => detail.error,
  oncamerachange: ({ detail }) => detail.zoom,
  onhover: ({ detail }) => detail.hit,
  ontileclick: ({ detail }) => detail.hit.cell,
  onentityclick: ({ detail }) => detail.hit.entity.id,
  oncursormove: ({ detail }) => detail.cell,
};

export const inReact = (
  <iso-view key="map" {...props}>
    A label
  </iso-view>
);

export async function showElement(saved: string): Promise<unknown> {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `
    <iso-view style="width:96px" src="${saved}/town.json" mode="tuple" zoom="2" minimap
      controls="drag inertia wheel pinch keyboard cooperative" aria-label="Town">
      <b data-at="1 1 0">Well</b><b data-entity="crate">Crate</b>
    </iso-view>`;
  const element = holder.querySelector('iso-view')!;
  const loaded = await new Promise<IsoViewElementEvents['load']>((resolve, reject) => {
    element.addEventListener('load', resolve, { once: true });
    element.addEventListener('error', ({ detail }) => reject(detail.error));
  });
  const read = () => [
    element.mode,
    element.zoom,
    element.controls,
    element.minimap,
    element.glide,
    element.tiled,
    element.entities,
  ];
  const fromAttributes = [
    ...read(),
    element.src.endsWith('town.json'),
    element.scene === loaded.detail.scene,
    element.view?.canvas.ariaLabel,
  ];
  const parts = ['canvas', 'minimap'].map(
    (part) => element.shadowRoot?.querySelector(`[part=${part}]`)?.tagName,
  );

  element.src = null;
  element.scene = buildYard();
  element.mode = 'frontmost';
  element.zoom = null;
  element.controls = 'none';
  element.minimap = false;
  element.glide = 0.5;
  element.tiled = { blocks: true };
  element.entities = [{ id: 'cat', position: [4, 4] }];
  element.overlays?.cells([{ x: 1, y: 1 }]);
  element.cursor?.hide();
  const seen = {
    fromAttributes,
    parts,
    fromProperties: read(),
    cat: element.view?.scene.get('cat')?.position,
    defined: element instanceof IsoViewElement,
  };
  holder.remove();
  return seen;
}
