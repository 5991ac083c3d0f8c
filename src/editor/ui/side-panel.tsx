/** @jsxImportSource preact */
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Editor } from '../editor.js';
import { Choices } from './controls.js';
import { Inspector } from './inspector.js';
import { Layers } from './layers.js';
import { PalettePanel } from './palette-panel.js';

const TABS = [
  ['Art', 'art'],
  ['Details', 'details'],
  ['Layers', 'layers'],
] as const;
type Tab = (typeof TABS)[number][1];

export function SidePanel({ editor }: { editor: Editor }): VNode {
  // It shows what the work calls for, until the user chooses otherwise.
  const subject = editor.selection.size > 0 ? editor.selection : editor.inspected;
  const cue = subject ?? editor.tool;
  const usual = useRef<Tab>('art');
  if (subject) usual.current = 'details';
  else if (editor.mode.art) usual.current = 'art';
  const [choice, setChoice] = useState<{ tab: Tab; cue: unknown } | null>(null);
  const tab = choice?.cue === cue ? choice.tab : usual.current;
  return (
    <>
      <Choices
        label="Panels"
        choices={TABS}
        value={tab}
        onChange={(one) => setChoice({ tab: one, cue })}
      />
      {tab === 'art' && <PalettePanel editor={editor} />}
      {tab === 'details' && <Inspector editor={editor} />}
      {tab === 'layers' && <Layers editor={editor} />}
    </>
  );
}
