import './debug.css';
import { fileNameOf } from '@diorama/engine/base/paths';
import { MOVE_KINDS, type Variable } from '@diorama/engine/player/inspection/debug-protocol';
import { type FormEvent, Fragment, type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { ActionButton } from '../../core/ActionButton';
import { useEditor } from '../../core/context';
import { IconButton } from '../../ui/controls';
import { BreakpointRows } from './BreakpointRows';
import { breakpointsOf } from './breakpoint-list';
import { useDebugger } from './debug-controller';
import { StopBanner } from './StopBanner';
import { useWatchesBetweenSteps } from './use-watches';
import { VariableList } from './VariableList';

function CallStack(): ReactNode {
  const debug = useDebugger();
  const stack = useStore(debug.store, (state) => state.inspection?.stack);
  const level = useStore(debug.store, (state) => state.level);
  if (!stack) return null;
  return (
    <>
      <h2>Call stack</h2>
      <ul aria-label="Call stack">
        {stack.map((call, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a call has no identity but its depth.
          <li key={i} className="debug-row" aria-current={i === level}>
            <button
              type="button"
              className="debug-row-text"
              title={`${call.file}:${call.line}`}
              onClick={() => debug.chooseCall(i)}
            >
              <span className="clip grow">{call.name}</span>
              <span className="clip faint debug-place">
                {fileNameOf(call.file)}:{debug.inEditor(call).line}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Scopes(): ReactNode {
  const debug = useDebugger();
  const scopes = useStore(debug.store, (state) => state.inspection?.scopes)?.filter(({ children }) => children?.length);
  return scopes?.map(({ name, children = [] }) => (
    <Fragment key={name}>
      <h2>{name}</h2>
      <VariableList variables={children} path={[name]} toggle={(key) => debug.toggleOpen(key)} />
    </Fragment>
  ));
}

function Watches(): ReactNode {
  const debug = useDebugger();
  const list = breakpointsOf(useEditor());
  const watches = useStore(list.store, (state) => state.watches);
  const atLine = useStore(debug.store, (state) => state.inspection?.watches);
  const betweenSteps = useWatchesBetweenSteps(watches);
  const values = atLine ?? betweenSteps;
  const [typed, setTyped] = useState('');
  const add = (event: FormEvent): void => {
    event.preventDefault();
    if (typed.trim() !== '') list.setWatches([...watches, typed.trim()]);
    setTyped('');
  };
  const variables = watches.map(
    (name): Variable => values?.find((each) => each.name === name) ?? { name, kind: 'nil', text: '' },
  );
  const remove = (name: string): void => list.setWatches(watches.filter((each) => each !== name));
  return (
    <>
      <form className="debug-watch-form" onSubmit={add}>
        <h2>Watch</h2>
        <input
          className="input"
          aria-label="Add a watch"
          placeholder="Add an expression"
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </form>
      <VariableList
        variables={variables}
        path={['Watch']}
        toggle={(key) => debug.toggleOpen(key)}
        controls={({ name }, _, depth) =>
          depth === 0 && <IconButton small icon="x" label={`Stop watching ${name}`} onClick={() => remove(name)} />
        }
      />
      {watches.length > 0 && !values && (
        <p className="debug-hint faint">Stop at a line, or pause and select an object, to see values.</p>
      )}
    </>
  );
}

const MOVE_ORDER = ['hit', ...MOVE_KINDS.filter((kind) => kind !== 'hit')];

export function DebuggerPanel(): ReactNode {
  return (
    <section className="panel debugger" aria-label="Debugger">
      <div className="toolbar">
        {MOVE_ORDER.toReversed().map((kind) => (
          <ActionButton key={kind} id={`debug.backward.${kind}`} />
        ))}
        <span className="debug-divider" />
        {MOVE_ORDER.map((kind) => (
          <ActionButton key={kind} id={`debug.forward.${kind}`} />
        ))}
      </div>
      <StopBanner />
      <div className="panel-body debug-sections">
        <CallStack />
        <Watches />
        <Scopes />
        <h2>Breakpoints</h2>
        <BreakpointRows />
      </div>
    </section>
  );
}
