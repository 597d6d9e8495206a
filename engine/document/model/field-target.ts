import type { FieldTarget } from '../schema/fields';
import type { ResolvedComponent, ResolvedObject } from './expansion';

/** The component of `object` that a target names by its id, or else by its type. */
export function componentOfTarget(
  object: ResolvedObject | undefined,
  { component, type }: Pick<FieldTarget, 'component' | 'type'>,
): ResolvedComponent | undefined {
  return object?.components.find((each) =>
    component === '' ? type !== undefined && each.type?.name === type : each.id === component,
  );
}
