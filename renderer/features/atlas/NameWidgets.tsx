import { type Atlas, findClip } from '@diorama/engine/assets/atlas/atlas';
import { rooted } from '@diorama/engine/base/paths';
import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { SelectButton } from '../../ui/controls';
import { openPicker } from '../../ui/picker';
import { FramePicture } from './FramePicture';
import { atlasAt, usePictures } from './use-atlas';

interface Choice {
  name: string;
  /** The index of the frame that stands for it. */
  frame: number;
  group?: string;
}

function NamePicker({
  binding,
  atlas,
  choices,
  blank,
}: {
  binding: Binding;
  atlas?: Atlas;
  choices: Choice[];
  blank: string;
}): ReactNode {
  const pictures = usePictures(atlas);
  const { value, label } = binding;
  const iconOf = (choice?: Choice): ReactNode =>
    choice && atlas && <FramePicture frame={atlas.frames[choice.frame]} pictures={pictures} size={16} />;
  return (
    <SelectButton
      label={label}
      text={value === undefined ? undefined : String(value)}
      blank={blank}
      icon={iconOf(choices.find(({ name }) => name === value))}
      open={(anchor) =>
        openPicker({
          anchor,
          placeholder: `Choose ${label.toLowerCase()}`,
          empty: 'The atlas has no frames yet.',
          items: choices.map((choice) => ({
            label: choice.name,
            group: choice.group,
            icon: iconOf(choice),
            run: () => binding.set(choice.name),
          })),
        })
      }
    />
  );
}

/** A sprite's animation or frame. */
export function ClipWidget({ binding }: { binding: Binding }): ReactNode {
  const atlas = atlasAt(binding.editor, rooted(String(binding.subjects[0].values.atlas)));
  const animations = new Set(atlas?.data.animations.map(({ name }) => name));
  const choices = Array.from(atlas?.clips ?? [], ([name, { steps }]) => ({
    name,
    frame: steps[0].frame,
    group: animations.has(name) ? 'Animations' : 'Frames',
  }));
  const first = atlas && findClip(atlas, '');
  return (
    <NamePicker binding={binding} atlas={atlas} choices={choices} blank={first ? `First: ${first.name}` : 'None'} />
  );
}

/** A frame of one of the inspected atlas's animations. */
export function FrameWidget({ binding }: { binding: Binding }): ReactNode {
  const atlas = atlasAt(binding.editor, String(binding.owner));
  return (
    <NamePicker
      binding={binding}
      atlas={atlas}
      choices={atlas?.frames.map(({ name }, frame) => ({ name, frame })) ?? []}
      blank="None"
    />
  );
}
