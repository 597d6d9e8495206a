import './brush.css';
import { clamp } from '@diorama/engine/base/math/scalar';
import { fileNameOf, folderOf, hasSuffix, PREFAB_SUFFIX, stemOf } from '@diorama/engine/base/paths';
import type { NumberRules } from '@diorama/engine/document/schema/fields';
import type { MouseEvent, ReactNode } from 'react';
import { useStore } from 'zustand';
import { useEditor, useEditorState, useFileChanges } from '../../core/context';
import type { Editable } from '../../fields/binding';
import { NumberInput } from '../../fields/NumberInput';
import { Button, Checkbox, IconButton } from '../../ui/controls';
import { anchorOf } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { brushOf, groupOf, settingsOf } from './brush';

const NUMBERS = {
  spacing: ['Spacing', { min: 1, unit: 'px' }],
  radius: ['Radius', { min: 0, unit: 'px' }],
  minScale: ['Least scale', { min: 0.01, step: 0.05 }],
  maxScale: ['Most scale', { min: 0.01, step: 0.05 }],
  turn: ['Turn', { min: 0, max: 180, unit: '°' }],
} satisfies Record<string, [string, NumberRules]>;

function Setting({ name }: { name: keyof typeof NUMBERS }): ReactNode {
  const brush = brushOf(useEditor());
  const value = useStore(brush, (settings) => settings[name]);
  const [label, rules]: [string, NumberRules] = NUMBERS[name];
  const set = (next: number): void => brush.setState({ [name]: clamp(next, rules.min ?? 0, rules.max ?? 1e5) });
  const editable: Editable<number> = {
    value,
    begin: () => ({
      update: (update) => set(typeof update === 'function' ? update(value) : update),
      revert: () => set(value),
      commit() {},
    }),
  };
  return (
    <div className="brush-row">
      <span className="grow">{label}</span>
      <NumberInput editable={editable} label={label} rules={rules} />
    </div>
  );
}

function Settings(): ReactNode {
  const editor = useEditor();
  const brush = brushOf(editor);
  useStore(brush);
  useFileChanges();
  useEditorState(({ selections }) => selections);
  const { prefabs, flips } = settingsOf(editor);
  const choose = (event: MouseEvent): void => {
    const paths = [...editor.project.files.keys()].filter(
      (path) => hasSuffix(path, [PREFAB_SUFFIX]) && !prefabs.includes(path),
    );
    const items = paths.sort().map((path) => ({
      label: fileNameOf(path),
      detail: folderOf(path),
      icon: 'package',
      run: () => brush.setState({ prefabs: [...prefabs, path] }),
    }));
    const empty = 'No more prefabs. Select an object and choose Make Prefab.';
    openPicker({ anchor: anchorOf(event.currentTarget), placeholder: 'Add a prefab', empty, items });
  };
  const group = groupOf(editor);
  return (
    <section className="popup viewport-bar prefab-brush" aria-label="Prefab brush">
      {prefabs.map((path) => (
        <div key={path} className="brush-row" title={path}>
          <span className="clip grow">{stemOf(path)}</span>
          <IconButton
            small
            icon="x"
            label={`Take ${stemOf(path)} out of the brush`}
            onClick={() => brush.setState({ prefabs: prefabs.filter((each) => each !== path) })}
          />
        </div>
      ))}
      <Button icon="plus" look={prefabs.length === 0 ? 'primary' : undefined} onClick={choose}>
        Add a prefab
      </Button>
      {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((name) => (
        <Setting key={name} name={name} />
      ))}
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the check box is a button, which a label can hold. */}
      <label className="brush-row">
        <span className="grow">Mirror some</span>
        <Checkbox label="Mirror some" checked={flips} onChange={() => brush.setState({ flips: !flips })} />
      </label>
      <p className="faint">{group && `They go under "${group.record.id}". `}Alt erases.</p>
    </section>
  );
}

export const BrushPanel = (): ReactNode => (useEditorState(({ tool }) => tool === 'scatter') ? <Settings /> : null);
