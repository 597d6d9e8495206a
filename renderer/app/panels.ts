import type { PanelDefinition } from '../features/feature-editor';
import { ProfilerPanel } from '../game/ProfilerPanel';
import { ReplaysPanel } from '../game/ReplaysPanel';
import { AssetsPanel } from '../panels/assets/AssetsPanel';
import { ConsolePanel } from '../panels/console/ConsolePanel';
import { HistoryPanel } from '../panels/history/HistoryPanel';
import { OutlinePanel } from '../panels/outline/OutlinePanel';
import { ProblemsPanel } from '../panels/problems/ProblemsPanel';
import { PropertiesPanel } from '../panels/properties/PropertiesPanel';
import { FEATURE_EDITORS } from './feature-editors';

export const PANELS: readonly PanelDefinition[] = [
  { id: 'outline', title: 'Outline', icon: 'list-tree', component: OutlinePanel, near: 'outline' },
  { id: 'properties', title: 'Properties', icon: 'sliders-horizontal', component: PropertiesPanel, near: 'properties' },
  { id: 'assets', title: 'Assets', icon: 'folder', component: AssetsPanel, near: 'console' },
  { id: 'console', title: 'Console', icon: 'terminal', component: ConsolePanel, near: 'assets' },
  { id: 'problems', title: 'Problems', icon: 'circle-exclamation-point', component: ProblemsPanel, near: 'assets' },
  { id: 'history', title: 'History', icon: 'undo-dot', component: HistoryPanel, near: 'assets' },
  { id: 'profiler', title: 'Profiler', icon: 'gauge', component: ProfilerPanel, near: 'assets' },
  { id: 'replays', title: 'Replays', icon: 'flask-conical', component: ReplaysPanel, near: 'assets' },
  ...FEATURE_EDITORS.flatMap(({ panels = [] }) => panels),
];
