import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUNDLES = dirname(fileURLToPath(import.meta.url));

export const REPOSITORY = join(BUNDLES, '..', '..', '..');
export const SIMULATOR = join(REPOSITORY, 'packages', 'creator-simulator', 'dist', 'creator-simulator.cjs');
export const PROBE = join(BUNDLES, 'live-probe.cjs');
export const FIXTURE = join(REPOSITORY, 'fixtures', 'game');
export const EXTENSION_NAME = 'cocos-mcp-server';
export const BUILT_EXTENSION = join(REPOSITORY, 'packages', 'worker-extension', 'dist', EXTENSION_NAME);
