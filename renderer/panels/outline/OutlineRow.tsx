import { fileNameOf, rooted } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { splitFirst } from '@diorama/engine/document/model/ids';
import { type FunctionComponent, memo } from 'react';
import { useStore } from 'zustand';
import { ChangeMark } from '../../core/ChangeMark';
import { comparedOf } from '../../core/comparison';
import { useEditor } from '../../core/context';
import { isolationOf } from '../../core/editing/isolation';
import { type EditorFlag, toggleFlag } from '../../core/editing/scene-edits';
import type { Editor } from '../../core/editor';
import { type Item, iconOf, isAdded, isFromPrefab, nameOf, targetOf } from '../../core/selection';
import { Icon } from '../../ui/Icon';
import { NameInput } from '../../ui/NameInput';
import { TONE_ICONS } from '../../ui/toast';
import { DifferenceMark } from './ChangeList';
import { INDENT, ROW_HEIGHT, type Row } from './rows';

interface OutlineRowProps {
  row: Row;
  object: Item['object'];
  component: Item['component'];
  index: number;
  worst: Problem | undefined;
  isDim: boolean;
  isSelected: boolean;
  isCursor: boolean;
  isRenaming: boolean;
  endRename(): void;
}

const FLAGS: { field: EditorFlag; on: string; off: string; label: [set: string, clear: string] }[] = [
  { field: 'lockedInEditor', on: 'lock', off: 'lock-open', label: ['Lock', 'Unlock'] },
  { field: 'hiddenInEditor', on: 'eye-off', off: 'eye', label: ['Hide in the editor', 'Show in the editor'] },
];

const LEFT_OUT = 'Out of sight while others are isolated';

function detailOf({ object, component }: Item): string {
  const file = component ? component.record.file : object.values.prefab;
  if (typeof file === 'string') return fileNameOf(file).replace(/\.json$/, '');
  const label = component?.type?.label ?? component?.record.type ?? '';
  return label.replaceAll(' ', '').toLowerCase() === component?.id.toLowerCase() ? '' : label;
}

export const rowElementId = (index: number): string => `outline-row-${index}`;

/** The problem that a row shows: its own, or else that of its file or of what it hides. */
export function worstProblemOf({ index }: Editor, scene: ExpandedScene, row: Row, item: Item): Problem | undefined {
  const target = targetOf(item);
  const ownProblems = index
    .problemsOfObject(scene.path, splitFirst(item.object.address)[0])
    .filter(
      (problem) => problem.object === target.object && (problem.component === target.component || row.isOpen === false),
    );
  const file = item.component?.record.file;
  const problems = file === undefined ? ownProblems : [...ownProblems, ...index.problemsOfFile(rooted(file))];
  return problems.find(({ severity }) => severity === 'error') ?? problems[0];
}

export const isDimmed = (scene: ExpandedScene, row: Row, { object, component }: Item): boolean =>
  row.isContext ||
  component?.values.enabled === false ||
  [...scene.lineage(object.address)].some(({ values }) => values.hiddenInEditor);

/** Presses and keys are handled by the tree, which finds the row through `data-index`. It renders only when a prop changes. */
export const OutlineRow: FunctionComponent<OutlineRowProps> = memo(
  ({ row, object, component, index, worst, isDim, isSelected, isCursor, isRenaming, endRename }) => {
    const editor = useEditor();
    const item: Item = { address: row.address, object, component };
    const target = targetOf(item);
    const file = component?.record.file;
    const difference = useStore(comparedOf(editor), (compared) =>
      compared?.path === editor.scene?.path ? compared?.differences.get(file ? rooted(file) : row.address) : undefined,
    );
    const isLeftOut = useStore(isolationOf(editor), (scenes) => scenes[editor.scene?.path ?? '']?.has(object.address));
    return (
      <div
        id={rowElementId(index)}
        className="outline-row"
        role="treeitem"
        tabIndex={-1}
        aria-label={nameOf(item)}
        aria-level={row.depth + 1}
        aria-selected={isSelected}
        aria-expanded={row.isOpen}
        data-index={index}
        data-id={component ? `${target.object}#${component.id}` : target.object}
        data-kind={component ? 'component' : 'object'}
        data-prefab={isFromPrefab(item) || (!component && !!object.values.prefab)}
        data-cursor={isCursor}
        data-dim={isDim || !!isLeftOut}
        style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: 2 + row.depth * INDENT }}
      >
        <span className="outline-twisty">
          {row.isOpen !== undefined && <Icon name={row.isOpen ? 'chevron-down' : 'chevron-right'} size={13} />}
        </span>
        <Icon name={iconOf(item)} className="outline-icon" />
        {isRenaming ? (
          <NameInput
            label="New id"
            name={nameOf(item)}
            rename={(to) => editor.edit('Rename', [{ op: 'rename', ...target, to }])}
            onDone={endRename}
          />
        ) : (
          <>
            <span className="clip outline-name">{nameOf(item)}</span>
            <span className="clip outline-detail">{detailOf(item)}</span>
          </>
        )}
        {isAdded(item) && <ChangeMark change="added" text="Added to this instance" />}
        {!component && object.removed && (
          <ChangeMark
            change="removed"
            text={`Removed from this instance: ${object.removed.map(({ id }) => id).join(', ')}`}
          />
        )}
        {difference && <DifferenceMark difference={difference} />}
        {isLeftOut && !component && (
          <span className="outline-left-out faint" role="img" aria-label={LEFT_OUT} title={LEFT_OUT}>
            <Icon name="scan-eye" size={13} />
          </span>
        )}
        {worst && (
          <span className={`outline-problem severity-${worst.severity}`} title={worst.message}>
            <Icon name={TONE_ICONS[worst.severity]} size={13} />
          </span>
        )}
        {!component &&
          FLAGS.map(({ field, on, off, label }) => {
            const isOn = object.values[field] === true;
            return (
              <button
                key={field}
                type="button"
                className="icon-button small outline-flag"
                tabIndex={-1}
                title={label[Number(isOn)]}
                aria-label={label[Number(isOn)]}
                data-on={isOn}
                onClick={() => toggleFlag(editor, field, [object])}
              >
                <Icon name={isOn ? on : off} size={13} />
              </button>
            );
          })}
      </div>
    );
  },
);
