import { clamp, tidy } from '@diorama/engine/base/math/scalar';
import type { NumberRules } from '@diorama/engine/document/schema/fields';
import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from 'react';
import { trackPress } from '../ui/pointer-drag';
import type { Editable } from './binding';
import { parseNumberEntry } from './expression';
import { type TextForm, useDraft } from './use-draft';

/** This many characters fit in the narrowest field. */
const SHORT_DIGITS = 3;

/** A tiny number gets few digits, so that its exponent stays in view. */
const formatNumber = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(Math.abs(value) < 1e-6 ? 2 : 7)));

const NUMBER_FORM: TextForm<number> = {
  format: (value) => (typeof value === 'number' ? formatNumber(value) : JSON.stringify(value)),
  parse(text) {
    const entry = parseNumberEntry(text);
    return entry && ((current) => entry(Number(current) || 0));
  },
  expected: 'a number',
};

/** Stepping stops at a field's limits. A typed value may pass them, and is then flagged. */
function stepped(
  current: number,
  steps: number,
  keys: { shiftKey: boolean; altKey: boolean },
  rules: NumberRules,
): number {
  const step = (rules.step ?? 1) * (keys.shiftKey ? 10 : keys.altKey && !rules.integer ? 0.1 : 1);
  const min =
    rules.min ??
    (rules.above === undefined ? -Infinity : Math.min(rules.above + step, Math.max(current, rules.above + step / 100)));
  return tidy(clamp((Number(current) || 0) + steps * step, min, rules.max ?? Infinity));
}

/** Dragging sideways from this press changes the number. */
export function scrub(event: PointerEvent, editable: Editable<number>, rules: NumberRules, click?: () => void): void {
  if (event.button !== 0) return;
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
  const begin: Parameters<typeof trackPress>[1] = () => {
    const edit = editable.begin();
    return {
      move: (pointer) =>
        edit.update((current) => stepped(current, Math.round(pointer.clientX - event.clientX), pointer, rules)),
      end: edit.commit,
      cancel() {
        edit.revert();
        edit.commit();
      },
    };
  };
  trackPress(event, begin, click);
}

interface NumberInputProps {
  editable: Editable<number>;
  /** The accessible name. */
  label: string;
  rules?: NumberRules;
  /** A letter or word before the number; x, y and z take their axis's colour. */
  prefix?: string;
}

/** Click to type, drag to scrub, or step with the arrow keys. Shift is ten times coarser, and Alt ten times finer. */
export function NumberInput({ editable, label, rules = {}, prefix }: NumberInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const draft = useDraft(editable, NUMBER_FORM);
  const press = (event: PointerEvent): void => {
    if (document.activeElement !== input.current || event.target !== input.current)
      scrub(event, editable, rules, () => input.current?.focus());
  };
  const keyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    draft.inputProps.onKeyDown(event);
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    draft.finish();
    const edit = editable.begin();
    edit.update((current) => stepped(current, event.key === 'ArrowUp' ? 1 : -1, event, rules));
    edit.commit();
  };
  return (
    <div className="input number" data-invalid={draft.isInvalid} onPointerDown={press}>
      {prefix && (
        <span className={`number-prefix axis-${prefix}`}>{prefix.length === 1 ? prefix.toUpperCase() : prefix}</span>
      )}
      <input
        ref={input}
        aria-label={label}
        {...draft.inputProps}
        style={{ '--digits': draft.inputProps.value?.length || 1 } as CSSProperties}
        data-long={draft.inputProps.value?.length > SHORT_DIGITS}
        onKeyDown={keyDown}
        onFocus={({ target }) => target.select()}
      />
      {rules.unit && <span className="number-unit">{rules.unit}</span>}
    </div>
  );
}
