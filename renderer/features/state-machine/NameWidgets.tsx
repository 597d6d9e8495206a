import { atlasFields } from '@diorama/engine/assets/atlas/format';
import { CLIP_NAMES } from '@diorama/engine/assets/atlas/names';
import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import type { Json, JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import { soundValues } from '@diorama/engine/document/checks/validation';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { componentOfTarget } from '@diorama/engine/document/model/field-target';
import { flatId, splitAddress } from '@diorama/engine/document/model/ids';
import { namesInList } from '@diorama/engine/document/schema/field-walk';
import { animatorType } from '@diorama/engine/features/animator/schema';
import { HEADINGS } from '@diorama/engine/features/state-machine/directions';
import { PARAMETER_NAMES, playerTarget, STATE_NAMES, type State } from '@diorama/engine/features/state-machine/fields';
import { actionsIn } from '@diorama/engine/scripting/stdlib/input/project-actions';
import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';
import { SuggestingWidget } from '../../fields/SuggestingWidget';
import { StringWidget } from '../../fields/simple-widgets';

const valuesOf = (binding: Binding): JsonObject => binding.subjects[0].values;
const siblingsOf = (binding: Binding): JsonObject =>
  valueAt(valuesOf(binding), parseFieldPath(binding.path).slice(0, -1)) as JsonObject;

/** An object of the machine's scene, or with no id its own. Undefined for a machine in a file or in a running game. */
function objectNamed({ editor, targets }: Binding, id: Json | undefined): ResolvedObject | undefined {
  return targets && editor.scene?.byId(flatId(String(id ?? '')) || splitAddress(targets[0])[0]);
}

/** What the machine's sprite or animator can play. `withFrames` adds an atlas's single frames after its animations. */
export function animationsFor(binding: Binding, plays: State['plays'], withFrames = false): string[] | undefined {
  const target = playerTarget({ plays }, valuesOf(binding));
  const values = componentOfTarget(objectNamed(binding, target.object), target)?.values;
  if (!values) return undefined;
  if (plays === 'clip') return [...namesInList(animatorType.fields.clips, values.clips, 'name').values()];
  const atlas = soundValues(binding.editor.project, rooted(String(values.atlas ?? ''))) ?? {};
  const animations = namesInList(atlasFields.animations, atlas.animations, 'name').values();
  return [...new Set([...animations, ...(withFrames ? CLIP_NAMES.namesIn(atlas).values() : [])])];
}

function componentsFor(binding: Binding): string[] | undefined {
  // The records of the sprite and of the animator are named after their types.
  const [record] = parseFieldPath(binding.path);
  const components = objectNamed(binding, siblingsOf(binding).object)?.components;
  return components?.filter(({ type }) => record === 'parameters' || type?.name === record).map(({ id }) => id);
}

/** By widget: the names to choose from. Undefined where they cannot be known. */
const NAMES: Record<string, (binding: Binding) => Iterable<string> | undefined> = {
  machineState: (binding) => STATE_NAMES.namesIn(valuesOf(binding)).values(),
  machineParameter: (binding) => PARAMETER_NAMES.namesIn(valuesOf(binding)).values(),
  machineAction: ({ editor }) => actionsIn(editor.project),
  machineAnimation: (binding) =>
    binding.targets && (animationsFor(binding, siblingsOf(binding).plays as State['plays'], true) ?? []),
  machineComponent: componentsFor,
};

/** What leaving a field empty means, where that is not "none". */
function blankOf({ path }: Binding): string | undefined {
  const name = String(parseFieldPath(path).at(-1));
  if (['start', 'facing', 'sprite.component', 'animator.component'].some((each) => each === name || each === path))
    return 'The first';
  return path.startsWith('states') && name in HEADINGS ? 'Automatic' : undefined;
}

function NameWidget({ binding }: { binding: Binding }): ReactNode {
  const names = NAMES[binding.field.widget ?? ''](binding);
  if (!names) return <StringWidget binding={binding as Binding<unknown> as Binding<string>} />;
  return <NameSelect binding={binding} blank={blankOf(binding)} names={Array.from(names, (name) => ({ name }))} />;
}

function PropertyWidget({ binding }: { binding: Binding }): ReactNode {
  const names = (): string[] => {
    const { object, component } = siblingsOf(binding);
    const type = objectNamed(binding, object)?.components.find(({ id }) => id === component)?.type;
    if (!type) return ['position.x', 'position.y', 'euler.z'];
    const fields = Object.entries(type.fields).filter(([, { kind }]) => kind === 'number' || kind === 'boolean');
    return [...new Set([...(type.readings ?? []), ...fields.map(([name]) => name)])];
  };
  return <SuggestingWidget binding={binding} names={names} />;
}

export const MACHINE_WIDGETS = {
  ...Object.fromEntries(Object.keys(NAMES).map((widget) => [widget, NameWidget])),
  machineProperty: PropertyWidget,
};
