import type { Json } from '@diorama/engine/base/json';
import { type Field, wordsOf } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { Checkbox, SelectButton } from '../ui/controls';
import { openMenu } from '../ui/menu';
import type { Binding } from './binding';
import { type TextForm, useDraft } from './use-draft';

export function BooleanWidget({ binding }: { binding: Binding<boolean> }): ReactNode {
  const { value } = binding;
  return (
    <Checkbox
      label={binding.label}
      checked={value === undefined ? undefined : value === true}
      onChange={(next) => binding.set(next)}
    />
  );
}

export function StringWidget({ binding }: { binding: Binding<string> }): ReactNode {
  const { multiline: isMultiline, placeholder } = binding.field as Extract<Field, { kind: 'string' }>;
  const { inputProps } = useDraft(binding, { format: String, parse: (text) => text, isMultiline });
  inputProps.placeholder ??= placeholder;
  if (isMultiline) return <textarea className="input text-area" aria-label={binding.label} {...inputProps} />;
  return (
    <input
      className="input"
      style={{ textOverflow: 'ellipsis' }}
      aria-label={binding.label}
      onPointerEnter={({ currentTarget: input }) => {
        input.title = input.scrollWidth > input.clientWidth ? input.value : '';
      }}
      {...inputProps}
    />
  );
}

interface SelectProps<T extends string> {
  label: string;
  /** Undefined shows as mixed. */
  value: T | undefined;
  options: readonly T[];
  nameOf?(option: T): string;
  onChange(option: T): void;
}

export function Select<T extends string>({
  label,
  value,
  options,
  nameOf = wordsOf,
  onChange,
}: SelectProps<T>): ReactNode {
  const entries = options.map((option) => ({
    label: nameOf(option),
    checked: option === value,
    run: () => onChange(option),
  }));
  return (
    <SelectButton
      label={label}
      aria-haspopup="menu"
      text={value === undefined ? undefined : nameOf(String(value) as T)}
      open={(anchor) => openMenu(anchor, entries)}
    />
  );
}

/** Choices that are not written as plain words. */
const SPELLINGS = new Map(Object.entries({ pwa: 'Web app', macos: 'macOS', ios: 'iOS', x64: 'x64', arm64: 'arm64' }));

export function ChoiceWidget({ binding }: { binding: Binding<string> }): ReactNode {
  const { options } = binding.field as Extract<Field, { kind: 'choice' }>;
  return (
    <Select
      label={binding.label}
      value={binding.value}
      options={options}
      nameOf={(option) => SPELLINGS.get(option) ?? wordsOf(option)}
      onChange={(option) => binding.set(option)}
    />
  );
}

const JSON_FORM: TextForm<Json> = {
  format: (value) => JSON.stringify(value),
  parse(text) {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  },
  expected: 'valid JSON',
};

/** For a value that no other widget can show. */
export function JsonWidget({ binding, form = JSON_FORM }: { binding: Binding; form?: TextForm<Json> }): ReactNode {
  const { inputProps, isInvalid } = useDraft(binding, form);
  return <input className="input json" aria-label={binding.label} data-invalid={isInvalid} {...inputProps} />;
}
