import { anyFile, text } from './data';
import { type Kind, plainKind } from './kind';

const SCRIPT: Partial<Kind> = {
  format: 'script',
  alwaysUsed: true,
  mayBeEmpty: true,
  libraryFiles: () => [],
};

export const typescript: Kind = {
  ...plainKind('typescript', 'cc.Script', '4.0.24'),
  ...SCRIPT,
  extensions: '.ts',
  selfContainedMeta: true,
};

export const javascript: Kind = {
  ...plainKind('javascript', 'cc.Script', '4.0.24'),
  ...SCRIPT,
  extensions: '.js .cjs .mjs',
  settings: {
    isPlugin: [false],
    loadPluginInWeb: [true],
    loadPluginInNative: [true],
    loadPluginInEditor: [false],
  },
};

export const typings: Kind = { ...text, extensions: '.d.ts', format: 'typings', alwaysUsed: true };
/** Creator does not import these, but a script can. */
export const otherCode: Kind = { ...anyFile, extensions: '.mts .cts', format: 'typings' };
export const webAssembly: Kind = { ...anyFile, extensions: '.wasm', alwaysUsed: true };
