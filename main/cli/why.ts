import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { WhyReport } from '@diorama/engine/debug/list-changes';
import { flatId } from '@diorama/engine/document/model/ids';
import { showValue } from '@diorama/engine/replay/expectations';
import type { ProjectSource } from '../projects/load';
import { countOf, failedReport, type Report } from './report';
import { loadPlay, type RunArguments, runConfined } from './run';

export interface WhyArguments extends RunArguments {
  /** Either this, or `object` and `field`. */
  store?: string;
  object?: string;
  field?: string;
  component?: string;
  from?: number;
}

function describeChange(change: WhyReport['changes'][number]): string {
  const cause = 'file' in change ? `${change.file}:${change.line}` : `the engine (${change.system})`;
  return `step ${change.frame}: ${showValue(change.before)} -> ${showValue(change.after)} by ${cause}`;
}

export async function why(source: ProjectSource, options: WhyArguments): Promise<Report> {
  const { bundle, replay, problems } = await loadPlay(source, options);
  if (!bundle) return failedReport('why', problems);
  const { frames, seed, from, store, field = '' } = options;
  const [object, component = options.component] = (options.object ?? '').split('#');
  const subject = store
    ? { id: '', path: [store] }
    : { id: flatId(object), component, path: parseFieldPath(field).map(String) };
  const name = store ? `The store's ${store}` : `${subject.id}${component ? `#${component}` : ''} ${field}`;
  const report = await runConfined(bundle, { why: { frames, seed, replay, from, subject } }, options);
  const { changes } = report;
  const result = { changes, problems: [...problems, ...report.problems] };
  const summary = `${name} changed ${countOf(changes.length, 'time')}.`;
  const hasFailed = changes.length === 0 && report.problems.some(({ severity }) => severity === 'error');
  return { result, lines: hasFailed ? [] : [...changes.map(describeChange), summary] };
}
