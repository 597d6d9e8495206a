import { type ReactNode, useEffect, useRef, useState } from 'react';

interface NameInputProps {
  label: string;
  name: string;
  readOnly?: boolean;
  rename(to: string): void;
  /** When given, the input takes the focus at once, and this is called when the typing is over. */
  onDone?(): void;
}

/** A name is applied whole, on Enter or on leaving, since the names on the way to it may be taken. */
export function NameInput({ label, name, readOnly, rename, onDone }: NameInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const apply = useRef<() => void>(undefined);
  const takesFocus = onDone !== undefined;
  const finish = (): void => {
    const pending = apply.current;
    apply.current = undefined;
    pending?.();
    setDraft(undefined);
    onDone?.();
  };
  useEffect(() => {
    if (takesFocus) input.current?.select();
    if (takesFocus) input.current?.focus();
    return () => apply.current?.();
  }, [takesFocus]);
  return (
    <input
      ref={input}
      className="input name-input grow"
      aria-label={label}
      value={draft ?? name}
      readOnly={readOnly}
      spellCheck={false}
      onPointerDown={(event) => event.stopPropagation()}
      onChange={({ target: { value } }) => {
        setDraft(value);
        apply.current = value.trim() === '' || value === name ? undefined : () => rename(value.trim());
      }}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === 'Escape') apply.current = undefined;
        // A save or a play must not miss the name that is being typed.
        const isCommand = /^F\d+$/.test(event.key) || ((event.ctrlKey || event.metaKey) && event.code === 'KeyS');
        if (event.key === 'Escape' || event.key === 'Enter' || isCommand) finish();
      }}
    />
  );
}
