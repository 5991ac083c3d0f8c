/** @jsxImportSource preact */
import type { VNode } from 'preact';
import type { Editor } from '../editor.js';
import type { Messages } from '../messages.js';
import { Button, capital } from './controls.js';
import { Notices, QuestionDialog } from './dialogs.js';
import type { IconName } from './icons.js';
import { SidePanel } from './side-panel.js';
import { HintBar, ToolOptions, ViewControls } from './stage-bars.js';
import { TopBar } from './top-bar.js';

/** A click on a panel's background leaves the keys with the level. */
function keepKeys({ target, currentTarget }: FocusEvent): void {
  const app = currentTarget as Element;
  if (target === app)
    app.querySelector<HTMLElement>('.stage canvas')!.focus({ preventScroll: true });
}

export function App({ editor, messages }: { editor: Editor | null; messages: Messages }): VNode {
  return (
    <div class="app" tabIndex={-1} onFocus={keepKeys}>
      <header>{editor && <TopBar editor={editor} />}</header>
      <nav aria-label="Tools">{editor && <Tools editor={editor} />}</nav>
      <div class="options">{editor && <ToolOptions editor={editor} />}</div>
      <main class="stage">
        <canvas />
        <canvas class="sketch" aria-hidden="true" />
        <div class="over">
          {editor && <ViewControls editor={editor} />}
          <Notices editor={editor} messages={messages} />
        </div>
      </main>
      <footer>{editor && <HintBar editor={editor} />}</footer>
      <aside>{editor && <SidePanel editor={editor} />}</aside>
      {messages.question && <QuestionDialog question={messages.question} />}
      {messages.doing && !messages.question && (
        <div class="busy" role="status">
          <p>{messages.doing}</p>
        </div>
      )}
      <div class="drop">
        <p>Drop a level, a Tiled map, or art: pictures, a sheet, an atlas or glTF models</p>
      </div>
    </div>
  );
}

function Tools({ editor }: { editor: Editor }): VNode {
  return (
    <>
      {editor.tools.map(({ id, key }) => (
        <Button
          label={capital(id)}
          icon={id as IconName}
          shortcut={key}
          isOn={id === editor.tool.id}
          onClick={() => editor.use(id)}
        >
          <span>{capital(id)}</span>
          <kbd>{key}</kbd>
        </Button>
      ))}
    </>
  );
}
