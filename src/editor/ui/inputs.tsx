/** @jsxImportSource preact */
// The control for each type of plain value.
import type { FieldDescription, FieldType } from 'dimetric';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Editor } from '../editor.js';

export interface FieldProps {
  editor: Editor;
  field: Pick<FieldDescription, 'key' | 'type' | 'value'> & Partial<FieldDescription>;
  /** By default, the words of its key. */
  label?: string;
  /** The things that it stands for differ. */
  isMixed?: boolean;
  /** `undefined` is the default. It may throw. */
  apply(this: void, value: unknown): void;
}

export type InputProps = FieldProps & { label: string; set(this: void, read: () => unknown): void };

const tidy = (value: number): number => Number(value.toFixed(3));

/** What is typed stays while the panels are drawn again, and is applied on Enter or on leaving. */
export function Typed(props: {
  label: string;
  text: string;
  hint?: string;
  step?: string;
  rows?: number;
  onDone(this: void, text: string): void;
}): VNode {
  const { label, text, hint, step, rows, onDone } = props;
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const done = useRef(onDone);
  done.current = onDone;
  useLayoutEffect(() => void (input.current!.value = text), [text]);
  const common = {
    ref: input,
    'aria-label': label,
    placeholder: hint,
    spellcheck: false,
    onChange: () => done.current(input.current!.value),
    onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Escape') input.current!.value = text;
      else if (event.key !== 'Enter' || event.shiftKey) return;
      event.preventDefault();
      ((input.current!.getRootNode() as ShadowRoot).host as HTMLElement).focus();
    },
  };
  if (rows) return <textarea {...common} rows={rows} />;
  return step ? <input {...common} type="number" step={step} /> : <input {...common} type="text" />;
}

function Select({ label, field, isMixed, set }: InputProps, choices: readonly unknown[]): VNode {
  const all = field.nullable ? [null, ...choices] : choices;
  const spell = (choice: unknown): string =>
    choice === null
      ? 'auto'
      : choice === true
        ? 'yes'
        : choice === false
          ? 'no'
          : `${choice as string}`;
  return (
    <select
      aria-label={label}
      value={isMixed ? -1 : all.indexOf(field.value)}
      onChange={({ currentTarget }) => set(() => all[Number(currentTarget.value)])}
    >
      {isMixed && (
        <option value={-1} disabled>
          mixed
        </option>
      )}
      {all.map((choice, i) => (
        <option value={i}>{spell(choice)}</option>
      ))}
    </select>
  );
}

function NumberInput(props: InputProps): VNode {
  const { editor, label, field, isMixed, set, apply } = props;
  const { type, value } = field;
  const text = isMixed || value === null ? '' : `${tidy(value as number)}`;
  const onDone = (typed: string): void => set(() => (typed === '' ? undefined : Number(typed)));
  const typed = (
    <Typed
      label={label}
      text={text}
      hint={isMixed ? '…' : 'auto'}
      step={type.is === 'integer' ? '1' : 'any'}
      onDone={onDone}
    />
  );
  if (type.is !== 'number' || type.min < 0 || type.max > 1000 || value === null) return typed;
  // A slider covers what is usual, and the number beside it goes further.
  const max = Math.min(type.max, Math.max(4, 2 ** Math.ceil(Math.log2((value as number) * 1.5))));
  return (
    <div class="pair">
      <input
        type="range"
        aria-label={`${label} slider`}
        min={type.min}
        max={max}
        step={max > 4 ? 0.25 : 0.05}
        value={value as number}
        onInput={({ currentTarget }) => editor.preview(() => apply(currentTarget.valueAsNumber))}
        onChange={({ currentTarget }) => set(() => currentTarget.valueAsNumber)}
      />
      {typed}
    </div>
  );
}

export const INPUTS: Record<
  Exclude<FieldType['is'], 'material' | 'table'>,
  (props: InputProps) => VNode
> = {
  number: NumberInput,
  integer: NumberInput,

  boolean(props) {
    const { label, field, isMixed, set } = props;
    if (field.nullable) return Select(props, [true, false]);
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={field.value as boolean}
        indeterminate={isMixed}
        onChange={({ currentTarget }) => set(() => currentTarget.checked)}
      />
    );
  },

  choice: (props) => Select(props, 'choices' in props.field.type ? props.field.type.choices : []),

  color({ editor, label, field, isMixed, set, apply }) {
    const text = isMixed ? '' : ((field.value as string | null) ?? '');
    const [, rgb = '#ffffff', alpha = ''] = /^(#[\da-f]{6})([\da-f]{2})?$/i.exec(text) ?? [];
    return (
      <div class="pair">
        <input
          type="color"
          aria-label={`${label} picker`}
          class={text ? '' : 'none'}
          value={rgb}
          onInput={({ currentTarget }) => editor.preview(() => apply(currentTarget.value + alpha))}
          onChange={({ currentTarget }) => set(() => currentTarget.value + alpha)}
        />
        <Typed
          label={label}
          text={text}
          hint={isMixed ? 'mixed' : 'none'}
          onDone={(typed) => set(() => typed || undefined)}
        />
      </div>
    );
  },

  text({ label, field, isMixed, set }) {
    const text = isMixed ? '' : ((field.value as string | null) ?? '');
    const rows = field.key === 'text' ? 2 : undefined;
    return (
      <Typed
        label={label}
        text={text}
        rows={rows}
        hint={isMixed ? 'mixed' : ''}
        onDone={(typed) => set(() => typed || undefined)}
      />
    );
  },

  numbers({ label, field: { type, value }, isMixed, set }) {
    const values = isMixed ? [] : ((value ?? []) as number[]);
    const { min, max } = type as { min: number; max: number };
    const change = (at: number, typed: string): number[] => {
      const length = Math.max(
        min,
        typed === '' ? Math.min(at, values.length) : Math.max(at + 1, values.length),
      );
      return Array.from({ length }, (_, i) => (i === at ? Number(typed) : (values[i] ?? 1)));
    };
    return (
      <div class="pair">
        {Array.from({ length: max }, (_, i) => (
          <Typed
            label={`${label} ${'xyz'[i] ?? i}`}
            text={i < values.length ? `${tidy(values[i])}` : ''}
            hint={isMixed ? '…' : 'auto'}
            step="any"
            onDone={(typed) => set(() => change(i, typed))}
          />
        ))}
      </div>
    );
  },

  json({ label, field: { value }, isMixed, set }) {
    const text = isMixed || value === null ? '' : (JSON.stringify(value) ?? '');
    // A bare word is taken for a string.
    const read = (typed: string): unknown =>
      /^(?!true$|false$|null$)[a-z]/i.test(typed) ? typed : JSON.parse(typed);
    const onDone = (typed: string): void =>
      set(() => (typed.trim() === '' ? undefined : read(typed.trim())));
    return (
      <Typed
        label={label}
        text={text}
        hint={isMixed ? 'mixed' : 'text or JSON'}
        rows={Math.min(6, 1 + Math.floor(text.length / 20))}
        onDone={onDone}
      />
    );
  },
};
