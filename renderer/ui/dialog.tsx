import { Dialog } from 'radix-ui';
import { createContext, type FormEvent, type MouseEvent, type ReactNode, useContext, useRef, useState } from 'react';
import { create } from 'zustand';
import { Button } from './controls';
import { pressEnded } from './pointer-drag';
import { isPopupOpen } from './popup-press';
import { UnaskedDialog } from './UnaskedDialog';

interface UnaskedOptions {
  /** Dismissing it decides nothing for good, so Escape need not wait for a pause in the keys. */
  canBeReopened?: boolean;
}

interface OpenDialog {
  id: number;
  title: string;
  width: number;
  body: ReactNode;
  /** Present on a dialog that opened by itself. */
  unasked?: UnaskedOptions;
  dismiss(): void;
}

const useDialogs = create<{ dialogs: OpenDialog[] }>(() => ({ dialogs: [] }));
let lastId = 0;
/** CSS pixels. */
const WIDTH = 440;

export const isDialogOpen = (): boolean => useDialogs.getState().dialogs.length > 0;

type Body<T> = (close: (result?: T) => void) => ReactNode;

function open<T>(title: string, body: Body<T>, width: number, unasked?: UnaskedOptions): Promise<T | undefined> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const close = (result?: T): void => {
      useDialogs.setState(({ dialogs }) => ({ dialogs: dialogs.filter((dialog) => dialog.id !== id) }));
      resolve(result);
    };
    useDialogs.setState(({ dialogs }) => ({
      dialogs: [...dialogs, { id, title, width, unasked, body: body(close), dismiss: close }],
    }));
  });
}

/** For a dialog that the user has just asked for. Resolves to what the body passes to `close`, or to undefined when dismissed. */
export const showDialog = <T,>(title: string, body: Body<T>, width = WIDTH): Promise<T | undefined> =>
  open(title, body, width);

/** Likewise, for one that opens by itself. It waits for a drag to end, and its body must not take the focus. */
export async function showUnaskedDialog<T>(
  title: string,
  body: Body<T>,
  width = WIDTH,
  options: UnaskedOptions = {},
): Promise<T | undefined> {
  await pressEnded();
  return open(title, body, width, options);
}

function choicesBody<Choice extends string>(message: string, choices: Choice[], takesFocus: boolean): Body<Choice> {
  return (close) => (
    <>
      <p>{message}</p>
      <div className="dialog-buttons">
        {choices.map((choice) => (
          <Button
            key={choice}
            look={choice === choices.at(-1) ? 'primary' : undefined}
            autoFocus={takesFocus && choice === choices.at(-1)}
            onClick={() => close(choice)}
          >
            {choice}
          </Button>
        ))}
      </div>
    </>
  );
}

/** Follows up on what the user has just done. The last choice is the default. */
export function ask<const Choice extends string>(
  title: string,
  message: string,
  choices: Choice[],
): Promise<Choice | undefined> {
  return showDialog(title, choicesBody(message, choices, true));
}

/** Asks about something that happened by itself, while the user may be in the middle of typing. No choice has the focus. */
export function interrupt<const Choice extends string>(
  title: string,
  message: string,
  choices: Choice[],
): Promise<Choice | undefined> {
  return showUnaskedDialog(title, choicesBody(message, choices, false));
}

export function TextField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  return (
    <label className="dialog-field">
      {label}
      <input className="input" value={value} spellCheck={false} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

interface TextRequest {
  label: string;
  initial: string;
  confirm: string;
  /** Does the work. It returns why it could not, and the dialog then stays open. */
  submit(text: string): string | undefined | Promise<string | undefined>;
}

function TextForm({ request, close }: { request: TextRequest; close(): void }): ReactNode {
  const [text, setText] = useState(request.initial);
  const [fault, setFault] = useState<string>();
  const isBusy = useRef(false);
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (isBusy.current) return;
    isBusy.current = true;
    const result = await request.submit(text.trim());
    isBusy.current = false;
    if (result === undefined) close();
    else setFault(result);
  };
  return (
    <form onSubmit={submit}>
      <TextField label={request.label} value={text} onChange={setText} />
      {fault && <p className="severity-error">{fault}</p>}
      <div className="dialog-buttons">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={text.trim() === ''}>
          {request.confirm}
        </Button>
      </div>
    </form>
  );
}

export async function askForText(title: string, request: TextRequest): Promise<void> {
  await showDialog(title, (close) => <TextForm request={request} close={() => close()} />);
}

const InDialog = createContext(false);

export const useIsInDialog = (): boolean => useContext(InDialog);

/** Escape in a field that is being typed in takes back only the typing. */
function leaveToTyping(event: KeyboardEvent): void {
  if (event.target instanceof Element && event.target.matches('[data-typing=true]')) event.preventDefault();
}

const isOnScrim = ({ target, currentTarget }: MouseEvent): boolean => target === currentTarget;

function AskedDialog({ title, width, body, dismiss }: OpenDialog): ReactNode {
  const [opener] = useState(document.activeElement);
  const pressDismisses = useRef(false);
  const returnToOuterDialog = (): void => {
    if (opener instanceof HTMLElement && opener.closest('.dialog')) opener.focus();
  };
  return (
    <Dialog.Root open onOpenChange={() => dismiss()}>
      <Dialog.Portal>
        <Dialog.Overlay
          className="scrim"
          onPointerDownCapture={(event) => {
            pressDismisses.current = isOnScrim(event) && !isPopupOpen();
          }}
          // The focus stays in the dialog.
          onMouseDown={(event) => isOnScrim(event) && event.preventDefault()}
          // The second half of a double click on whatever opened the dialog lands here too.
          onClick={(event) => pressDismisses.current && isOnScrim(event) && event.detail < 2 && dismiss()}
        >
          <Dialog.Content
            className="popup dialog"
            style={{ width }}
            aria-describedby={undefined}
            // The menus and pickers that its fields open lie outside it, so only the scrim may dismiss it.
            onInteractOutside={(event) => event.preventDefault()}
            onEscapeKeyDown={leaveToTyping}
            onCloseAutoFocus={returnToOuterDialog}
          >
            <Dialog.Title>{title}</Dialog.Title>
            <InDialog value>{body}</InDialog>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** An unasked dialog waits until those that the user is working in have closed, and until earlier ones are answered. */
export function DialogLayer(): ReactNode {
  const { dialogs } = useDialogs();
  const asked = dialogs.filter(({ unasked }) => !unasked);
  if (asked.length > 0) return asked.map((dialog) => <AskedDialog key={dialog.id} {...dialog} />);
  return dialogs.slice(0, 1).map((dialog) => <UnaskedDialog key={dialog.id} {...dialog} {...dialog.unasked} />);
}
