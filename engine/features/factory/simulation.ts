import { followsDefold } from '../../compat/defold/rules';
import type { Simulation } from '../../world/feature';
import { HOSTED_WORLD } from '../../world/services';
import { continueLoading, paceWorld, receive, type SceneProxy, unload } from './proxy';
import { collectionProxyType } from './schema';

export const simulation: Simulation = {
  installGame: (game) =>
    game.services.provide(HOSTED_WORLD, (component) =>
      component.type === collectionProxyType.name ? (component as SceneProxy).state?.world : undefined,
    ),

  installWorld(world) {
    world.components.observe<SceneProxy['data'], SceneProxy['state']>(collectionProxyType, {
      message: (proxy, message) => receive(world, proxy, message),
      removed: (proxy) => unload(world, proxy),
    });
    world.addSystem('input', {
      name: 'proxy loads',
      run() {
        for (const proxy of [...world.components.all(collectionProxyType)] as SceneProxy[])
          continueLoading(world, proxy);
      },
    });
    // Under this rule, a loaded scene is paced just before it steps.
    if (followsDefold(world.game, 'loadedScenesUpdateFirst')) return;
    world.addSystem('lateUpdate', {
      name: 'proxy time',
      run() {
        for (const proxy of world.components.all(collectionProxyType) as SceneProxy[]) paceWorld(world, proxy);
      },
    });
  },
};
