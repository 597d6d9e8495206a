import { componentAddress, splitAddress } from '@diorama/engine/document/model/ids';
import { animatorType } from '@diorama/engine/features/animator/schema';
import { create } from 'zustand';
import type { Editor } from '../../core/editor';
import { type Item, itemAt, selectedItems } from '../../core/selection';

/** The row of events, in place of the index of a track. */
export const EVENTS = -1;

export interface Timeline {
  /** The scene and the address of the animator. It stays while other things are selected, so that they can be keyed. */
  shown: { scene: string; address: string } | undefined;
  clip: number;
  /** In seconds. */
  time: number;
  /** While it is not `off`, the viewport shows the clip at `time`, in place of the scene's own values. */
  preview: 'off' | 'held' | 'playing';
  /** Edits in the viewport and in Properties set keys at the playhead. The preview is on for as long as this is. */
  isRecording: boolean;
  chosen: { track: number; index: number } | undefined;
}

export const useTimeline = create<Timeline>(() => ({
  shown: undefined,
  clip: 0,
  time: 0,
  preview: 'off',
  isRecording: false,
  chosen: undefined,
}));

export const endPreview = (): void => useTimeline.setState({ preview: 'off', isRecording: false });

export function shownAnimator({ scene }: Editor): Item | undefined {
  const { shown } = useTimeline.getState();
  const item = scene && shown?.scene === scene.path ? itemAt(scene, shown.address) : undefined;
  return item?.component?.type?.name === animatorType.name ? item : undefined;
}

/** Turns to the animator that has just been selected, itself or by its object. */
export function followSelection(editor: Editor): void {
  const [item, { shown }] = [selectedItems(editor).at(-1), useTimeline.getState()];
  const component = [item?.component, ...(item?.object.components ?? [])].find(
    (each) => each?.type?.name === animatorType.name,
  );
  const scene = editor.scene?.path ?? '';
  // While it records, another animator's object is selected to be keyed.
  if (!item || !component || (useTimeline.getState().isRecording && shownAnimator(editor))) return;
  const isOnShown =
    shown?.scene === scene && splitAddress(shown.address)[0] === item.object.address && shownAnimator(editor);
  const address = componentAddress(item.object.address, component.key);
  if (isOnShown && (component !== item.component || address === shown.address)) return;
  useTimeline.setState({
    shown: { scene, address },
    clip: 0,
    time: 0,
    preview: 'off',
    isRecording: false,
    chosen: undefined,
  });
}
