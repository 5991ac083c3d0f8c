/** @jsxImportSource preact */
import { framesOfArt, type Scene } from 'dimetric';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Brush, Role } from '../art/catalog.js';
import { hasKit } from '../art/kit.js';
import type { Editor } from '../editor.js';
import { Button, chooseFiles } from './controls.js';
import { Icon } from './icons.js';

const TITLES: Record<Role, string> = {
  ground: 'Ground',
  thing: 'Things',
  wall: 'Walls',
  floor: 'Floors',
  door: 'Doors',
  window: 'Windows',
  stairs: 'Stairs',
  roof: 'Roofs',
};
/** How many more are listed at a time. */
const PAGE = 120;

export function PalettePanel({ editor }: { editor: Editor }): VNode {
  const { mode, files, scene } = editor;
  const [search, setSearch] = useState('');
  const open = (chosen: File[]): unknown => files.addArt(chosen);
  return (
    <>
      <input
        type="search"
        placeholder="Search the art"
        aria-label="Search the art"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <div class="scrolls">
        {(mode.art ?? (['thing', 'ground'] as const)).map((role) => (
          <Shelf key={role} editor={editor} role={role} search={search} />
        ))}
      </div>
      <div class="foot">
        <span>Add art</span>
        <Button
          label="Add files"
          class="outlined"
          hint="Pictures, a sheet, an atlas or glTF models"
          onClick={() => chooseFiles(false, open)}
        >
          Files
        </Button>
        <Button label="Add a folder" class="outlined" onClick={() => chooseFiles(true, open)}>
          Folder
        </Button>
        {!hasKit(scene) && (
          <Button label="Add the starter kit" class="outlined" onClick={() => files.addKit()}>
            Kit
          </Button>
        )}
      </div>
    </>
  );
}

function Shelf({ editor, role, search }: { editor: Editor; role: Role; search: string }): VNode {
  const { palette, scene, mode, settings } = editor;
  const [count, setCount] = useState(PAGE);
  const chosen = mode.art ? palette.get(role) : undefined;
  const section = useRef<HTMLElement>(null);
  // An import, the eyedropper or a wall may choose what is out of sight.
  useLayoutEffect(() => {
    const list = section.current!.parentElement!;
    const button = section.current!.querySelector('[aria-pressed=true]');
    if (!button || role !== mode.art?.[0]) return;
    const [own, all] = [button, list].map((one) => one.getBoundingClientRect());
    if (own.top < all.top || own.bottom > all.bottom) list.scrollTop += own.top - all.top - 40;
  }, [chosen?.id]);
  const takesAny = settings.layer?.type === 'tiles';
  // A stroke changes the level and not the palette, which is then not compared again.
  return useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    const isFound = ({ id, label }: Brush): boolean =>
      words.every((word) => `${label} ${id}`.toLowerCase().includes(word));
    const found = palette.offer(role, takesAny).filter(isFound);
    const listed = count + Math.max(0, found.indexOf(chosen!));
    const choose = ({ id }: Brush): void => {
      editor.choose(role, id);
      if (!editor.mode.art) editor.use(role === 'ground' ? 'paint' : 'place');
      if (['erase', 'pick'].includes(editor.mode.id)) editor.use('paint', 'brush');
    };
    return (
      <section aria-label={TITLES[role]} ref={section}>
        <h3>{TITLES[role]}</h3>
        {found.length === 0 && (
          <p class="quiet">{search ? 'Nothing has that name.' : 'There is none yet.'}</p>
        )}
        <div class="shelf">
          {found.slice(0, listed).map((brush) => (
            <Button
              key={brush.id}
              label={brush.label}
              hint={brush.id}
              isOn={brush.id === chosen?.id}
              onClick={() => choose(brush)}
            >
              {brush.image ? (
                <Thumbnail scene={scene} image={brush.image} />
              ) : (
                <Icon name="place" />
              )}
              <span>{brush.label}</span>
            </Button>
          ))}
        </div>
        {found.length > listed && (
          <Button
            label={`Show more of ${found.length}`}
            class="outlined"
            onClick={() => setCount(count + PAGE)}
          />
        )}
      </section>
    );
  }, [palette.brushes, chosen, takesAny, search, count]);
}

export function Thumbnail({ scene, image }: { scene: Scene; image: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frame] = framesOfArt(scene, image);
  const isLoaded = frame !== undefined;
  useLayoutEffect(() => {
    const pixels = isLoaded ? frame.copy() : null;
    const context = canvas.current!.getContext('2d', { willReadFrequently: true })!;
    const { width = 1, height = 1 } = pixels ?? {};
    Object.assign(context.canvas, { width, height });
    if (!pixels) return;
    context.putImageData(new ImageData(pixels.data as Uint8ClampedArray<ArrayBuffer>, width), 0, 0);
  }, [scene, image, isLoaded]);
  return <canvas ref={canvas} class="thumbnail" />;
}
