import { isJsonArray, isJsonObject } from '@diorama/engine/base/json';
import { checkValues } from '@diorama/engine/document/schema/field-check';
import { liveData } from '@diorama/engine/document/schema/field-values';
import { lineType, type PathData, type PathPoint, pathType } from '@diorama/engine/features/path/schema';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { type Item, targetOf } from '../../core/selection';
import { Button } from '../../ui/controls';
import { cornerAt, reversed, smoothed, storedPoint } from './path-edits';

const EDITS: { text: string; label: string; edit(path: PathData): PathPoint[] }[] = [
  { text: 'Smooth', label: 'Smooth path', edit: (path) => path.points.map((_, i) => smoothed(path, i)) },
  {
    text: 'Straighten',
    label: 'Straighten path',
    edit: ({ points }) => points.map(({ position }) => cornerAt(position)),
  },
  { text: 'Reverse', label: 'Reverse path', edit: ({ points }) => reversed(points) },
];

/** Edits of the whole path, and how to make the others. */
export function PathSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  const values = item.component?.values ?? {};
  if (checkValues(pathType.storedFields, values).length > 0) return null;
  const apply = ({ label, edit }: (typeof EDITS)[number]): void => {
    const value = edit(liveData(pathType.fields, values) as object as PathData).map(storedPoint);
    editor.edit(label, [{ op: 'set', ...targetOf(item), field: 'points', value }]);
  };
  return (
    <div className="card-section">
      <p className="faint">Drag a hollow dot to add a point. Alt-click a point to make it smooth or a corner.</p>
      <div className="path-buttons">
        {EDITS.map((each) => (
          <Button key={each.text} onClick={() => apply(each)}>
            {each.text}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function FollowerSection(): ReactNode {
  return (
    <div className="card-section">
      <p className="faint">
        The path places this object, so the X and Y of its Position do nothing. Use Progress and Offset.
      </p>
    </div>
  );
}

/** For a line or a fill: offers a static body of the same shape. */
export function CollisionOffer({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  const type = item.component?.type?.name ?? '';
  const collides = item.object.components.some(
    ({ values: { shapes } }) =>
      isJsonArray(shapes) && shapes.some((shape) => isJsonObject(shape) && shape.type === type),
  );
  if (collides) return null;
  const width = Number(item.component?.values.width ?? lineType.fields.width.default);
  const shape = type === lineType.name ? { type, radius: width / 2 || 1 } : { type };
  const value = { type: 'collisionObject', bodyType: 'static', shapes: [shape] };
  const add = (): unknown =>
    editor.edit('Add collision', [{ op: 'addComponent', object: targetOf(item).object, value }]);
  return (
    <div className="card-section">
      <Button icon="shapes" onClick={add}>
        Add collision
      </Button>
    </div>
  );
}
