import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { ReactNode } from 'react';
import { Button } from '../ui/controls';
import { showDialog } from '../ui/dialog';
import type { Subject } from './binding';

function askWhich(label: string, choices: ReadonlyMap<string, Subject[]>): Promise<Subject[] | undefined> {
  const body = (close: (chosen?: Subject[]) => void): ReactNode => (
    <>
      <p>The selected instances differ, and the prefab can hold one value. The others keep theirs as overrides.</p>
      <div className="override-choices">
        {Array.from(choices, ([value, subjects]) => (
          <button key={value} type="button" className="menu-item" onClick={() => close(subjects)}>
            <span className="clip">{value.replaceAll(',', ', ')}</span>
            <span className="clip faint">from {subjects.map(({ inPrefab }) => inPrefab?.instance).join(', ')}</span>
          </button>
        ))}
      </div>
      <div className="dialog-buttons">
        <Button autoFocus onClick={() => close()}>
          Cancel
        </Button>
      </div>
    </>
  );
  return showDialog(`Which ${label.toLowerCase()} should the prefab get?`, body);
}

/** The subjects whose override of a field is to go into their prefab, or undefined when the user cancels. */
export async function chooseAmongOverrides(
  label: string,
  path: string,
  subjects: readonly Subject[],
): Promise<Subject[] | undefined> {
  // An override is of a whole field, even when the row shows only a part of it.
  const [name] = parseFieldPath(path);
  const chosen: Subject[] = [];
  for (const rivals of groupBy(subjects, ({ inPrefab }) => inPrefab?.part ?? '').values()) {
    const byValue = groupBy(rivals, ({ values }) => JSON.stringify(values[name] ?? null));
    const winners = byValue.size > 1 ? await askWhich(label, byValue) : rivals;
    if (!winners) return undefined;
    chosen.push(...winners);
  }
  return chosen;
}

function groupBy(subjects: readonly Subject[], keyOf: (subject: Subject) => string): Map<string, Subject[]> {
  const groups = new Map<string, Subject[]>();
  for (const subject of subjects) if (!groups.get(keyOf(subject))?.push(subject)) groups.set(keyOf(subject), [subject]);
  return groups;
}
