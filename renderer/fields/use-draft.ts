import { type ChangeEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { toast } from '../ui/toast';
import type { Editable, LiveEdit, Update } from './binding';

type TextElement = HTMLInputElement | HTMLTextAreaElement;

export interface Draft {
  isInvalid: boolean;
  /** Ends the typing, keeping what it did. */
  finish(): void;
  inputProps: {
    value: string;
    placeholder: string | undefined;
    spellCheck: false;
    /** Tells a dialog that Escape is the field's. */
    'data-typing': boolean;
    onChange(event: ChangeEvent<TextElement>): void;
    onBlur(): void;
    onKeyDown(event: KeyboardEvent<TextElement>): void;
  };
}

export interface TextForm<T> {
  format(value: T): string;
  /** Undefined for text that means nothing, which leaves the old value in place. */
  parse(text: string): Update<T> | undefined;
  /** Finishes "... is not", for refusing text. */
  expected?: string;
  isMultiline?: boolean;
}

/**
 * Typing into a field. Each keystroke that makes sense is applied at once, so the viewport and validation follow, and
 * nothing typed is ever waiting to be lost. All of it is one undo step, and Escape takes it back.
 */
export function useDraft<T>(editable: Editable<T>, form: TextForm<T>): Draft {
  const [draft, setDraft] = useState<string>();
  const edit = useRef<LiveEdit<T>>(undefined);
  useEffect(() => () => edit.current?.commit(), []);
  const isInvalid = draft !== undefined && form.parse(draft) === undefined;

  const close = (): void => {
    edit.current?.commit();
    edit.current = undefined;
    setDraft(undefined);
  };
  const finish = (): void => {
    if (isInvalid && draft.trim() !== '')
      toast('warning', `"${draft}" is not ${form.expected}, so the old value stays.`);
    close();
  };
  return {
    isInvalid,
    finish,
    inputProps: {
      value: draft ?? (editable.value === undefined ? '' : form.format(editable.value)),
      placeholder: editable.value === undefined ? 'Mixed' : undefined,
      spellCheck: false,
      'data-typing': draft !== undefined,
      onBlur: finish,
      onChange({ target: { value: text } }) {
        setDraft(text);
        edit.current ??= editable.begin();
        const update = form.parse(text);
        if (update === undefined) edit.current.revert();
        else edit.current.update(update);
      },
      onKeyDown({ key, currentTarget: input }) {
        if (key === 'Escape') {
          edit.current?.revert();
          close();
          queueMicrotask(() => input.blur());
        } else if (key === 'Enter' && !form.isMultiline) {
          finish();
          queueMicrotask(() => input.select());
        }
      },
    },
  };
}
