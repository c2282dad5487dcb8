import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { SWITCHES } from './packages/creator-simulator/src/editor/switches.ts';

const conditions = ['@cocos-mcp/source', 'node'];
const suite = (name: string, include: string, exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include: [`packages/*/test/**/${include}`], exclude },
});

/** The two-host tests and the probes again, on the simulator's other readings of Creator. */
const switched = (switches: string) => ({
  extends: true as const,
  test: {
    name: `e2e:${switches}`,
    include: [
      'packages/worker-extension/test/both-hosts*.test.ts',
      'packages/live-runner/test/switches.e2e.test.ts',
    ],
    env: { COCOS_MCP_SIMULATOR_SWITCHES: switches },
  },
});
const eachAlone = process.env.npm_lifecycle_event === 'test:switches';

export default defineConfig({
  resolve: { conditions, alias: { '@test': fileURLToPath(new URL('test-support', import.meta.url)) } },
  ssr: { resolve: { conditions } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading the product's source takes a second, so a process runs many files.
    isolate: false,
    // One more than the cores, as tests also wait. Each starts several processes of its own.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    setupFiles: ['test-support/setup.ts'],
    projects: [
      suite('unit', '*.test.ts', ['**/*.{integration,e2e}.test.ts']),
      suite('integration', '*.integration.test.ts'),
      suite('e2e', '*.e2e.test.ts'),
      ...(eachAlone ? SWITCHES : ['all']).map(switched),
    ],
  },
});
