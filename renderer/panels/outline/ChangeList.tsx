import { type Difference, isFileKey } from '@diorama/engine/document/commands/comparison';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { ChangeMark } from '../../core/ChangeMark';
import { comparedOf, revertAll, revertDifference } from '../../core/comparison';
import { useEditor } from '../../core/context';
import { select } from '../../core/selection';
import { Button, IconButton } from '../../ui/controls';
import { counted } from '../../ui/format';

const MAX_LISTED = 200;

export function DifferenceMark({ difference: { change, fields } }: { difference: Difference }): ReactNode {
  const text = { added: 'Added', removed: 'Removed', changed: `Changed: ${fields.join(', ')}` }[change];
  return <ChangeMark change={change} text={text} against="version" />;
}

/** Under the outline while its scene is compared. It also has the removed objects, for which the tree has no rows. */
export function ChangeList({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const store = comparedOf(editor);
  const compared = useStore(store);
  if (compared?.path !== path) return null;
  const differences = [...compared.differences.values()];
  const show = ({ key }: Difference): void => {
    const keys = isFileKey(key) ? (editor.scene?.scene.recordsUsing([key]).map((user) => user.key) ?? []) : [key];
    select(editor, keys, path);
  };
  return (
    <section className="change-list" aria-label="Differences">
      <div className="toolbar">
        <span className="grow">
          {counted(differences.length, 'change')}
          <small className="clip faint" title={`Since ${compared.label}`}>
            since {compared.label}
          </small>
        </span>
        <Button disabled={differences.length === 0} onClick={() => revertAll(editor, compared)}>
          Revert All
        </Button>
        <IconButton small icon="x" label="Stop comparing" onClick={() => store.setState(undefined, true)} />
      </div>
      <ul>
        {differences.slice(0, MAX_LISTED).map((difference) => (
          <li key={difference.key}>
            <DifferenceMark difference={difference} />
            <button type="button" className="grow" onClick={() => show(difference)}>
              {difference.id} <span className="faint">{difference.fields.join(', ')}</span>
            </button>
            <IconButton
              small
              icon="undo-2"
              label={`Revert ${difference.id}`}
              onClick={() => revertDifference(editor, compared, difference)}
            />
          </li>
        ))}
        {differences.length === 0 && <li className="faint">Nothing differs.</li>}
        {differences.length > MAX_LISTED && <li className="faint">and {differences.length - MAX_LISTED} more</li>}
      </ul>
    </section>
  );
}
