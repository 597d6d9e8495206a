import './particles.css';
import { isJsonArray, type Json } from '@diorama/engine/base/json';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import { createDesc, type ParticleDesc } from '@diorama/engine/features/particles/descriptor';
import { presetValues } from '@diorama/engine/features/particles/presets';
import { particleFxType } from '@diorama/engine/features/particles/schema';
import { validationError } from '@diorama/engine/features/particles/validation';
import { type ReactNode, useRef } from 'react';
import { useEditor } from '../../core/context';
import type { Item } from '../../core/selection';
import type { Binding } from '../../fields/binding';
import { bindItems } from '../../panels/properties/subjects';
import { Button } from '../../ui/controls';
import { EffectPicture, useTheatre } from './EffectPicture';
import { choosePreset } from './PresetGallery';

const emittersOf = (effect: Binding): Binding => effect.child('emitters', particleFxType.fields.emitters);
const listOf = (value: Json | undefined): readonly Json[] => (isJsonArray(value) ? value : []);

function PresetsButton({ effect }: { effect: Binding }): ReactNode {
  // The file may change on disk while the gallery is open.
  const emitters = useRef(emittersOf(effect));
  emitters.current = emittersOf(effect);
  const choose = async (): Promise<void> => {
    const choice = await choosePreset(effect.editor, listOf(emitters.current.value).length);
    if (!choice) return;
    emitters.current.set(
      (list) => listOf(list).toSpliced(choice.index, 1, presetValues(choice.name)),
      `Use the ${wordsOf(choice.name).toLowerCase()} preset`,
    );
  };
  return (
    <Button icon="layout-grid" onClick={choose}>
      Browse presets
    </Button>
  );
}

export function EffectSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  if (!editor.scene) return null;
  return (
    <div className="card-section">
      <PresetsButton effect={bindItems(editor, editor.scene, [item])} />
    </div>
  );
}

export function EffectFileSection({ path, binding }: { path: string; binding: Binding }): ReactNode {
  const theatre = useTheatre(binding.editor);
  const list = listOf(emittersOf(binding).value);
  const isValid = list.every((desc) => validationError(desc) === '');
  const emitters = isValid ? list.map((desc) => createDesc(desc as Partial<ParticleDesc>)) : undefined;
  return (
    <>
      <div className="card-section effect-stage">
        <EffectPicture theatre={theatre} emitters={emitters} />
      </div>
      <div className="card-section">
        <PresetsButton key={path} effect={binding} />
      </div>
    </>
  );
}
