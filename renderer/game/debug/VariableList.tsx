import './debug.css';
import type { Variable } from '@diorama/engine/player/inspection/debug-protocol';
import type { ReactNode } from 'react';
import { Icon } from '../../ui/Icon';

const INDENT = 12;

interface VariableListProps {
  variables: readonly Variable[];
  /** The names that lead to them. */
  path: readonly string[];
  depth?: number;
  /** Is given a path as JSON. */
  toggle(key: string): void;
  /** At the end of each row. */
  controls?(variable: Variable, path: string[], depth: number): ReactNode;
}

function VariableRow({ variable, ...list }: Omit<VariableListProps, 'variables'> & { variable: Variable }): ReactNode {
  const { name, kind, text, children, unlisted } = variable;
  const { depth = 0, toggle, controls } = list;
  const path = [...list.path, name];
  const canOpen = kind === 'table' || kind === 'vector';
  const content = (
    <>
      <span className="variable-twist">
        {canOpen && <Icon name={children ? 'chevron-down' : 'chevron-right'} size={12} />}
      </span>
      <span className="clip variable-name">{name}</span>
      <span className="clip variable-value" data-kind={kind} title={text}>
        {text}
      </span>
    </>
  );
  return (
    <li>
      <div className="variable" data-variable={path.join('.')} style={{ paddingLeft: 4 + depth * INDENT }}>
        {canOpen ? (
          <button
            type="button"
            className="variable-text"
            aria-expanded={children !== undefined}
            onClick={() => toggle(JSON.stringify(path))}
          >
            {content}
          </button>
        ) : (
          <span className="variable-text">{content}</span>
        )}
        {controls?.(variable, path, depth)}
      </div>
      {children && children.length > 0 && <VariableList {...list} variables={children} path={path} depth={depth + 1} />}
      {unlisted && (
        <p className="variable-more faint">And {unlisted.toLocaleString('en')} more. Watch one by its key.</p>
      )}
    </li>
  );
}

export function VariableList({ variables, ...list }: VariableListProps): ReactNode {
  return (
    <ul className="variables">
      {variables.map((variable, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the keys 1 and "1" of a Lua table have one name.
        <VariableRow key={`${i} ${variable.name}`} variable={variable} {...list} />
      ))}
    </ul>
  );
}
