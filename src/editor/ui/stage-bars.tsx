/** @jsxImportSource preact */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Editor } from '../editor.js';
import { liftNext, MAX_BRUSH, turnNext } from '../keys.js';
import { landUnder } from '../tools/aim.js';
import type { Option } from '../tools/tool.js';
import { Button, capital, Choices } from './controls.js';

const SNAPS = [
  ['Cells', 1],
  ['Halves', 0.5],
  ['Free', 1 / 32],
] as const;
const FORMS = [
  ['Slopes', true],
  ['Steps', false],
] as const;
const EASE = { duration: 0.15 };

export function ToolOptions({ editor }: { editor: Editor }): VNode {
  const { tool, mode } = editor;
  return (
    <>
      {tool.modes.length === 1 ? (
        <h2>{capital(tool.id)}</h2>
      ) : (
        <div class="modes" role="group" aria-label="Modes">
          {tool.modes.map((one, i) => (
            <Button
              label={capital(one.id)}
              shortcut={`${i + 1}`}
              hint={one.hint}
              isOn={one === mode}
              onClick={() => editor.use(tool.id, one.id)}
            />
          ))}
        </div>
      )}
      {mode.options?.map((option) => (
        <OptionControl key={option} editor={editor} option={option} />
      ))}
      <div class="actions">
        {mode.actions?.().map(({ label, key, isOn, run }) => (
          <Button label={label} shortcut={key} isOn={isOn} class="outlined" onClick={run} />
        ))}
      </div>
    </>
  );
}

function OptionControl({ editor, option }: { editor: Editor; option: Option }): VNode {
  const { settings } = editor;
  switch (option) {
    case 'landSize':
    case 'paintSize':
      return (
        <label class="option" title="The brush's width in cells ([ and ])">
          Size
          <input
            type="range"
            min={1}
            max={MAX_BRUSH}
            value={settings[option]}
            onInput={({ currentTarget }) => editor.set({ [option]: currentTarget.valueAsNumber })}
          />
          <output>{settings[option]}</output>
        </label>
      );
    case 'slopes':
      return (
        <Choices
          label="Form"
          choices={FORMS}
          value={settings.slopes}
          onChange={(slopes) => editor.set({ slopes })}
        />
      );
    case 'snap':
      return (
        <div class="option">
          Snap
          <Choices
            label="Snap"
            choices={SNAPS}
            value={settings.snap}
            onChange={(snap) => editor.set({ snap })}
          />
        </div>
      );
    case 'direction':
      return <Button label="Turn" class="outlined" shortcut="R" onClick={() => turnNext(editor)} />;
    case 'lift':
      return (
        <div class="option tight">
          Lift
          <Button
            label="Lower"
            icon="minus"
            shortcut="PageDown"
            disabled={settings.lift === 0}
            onClick={() => liftNext(editor, -1)}
          />
          <output>{settings.lift}</output>
          <Button label="Lift" icon="plus" shortcut="PageUp" onClick={() => liftNext(editor, 1)} />
        </div>
      );
    case 'layer':
      return (
        <span class="option" title="Choose it under Layers">
          On{' '}
          <b>{settings.layer?.type === 'tiles' ? settings.layer.name || 'a layer' : 'the land'}</b>
        </span>
      );
  }
}

export function ViewControls({ editor }: { editor: Editor }): VNode {
  const { view, storeys, storey } = editor;
  const zoom = (factor: number): void => view.rig.zoomTo(view.camera.zoom * factor, EASE);
  return (
    <>
      {storeys.length > 0 && (
        <div class="floating storeys" role="group" aria-label="Storeys">
          <Button
            label="All storeys"
            isOn={storey === null}
            onClick={() => editor.showStorey(null)}
          >
            All
          </Button>
          {storeys
            .map((z, i) => (
              <Button
                label={`Storey ${i + 1}`}
                hint="Shows what is inside."
                isOn={storey === z}
                onClick={() => editor.showStorey(z)}
              >
                {i + 1}
              </Button>
            ))
            .reverse()}
        </div>
      )}
      <div class="floating camera" role="group" aria-label="View">
        <Button
          label="Turn the view left"
          icon="turnLeft"
          shortcut="Q"
          onClick={() => editor.turnView(-1)}
        />
        <Button
          label="Turn the view right"
          icon="turnRight"
          shortcut="E"
          onClick={() => editor.turnView(1)}
        />
        <Button label="Zoom out" icon="minus" shortcut="-" onClick={() => zoom(1 / 1.5)} />
        <Button label="Zoom in" icon="plus" shortcut="+" onClick={() => zoom(1.5)} />
        <Button label="Show all" icon="fit" shortcut="0" onClick={() => editor.fit(0.2)} />
        <Button
          label="Grid"
          icon="grid"
          shortcut="G"
          isOn={editor.showsGrid}
          onClick={() => (editor.showsGrid = !editor.showsGrid)}
        />
      </div>
    </>
  );
}

/** It alone follows the pointer, so that a hover draws no other panel again. */
export function HintBar({ editor }: { editor: Editor }): VNode {
  const [, setHovers] = useState(0);
  useEffect(() => {
    const count = (): void => setHovers((before) => before + 1);
    editor.addEventListener('hover', count);
    return () => editor.removeEventListener('hover', count);
  }, [editor]);
  const { mode, gestures, view } = editor;
  const { reason, handle, pointer, isPanning } = gestures;
  const spot = pointer && landUnder(editor, pointer);
  const isHand = isPanning || !mode.press;
  view.canvas.style.cursor = isHand
    ? 'grab'
    : handle
      ? 'move'
      : mode.id === 'select'
        ? ''
        : 'crosshair';
  return (
    <>
      <p>
        {reason && <strong>{reason} </strong>}
        {handle?.hint ?? mode.hint}
      </p>
      {spot && (
        <span>
          {spot.hit.cell.x}, {spot.hit.cell.y} · level {Number(spot.z.toFixed(1))}
        </span>
      )}
    </>
  );
}
