import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { Command } from '@diorama/engine/document/commands/command';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import { type ReactNode, useState } from 'react';
import type { Editor } from '../core/editor';
import { Button, Checkbox } from '../ui/controls';
import { showDialog } from '../ui/dialog';
import { counted } from '../ui/format';
import { toast } from '../ui/toast';
import type { Tweak } from './game-inspector';
import { playModeOf } from './play-mode';

function describe({ object, component, field }: Tweak): string {
  const steps = parseFieldPath(field).map((step, i, all) => {
    if (typeof step === 'string') return wordsOf(step);
    return i === 1 && ['position', 'scale'].includes(String(all[0])) ? 'XYZ'[step] : step + 1;
  });
  return [object, component, steps.join(' ')].filter(Boolean).join(' › ');
}

const lostNote = (count: number): string =>
  `${counted(count, 'tweak')} changed what the game had spawned, which no scene holds. Edit its prefab instead.`;

function TweakList({ tweaks, lost, close }: { tweaks: Tweak[]; lost: number; close(kept: Tweak[]): void }): ReactNode {
  const [dropped, setDropped] = useState<Tweak[]>([]);
  const kept = tweaks.filter((tweak) => !dropped.includes(tweak));
  return (
    <>
      <ul className="tweaks">
        {tweaks.map((tweak) => (
          <li key={tweak.scene + describe(tweak)}>
            <Checkbox
              label={describe(tweak)}
              checked={kept.includes(tweak)}
              onChange={(keeps) => setDropped(keeps ? dropped.filter((other) => other !== tweak) : [...dropped, tweak])}
            />
            <span className="clip grow">{describe(tweak)}</span>
            <code className="clip">{JSON.stringify(tweak.value)}</code>
          </li>
        ))}
      </ul>
      {lost > 0 && <p>{lostNote(lost)}</p>}
      <div className="dialog-buttons">
        <Button onClick={() => close([])}>Discard all</Button>
        <Button look="primary" autoFocus disabled={kept.length === 0} onClick={() => close(kept)}>
          Keep {kept.length}
        </Button>
      </div>
    </>
  );
}

async function chooseTweaks(editor: Editor, tweaks: Tweak[], lost: number): Promise<void> {
  const kept = await showDialog<Tweak[]>(
    'Keep what you tuned?',
    (close) => <TweakList tweaks={tweaks} lost={lost} close={close} />,
    520,
  );
  // Escape, or a stray click beside the dialog, must not be the end of an hour's tuning.
  const again = { label: 'Choose again', run: () => chooseTweaks(editor, tweaks, lost) };
  if (!kept) toast('warning', `${counted(tweaks.length, 'tweak')} not kept.`, again);
  else if (kept.length > 0)
    editor.edit(
      'Keep tweaks',
      kept.map((tweak): Command => ({ op: 'set', ...tweak })),
      kept[0].scene,
    );
}

export async function offerTweaks(editor: Editor): Promise<void> {
  const all = [...playModeOf(editor).inspector.tweaks.values()];
  playModeOf(editor).inspector.tweaks.clear();
  const tweaks = all.filter(({ scene, object, component }) => {
    const placed = editor.index.scene(scene)?.byId(`/${object}`);
    return placed && (component === undefined || placed.components.some(({ id }) => id === component));
  });
  const lost = all.length - tweaks.length;
  if (tweaks.length > 0) await chooseTweaks(editor, tweaks, lost);
  else if (lost > 0) toast('warning', lostNote(lost));
}

/** On Stop, offers to copy the tweaks into the scene as one undo step. A restart also stops for a moment, and is no Stop. */
export function offerTweaksOnStop(editor: Editor): Unsubscribe {
  return playModeOf(editor).play.store.subscribe(({ mode }, previous) => {
    if (mode === 'stopped' && previous.mode !== 'stopped')
      queueMicrotask(() => playModeOf(editor).play.mode === 'stopped' && offerTweaks(editor));
  });
}
