import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';

interface CellInputProps {
  label: string;
  initial: string;
  /** `text` is undefined when the typing was cancelled. `move` is in rows and columns, when a key has ended it. */
  onDone(text: string | undefined, move?: [number, number]): void;
}

/** Types into one cell. The text is applied whole, so that a key is not renamed at each letter. */
export function CellInput({ label, initial, onDone }: CellInputProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  const isDone = useRef(false);
  const finish = (text: string | undefined, move?: [number, number]): void => {
    if (isDone.current) return;
    isDone.current = true;
    onDone(text, move);
  };
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, []);
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { key, shiftKey, currentTarget } = event;
    if (event.nativeEvent.isComposing) return;
    // A save or a play must not miss the text that is being typed.
    if (/^F\d+$/.test(key) || ((event.ctrlKey || event.metaKey) && event.code === 'KeyS'))
      finish(currentTarget.value, [0, 0]);
    if (!(key === 'Escape' || key === 'Tab' || (key === 'Enter' && !shiftKey))) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === 'Escape') finish(undefined, [0, 0]);
    else finish(currentTarget.value, key === 'Enter' ? [1, 0] : [0, shiftKey ? -1 : 1]);
  };
  return (
    <textarea
      ref={input}
      className="sheet-input"
      aria-label={label}
      dir="auto"
      defaultValue={initial}
      spellCheck={false}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.currentTarget.value)}
    />
  );
}
