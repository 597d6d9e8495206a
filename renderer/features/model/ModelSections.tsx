import type { Model } from '@diorama/engine/assets/gltf/model';
import { clipsOf } from '@diorama/engine/assets/gltf/read';
import { boxAround, boxesOf } from '@diorama/engine/features/model/deform';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { type Item, targetOf } from '../../core/selection';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';
import { Button } from '../../ui/controls';
import { counted } from '../../ui/format';
import { useModels } from './use-model';

/** glTF is in metres and a scene in pixels, so a model below this size is offered the other. */
const [SPECK_SIZE, FITTED_SIZE] = [24, 200];

const isModel = (loaded: Model | string | undefined): loaded is Model => typeof loaded === 'object';
const brief = (value: number): number => Number(value.toPrecision(3));

function sidesOf(model: Model): number[] {
  const box = boxAround(boxesOf(model));
  return box ? box.max.map((most, i) => most - box.min[i]) : [0, 0, 0];
}

function summaryOf(model: Model): string {
  const corners = model.nodes
    .flatMap(({ primitives }) => primitives)
    .reduce((sum, { indices, isLines }) => sum + (isLines ? 0 : indices.length), 0);
  const size = `${sidesOf(model).map(brief).join(' × ')} units`;
  // With no-break spaces, a line ends between two facts and not after a number.
  return [size, counted(corners / 3, 'triangle'), counted(model.clips.size, 'animation')]
    .map((fact) => fact.replaceAll(' ', '\u00a0'))
    .join(', ');
}

export function ModelPreview({ path, children }: { path: unknown; children?: ReactNode }): ReactNode {
  const [model] = useModels([path]);
  if (!model) return null;
  return (
    <div className="card-section">
      {isModel(model) ? <p className="faint">{summaryOf(model)}</p> : <p className="severity-error">{model}</p>}
      {children}
    </div>
  );
}

export function ModelSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  const { mesh, scale } = item.component?.values ?? {};
  const [model] = useModels([mesh]);
  const size = isModel(model) ? Math.max(...sidesOf(model)) : 0;
  const isSpeck = size > 0 && size < SPECK_SIZE && scale === undefined && item.object.values.scale === undefined;
  const fit = (): unknown =>
    editor.edit('Scale the model', [
      { op: 'set', ...targetOf(item), field: 'scale', value: [0, 0, 0].fill(brief(FITTED_SIZE / size)) },
    ]);
  return (
    <ModelPreview path={mesh}>
      {isSpeck && (
        <Button icon="scaling" onClick={fit}>
          Scale to {FITTED_SIZE} pixels
        </Button>
      )}
    </ModelPreview>
  );
}

export function AnimationWidget({ binding }: { binding: Binding }): ReactNode {
  const { mesh, animationFiles } = binding.subjects[0].values;
  const [model, ...others] = useModels([mesh, animationFiles].flat());
  const clips = isModel(model) ? [...clipsOf(model, others.filter(isModel))] : undefined;
  return (
    <NameSelect
      binding={binding}
      names={clips?.map(([name, { duration }]) => ({ name, detail: `${brief(duration)} s` }))}
    />
  );
}

export function SurfaceWidget({ binding }: { binding: Binding }): ReactNode {
  const [model] = useModels([binding.subjects[0].values.mesh]);
  const names = isModel(model)
    ? new Set(model.nodes.flatMap(({ primitives }) => primitives.map(({ finish }) => finish.name)))
    : undefined;
  return <NameSelect binding={binding} names={names && Array.from(names, (name) => ({ name }))} />;
}
