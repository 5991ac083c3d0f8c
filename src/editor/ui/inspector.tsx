/** @jsxImportSource preact */
import { setLighting, type Entity, type Hit, type Light, type Sun } from 'dimetric';
import type { VNode } from 'preact';
import type { Editor } from '../editor.js';
import { deleteSelection, rename } from '../selection.js';
import { isEntity, kindOf, type Kind, type Thing } from '../things.js';
import { waterOf } from '../tools/earthwork.js';
import { nameOfThing } from '../tools/place.js';
import { Button, capital } from './controls.js';
import { Field, FieldList } from './fields.js';
import { Thumbnail } from './palette-panel.js';

/** The fields that are shown without asking. All others follow from the library's tables. */
const FIRST: Record<Kind, string[]> = {
  entity: ['direction', 'size', 'solid', 'walkable', 'tint', 'opacity', 'material', 'data'],
  light: ['color', 'intensity', 'radius', 'shadows', 'softness'],
  line: ['color', 'width', 'fill', 'arrow', 'dash', 'data'],
  text: ['text', 'height', 'color', 'plane', 'along', 'data'],
};
const NAMES: Record<Kind, string> = {
  entity: 'things',
  light: 'lamps',
  line: 'lines',
  text: 'texts',
};

export function Inspector({ editor }: { editor: Editor }): VNode {
  const things = [...editor.selection];
  if (editor.inspected) return <GroundDetails editor={editor} hit={editor.inspected} />;
  if (things.length === 0) return <LevelDetails editor={editor} />;
  const kinds = [...new Set(things.map(kindOf))];
  return (
    <div class="scrolls">
      {kinds.map((kind) => {
        const owners = things.filter((thing) => kindOf(thing) === kind);
        return <Details key={owners[0]} editor={editor} kind={kind} owners={owners} />;
      })}
    </div>
  );
}

function Details({ editor, kind, owners }: { editor: Editor; kind: Kind; owners: Thing[] }): VNode {
  const [first] = owners;
  const lone = owners.length === 1 ? first : null;
  const entity = lone && isEntity(lone) ? lone : null;
  const name = entity ? nameOfThing(entity) : kind === 'light' ? 'lamp' : kind;
  const isPlain = isEntity(first) && first.image === null;
  return (
    <section>
      <div class="subject">
        {entity?.image && <Thumbnail scene={editor.scene} image={entity.image} />}
        <h3>
          {lone ? capital(name) : `${owners.length} ${NAMES[kind]}`}
          {lone && !entity && <small>{lone.id}</small>}
        </h3>
        {lone && (
          <Button
            label="Delete it"
            icon="trash"
            shortcut="Delete"
            onClick={() => deleteSelection(editor)}
          />
        )}
      </div>
      {entity && (
        <Field
          editor={editor}
          field={{ key: 'id', type: { is: 'text' }, value: entity.id }}
          apply={(id) =>
            rename(editor, entity, editor.need(id as string | undefined, 'It needs an id.'))
          }
        />
      )}
      {lone && 'parent' in lone && (
        <Field
          editor={editor}
          field={{ key: 'position', type: { is: 'numbers', min: 3, max: 3 }, value: lone.position }}
          apply={(position) => ((lone as Entity | Light).position = position as number[] as never)}
        />
      )}
      <FieldList
        editor={editor}
        owners={owners}
        first={[...(isPlain ? ['color'] : []), ...FIRST[kind]]}
      />
    </section>
  );
}

function GroundDetails({ editor, hit }: { editor: Editor; hit: Hit }): VNode {
  const { terrain, tiles } = editor.scene;
  const { x, y } = hit.cell;
  const kind = hit.tile === null ? undefined : tiles.get(hit.tile);
  return (
    <div class="scrolls" key={`${x} ${y}`}>
      {terrain.heightAt(x, y) !== null && (
        <section>
          <h3>
            Land at {x}, {y}
          </h3>
          <FieldList
            editor={editor}
            owners={[{ terrain, x, y }]}
            first={['height', 'blocked', 'cost', 'data']}
          />
        </section>
      )}
      {kind && (
        <section>
          <div class="subject">
            {kind.image && <Thumbnail scene={editor.scene} image={kind.image} />}
            <h3>
              Tile {hit.tile}
              <small>wherever it is painted</small>
            </h3>
          </div>
          <FieldList
            editor={editor}
            owners={[{ tiles, id: hit.tile! }]}
            first={['solid', 'cost', 'material', 'data']}
          />
        </section>
      )}
      <Button label="The level's details" class="more" onClick={() => editor.select([])} />
    </div>
  );
}

function LevelDetails({ editor }: { editor: Editor }): VNode {
  const { scene } = editor;
  const { ambient, sun } = scene.lighting ?? {};
  const water = waterOf(scene);
  const sunField = (
    key: keyof Sun,
    label: string,
    type: { is: 'color' | 'boolean' } | { is: 'number'; min: number; max: number },
  ): VNode => (
    <Field
      editor={editor}
      field={{ key: label, type, value: sun![key] }}
      apply={(value) => setLighting(scene, { sun: { ...sun!, [key]: value } })}
    />
  );
  return (
    <div class="scrolls">
      <section>
        <h3>Level</h3>
        <FieldList
          editor={editor}
          owners={[scene]}
          first={['background', 'antialias', 'shade', 'data']}
          never={['time']}
        />
        {water && (
          <Button label="Select the water" class="more" onClick={() => editor.select([water])} />
        )}
      </section>
      {ambient && (
        <section>
          <h3>Light</h3>
          <Field
            editor={editor}
            field={{ key: 'ambient', type: { is: 'color' }, value: ambient }}
            apply={(value) => setLighting(scene, { ambient: value as string })}
          />
          {sun && sunField('color', 'sun', { is: 'color' })}
          {sun && sunField('intensity', 'intensity', { is: 'number', min: 0, max: 1000 })}
          {sun && sunField('shadows', 'shadows', { is: 'boolean' })}
          {sun && sunField('softness', 'softness', { is: 'number', min: 0, max: 1 })}
        </section>
      )}
      <p class="quiet">Select something to see its details here.</p>
    </div>
  );
}
