import { SOUND_SUFFIXES } from '@diorama/engine/base/paths';
import { soundType } from '@diorama/engine/features/sound/schema';
import type { FeatureEditor } from '../feature-editor';
import { SoundSection } from './SoundSection';
import { soundGizmo } from './sound-gizmo';
import { Waveform } from './Waveform';

export const featureEditor: FeatureEditor = {
  sections: { [soundType.name]: SoundSection },
  filePreviews: Object.fromEntries(SOUND_SUFFIXES.map((suffix) => [suffix, Waveform])),
  gizmos: [soundGizmo],
};
