// Runs every test, and ends with the counts. With --ci the static checks run too, and count as one each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireTestBrowser, tryToInstallOtherBrowsers } from './downloads.mjs';
import { ROOT } from './root.mjs';
import { installAndBuild, succeeds } from './setup.mjs';

installAndBuild();
await requireTestBrowser();

const reportsDir = mkdtempSync(join(tmpdir(), 'diorama-reports-'));
const totals = { passed: 0, failed: 0, skipped: 0 };

/** Checks run side by side, so each one's output is kept until it ends. */
async function runCheck(script) {
  const log = join(reportsDir, `${script}.log`);
  const output = openSync(log, 'w');
  const options = { cwd: ROOT, stdio: ['ignore', output, output], shell: process.platform === 'win32' };
  const [status] = await once(spawn('npm', ['run', script], options), 'close');
  closeSync(output);
  process.stdout.write(readFileSync(log));
  totals[status === 0 ? 'passed' : 'failed']++;
}

function runSuite(args, env, report, countsIn) {
  const isGreen = succeeds(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  const {
    passed = 0,
    failed = 0,
    skipped = 0,
  } = existsSync(report) ? countsIn(JSON.parse(readFileSync(report, 'utf8'))) : {};
  totals.passed += passed;
  totals.skipped += skipped;
  // A suite can fail with no failed test, as when one of its files does not load.
  totals.failed += Math.max(failed, isGreen && passed > 0 ? 0 : 1);
}

if (process.argv.includes('--ci')) {
  const checks = ['lint', 'typecheck', 'unused'].map(runCheck);
  // It mostly waits for the network and the disk.
  tryToInstallOtherBrowsers();
  await Promise.all(checks);
}

const unitReport = join(reportsDir, 'unit.json');
runSuite(
  ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=json', `--outputFile.json=${unitReport}`],
  {},
  unitReport,
  (report) => ({ passed: report.numPassedTests, failed: report.numFailedTests, skipped: report.numPendingTests }),
);

const e2eReport = join(reportsDir, 'e2e.json');
runSuite(
  ['node_modules/@playwright/test/cli.js', 'test', '--reporter=list,json'],
  { PLAYWRIGHT_JSON_OUTPUT_FILE: e2eReport },
  e2eReport,
  ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }),
);

rmSync(reportsDir, { recursive: true });
if (totals.skipped > 0) console.log(`Skipped: ${totals.skipped}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
