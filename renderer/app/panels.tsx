import type { ReactNode } from 'react';
import type { PanelDefinition } from '../core/contribution-points';
import { LOCAL_HISTORY_PANEL } from '../core/local-history';
import { MANUAL_PANEL } from '../core/manual';
import { ConsolePrompt } from '../game/debug/ConsolePrompt';
import { DebuggerPanel } from '../game/debug/DebuggerPanel';
import { DEBUGGER_PANEL } from '../game/debug/debug-controller';
import { LiveSwitch } from '../game/LiveControls';
import { LiveOutline } from '../game/LiveOutline';
import { LiveProperties } from '../game/LiveProperties';
import { ProfilerPanel } from '../game/ProfilerPanel';
import { ReplaysPanel } from '../game/ReplaysPanel';
import { AssetsPanel } from '../panels/assets/AssetsPanel';
import { ConsolePanel } from '../panels/console/ConsolePanel';
import { HistoryPanel } from '../panels/history/HistoryPanel';
import { LocalHistoryPanel } from '../panels/local-history/LocalHistoryPanel';
import { Manual } from '../panels/manual/Manual';
import { OutlinePanel } from '../panels/outline/OutlinePanel';
import { ProblemsPanel } from '../panels/problems/ProblemsPanel';
import { PropertiesPanel } from '../panels/properties/PropertiesPanel';
import { SearchPanel } from '../panels/search/SearchPanel';
import { SEARCH_PANEL } from '../panels/search/search-action';
import { FEATURE_EDITORS } from './feature-editors';

const Outline = (): ReactNode => <OutlinePanel header={<LiveSwitch />} GameTree={LiveOutline} />;
const Console = (): ReactNode => <ConsolePanel prompt={<ConsolePrompt />} />;
const Properties = (): ReactNode => <PropertiesPanel ofGame={<LiveProperties />} />;

export const PANELS: readonly PanelDefinition[] = [
  { id: 'outline', title: 'Outline', icon: 'list-tree', component: Outline, near: 'outline' },
  { id: 'properties', title: 'Properties', icon: 'sliders-horizontal', component: Properties, near: 'properties' },
  { id: 'assets', title: 'Assets', icon: 'folder', component: AssetsPanel, near: 'console' },
  { id: 'console', title: 'Console', icon: 'terminal', component: Console, near: 'assets' },
  { id: 'problems', title: 'Problems', icon: 'circle-exclamation-point', component: ProblemsPanel, near: 'assets' },
  { id: SEARCH_PANEL, title: 'Search', icon: 'text-search', component: SearchPanel, near: 'assets', height: 240 },
  { id: 'history', title: 'History', icon: 'undo-dot', component: HistoryPanel, near: 'assets' },
  {
    id: LOCAL_HISTORY_PANEL,
    title: 'Local History',
    icon: 'rotate-ccw-clock',
    component: LocalHistoryPanel,
    near: 'assets',
    height: 300,
  },
  { id: DEBUGGER_PANEL, title: 'Debugger', icon: 'bug', component: DebuggerPanel, near: 'outline', sidebarWidth: 300 },
  { id: 'profiler', title: 'Profiler', icon: 'gauge', component: ProfilerPanel, near: 'assets' },
  { id: 'replays', title: 'Replays', icon: 'flask-conical', component: ReplaysPanel, near: 'assets' },
  { id: MANUAL_PANEL, title: 'Manual', icon: 'book-open', component: Manual, near: 'assets' },
  ...FEATURE_EDITORS.flatMap(({ panels = [] }) => panels),
];
