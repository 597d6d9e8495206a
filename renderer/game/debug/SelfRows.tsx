import { jsonEqual } from '@diorama/engine/base/json';
import type { Variable } from '@diorama/engine/player/inspection/debug-protocol';
import { type ReactNode, useEffect, useState } from 'react';
import type { LiveSelection } from '../live-rows';
import { usePlayMode } from '../play-mode';
import { useDebugger } from './debug-controller';
import { VariableList } from './VariableList';
import { WhyButton } from './WhyButton';

/** Under a script's fields in live Properties: all that it keeps in `self`. */
export function SelfRows({ target }: { target: Required<LiveSelection> }): ReactNode {
  const debug = useDebugger();
  const { inspector } = usePlayMode();
  const { world, id, component } = target;
  const [self, setSelf] = useState<Variable>();
  const [open, setOpen] = useState<string[]>([]);
  useEffect(() => {
    let isWanted = true;
    const read = async (): Promise<void> => {
      const found = (await debug.ask('selves', { world, id, open }))?.find(({ name }) => name === component);
      if (isWanted) setSelf((known) => (jsonEqual(known, found) ? known : found));
    };
    void read();
    const stopListening = inspector.refreshes.subscribe(read);
    return () => {
      isWanted = false;
      stopListening();
    };
  }, [debug, inspector, world, id, component, open]);
  if (!self?.children?.length) return null;
  return (
    <section aria-label={`self of ${component}`} className="self-rows">
      <div className="field-section">self</div>
      <VariableList
        variables={self.children}
        path={[component]}
        toggle={(key) => setOpen(open.includes(key) ? open.filter((each) => each !== key) : [...open, key])}
        controls={({ name, kind }, [, ...path]) => (
          <WhyButton
            subject={{ ...target, path: ['self', ...path] }}
            label={name}
            isNumber={kind === 'number' || kind === 'boolean'}
          />
        )}
      />
    </section>
  );
}
