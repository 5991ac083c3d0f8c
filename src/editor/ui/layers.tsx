/** @jsxImportSource preact */
import type { Layer } from 'dimetric';
import type { VNode } from 'preact';
import type { Editor } from '../editor.js';
import { Button } from './controls.js';
import { FieldList } from './fields.js';

const KINDS = { tiles: 'tiles', objects: 'things', image: 'image' };

export function Layers({ editor }: { editor: Editor }): VNode {
  const { scene } = editor;
  const { layer: chosen } = editor.settings;
  const layers = scene.layers.filter(({ transient }) => !transient);
  const add = (create: (name: string) => Layer): boolean =>
    editor.edit(() => {
      let number = layers.length + 1;
      while (scene.getLayer(`Layer ${number}`)) number++;
      editor.set({ layer: create(`Layer ${number}`) });
    });
  const addTiles = (name: string): Layer =>
    scene.addTileLayer({ name, drape: scene.terrain.bounds() ? true : null });
  const shift = (by: number): boolean =>
    editor.edit(() => scene.moveLayer(chosen!, scene.layers.indexOf(chosen!) + by));
  return (
    <>
      <div class="scrolls">
        <ul class="layers">
          {layers.toReversed().map((layer) => (
            <li>
              <Button
                label={layer.name || 'Unnamed'}
                isOn={layer === chosen}
                onClick={() => editor.set({ layer })}
              >
                <span>{layer.name || 'Unnamed'}</span>
                <small>{KINDS[layer.type]}</small>
              </Button>
              <Button
                label={`${layer.visible ? 'Hide' : 'Show'} ${layer.name}`}
                icon={layer.visible ? 'eye' : 'hidden'}
                onClick={() => editor.edit(() => (layer.visible = !layer.visible))}
              />
            </li>
          ))}
          <li>
            <Button
              label="The land"
              isOn={chosen === null}
              onClick={() => editor.set({ layer: null })}
            />
          </li>
        </ul>
        {chosen && (
          <section key={layers.indexOf(chosen)}>
            <div class="subject">
              <h3>Layer</h3>
              <Button
                label="Move up"
                icon="up"
                disabled={chosen === layers.at(-1)}
                onClick={() => shift(1)}
              />
              <Button
                label="Move down"
                icon="down"
                disabled={chosen === layers[0]}
                onClick={() => shift(-1)}
              />
              <Button
                label="Delete the layer"
                icon="trash"
                onClick={() => editor.edit(() => scene.removeLayer(chosen))}
              />
            </div>
            <FieldList
              editor={editor}
              owners={[chosen]}
              first={['name', 'band', 'opacity', 'tint', 'data']}
            />
          </section>
        )}
      </div>
      <div class="foot">
        <span>New layer of</span>
        <Button label="New layer of tiles" class="outlined" onClick={() => add(addTiles)}>
          Tiles
        </Button>
        <Button
          label="New layer of things"
          class="outlined"
          onClick={() => add((name) => scene.addObjectLayer({ name }))}
        >
          Things
        </Button>
      </div>
    </>
  );
}
