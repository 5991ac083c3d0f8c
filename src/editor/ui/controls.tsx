/** @jsxImportSource preact */
import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icons.js';

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A key as this machine's keyboard has it. */
export function spellKey(key: string): string {
  const isMac = /Mac|iP/.test(navigator.platform);
  return key.replace('Mod+', isMac ? '⌘' : 'Ctrl+').replace('Escape', 'Esc');
}

interface ButtonProps {
  label: string;
  /** With one, the label is not written out, unless there are `children` too. */
  icon?: IconName;
  shortcut?: string;
  hint?: string;
  isOn?: boolean;
  disabled?: boolean;
  class?: string;
  onClick(this: void): unknown;
  children?: ComponentChildren;
}

/** A click gives the keys back to the level, so that Space and the arrows go on working there. */
export function Button(props: ButtonProps): VNode {
  const { label, icon, shortcut, hint, isOn, disabled, onClick, children } = props;
  const title = `${label}${shortcut ? ` (${spellKey(shortcut)})` : ''}${hint ? `\n${hint}` : ''}`;
  const click = (event: MouseEvent): void => {
    const root = (event.currentTarget as Element).getRootNode() as ShadowRoot;
    if (event.detail > 0) (root.host as HTMLElement).focus();
    onClick();
  };
  return (
    <button
      type="button"
      class={`${props.class ?? ''} ${icon && !children ? 'square' : ''}`}
      title={title}
      aria-label={label}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children ?? (icon ? null : label)}
    </button>
  );
}

export function Choices<T>(props: {
  label: string;
  choices: readonly (readonly [label: string, value: T])[];
  value: T;
  onChange(this: void, value: T): void;
}): VNode {
  return (
    <div class="choices" role="group" aria-label={props.label}>
      {props.choices.map(([label, value]) => (
        <Button label={label} isOn={value === props.value} onClick={() => props.onChange(value)} />
      ))}
    </div>
  );
}

/** Asks the user for some files, or a folder. */
export function chooseFiles(isFolder: boolean, open: (files: File[]) => unknown): void {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: true, webkitdirectory: isFolder });
  input.addEventListener('change', () => open([...input.files!]));
  input.click();
}
