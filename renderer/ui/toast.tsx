import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './controls';
import { Icon } from './Icon';
import { useShownWork } from './progress';

export type Tone = 'info' | 'warning' | 'error';

export const TONE_ICONS: Record<Tone, string> = {
  info: 'info',
  warning: 'triangle-exclamation-point',
  error: 'circle-exclamation-point',
};

interface Toast {
  tone: Tone;
  message: string;
  action?: { label: string; run(): void };
}

const SHOWN_MILLISECONDS: Record<Tone, number> = { info: 3000, warning: 8000, error: 10_000 };

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== gone) }));
}

export const dismissToasts = (): void => useToasts.setState({ toasts: [] });

export function toast(tone: Tone, message: string, action?: Toast['action']): void {
  const added = { tone, message, action };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.message !== message).slice(-2), added],
  }));
  // A button takes longer to notice and reach than a message takes to read.
  setTimeout(() => dismiss(added), SHOWN_MILLISECONDS[action && tone === 'info' ? 'warning' : tone]);
}

function WorkInProgress(): ReactNode {
  return useShownWork().shown.map(({ id, label, fraction, cancel }) => (
    <div key={id} className="popup toast work">
      <span className="clip">{label}</span>
      <progress aria-label={label} value={fraction} />
      {cancel && <Button onClick={cancel}>Cancel</Button>}
    </div>
  ));
}

export function ToastLayer(): ReactNode {
  const { toasts } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((shown) => (
        <div key={shown.message} className="popup toast" role={shown.tone === 'info' ? 'status' : 'alert'}>
          <Icon name={TONE_ICONS[shown.tone]} size={16} className={`severity-${shown.tone}`} />
          <div className="toast-body">
            <span>{shown.message}</span>
            {shown.action && (
              <Button
                onClick={() => {
                  dismiss(shown);
                  shown.action?.run();
                }}
              >
                {shown.action.label}
              </Button>
            )}
          </div>
          <IconButton small icon="x" label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
      <WorkInProgress />
    </div>
  );
}
