import type { Finding } from '../../base/problem';
import { namesInList } from '../../document/schema/field-walk';
import { type Field, type FieldOf, field, type NameSet } from '../../document/schema/fields';

export const DEFAULT_GROUP = 'default';

/** What comes before a string that is compared with the group of a message or a hit, or is passed as a group. */
const BEFORE_GROUP =
  /(?:\b(?:other|own)_?group\s*[=~!]==?|\bphysics\.(?:set_?group|[gs]et_?maskbit)\s*\([^(),]*,)\s*(?:hash\s*\(\s*)?$/i;

export const GROUP_NAMES: NameSet = {
  namesIn: ({ collisionGroups }) => namesInList(groupsField as Field, collisionGroups, 'name'),
  isNameAfter: (source) => BEFORE_GROUP.test(source.slice(-200)),
};

export const groupField = (options: { doc: string; section?: string }): FieldOf<string> =>
  field.string(DEFAULT_GROUP, {
    ...options,
    widget: 'collisionGroup',
    refersTo: { names: GROUP_NAMES, in: 'project' },
  });

/** For a component whose field `when` can be "touched". */
export const touchingGroupField: FieldOf<string> = {
  ...groupField({ doc: 'The collision group that sets it off. Left empty, any does.' }),
  label: 'Touched by',
  default: '',
  shownWhen: ({ when }) => when === 'touched',
};

export interface CollisionGroup {
  name: string;
  ignores: string[];
}

export const groupsField: FieldOf<CollisionGroup[]> = field.list(
  field.record(
    {
      name: field.string('group', { doc: 'What collision objects, masks and scripts call it.' }),
      ignores: field.list(groupField({ doc: 'The name of a group.' }), {
        doc: 'The groups that it passes through. It is enough that one of the two lists the other.',
        itemLabel: 'Group',
      }),
    },
    { doc: 'One group.' },
  ),
  {
    doc: 'Named groups of bodies, and which of them collide.',
    itemLabel: 'Group',
    widget: 'collisionMatrix',
    format: 2,
  },
);

export const ignoreEachOther = (groups: readonly CollisionGroup[], a: string, b: string): boolean =>
  groups.some(({ name, ignores }) => (name === a && ignores.includes(b)) || (name === b && ignores.includes(a)));

export function groupFindings(groups: readonly CollisionGroup[]): Finding[] {
  const names = groups.map(({ name }) => name);
  return names.flatMap((name, i): Finding[] => {
    const field = `collisionGroups[${i}].name`;
    if (name === '') return [{ severity: 'error', field, message: `${field} is empty. Name the group.` }];
    if (names.indexOf(name) === i) return [];
    return [{ severity: 'error', field, message: `There is already a collision group "${name}". Rename one.` }];
  });
}
