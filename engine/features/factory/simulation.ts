import type { Simulation } from '../../world/feature';
import { paceWorld, receive, type SceneProxy, unload } from './proxy';
import { collectionProxyType } from './schema';

export const simulation: Simulation = {
  installWorld(world) {
    world.components.observe<SceneProxy['data'], SceneProxy['state']>(collectionProxyType, {
      message: (proxy, message) => receive(world, proxy, message),
      removed: (proxy) => unload(world, proxy),
    });
    world.addSystem('lateUpdate', {
      name: 'proxy time',
      run() {
        for (const proxy of world.components.all(collectionProxyType) as SceneProxy[]) paceWorld(world, proxy);
      },
    });
  },
};
