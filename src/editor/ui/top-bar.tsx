/** @jsxImportSource preact */
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Editor } from '../editor.js';
import type { Level } from '../files/level.js';
import { Button, chooseFiles, spellKey } from './controls.js';
import { HelpDialog } from './dialogs.js';
import { Icon } from './icons.js';

type Item = [label: string, run: () => unknown, key?: string] | null;

const SIZES: Record<string, number> = { Small: 24, Medium: 48, Large: 128 };

function statusOf({ isSaved, fault, store, hasEdits }: Level): string {
  if (isSaved) return store ? 'Saved' : 'No changes';
  if (fault === 'changed') return 'Changed outside';
  if (fault === 'unreachable') return 'No server';
  return hasEdits ? 'Unsaved changes' : 'Not saved yet';
}

export function TopBar({ editor }: { editor: Editor }): VNode {
  const { level, files } = editor;
  const [showsHelp, setShowsHelp] = useState(false);
  return (
    <>
      <Menu editor={editor} />
      <h1>{level.name}</h1>
      <span class={level.isSaved ? 'status' : 'status unsaved'} role="status">
        {statusOf(level)}
      </span>
      <Button
        label="Undo"
        icon="undo"
        shortcut="Mod+Z"
        disabled={!editor.canUndo}
        onClick={() => editor.undo()}
      />
      <Button
        label="Redo"
        icon="redo"
        shortcut="Mod+Shift+Z"
        disabled={!editor.canRedo}
        onClick={() => editor.redo()}
      />
      <Button label="Keys" icon="help" onClick={() => setShowsHelp(true)} />
      <Button
        label="Save"
        class="primary"
        shortcut="Mod+S"
        hint={level.store ? undefined : 'Downloads the level with its art.'}
        onClick={() => files.save()}
      />
      {showsHelp && <HelpDialog onClose={() => setShowsHelp(false)} />}
    </>
  );
}

function Menu({ editor }: { editor: Editor }): VNode {
  const { files, messages, level } = editor;
  const menu = useRef<HTMLDivElement>(null);
  const open = (chosen: File[]): unknown => files.open(chosen);
  const startNew = async (): Promise<void> => {
    const text = 'How much land should it start with? You can add more later.';
    const size = await messages.ask('New level', text, Object.keys(SIZES));
    if (size) await files.startNew(SIZES[size]);
  };
  const switchTheme = (): void => {
    const { host } = menu.current!.getRootNode() as ShadowRoot;
    const isDark =
      host.getAttribute('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches && 'dark');
    host.setAttribute('theme', isDark === 'dark' ? 'light' : 'dark');
  };
  const items: Item[] = [
    ['New level…', startNew],
    ['Open files…', () => chooseFiles(false, open)],
    ['Open a folder…', () => chooseFiles(true, open)],
    ...(files.hasStore ? [['Open the saved level', () => files.reopen()] as Item] : []),
    null,
    ['Save', () => files.save(), 'Mod+S'],
    ...(level.store ? [['Download a copy', () => files.downloadCopy()] as Item] : []),
    ['Export a picture', () => files.exportPicture()],
    ['Export a web page', () => files.exportPage()],
    null,
    ['Light or dark', switchTheme],
  ];
  const place = ({ currentTarget }: MouseEvent): void => {
    const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
    menu.current!.style.inset = `${bottom + 4}px auto auto ${left}px`;
  };
  return (
    <>
      <button type="button" popovertarget="menu" onClick={place}>
        <Icon name="menu" />
        File
      </button>
      <div id="menu" class="menu" popover="auto" ref={menu}>
        {items.map((item) =>
          item ? (
            <Button
              label={item[0]}
              onClick={() => {
                menu.current!.hidePopover();
                item[1]();
              }}
            >
              {item[0]}
              {item[2] && <kbd>{spellKey(item[2])}</kbd>}
            </Button>
          ) : (
            <hr />
          ),
        )}
      </div>
    </>
  );
}
