import { fileNameOf, folderOf } from '@diorama/engine/base/paths';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, type RefObject, useId, useMemo, useState } from 'react';
import { useEditor } from '../../core/context';
import { fileIcon, openInCode } from '../../core/navigation';
import { counted } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import type { Match, Results } from './matching';
import { projectSearchOf } from './project-search';

const ROW_PIXELS = 22;

/** A file's heading, or with `match` one of its results. */
interface Row {
  path: string;
  count: number;
  match?: Match;
}

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  results: Results;
  showsReplacement: boolean;
}

export function SearchResults({ ref, results, showsReplacement }: Props): ReactNode {
  const editor = useEditor();
  const id = useId();
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [chosen, setChosen] = useState(1);
  const rows = useMemo(
    () =>
      results.files.flatMap(({ path, count, matches }): Row[] => {
        const listed = folded.has(path) ? [] : matches.map((match) => ({ path, count, match }));
        return matches.length > 0 ? [{ path, count }, ...listed] : [];
      }),
    [results, folded],
  );
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_PIXELS,
  });
  const current = Math.min(chosen, rows.length - 1);

  const activate = (index: number): void => {
    const { path, match } = rows[index];
    setChosen(index);
    if (match) openInCode(editor, { file: path, line: match.line, columns: match.columns });
    else setFolded(new Set(folded.has(path) ? [...folded].filter((each) => each !== path) : [...folded, path]));
  };
  const replace = ({ path, match }: Row): void => void projectSearchOf(editor).replace({ path, offset: match?.offset });
  const keyDown = (event: KeyboardEvent): void => {
    const moves: Record<string, number | undefined> = {
      ArrowDown: Math.min(current + 1, rows.length - 1),
      ArrowUp: Math.max(current - 1, 0),
      Home: 0,
      End: rows.length - 1,
    };
    const next = moves[event.key];
    if (next !== undefined) {
      setChosen(next);
      list.scrollToIndex(next);
    } else if (event.key !== 'Enter') return;
    else if (event.shiftKey) replace(rows[current]);
    else activate(current);
    event.preventDefault();
  };

  return (
    <div
      ref={ref}
      className="panel-body search-results"
      role="tree"
      aria-label="Search results"
      aria-activedescendant={`${id}-${current}`}
      tabIndex={0}
      onKeyDown={keyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { path, count, match } = rows[index];
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and the keys.
            <div
              key={index}
              id={`${id}-${index}`}
              className="search-row"
              role="treeitem"
              aria-level={match ? 2 : 1}
              aria-expanded={match ? undefined : !folded.has(path)}
              aria-selected={index === current}
              style={{ top: start, height: ROW_PIXELS }}
              onClick={({ target }) =>
                (target as Element).closest('.search-replace') ? replace(rows[index]) : activate(index)
              }
            >
              {match ? (
                <>
                  <span className="search-line faint">{match.line}</span>
                  <code className="clip grow">
                    {match.before}
                    {showsReplacement ? <del>{match.text}</del> : <mark>{match.text}</mark>}
                    {showsReplacement && <ins>{match.replacement}</ins>}
                    {match.after}
                  </code>
                </>
              ) : (
                <>
                  <Icon name={folded.has(path) ? 'chevron-right' : 'chevron-down'} size={13} className="faint" />
                  <Icon name={fileIcon(editor, path)} size={14} />
                  <strong className="clip">{fileNameOf(path)}</strong>
                  <span className="clip grow faint">
                    {[folderOf(path).slice(1), counted(count, 'result')].filter(Boolean).join(' · ')}
                  </span>
                </>
              )}
              <span
                className="icon-button small search-replace"
                data-tip={match ? 'Replace this one' : 'Replace in this file'}
                data-tip-shortcut="Shift+Enter"
              >
                <Icon name={match ? 'replace' : 'replace-all'} size={13} />
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
