import { LIMITS } from '@diorama/engine/base/limits';
import { architectureOf, isDesktop, TARGETS, type Target } from '@diorama/engine/document/schema/export-settings';
import { TARGET_INFO } from '@diorama/engine/host/targets';
import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { TextField } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';
import { FolderField } from '../folder-picker/choose-folder';
import { type Choices, endingsOf, withEnding, withTarget } from './export-choices';

interface Card<Value> {
  value: Value;
  icon: string;
  label: string;
  hint?: string;
}

const TARGET_ICONS: Record<Target, string> = {
  ...{ web: 'globe', pwa: 'download', windows: 'app-window', macos: 'laptop', linux: 'terminal' },
  ...{ android: 'smartphone', ios: 'tablet-smartphone' },
};
const TARGET_CARDS = TARGETS.map((value) => ({ value, icon: TARGET_ICONS[value], label: TARGET_INFO[value].label }));

const FORMS: Card<string>[] = [
  {
    value: '.html',
    icon: 'file-code',
    label: 'Single HTML',
    hint: `One file, of up to ${LIMITS.singlePageBytes / 1e6} MB`,
  },
  { value: '.zip', icon: 'file-archive', label: 'Zip', hint: 'To upload to a game site' },
  { value: '/', icon: 'folder', label: 'Folder', hint: 'For your own web server' },
];

const processorsOf = (target: Target): Card<Choices['arch']>[] => [
  { value: 'x64', icon: 'cpu', label: 'x64', hint: target === 'macos' ? 'Intel Macs' : 'Intel and AMD: most PCs' },
  { value: 'arm64', icon: 'cpu', label: 'arm64', hint: target === 'macos' ? 'Apple silicon' : 'PCs with an Arm chip' },
];

interface CardsProps<Value> {
  label: string;
  cards: readonly Card<Value>[];
  value: Value;
  onChange(value: Value): void;
}

function Cards<Value extends string>({ label, cards, value, onChange }: CardsProps<Value>): ReactNode {
  return (
    <RadioGroup.Root className="export-forms" aria-label={label} value={value} onValueChange={onChange}>
      {cards.map((card) => (
        <RadioGroup.Item key={card.value} className="export-form" value={card.value}>
          <Icon name={card.icon} size={18} />
          <strong>{card.label}</strong>
          {card.hint && <span className="faint">{card.hint}</span>}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

export function ExportChoiceFields({
  choices,
  onChange,
  runtime,
  onRuntimeChange,
}: {
  choices: Choices;
  onChange(choices: Choices): void;
  /** The folder of Electron's runtime, or empty to download it. */
  runtime: string;
  onRuntimeChange(folder: string): void;
}): ReactNode {
  const { target, ending, arch, name, dir } = choices;
  const { makes, untried } = TARGET_INFO[target];
  const forms = FORMS.filter(({ value }) => endingsOf(target).includes(value));
  const change = (part: Partial<Choices>): void => onChange({ ...choices, ...part });
  return (
    <>
      <Cards
        label="Target"
        cards={TARGET_CARDS}
        value={target}
        onChange={(next) => onChange(withTarget(choices, next))}
      />
      <p>
        {makes} {untried && <span className="severity-warning">{untried}</span>}
      </p>
      {forms.length > 1 && (
        <Cards label="Form" cards={forms} value={ending} onChange={(next) => onChange(withEnding(choices, next))} />
      )}
      {isDesktop(target) && (
        <Cards
          label="Processor"
          cards={processorsOf(target)}
          value={architectureOf(target, arch)}
          onChange={(next) => change({ arch: next })}
        />
      )}
      <div className="export-place">
        <TextField
          label={ending === '/' ? 'Folder name' : 'File name'}
          value={name}
          onChange={(next) => change({ name: next })}
        />
        <FolderField label="Export into" dir={dir} onChange={(next) => change({ dir: next })} />
      </div>
      {isDesktop(target) && (
        <FolderField
          label="Electron's runtime, remembered on this computer"
          placeholder="Downloaded once, unless you name a folder that has it"
          dir={runtime}
          start={dir}
          onChange={onRuntimeChange}
        />
      )}
    </>
  );
}
