import { Dialog } from 'radix-ui';
import { type FormEvent, type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { Button } from './controls';

interface OpenDialog {
  id: number;
  title: string;
  width: number;
  body: ReactNode;
  dismiss(): void;
}

const useDialogs = create<{ dialogs: OpenDialog[] }>(() => ({ dialogs: [] }));
let lastId = 0;

export const isDialogOpen = (): boolean => useDialogs.getState().dialogs.length > 0;

/** Resolves to what the body passes to `close`, or to undefined when the dialog is dismissed. */
export function showDialog<T>(
  title: string,
  body: (close: (result?: T) => void) => ReactNode,
  width = 440,
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const close = (result?: T): void => {
      useDialogs.setState(({ dialogs }) => ({ dialogs: dialogs.filter((dialog) => dialog.id !== id) }));
      resolve(result);
    };
    useDialogs.setState(({ dialogs }) => ({
      dialogs: [...dialogs, { id, title, width, body: body(close), dismiss: close }],
    }));
  });
}

/** The last choice is the default. */
export function ask<const Choice extends string>(
  title: string,
  message: string,
  choices: Choice[],
): Promise<Choice | undefined> {
  return showDialog<Choice>(title, (close) => (
    <>
      <p>{message}</p>
      <div className="dialog-buttons">
        {choices.map((choice) => (
          <Button
            key={choice}
            look={choice === choices.at(-1) ? 'primary' : undefined}
            autoFocus={choice === choices.at(-1)}
            onClick={() => close(choice)}
          >
            {choice}
          </Button>
        ))}
      </div>
    </>
  ));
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
  submit(text: string): string | undefined;
}

function TextForm({ request, close }: { request: TextRequest; close(): void }): ReactNode {
  const [text, setText] = useState(request.initial);
  const [fault, setFault] = useState<string>();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const result = request.submit(text.trim());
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

export function DialogLayer(): ReactNode {
  return useDialogs().dialogs.map(({ id, title, width, body, dismiss }) => (
    <Dialog.Root key={id} open onOpenChange={() => dismiss()}>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim">
          <Dialog.Content className="popup dialog" style={{ width }} aria-describedby={undefined}>
            <Dialog.Title>{title}</Dialog.Title>
            {body}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  ));
}
