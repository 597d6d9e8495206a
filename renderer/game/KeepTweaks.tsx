import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { type JsonObject, jsonEqual } from '@diorama/engine/base/json';
import { fileNameOf, hasSuffix, PREFAB_SUFFIX, stemOf } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { type Field, type Fields, field as fieldOf, wordsOf } from '@diorama/engine/document/schema/fields';
import { TRANSFORM_FIELDS } from '@diorama/engine/document/schema/schema';
import { type ReactNode, useState } from 'react';
import type { Editor } from '../core/editor';
import { Button, Checkbox } from '../ui/controls';
import { showUnaskedDialog } from '../ui/dialog';
import { counted } from '../ui/format';
import { toast } from '../ui/toast';
import { playModeOf } from './play-mode';
import type { Tweak } from './tweaks';

/** The fields and the stored values of what a tweak changed. Undefined if no scene has it. */
function holderOf(
  { index }: Editor,
  { scene, object, component }: Tweak,
): { values: JsonObject; fields: Fields } | undefined {
  const placed = index.scene(scene)?.byId(`/${object}`);
  if (component === undefined) return placed && { values: placed.values, fields: TRANSFORM_FIELDS };
  const { values, type } = placed?.components.find(({ id }) => id === component) ?? {};
  return values && type && { values, fields: type.storedFields };
}

/** As Properties labels it, such as "wall › body › Shape 1 › Size h". */
function describeIn(editor: Editor, tweak: Tweak): string {
  let field: Field | undefined = fieldOf.record(holderOf(editor, tweak)?.fields ?? {}, { doc: '' });
  const labels: string[] = [];
  for (const step of parseFieldPath(tweak.field)) {
    if (typeof step === 'string') {
      field = field?.kind === 'record' ? field.fields[step] : undefined;
      labels.push(field?.label ?? wordsOf(step));
    } else if (field?.kind === 'list') {
      labels.splice(-1, 1, `${field.itemLabel} ${step + 1}`);
      field = field.item;
    } else labels.push(`${labels.pop()} ${field?.kind === 'vector' ? field.axes[step] : step + 1}`);
  }
  return [tweak.object, tweak.component, ...labels].filter(Boolean).join(' › ');
}

const isInPrefab = ({ scene }: Tweak): boolean => hasSuffix(scene, [PREFAB_SUFFIX]);

const lostNote = (count: number): string =>
  `${counted(count, 'tweak')} changed what only the running game had, such as where it spawned something, or what has been deleted since. No scene or prefab holds that.`;

interface TweakListProps {
  editor: Editor;
  tweaks: Tweak[];
  lost: number;
  close(kept: Tweak[]): void;
}

function TweakList({ editor, tweaks, lost, close }: TweakListProps): ReactNode {
  const spansScenes = tweaks.some(({ scene }) => scene !== tweaks[0].scene);
  const describe = (tweak: Tweak): string =>
    (isInPrefab(tweak) ? `${fileNameOf(tweak.scene)} › ` : spansScenes ? `${stemOf(tweak.scene)} › ` : '') +
    describeIn(editor, tweak);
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
        <Button look="primary" disabled={kept.length === 0} onClick={() => close(kept)}>
          Keep {kept.length}
        </Button>
      </div>
    </>
  );
}

async function chooseTweaks(editor: Editor, tweaks: Tweak[], lost: number): Promise<void> {
  const kept = await showUnaskedDialog<Tweak[]>(
    'Keep what you tuned?',
    (close) => <TweakList editor={editor} tweaks={tweaks} lost={lost} close={close} />,
    520,
    { canBeReopened: true },
  );
  // A stray Escape must not be the end of an hour's tuning.
  const again = { label: 'Choose again', run: () => chooseTweaks(editor, tweaks, lost) };
  if (!kept) toast('warning', `${counted(tweaks.length, 'tweak')} not kept.`, again);
  else if (kept.length > 0)
    editor.edit(
      'Keep tweaks',
      kept.map((tweak): Command => ({ op: 'set', ...tweak })),
      kept.find((tweak) => !isInPrefab(tweak))?.scene ?? editor.store.getState().activeScene ?? kept[0].scene,
    );
}

/** Offers to copy the tweaks into the scene, and those of spawned objects into their prefabs, as one undo step. */
export async function offerTweaks(editor: Editor): Promise<void> {
  const all = playModeOf(editor).tweaks.take();
  const lost = all.filter((tweak) => !holderOf(editor, tweak)).length;
  // One that was taken back has left the game with what the scene says.
  const tweaks = all.filter((tweak) => {
    const holder = holderOf(editor, tweak);
    return (
      holder &&
      !jsonEqual(valueAt(completeValues(holder.fields, holder.values), parseFieldPath(tweak.field)), tweak.value)
    );
  });
  if (tweaks.length > 0) await chooseTweaks(editor, tweaks, lost);
  else if (lost > 0) toast('warning', lostNote(lost));
}
