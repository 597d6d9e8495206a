import { SOUND_SUFFIXES, soundType } from '@diorama/engine/features/sound/schema';
import type { FeatureEditor } from '../feature-editor';
import { SoundSection } from './SoundSection';
import { Waveform } from './Waveform';

const SPEAKER_ICON = 'M11 5 6 9H2v6h4l5 4zM15.5 8.5a5 5 0 0 1 0 7M19 5a10 10 0 0 1 0 14';

export const featureEditor: FeatureEditor = {
  sections: { [soundType.name]: SoundSection },
  filePreviews: Object.fromEntries(SOUND_SUFFIXES.map((suffix) => [suffix, Waveform])),
  gizmos: [{ type: soundType.name, marker: { icon: SPEAKER_ICON, color: '#f5a3d0' } }],
};
