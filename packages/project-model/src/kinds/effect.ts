import { anyFile } from './data';
import { effectFaults, withoutComments } from './effect-faults';
import { type Kind, plainKind } from './kind';
import { doubtAbout } from './mentions';
import { SERIALIZED, savedKind } from './saved';

const INCLUDE = /^[ \t]*#\s*include\s*[<"]([^>"\n]+?)(?:\.chunk)?[>"]/gm;

export const effect: Kind = {
  ...plainKind('effect', 'cc.EffectAsset', '1.7.1'),
  extensions: '.effect',
  recognises: ({ text = '' }) => /^\s*CC(Effect|Program\s+\S+)\s*%\{/.test(withoutComments(text)),
  // A shader includes a chunk by its path from the shader, or from the folder `chunks`.
  mentions(text, url) {
    const files = [...text.matchAll(INCLUDE)].map(([, name]) => `${name}.chunk`);
    return { files, hints: files.map((file) => `db://assets/chunks/${file}`), doubt: doubtAbout(text, url) };
  },
  faults: effectFaults,
  refersByPath: true,
};

export const chunk: Kind = {
  ...effect,
  ...plainKind('effect-header', 'cc.Asset', '1.0.7'),
  extensions: '.chunk',
  faults: undefined,
  libraryFiles: () => [],
  alwaysUsed: true,
  mayBeEmpty: true,
};

export const pipeline = savedKind('.rpp', 'render-pipeline', 'cc.RenderPipeline');
export const pipelinePart: Kind = { ...anyFile, ...SERIALIZED, extensions: '.flow .stg' };
