import { viewportsOf } from '../../viewport/open-viewports';
import './extension.css';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { SPINE_NOTICE } from '@diorama/engine/features/spine/schema';
import type { ReactNode } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import { openFile } from '../../core/navigation';
import { selectedItems } from '../../core/selection';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';
import { AssetWidget } from '../../fields/reference-widgets';
import { StringWidget } from '../../fields/simple-widgets';
import { Button, Tip } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import type { Viewport } from '../../viewport/viewport';
import { allowPreviews, findPreviewer, previewChanges } from './previewer';

/** Offers to run what opening a project must not. */
export function PreviewOffer({ viewport }: { viewport: Viewport }): ReactNode {
  useEvents(previewChanges);
  const waiting = findPreviewer(viewport.stage.preview)?.waiting ?? [];
  if (waiting.length === 0) return null;
  return (
    <div className="popup extension-offer">
      <Tip text="Drawing these runs this project's own code, in the same sandbox as Play. Playing turns the preview on too.">
        <Button look="quiet" icon="eye" onClick={() => allowPreviews(viewport.editor)}>
          Preview {waiting.length > 2 ? 'extensions' : waiting.join(' and ')}
        </Button>
      </Tip>
    </div>
  );
}

/** A list once the preview has said what there is to choose from, and plain text until then. */
export function NameWidget({ binding }: { binding: Binding }): ReactNode {
  const { editor, path, subjects } = binding;
  useEvents(previewChanges);
  const preview = viewportsOf(editor).get(editor.scene?.path ?? '')?.stage.preview;
  const files = Object.entries(subjects[0].values).filter(
    ([, value]) => typeof value === 'string' && value.startsWith('/'),
  );
  const components = selectedItems(editor).flatMap(
    ({ object }) => preview?.world.components.of(preview.entityAt(object.address)) ?? [],
  );
  const names = components
    .filter(({ data }) => files.every(([name, value]) => Reflect.get(data, name) === value))
    .map((component) => findPreviewer(preview)?.namesOf(component, path))
    .find(Boolean);
  return names ? (
    <NameSelect binding={binding} names={names.map((name) => ({ name }))} />
  ) : (
    <StringWidget binding={binding as Binding<string>} />
  );
}

function useSetting(name: string): unknown {
  useFileChanges();
  return Reflect.get(useEditor().index.settings, name);
}

export function RiveSection(): ReactNode {
  const editor = useEditor();
  if (useSetting('rive')) return null;
  const turnOn = (): unknown =>
    editor.edit('Turn on Rive', [{ op: 'setData', file: SETTINGS_PATH, field: 'rive', value: true }]);
  return (
    <div className="card-section">
      <Button icon="power" onClick={turnOn}>
        Turn on Rive
      </Button>
    </div>
  );
}

export function SpineSection(): ReactNode {
  const editor = useEditor();
  if (useSetting('spineRuntime')) return null;
  return (
    <div className="card-section">
      <Button icon="settings" onClick={() => openFile(editor, SETTINGS_PATH)}>
        Open the project settings
      </Button>
    </div>
  );
}

export function SpineRuntimeWidget({ binding }: { binding: Binding }): ReactNode {
  return (
    <div className="spine-runtime">
      <div className="field-controls">
        <AssetWidget binding={binding as Binding<string>} />
      </div>
      <p className="faint" title={`${SPINE_NOTICE}.`}>
        Needs your own Spine licence. Choose your copy of spine-core.min.js, version 4.3.
      </p>
    </div>
  );
}
