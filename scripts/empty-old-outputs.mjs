// Turbo restores a cached build over what is there, which would leave another build's chunks to be packed.
// This empties the outputs of each task that has changed. The others stay, as a server may be running from them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const turbo = createRequire(import.meta.url).resolve('turbo/bin/turbo');
const plan = execFileSync(process.execPath, [turbo, 'run', ...process.argv.slice(2), '--dry=json'], {
  // Or the notice about telemetry would be shown here, where nobody sees it.
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
  stdio: 'pipe',
  maxBuffer: 2 ** 28,
});

for (const { directory, task, hash, outputs } of JSON.parse(plan).tasks) {
  const stamp = join(directory, '.turbo', `${encodeURIComponent(task)}.hash`);
  if (!outputs || (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash)) continue;
  for (const glob of outputs)
    rmSync(join(directory, glob.replace('/**', '')), { recursive: true, force: true });
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, hash);
}
