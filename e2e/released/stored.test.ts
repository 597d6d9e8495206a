// What users stored with each release must open whole, and play as it did.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem } from '@diorama/engine/base/problem';
import { projectInMemory } from '@diorama/engine/catalog/memory-project';
import { importFeatures } from '@diorama/engine/catalog/simulations';
import { formatFile } from '@diorama/engine/document/io/project-file';
import { openProject } from '@diorama/engine/index';
import { testReplayFile } from '@diorama/engine/replay/replay-files';
import { testReplay } from '@diorama/engine/replay/replay-test';
import { SPINE_RUNTIME } from '@diorama/engine/testing/extensions';
import { describe, expect, it } from 'vitest';
import { BackupStore } from '../../main/projects/backups';
import { UserConfig } from '../../main/projects/user-config';
import { RELEASES } from './releases';

function filesUnder(dir) {
  const paths = readdirSync(dir, { recursive: true }).filter((path) => statSync(join(dir, path)).isFile());
  const entries = paths.map((path) => [`/${path.replaceAll('\\', '/')}`, readFileSync(join(dir, path))]);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

describe.each(Object.keys(RELEASES))('release %s', (version) => {
  const root = join(import.meta.dirname, version);
  const names = readdirSync(join(root, 'projects'));
  // Spine's licence has each user bring its runtime, so no project here holds it.
  const projectFiles = (name) => ({ ...filesUnder(join(root, 'projects', name)), '/spine-core.min.js': SPINE_RUNTIME });

  it('has not been edited', () => {
    const hash = createHash('sha256');
    for (const [path, bytes] of Object.entries(filesUnder(root)))
      hash.update(`${path} ${bytes.length}\n`).update(bytes);
    expect(hash.digest('hex')).toBe(RELEASES[version]);
  });

  it('uses every type of file and of component that it had', () => {
    const used = new Set();
    for (const name of names) {
      const { project, index } = projectInMemory(projectFiles(name));
      for (const path of project.files.keys()) {
        used.add(`file *${project.registry.fileType(path)?.suffix}`);
        for (const { components } of index.scene(path)?.descendants() ?? [])
          for (const { type } of components) used.add(`component ${type.name}`);
      }
    }
    const offered = readFileSync(join(root, 'surface.txt'), 'utf8').match(/^(file|component) .*/gm);
    expect(offered.filter((line) => !used.has(line))).toEqual([]);
  });

  describe.each(names)('project %s', (name) => {
    const files = projectFiles(name);
    const { replay, report } = JSON.parse(readFileSync(join(root, 'expected', `${name}.json`), 'utf8'));

    it('opens with no problem, and saves to the same bytes', () => {
      const { project, problems } = openProject(files);
      expect(problems().map(describeProblem)).toEqual([]);
      expect(project.pendingSaves()).toEqual([]);
      const documents = [...project.files].filter(([, { kind }]) => kind !== 'asset');
      expect(Object.fromEntries(documents.map(([path, file]) => [path, formatFile(file)]))).toEqual(
        Object.fromEntries(documents.map(([path]) => [path, String(files[path])])),
      );
    });

    it('plays to the same positions and log', async () => {
      const { hash: _, ...played } = await openProject(files).run({
        frames: report.frame,
        replay: JSON.parse(files[replay]),
      });
      // Through JSON, as the expected report has been, which makes -0 a plain 0.
      expect(JSON.parse(JSON.stringify(played))).toEqual(report);
    });

    it('passes its replay', async () => {
      const { index, readAsset } = projectInMemory(files);
      const play = async (bundle, input) => testReplay(bundle, await importFeatures(bundle.features), input);
      const { frame, failure, wasPlayed } = await testReplayFile(index, replay, { readAsset, play });
      expect({ frame, failure, wasPlayed }).toEqual({ frame: report.frame, failure: undefined, wasPlayed: true });
    });
  });

  it('keeps its preferences, recent projects and backups', async () => {
    const config = new UserConfig(join(root, 'config'));
    expect(await config.preferences()).toMatchObject({ theme: 'light', shortcuts: { 'file.save': ['Mod+Shift+S'] } });
    expect(await config.recentDirs()).toEqual(['/games/frozen']);
    const [backup] = await new BackupStore(join(root, 'config')).list('/games/frozen');
    expect(backup.files).toMatchObject([{ path: '/hero.lua', text: 'print("unsaved")\n' }, { base64: 'AQID' }]);
  });
});
