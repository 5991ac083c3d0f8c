import type { Turn } from 'dimetric';
import type { Editor } from './editor.js';
import { copySelection, deleteSelection, duplicateSelection, paste } from './selection.js';
import { selectAll } from './selection.js';
import { surfaceUnder } from './tools/aim.js';

export const MAX_BRUSH = 16;

interface Shortcut {
  /** As they are shown. `Mod` is Ctrl, or Command on a Mac. */
  keys: string[];
  does: string;
  /** Is given the place in `keys` of the one that was pressed. Without it, the view or a tool does the work. */
  run?(this: void, editor: Editor, which: number): unknown;
}

const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export const turnNext = (editor: Editor): void => {
  editor.set({ direction: ((editor.settings.direction + 1) % 4) as Turn });
  editor.refresh();
};

export const liftNext = (editor: Editor, by: number): void => {
  editor.set({ lift: clamp(editor.settings.lift + by, 0, 32) });
  editor.refresh();
};

export const SHORTCUTS: Shortcut[] = [
  { keys: ['Mod+S'], does: 'Save', run: (editor) => editor.files.save() },
  { keys: ['Mod+Z'], does: 'Undo', run: (editor) => editor.undo() },
  { keys: ['Mod+Shift+Z', 'Mod+Y'], does: 'Redo', run: (editor) => editor.redo() },
  { keys: ['Mod+C', 'Mod+X', 'Mod+V'], does: 'Copy, cut and paste' },
  { keys: ['Mod+D'], does: 'Duplicate', run: duplicateSelection },
  {
    keys: ['Mod+A'],
    does: 'Select all',
    run(editor) {
      editor.use('select');
      selectAll(editor);
    },
  },
  { keys: ['Delete', 'Backspace'], does: 'Delete', run: deleteSelection },
  { keys: ['R'], does: 'Turn it', run: turnNext },
  {
    keys: ['PageUp', 'PageDown'],
    does: 'Lift and lower it',
    run: (editor, which) => liftNext(editor, which ? -1 : 1),
  },
  { keys: ['Arrows'], does: 'Move it, or the view' },
  {
    keys: ['[', ']'],
    does: 'Size of the brush',
    run(editor, which) {
      const key = editor.tool.id === 'paint' ? 'paintSize' : 'landSize';
      editor.set({ [key]: clamp(editor.settings[key] + (which ? 1 : -1), 1, MAX_BRUSH) });
    },
  },
  { keys: ['1…9'], does: "The tool's modes" },
  {
    keys: ['Q', 'E'],
    does: 'Turn the view',
    run: (editor, which) => editor.turnView(which ? 1 : -1),
  },
  { keys: ['Space'], does: 'Hold to drag the view' },
  { keys: ['+', '-'], does: 'Zoom' },
  { keys: ['0'], does: 'Show all', run: (editor) => editor.fit(0.2) },
  {
    keys: [',', '.'],
    does: 'Storey below, and above',
    run(editor, which) {
      const choices = [...editor.storeys, null];
      const next = choices.indexOf(editor.storey) + (which ? 1 : -1);
      editor.showStorey(choices[clamp(next, 0, choices.length - 1)]);
    },
  },
  { keys: ['G'], does: 'Grid', run: (editor) => (editor.showsGrid = !editor.showsGrid) },
  {
    keys: ['Escape'],
    does: 'Cancel, or let go',
    run(editor) {
      if (editor.selection.size > 0 || editor.inspected) editor.select([]);
      else editor.use('select');
    },
  },
];

/** Whether an event is for a field, a dialog or a menu, which have keys of their own. */
function isTyping(event: Event): boolean {
  const target = event.composedPath()[0] as Element;
  return (
    target.closest?.(
      'input:not([type=range], [type=checkbox], [type=color]), textarea, select, dialog, :popover-open',
    ) !== null
  );
}

export function listenForKeys(editor: Editor, host: HTMLElement, signal: AbortSignal): void {
  const { gestures } = editor;
  const onKey = (event: KeyboardEvent): boolean => {
    const isDown = event.type === 'keydown';
    const hasMod = event.ctrlKey || event.metaKey;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const target = event.composedPath()[0] as HTMLElement;
    const isOnCanvas = target === editor.view.canvas || target === host;
    if (hasMod && key === 's' && isDown) target.blur();
    else if (isTyping(event)) return false;
    // A button or a slider has its own use for these.
    if (!isOnCanvas && /^( |Enter|Arrow|Page)/.test(key)) return false;
    if (key === ' ') {
      gestures.isPanning = isDown;
      editor.refresh();
      return true;
    }
    if (key === 'Alt' && gestures.pointer) {
      gestures.pointer.alt = isDown;
      gestures.refresh();
    }
    if (gestures.isInStroke)
      return isDown && (key === 'Escape' || (hasMod && key === 'z')) ? gestures.cancel() : true;
    if (!hasMod && editor.mode.key?.(key, isDown, event.shiftKey)) return true;
    if (!isDown) return false;

    const spelt = key.length === 1 ? key.toUpperCase() : key;
    const name = hasMod && !event.altKey ? `Mod+${event.shiftKey ? 'Shift+' : ''}${spelt}` : spelt;
    const shortcut = SHORTCUTS.find(({ keys, run }) => run && keys.includes(name));
    const tool = editor.tools.find((one) => one.key === name);
    const mode = /^[1-9]$/.test(name) ? editor.tool.modes[Number(name) - 1] : undefined;
    if (shortcut) shortcut.run!(editor, shortcut.keys.indexOf(name));
    else if (tool) editor.use(tool.id);
    else if (mode) editor.use(editor.tool.id, mode.id);
    return Boolean(shortcut ?? tool ?? mode);
  };
  const listener = (event: KeyboardEvent): void => {
    if (onKey(event)) event.preventDefault();
  };
  for (const type of ['keydown', 'keyup'] as const) {
    host.addEventListener(type, listener, { signal, capture: true });
  }
  addEventListener('blur', () => (gestures.isPanning = false), { signal });

  const onClipboard = (event: ClipboardEvent): void => {
    const { type, clipboardData } = event;
    const focused = host.shadowRoot!.activeElement;
    if (!clipboardData || !focused || focused.matches('input, textarea')) return;
    event.preventDefault();
    if (type === 'paste') {
      if (clipboardData.files.length > 0) return void editor.files.addArt([...clipboardData.files]);
      const spot = gestures.pointer && surfaceUnder(editor, gestures.pointer.viewport);
      if (paste(editor, clipboardData.getData('text/plain'), spot)) editor.use('select');
    } else if (editor.selection.size > 0) {
      clipboardData.setData('text/plain', copySelection(editor));
      if (type === 'cut') deleteSelection(editor);
    }
  };
  // With no text selected, a browser may send these to the body.
  for (const type of ['copy', 'cut', 'paste'] as const) {
    document.addEventListener(type, onClipboard, { signal });
  }
}
