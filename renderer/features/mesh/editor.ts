import { bufferAt } from '@diorama/engine/assets/resource/state';
import { invert, transformPoint } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { type MeshData, meshType } from '@diorama/engine/features/mesh/schema';
import { roundTo } from '../../viewport/geometry';
import type { Gizmo, GizmoSubject, Handle } from '../../viewport/gizmo';
import type { FeatureEditor } from '../feature-editor';
import { MeshSection } from './MeshSection';

const COLOR = '#8fd0ff';
/** With more vertices than this, handles would only be in each other's way. */
const MAX_VERTICES_WITH_HANDLES = 96;

/** One for each place where there are vertices. It moves them all, in the buffer's file. */
function vertexHandles({ preview, component: { data }, matrix }: GizmoSubject<MeshData>): Handle[] {
  const { count = 0, streams = [] } = bufferAt(preview.game, data.vertices) ?? {};
  const index = streams.findIndex(({ name }) => name === data.positionStream);
  const [stream, fromWorld] = [streams[index], invert(matrix)];
  if (!stream || stream.count < 2 || !fromWorld || count > MAX_VERTICES_WITH_HANDLES) return [];
  const stored = (preview.game.bundle.data[data.vertices].streams as { data: number[] }[])[index].data;
  const pointAt = (vertex: number): number[] => stored.slice(vertex * stream.count, (vertex + 1) * stream.count);
  const places = new Map(Array.from({ length: count }, (_, vertex) => [String(pointAt(vertex)), pointAt(vertex)]));
  return Array.from(places, ([key, [x, y, z]]): Handle => {
    const [worldX, worldY, worldZ] = transformPoint(matrix, x, y, z);
    const commands = (to: Vec2): Command[] => {
      const moved = transformPoint(fromWorld, ...to, worldZ).map((part) => roundTo(part, 0.01));
      const value = stored.map((old, i) =>
        String(pointAt(Math.floor(i / stream.count))) === key ? (moved[i % stream.count] ?? old) : old,
      );
      return [{ op: 'setData', file: data.vertices, field: `streams[${index}].data`, value }];
    };
    return { point: [worldX, worldY], color: COLOR, label: 'Vertex', commands };
  });
}

const gizmo: Gizmo<MeshData> = {
  type: meshType.name,
  marker: { icon: 'M12 3L2 20h20zM12 3v17', color: COLOR },
  handles: vertexHandles,
};

export const featureEditor: FeatureEditor = { gizmos: [gizmo], sections: { [meshType.name]: MeshSection } };
