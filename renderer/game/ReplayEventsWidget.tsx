import { isJsonArray } from '@diorama/engine/base/json';
import type { ReactNode } from 'react';
import { openAsText } from '../core/navigation';
import type { Binding } from '../fields/binding';
import { Button } from '../ui/controls';
import { counted } from '../ui/format';

/** A recording has thousands of events, which are too many for a row each. */
export function ReplayEventsWidget({ binding: { editor, owner, value } }: { binding: Binding }): ReactNode {
  return (
    <>
      <span className="faint grow">{counted(isJsonArray(value) ? value.length : 0, 'event')}</span>
      <Button look="quiet" icon="code" onClick={() => openAsText(editor, String(owner))}>
        Edit as text
      </Button>
    </>
  );
}
