import type { Conditions } from '../control-protocol';
import { DELAY } from './clock';

/** The circumstances that a test may change while the editor runs. */
export const conditions: Conditions = {
  build: 'success',
  builderReady: true,
  windowHidden: false,
  previewRoot: '',
  compileMs: DELAY.compile,
};
