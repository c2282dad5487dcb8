import { afterAll } from 'vitest';
import { removeScratchFolders } from './projects';

afterAll(removeScratchFolders);
