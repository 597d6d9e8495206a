import { stateMachineType } from '@diorama/engine/features/state-machine/schema';
import type { FeatureEditor } from '../feature-editor';
import { MACHINE_PANEL, MachinePanel, MachineSection } from './MachinePanel';
import { MACHINE_WIDGETS } from './NameWidgets';
import { previewMachines } from './preview';

export const featureEditor: FeatureEditor = {
  widgets: MACHINE_WIDGETS,
  preparePreview: previewMachines,
  sections: { [stateMachineType.name]: MachineSection },
  panels: [
    {
      id: MACHINE_PANEL,
      title: 'State Machine',
      icon: 'workflow',
      component: MachinePanel,
      near: 'assets',
      height: 320,
    },
  ],
};
