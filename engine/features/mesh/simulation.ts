import { bufferAt, REDRAW_BUFFER_USERS } from '../../assets/resource/state';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import { type MeshData, meshType } from './schema';

/** The last fault that was reported for it. */
type Mesh = Component<MeshData, string | undefined>;

export const simulation: Simulation = {
  installGame(game) {
    game.services.provide(REDRAW_BUFFER_USERS, (path) => {
      for (const { components } of game.worlds)
        for (const mesh of components.all(meshType)) if (mesh.data.vertices === path) components.redraw(mesh);
    });
  },

  /** A script can give a mesh a buffer that it cannot draw, which `check` never sees. */
  installWorld(world) {
    const { game } = world;
    const faultOf = ({ data: { vertices, positionStream } }: Mesh): string | undefined => {
      const buffer = vertices === '' ? undefined : bufferAt(game, vertices);
      if (!buffer)
        return vertices === '' ? undefined : `there is no buffer ${vertices}. Make it with resource.create_buffer.`;
      if (buffer.count === 0 || buffer.streams.some(({ name }) => name === positionStream)) return undefined;
      return `${vertices} has no stream "${positionStream}". Add one, or change its position_stream.`;
    };
    world.addSystem('view', {
      name: 'Meshes',
      run() {
        for (const mesh of world.components.all<MeshData, Mesh['state']>(meshType)) {
          const fault = faultOf(mesh);
          const message = (): string => `${world.idOf(mesh.entity)}#${mesh.id} draws nothing: ${fault}`;
          if (fault && fault !== mesh.state)
            game.problems.emit({ severity: 'error', file: world.options.path, message: message() });
          mesh.state = fault;
        }
      },
    });
  },
};
