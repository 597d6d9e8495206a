import { hasSuffix, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import type { Editor } from '../../core/editor';
import { iconOf, selectedObjects } from '../../core/selection';
import { startPlay } from '../../game/play-actions';
import { openPicker } from '../../ui/picker';
import { toast } from '../../ui/toast';
import { viewportsOf } from '../../viewport/open-viewports';
import { movableOf, positionAt } from '../../viewport/tools/movables';
import type { Viewport } from '../../viewport/viewport';
import type { FeatureEditor } from '../feature-editor';

/** The objects that the player may steer, likeliest first: what a camera follows, what is selected, and what has a mover. */
function likelyPlayers(editor: Editor, scene: ExpandedScene): Set<string> {
  const followed = [...scene.withType('followTarget')]
    .flatMap((address) => scene.get(address)?.components ?? [])
    .flatMap(({ type, values }) => (type?.name === 'followTarget' && scene.byId(String(values.target))?.address) || []);
  const selected = selectedObjects(editor).map(({ address }) => address);
  return new Set([...followed, ...selected, ...scene.withType('characterMover')].map((each) => each.split('/')[0]));
}

const viewportOf = (editor: Editor): Viewport | undefined =>
  editor.scene && hasSuffix(editor.scene.path, [SCENE_SUFFIX]) ? viewportsOf(editor).get(editor.scene.path) : undefined;

function choosePlayer(editor: Editor, scene: ExpandedScene, then?: (player: ResolvedObject) => void): void {
  const likely = likelyPlayers(editor, scene);
  const others = Array.from(scene.descendants(), ({ address }) => address).filter((each) => !likely.has(each));
  const items = [...likely, ...others].flatMap((address) => {
    const object = scene.get(address);
    if (!object) return [];
    const run = (): void => {
      editor.savedLayout.players.set(scene.path, address);
      editor.savedLayout.keep();
      then?.(object);
    };
    return { label: object.id.slice(1), icon: iconOf({ address, object }), run };
  });
  openPicker({ placeholder: 'Which object is the player?', empty: 'This scene has no objects.', items });
}

function playFromPointer(editor: Editor): void {
  const viewport = viewportOf(editor);
  if (!viewport) return;
  const { stage, viewpoint, pointer = [viewpoint.x, viewpoint.y] } = viewport;
  const { scene } = stage.preview;
  const play = (object: ResolvedObject): void => {
    const movable = movableOf(editor, stage, { address: object.address, object });
    if (!movable) return void toast('warning', `${object.id} is locked or hidden, so it cannot be placed.`);
    const value = positionAt(movable, pointer);
    void startPlay(editor, false, { scene: scene.path, object: object.id.slice(1), field: 'position', value });
  };
  const player = scene.get(editor.savedLayout.players.get(scene.path) ?? '');
  if (player) play(player);
  else choosePlayer(editor, scene, play);
}

const isEnabled = (editor: Editor): boolean => viewportOf(editor) !== undefined;

export const featureEditor: FeatureEditor = {
  actions: [
    {
      id: 'play.here',
      label: 'Play from the Pointer',
      icon: 'map-pin',
      shortcuts: ['Alt+F5'],
      isEnabled,
      run: playFromPointer,
    },
    {
      id: 'play.choosePlayer',
      label: 'Choose the Player…',
      icon: 'person-standing',
      isEnabled,
      run: (editor) => editor.scene && choosePlayer(editor, editor.scene),
    },
  ],
};
