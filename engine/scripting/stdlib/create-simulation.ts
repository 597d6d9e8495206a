import { followsDefold } from '../../compat/defold/rules';
import { SCRIPT_PROPERTIES } from '../../replay/script-properties';
import type { Simulation } from '../../world/feature';
import type { ScriptApi } from '../api/api';
import { storedForm, toScriptValue } from '../api/field-values';
import { ScriptRuntime } from '../api/runtime';
import { SCRIPT_RUNTIME } from '../api/service';
import { stepAnimations } from './animation';
import { deliverAnswers } from './services';
import { stepTimers } from './timer';
import { tellWindowListener } from './window';

/** `apis` are those of every feature, so that calling one which the game lacks fails with a reason. */
export const createSimulation = (apis: readonly ScriptApi[]): Simulation => ({
  installGame(game) {
    const declared = apis.flatMap(({ declaredApis }) => declaredApis?.(game.bundle) ?? []);
    const runtime = new ScriptRuntime(game, [...apis, ...declared]);
    game.services.provide(SCRIPT_RUNTIME, runtime);
    if (followsDefold(game, 'someComponentsStayEnabled'))
      game.typesIgnoringDisable = ['script', 'sound', 'particleFx', 'factory', 'collectionFactory'];
    game.services.provide(SCRIPT_PROPERTIES, (world, component, name, field) => {
      const { entity, id } = component;
      const property = runtime.specialProperty({ world, entity, component }, name);
      return (
        property && {
          get: () => storedForm(field, property.get()),
          set: (live) => property.set(toScriptValue({ game, world, entity, component: id }, field, live)),
        }
      );
    });
  },

  installWorld(world) {
    world.addSystem('input', { name: 'window listener', run: () => tellWindowListener(world) });
    world.addSystem('input', { name: 'answers', run: () => deliverAnswers(world) });
    world.addSystem('animate', { name: 'animations', run: () => stepAnimations(world) });
    // The languages come after this feature in the catalog, so their systems of the phase follow.
    const phase = followsDefold(world.game, 'timersComeBeforeUpdate') ? 'update' : 'animate';
    world.addSystem(phase, { name: 'timers', run: () => stepTimers(world) });
  },
});
