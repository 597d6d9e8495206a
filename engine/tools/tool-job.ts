import type { Json, JsonObject } from '../base/json';
import type { Problem } from '../base/problem';
import type { AssetSource } from '../bundle/asset-memo';
import { type Build, buildBundle } from '../bundle/build';
import type { DescribedObject } from '../document/model/scene-description';
import type { ProjectIndex } from '../document/project-index';
import type { Bundle } from '../world/bundle';

/** All that one run of a project's own editor command is given. */
export interface ToolJob {
  bundle: Bundle;
  file: string;
  /** Of its export. */
  name: string;
  seed: number;
  parameters: JsonObject;
  scene: { path: string; objects: DescribedObject[] };
  /** Ids. */
  selection: string[];
  files: string[];
  /** Of every document, by path. They are large, and are sent only to a tool that has asked for one. */
  texts?: Record<string, string>;
}

/** With `needsTexts` it has come to nothing, and is to be run again with them. */
export type ToolOutcome = { log: string[] } & ({ commands: Json[] } | { problem: Problem } | { needsTexts: true });

/** The tool's module and what that imports, and no scene. Only an error in those files is in `problems`. */
export async function buildTool(index: ProjectIndex, assets: AssetSource, file: string): Promise<Build> {
  const scene = [...index.project.files].find(([, { kind }]) => kind === 'scene')?.[0];
  const { readAsset, describeAssets } = assets;
  const { bundle, problems } = await buildBundle(index, {
    readAsset,
    describeAssets,
    scene,
    preview: { objects: [] },
    alsoCarry: [file],
  });
  const used = new Set([file]);
  for (const path of used)
    for (const other of bundle?.uses[path] ?? []) if (/\.(ts|[cm]?js)$/.test(other)) used.add(other);
  const errors = problems.filter((each) => each.severity === 'error' && (!bundle || used.has(each.file)));
  return { bundle: errors.length > 0 ? undefined : bundle, problems: errors };
}
