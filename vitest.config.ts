import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const conditions = ['@cocos-mcp/source', 'node'];
const suite = (name: string, include: string, exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include: [`packages/*/test/**/${include}`], exclude },
});

export default defineConfig({
  resolve: { conditions, alias: { '@test': fileURLToPath(new URL('test-support', import.meta.url)) } },
  ssr: { resolve: { conditions } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    setupFiles: ['test-support/setup.ts'],
    projects: [
      suite('unit', '*.test.ts', ['**/*.{integration,e2e}.test.ts']),
      suite('integration', '*.integration.test.ts'),
      suite('e2e', '*.e2e.test.ts'),
    ],
  },
});
