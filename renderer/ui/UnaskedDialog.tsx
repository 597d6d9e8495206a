import { FocusScope } from 'radix-ui/internal';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { TEXT_FIELDS } from './text-fields';

/** Keys that follow each other, or the dialog's opening, more closely than this were under way before it was read. */
const PAUSE_MILLISECONDS = 700;
/** The usual key for moving between the parts of a window. Tab and Escape mean something to a field. */
const ENTER_KEY = 'F6';

const isTyping = (): boolean => Boolean(document.activeElement?.closest(TEXT_FIELDS));

interface UnaskedDialogProps {
  title: string;
  width: number;
  body: ReactNode;
  canBeReopened?: boolean;
  dismiss(): void;
}

/**
 * A dialog that no keystroke answers by accident. While the caret is in a field, the keys go on to that field. After
 * that the dialog itself has the focus, not a button, and it ignores keys until the keyboard has paused.
 */
export function UnaskedDialog({ title, width, body, canBeReopened, dismiss }: UnaskedDialogProps): ReactNode {
  const dialog = useRef<HTMLDivElement>(null);
  const titleId = useId();
  const [opener] = useState(document.activeElement);
  const [leavesKeys, setLeavesKeys] = useState(isTyping);
  const [hasPaused, setPaused] = useState(false);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);

  useLayoutEffect(() => {
    const element = dialog.current as HTMLElement;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const takeFocus = (): void => {
      if (listening.signal.aborted || element.contains(document.activeElement)) return;
      setLeavesKeys(isTyping());
      if (!isTyping()) element.focus();
    };
    const enter = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== ENTER_KEY) return;
      event.preventDefault();
      event.stopPropagation();
      element.focus();
      setPaused(true);
    };
    takeFocus();
    // The next element has the focus only after this event.
    window.addEventListener('focusout', () => setTimeout(takeFocus), options);
    window.addEventListener('keydown', enter, options);
    return () => listening.abort();
  }, []);
  useEffect(
    () => () => {
      clearTimeout(pause.current);
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );

  const awaitPause = (): void => {
    clearTimeout(pause.current);
    pause.current = setTimeout(() => setPaused(true), PAUSE_MILLISECONDS);
  };
  const keyDown = (event: KeyboardEvent): void => {
    if (hasPaused && event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Escape' && (hasPaused || (canBeReopened && !event.repeat))) dismiss();
    else awaitPause();
  };
  const keepFocus = (event: Event): void => event.preventDefault();
  return createPortal(
    <div className="scrim">
      <FocusScope.Root asChild loop onMountAutoFocus={keepFocus} onUnmountAutoFocus={keepFocus}>
        <div
          ref={dialog}
          className="popup dialog"
          style={{ width }}
          role="dialog"
          aria-labelledby={titleId}
          data-takes-keys={hasPaused}
          onFocus={awaitPause}
          onKeyDownCapture={keyDown}
        >
          <h2 id={titleId}>{title}</h2>
          {body}
          {leavesKeys && (
            <small className="faint" role="alert">
              What you type still goes to where you were typing. Click a choice, or press {ENTER_KEY} to come here.
            </small>
          )}
        </div>
      </FocusScope.Root>
    </div>,
    document.body,
  );
}
