import { wordsOf } from '@diorama/engine/document/schema/fields';
import { PRESET_NAMES, type PresetName, preset } from '@diorama/engine/features/particles/presets';
import { RadioGroup } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import type { Editor } from '../../core/editor';
import { Select } from '../../fields/simple-widgets';
import { Button } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import { EffectPicture, useTheatre } from './EffectPicture';

export interface PresetChoice {
  name: PresetName;
  /** The emitter to replace; one past the last adds an emitter. */
  index: number;
}

interface GalleryProps {
  editor: Editor;
  emitterCount: number;
  close(choice?: PresetChoice): void;
}

function Gallery({ editor, emitterCount, close }: GalleryProps): ReactNode {
  const theatre = useTheatre(editor);
  const [name, setName] = useState<PresetName>('default');
  const [index, setIndex] = useState(0);
  return (
    <>
      <RadioGroup.Root
        className="preset-grid"
        aria-label="Presets"
        value={name}
        onValueChange={(next) => setName(next as PresetName)}
        onKeyDown={({ key }) => key === 'Enter' && close({ name, index })}
      >
        {PRESET_NAMES.map((each) => (
          <RadioGroup.Item
            key={each}
            value={each}
            className="preset"
            aria-label={wordsOf(each)}
            onDoubleClick={() => close({ name: each, index })}
          >
            <EffectPicture theatre={theatre} emitters={[preset(each)]} />
            <span>
              {wordsOf(each)}
              {'burst' in preset(each).emission && <small className="faint">Burst</small>}
            </span>
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      <div className="dialog-buttons">
        {emitterCount > 1 && (
          <Select
            label="Emitter to replace"
            value={String(index + 1)}
            options={Array.from({ length: emitterCount }, (_, i) => String(i + 1))}
            nameOf={(number) => `Emitter ${number}`}
            onChange={(number) => setIndex(Number(number) - 1)}
          />
        )}
        <span className="grow" />
        <Button onClick={() => close()}>Cancel</Button>
        <Button look={emitterCount === 0 ? 'primary' : undefined} onClick={() => close({ name, index: emitterCount })}>
          Add as a new emitter
        </Button>
        {emitterCount > 0 && (
          <Button look="primary" onClick={() => close({ name, index })}>
            Replace emitter {emitterCount > 1 && index + 1}
          </Button>
        )}
      </div>
    </>
  );
}

export function choosePreset(editor: Editor, emitterCount: number): Promise<PresetChoice | undefined> {
  return showDialog<PresetChoice>(
    'Particle presets',
    (close) => <Gallery editor={editor} emitterCount={emitterCount} close={close} />,
    800,
  );
}
