import { jsonEqual, own } from '../../base/json';
import { NO_ENTITY } from '../../world/entity';
import type { Simulation } from '../../world/feature';
import { dataOfSpec } from '../../world/instantiate';
import type { World } from '../../world/world';
import { stepAnimations } from './animation';
import { announceLayout, createState, followEdit, planOf, switchLayout } from './build';
import { playEffect, stepEffects } from './effects';
import { GUI_ARRANGER } from './extensions';
import { deleteNode, type Gui, type GuiState, guisIn, isActive, nextSerial } from './nodes';
import { fitToPicture, stepFlipbook } from './pictures';
import { closestLayout, planOfScene } from './plan';
import { type GuiData, guiType } from './types';

/** The scripts of the file itself run under the GUI's address. Those of its templates do not run. */
function hostScripts(world: World, gui: Gui): void {
  const { game } = world;
  for (const { id, components } of game.bundle.scenes[gui.data.file].objects) {
    for (const spec of id.lastIndexOf('/') === 0 ? components : []) {
      const type = game.findComponentType(spec.type);
      if (typeof type?.file?.template === 'string' && !spec.disabled)
        world.components.addGuest(
          gui,
          type,
          dataOfSpec(game, spec, () => NO_ENTITY),
        );
    }
  }
}

function arrange(world: World, gui: Gui): void {
  const arranger = world.game.services.find(GUI_ARRANGER);
  if (arranger?.({ world, gui, state: gui.state }, () => nextSerial(world))) world.components.redraw(gui);
}

function open(world: World, gui: Gui): void {
  const { bundle, state } = world.game;
  const { designSize } = bundle.settings;
  const plan = planOf(world, gui);
  const layout =
    plan.settings.layoutChoice === 'byScript' ? '' : closestLayout(plan.settings, designSize, state.input.screen);
  gui.state = createState(plan, layout, designSize, state.input.screen, () => nextSerial(world));
  for (const node of gui.state.nodes.values()) {
    fitToPicture(bundle, gui.state, node);
    if (node.autoplay) playEffect(world, gui, node);
  }
  arrange(world, gui);
  hostScripts(world, gui);
}

function followScreen(world: World, gui: Gui): void {
  const { screen } = world.game.state.input;
  const { state } = gui;
  if (state.screen[0] === screen[0] && state.screen[1] === screen[1]) return;
  state.screen = [...screen];
  world.components.redraw(gui);
  if (state.settings.layoutChoice !== 'byScript')
    switchLayout(world, gui, closestLayout(state.settings, world.game.bundle.settings.designSize, screen));
}

function step(world: World, gui: Gui, dt: number): void {
  const { state } = gui;
  stepAnimations(world, gui, dt);
  for (const node of [...state.nodes.values()]) {
    if (!state.nodes.has(node.handle)) continue;
    if (node.atlas !== '' && !node.flipbook.isDone && isActive(state, node)) stepFlipbook(world, gui, node, dt);
    if (node.effects.length > 0) stepEffects(world, gui, node);
  }
}

function deleteDoomed(world: World, gui: Gui): void {
  const { state } = gui;
  if (!state.doomed) return;
  for (const handle of state.doomed) {
    const node = state.nodes.get(handle);
    if (node) deleteNode(world, state, node);
  }
  state.doomed = undefined;
  world.components.redraw(gui);
}

export const simulation: Simulation = {
  installWorld(world) {
    world.components.observe<GuiData, GuiState>(guiType, {
      added: (gui) => open(world, gui),
      started(gui) {
        if (gui.state.layout !== '') announceLayout(world, gui, '');
      },
    });
    world.addSystem('input', {
      name: 'GUI layouts',
      run() {
        for (const gui of guisIn(world)) followScreen(world, gui);
      },
    });
    world.addSystem('animate', {
      name: 'GUI',
      run() {
        for (const gui of [...guisIn(world)]) if (gui.enabled) step(world, gui, world.dtOf(gui.entity));
      },
    });
    world.addSystem('view', {
      name: 'GUI arrangement',
      run() {
        for (const gui of guisIn(world)) {
          deleteDoomed(world, gui);
          if (gui.enabled) arrange(world, gui);
        }
      },
    });
  },

  reload(game, { previous }) {
    for (const world of game.worlds) {
      for (const gui of guisIn(world)) {
        const before = own(previous.scenes, gui.data.file);
        if (before && !jsonEqual(before, game.bundle.scenes[gui.data.file]))
          followEdit(world, gui, planOfScene(game, before));
        // A game that is paused takes no step that would.
        arrange(world, gui);
      }
    }
  },
};
