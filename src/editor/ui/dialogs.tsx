/** @jsxImportSource preact */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Editor } from '../editor.js';
import { SHORTCUTS } from '../keys.js';
import type { Messages, Question } from '../messages.js';
import { Button, spellKey } from './controls.js';

function Dialog(props: {
  title: string;
  onClose(this: void): void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    const { host } = element.getRootNode() as ShadowRoot;
    element.showModal();
    return () => queueMicrotask(() => (host as HTMLElement).focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <h2>{props.title}</h2>
      {props.children}
    </dialog>
  );
}

export function QuestionDialog({ question }: { question: Question }): VNode {
  const { title, text, choices, answer } = question;
  return (
    <Dialog title={title} onClose={() => answer(null)}>
      <p>{text}</p>
      <div class={choices.length > 3 ? 'answers many' : 'answers'}>
        <Button label="Cancel" onClick={() => answer(null)} />
        {choices.map((choice, i) => (
          <Button
            label={choice}
            class={i === 0 && choices.length <= 3 ? 'primary' : 'outlined'}
            onClick={() => answer(choice)}
          />
        ))}
      </div>
    </Dialog>
  );
}

export function HelpDialog({ onClose }: { onClose(this: void): void }): VNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="keys">
        {SHORTCUTS.map(({ keys, does }) => (
          <div>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd>{spellKey(key)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p>The wheel or a pinch zooms. The middle or right button, or two fingers, move the view.</p>
      <div class="answers">
        <Button label="Close" class="primary" onClick={onClose} />
      </div>
    </Dialog>
  );
}

/** What stands between the work and a safe place, and the latest news. */
export function Notices({
  editor,
  messages,
}: {
  editor: Editor | null;
  messages: Messages;
}): VNode {
  const { notice } = messages;
  const { name, fault, draft } = editor?.level ?? {};
  const isUntouched =
    editor?.tool.id === 'select' &&
    !editor.canUndo &&
    !editor.level.base.isSaved &&
    editor.scene.layers.length === 0;
  const isFull = draft?.error?.name === 'QuotaExceededError';
  return (
    <div class="notices" aria-live="polite">
      {isUntouched && !notice && (
        <div class="notice">
          <p>
            Start with <b>Land</b> for a hill, <b>Build</b> for a house, or click some art to place
            it. <b>Check</b> walks you through.
          </p>
        </div>
      )}
      {fault === 'changed' && (
        <div class="notice warning">
          <p>{name} has been changed outside this tab.</p>
          <Button label="Open that" class="outlined" onClick={() => editor!.files.reopen()} />
          <Button label="Keep mine" class="outlined" onClick={() => editor!.files.save()} />
        </div>
      )}
      {fault === 'unreachable' && (
        <div class="notice warning">
          <p>The server does not answer. Your work is kept in this browser until it is back.</p>
          <Button label="Download" class="outlined" onClick={() => editor!.files.downloadCopy()} />
        </div>
      )}
      {draft?.error && (
        <div class="notice warning">
          <p>
            {isFull
              ? "The browser's storage is full"
              : `The browser keeps no draft (${draft.error.message})`}
            , so unsaved work would not survive a reload.
          </p>
          <Button label="Save now" class="outlined" onClick={() => editor!.files.save()} />
        </div>
      )}
      {notice && (
        <div class={`notice ${notice.kind}`} role={notice.kind === 'news' ? 'status' : 'alert'}>
          <p>{notice.text}</p>
          {notice.kind === 'warning' && (
            <Button label="Dismiss" icon="close" onClick={() => messages.dismiss()} />
          )}
        </div>
      )}
    </div>
  );
}
