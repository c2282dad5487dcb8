// Runs the tests of "the recorded engine" on a real one, and keeps its answers. Arguments pick test files.
import { spawnSync } from 'node:child_process';

const { status } = spawnSync(
  process.execPath,
  [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--project=e2e',
    '-t',
    'the recorded engine',
    ...process.argv.slice(2),
  ],
  { stdio: 'inherit', env: { ...process.env, COCOS_MCP_RECORD: '1' } },
);
process.exitCode = status ?? 1;
