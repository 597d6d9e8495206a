import type { Simulation } from '../../world/feature';
import { GUI_ARRANGER, type GuiScope } from '../gui/api';
import { arrangeNodes } from './arrange';
import { fitSafeAreas } from './safe-area';
import { type Containers, LAYOUT } from './service';

function arrange(scope: GuiScope, containers?: Containers): boolean {
  if (![...scope.state.nodes.values()].some(({ extras }) => extras)) return false;
  const hasMoved = fitSafeAreas(scope);
  return arrangeNodes(scope, containers) || hasMoved;
}

export const simulation: Simulation = {
  installGame({ services }) {
    services.provide(LAYOUT, arrange);
    services.provide(GUI_ARRANGER, (scope) => arrange(scope));
  },
};
