import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { manyInstances, manyObjects } from './cases/big-edits';
import { playWithoutBreakpoints, why } from './cases/debugging';
import { labels, movingSprites, particles, sortedSprites, stillSprites } from './cases/drawing';
import { editing, launch } from './cases/editor';
import { entities } from './cases/entities';
import { exportSizes } from './cases/export-sizes';
import { leaks } from './cases/leaks';
import { levelEdits, pathEdits, variants } from './cases/level-tools';
import { lists } from './cases/lists';
import { lua } from './cases/lua';
import { checkout, renaming } from './cases/many-files';
import { navigation } from './cases/navigation';
import { physics } from './cases/physics';
import { playStart } from './cases/play-start';
import { scale } from './cases/scale';
import { snapshots } from './cases/snapshots';
import { spawning } from './cases/spawning';
import { hugeExport, music, productionExport, productionPlay } from './cases/streaming';
import { tileMaps } from './cases/tile-maps';
import { describe, isMet } from './report';

const CASES = [
  movingSprites,
  stillSprites,
  sortedSprites,
  particles,
  labels,
  entities,
  lua,
  physics,
  navigation,
  snapshots,
  lists,
  tileMaps,
  spawning,
  editing,
  manyObjects,
  manyInstances,
  variants,
  levelEdits,
  pathEdits,
  renaming,
  checkout,
  scale,
  launch,
  playStart,
  playWithoutBreakpoints,
  why,
  productionPlay,
  productionExport,
  music,
  hugeExport,
  exportSizes,
  leaks,
];

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((word) => !CASES.some(({ name }) => name.includes(word)));
if (unknown) {
  console.error(`No case has "${unknown}" in its name. There are ${CASES.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

const machine = `${cpus().length} x ${cpus()[0].model}, Node ${process.version}`;
const results = [];
if (!values.json) console.log(machine);
for (const { name, about, run } of CASES) {
  if (positionals.length > 0 && !positionals.some((word) => name.includes(word))) continue;
  const figures = await run();
  results.push({ name, about, figures: figures.map((figure) => ({ ...figure, met: isMet(figure) })) });
  if (!values.json) console.log([`\n${name}: ${about}`, ...figures.map(describe)].join('\n'));
}
if (values.json) console.log(JSON.stringify({ machine, results }, undefined, 2));
