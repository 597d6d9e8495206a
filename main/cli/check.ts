import type { Problem } from '@diorama/engine/base/problem';
import { describeAll, problemsOfAsset } from '@diorama/engine/bundle/asset-memo';
import { buildBundle } from '@diorama/engine/bundle/build';
import { textureBudgetProblems } from '@diorama/engine/bundle/texture-budget';
import { inspectAsset } from '@diorama/engine/document/checks/asset-check';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import { repeatedKeys } from '@diorama/engine/document/checks/repeated-keys';
import { type LoadedProject, loadProject, type ProjectSource } from '../projects/load';
import { typeProblems } from '../typecheck/type-problems';
import { countOf, type Report } from './report';

/** What is wrong inside each asset, and with how a scene uses its assets. */
async function problemsOfAssets({ folder: { assets }, project, index }: LoadedProject): Promise<Problem[]> {
  const paths = [...project.files.keys()];
  const described = await describeAll(
    project,
    assets,
    paths.filter((path) => project.registry.assetType(path)?.loadsWithScene),
  );
  const problems: Problem[] = [];
  for (const path of paths) {
    const known = described.get(path);
    if (known && 'entry' in known) problems.push(...problemsOfAsset(path, known));
    else problems.push(...(await inspectAsset(project, path, assets.readAsset)).problems);
  }
  const { bundle } = await buildBundle(index, assets);
  if (!bundle) return problems;
  const scenes = Object.keys(bundle.scenes).flatMap((path) => index.scene(path) ?? []);
  const ofScenes = project.registry.features.flatMap(({ checkBuilt }) =>
    scenes.flatMap((scene) => checkBuilt?.(scene, bundle) ?? []),
  );
  return [...problems, ...textureBudgetProblems(bundle), ...withLines(project, ofScenes)];
}

export async function check(source: ProjectSource, { types = false } = {}): Promise<Report> {
  const loaded = await loadProject(source);
  const { project, index } = loaded;
  const ofAssets = await problemsOfAssets(loaded);
  const ofTypes = types ? await typeProblems(loaded.folder.dir, project) : [];
  const problems = [...withLines(project, index.problems()), ...repeatedKeys(project), ...ofAssets, ...ofTypes];
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const found = `${countOf(errors, 'error')}, ${countOf(problems.length - errors, 'warning')}`;
  return { result: { problems }, lines: [`Checked ${countOf(project.files.size, 'file')}: ${found}.`] };
}
