/** @jsxImportSource preact */
import {
  describeFields,
  type FieldDescription,
  type FieldOwner,
  type FieldType,
  type Material,
} from 'dimetric';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Editor } from '../editor.js';
import { Button, capital } from './controls.js';
import { INPUTS, Typed, type FieldProps, type InputProps } from './inputs.js';

const isAlike = (a: unknown, b: unknown): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);
const wordsOf = (key: string): string =>
  capital(key.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());

/** Each field of some things of one kind. `first` names those that are shown without asking; so is any that is set. */
export function FieldList(props: {
  editor: Editor;
  owners: FieldOwner[];
  first: string[];
  never?: string[];
}): VNode {
  const { editor, owners, first, never = [] } = props;
  const showsAll = editor.showsAllFields;
  const toggleAll = (): void => {
    editor.showsAllFields = !showsAll;
    editor.changed();
  };
  // Whether a great many differ is judged by some of them.
  const [own, ...others] = owners.slice(0, 50).map(describeFields);
  const rows = own
    .map((field, i) => ({
      field,
      isMixed: others.some((other) => !isAlike(other[i].value, field.value)),
    }))
    .filter(({ field }) => field.key !== 'transient' && !never.includes(field.key));
  const rank = ({ field }: (typeof rows)[number]): number => first.indexOf(field.key);
  const usual = rows.filter((row) => rank(row) >= 0).sort((a, b) => rank(a) - rank(b));
  const rest = rows.filter((row) => rank(row) < 0);
  const set = rest.filter(({ field }) => !isAlike(field.value, field.default));
  const apply = ({ key, default: usually }: FieldDescription, value: unknown = usually): void => {
    for (const owner of owners) {
      const patch = { [key]: structuredClone(value) };
      if ('set' in owner) (owner.set as (patch: object) => void)(patch);
      else if ('projection' in owner) Object.assign(owner, patch);
      else if ('terrain' in owner) owner.terrain.set(owner.x, owner.y, patch);
      else owner.tiles.set(owner.id, patch);
    }
  };
  return (
    <>
      {[...usual, ...(showsAll ? rest : set)].map(({ field, isMixed }) => (
        <Field
          key={field.key}
          editor={editor}
          field={field}
          isMixed={isMixed}
          apply={(value) => apply(field, value)}
        />
      ))}
      {rest.length > set.length && (
        <Button label={showsAll ? 'Fewer fields' : 'All fields'} class="more" onClick={toggleAll} />
      )}
    </>
  );
}

export function Field(props: FieldProps): VNode {
  const { editor, field, apply, isMixed } = props;
  const { label = wordsOf(field.key) } = props;
  const row = useRef<HTMLDivElement>(null);
  const [problem, setProblem] = useState('');
  const set = (read: () => unknown): void => {
    const isDone = editor.edit(() => apply(read()));
    setProblem(isDone ? '' : editor.messages.notice!.text);
    if (!isDone) editor.messages.dismiss();
  };
  useLayoutEffect(() => {
    if (editor.wantedField !== field.key) return;
    editor.wantedField = null;
    const input = row.current!.querySelector<HTMLInputElement>('input, textarea');
    input?.focus();
    input?.select();
  });
  const isSet = 'default' in field && (isMixed || !isAlike(field.value, field.default));
  const Input = ALL_INPUTS[field.type.is];
  return (
    <div class={`field ${field.type.is} ${isSet ? 'set' : ''}`} ref={row}>
      <span title={field.key}>{label}</span>
      <Input {...props} label={label} set={set} />
      {isSet && (
        <Button
          label={`Reset ${label.toLowerCase()}`}
          icon="close"
          onClick={() => set(() => undefined)}
        />
      )}
      {problem && <p role="alert">{problem}</p>}
    </div>
  );
}

/** Which material, and under that its values. */
function MaterialInput({ editor, label, field, isMixed, set, apply }: InputProps): VNode {
  const { materials } = field.type as Extract<FieldType, { is: 'material' }>;
  const material = isMixed ? null : (field.value as Material | null);
  const choose = (name: string): void => set(() => (name ? { name } : undefined));
  return (
    <>
      <select
        aria-label={label}
        value={material?.name ?? ''}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        <option value="">{isMixed ? 'mixed' : 'none'}</option>
        {Object.keys(materials).map((name) => (
          <option value={name}>{name}</option>
        ))}
      </select>
      {material && (
        <div class="inner">
          {materials[material.name].map((own) => (
            <Field
              key={`${material.name} ${own.key}`}
              editor={editor}
              field={{ ...own, value: material[own.key] ?? own.default }}
              apply={(value) => apply({ ...material, [own.key]: value })}
            />
          ))}
        </div>
      )}
    </>
  );
}

/** A row for each key. One that is typed in starts empty. */
function TableInput({ editor, label, field, isMixed, set, apply }: InputProps): VNode {
  const { of } = field.type as Extract<FieldType, { is: 'table' }>;
  const table = ((isMixed ? null : field.value) ?? {}) as Record<string, unknown>;
  const keys = Object.keys(table);
  const add = (key: string): void =>
    set(() => (key === '' ? field.value : { ...table, [key]: table[key] ?? null }));
  return (
    <>
      <Typed
        key={keys.length}
        label={label}
        text=""
        hint={isMixed ? 'mixed' : 'add a name'}
        onDone={add}
      />
      <div class="inner">
        {keys.map((key) => (
          <Field
            key={key}
            label={key}
            editor={editor}
            field={{ key, type: of, value: table[key], default: undefined }}
            apply={(value) => apply({ ...table, [key]: value })}
          />
        ))}
      </div>
    </>
  );
}

const ALL_INPUTS = { ...INPUTS, material: MaterialInput, table: TableInput };
