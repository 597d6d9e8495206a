import { LIT_MATERIAL } from '@diorama/engine/assets/material/authoring';
import type { Command } from '@diorama/engine/document/commands/command';
import { componentAddress } from '@diorama/engine/document/model/ids';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { fittedToProject } from '../../core/editing/new-values';
import { type Item, isFromPrefab, targetOf } from '../../core/selection';
import { Button } from '../../ui/controls';
import { counted } from '../../ui/format';

const LIT_TYPES = ['sprite', 'tileMap', 'pathLine', 'pathFill'];

/** A light does nothing to the plain material, which is easy to miss: this says so, and offers the quick fix. */
function LitMaterialOffer(): ReactNode {
  const editor = useEditor();
  const { scene } = editor;
  if (!scene) return null;
  const pictures = LIT_TYPES.flatMap((name) =>
    [...scene.withType(name)].flatMap((address) => {
      const object = scene.get(address);
      const components = object?.components.filter(({ type }) => type?.name === name) ?? [];
      return object
        ? components.map((component) => ({ object, component, address: componentAddress(address, component.key) }))
        : [];
    }),
  );
  // Once the scene has lit something of its own, the rest is plain on purpose. What its prefabs bring says nothing of that.
  const isLit = ({ component }: Item): boolean => component?.values.material === LIT_MATERIAL;
  if (pictures.some((item) => isLit(item) && !isFromPrefab(item))) return null;
  const hasLitPrefabs = pictures.some(isLit);
  const plain = pictures.filter((item) => !item.component.values.material && !(hasLitPrefabs && isFromPrefab(item)));
  if (plain.length === 0) return null;
  const commands = (): Command[] =>
    plain.map((item) => ({ op: 'set', ...targetOf(item), field: 'material', value: LIT_MATERIAL }));
  return (
    <div className="card-section">
      <p className="faint">Sprites, tile maps and paths show light only through the lit material.</p>
      <Button icon="sparkles" onClick={() => editor.edit('Use the lit material', commands())}>
        Use it on {counted(plain.length, 'component')}
      </Button>
    </div>
  );
}

export function LightSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  const { object, component } = item;
  const mayCast =
    component?.values.lightType !== 'ambient' && !object.components.some(({ type }) => type?.name === 'shadows');
  const addShadows = (): unknown =>
    editor.edit('Add Shadows', [
      { op: 'addComponent', object: targetOf(item).object, value: fittedToProject(editor, { type: 'shadows' }) },
    ]);
  return (
    <>
      {mayCast && (
        <div className="card-section">
          <Button icon="eclipse" onClick={addShadows}>
            Cast shadows
          </Button>
        </div>
      )}
      <LitMaterialOffer />
    </>
  );
}
