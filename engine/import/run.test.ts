import { gzipSync, zlibSync } from 'fflate';
import { expect, it } from 'vitest';
import { pathFault } from '../base/paths';
import { importFiles } from '../testing/imports';
import { type Importer, ImportJob } from './job';
import { memorySource, resolveSource, safeName } from './source';

const PNG = Buffer.from('89504e470d0a1a0a0000000d494844520000004000000010', 'hex');

/** Each line of an album names a picture. */
const album: Importer = {
  label: 'Album',
  suffixes: ['.txt'],
  recognizes: (text) => text.startsWith('album'),
  async run(job, path) {
    for (const line of (await job.readText(path)).split('\n').slice(1)) await job.copyImage(resolveSource(path, line));
    job.unsupported(path, 'Captions.');
  },
};
const options = { importers: [album] };

it('takes each file of a folder whole or not at all, and copies only pictures', async () => {
  const sources = {
    '/in/a/good.txt': 'album\n..\\art\\x.png\nx.png',
    '/in/a/x.png': PNG,
    '/in/art/x.png': PNG,
    '/in/bad.txt': 'album\nart/x.png\n../notes.png',
    '/in/readme.txt': 'words',
    '/notes.png': 'not a picture',
  };
  const { files, problems, unsupported } = await importFiles(sources, '/in', options);
  expect([...files.keys()]).toEqual(['/imported/good/x.png', '/imported/good/x2.png']);
  expect(problems).toMatchObject([{ severity: 'error', file: '/notes.png' }]);
  expect(unsupported).toEqual([{ severity: 'warning', file: '/a/good.txt', message: 'Captions.' }]);
});

it('says what it can import, or that the file is missing', async () => {
  const messageFor = async (path) => (await importFiles({ '/a.txt': 'words' }, path, options)).problems[0].message;
  expect(await messageFor('/a.txt')).toBe('This file cannot be imported. These can: Album.');
  expect(await messageFor('/b.txt')).toContain('does not exist');
});

it('keeps every name inside the project', () => {
  const job = new ImportJob(memorySource(new Map()), '/', '/imported/a/');
  for (const name of ['..', '../../x', 'C:\\x', '', 'nul', 'a. ', 'node_modules', '\0'])
    expect([name, pathFault(`/${safeName(name)}`), safeName(name).includes('/')]).toEqual([name, undefined, false]);
  expect(() => job.write('/a/../../b', '')).toThrow('starts with a dot');
});

it('unpacks zlib and gzip up to a limit', () => {
  const job = new ImportJob(memorySource(new Map()), '/', '/');
  const plain = Uint8Array.from({ length: 50_000 }, (_, i) => (i * i) >> 5);
  for (const pack of [zlibSync, gzipSync]) expect(job.inflate('/a', pack(plain))).toEqual(plain);
  expect(() => job.inflate('/a', zlibSync(new Uint8Array(5e6)), 1000)).toThrow('more than the 1000 bytes');
  expect(() => job.inflate('/a', zlibSync(plain).subarray(0, 99))).toThrow('damaged');
});
