import { AssetsPanel } from '../assets/AssetsPanel';
import { ConsolePanel } from '../console/ConsolePanel';
import type { PanelDefinition } from '../features/feature-editor';
import { FEATURE_EDITORS } from '../features/feature-editors';
import { HistoryPanel } from '../history/HistoryPanel';
import { ProfilerPanel } from '../live/ProfilerPanel';
import { OutlinePanel } from '../outline/OutlinePanel';
import { ProblemsPanel } from '../problems/ProblemsPanel';
import { PropertiesPanel } from '../properties/PropertiesPanel';
import { ReplaysPanel } from '../replay/ReplaysPanel';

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
