import { NO_WEB_PAGE } from './faults';
import { type Kind, plainKind, withSourceFile } from './kind';
import { importNative } from './library';

export const audio: Kind = {
  ...plainKind('audio-clip', 'cc.AudioClip'),
  extensions: '.mp3 .ogg .wav .aac .m4a .pcm',
  // Not `mp1`, which `file-type` also takes UTF-16 text for.
  recognises: ({ fileType = '' }) => /^(mp3|og[ga]|opus|wav|aac|m4a|flac)$/.test(fileType),
  signature: NO_WEB_PAGE,
  libraryFiles: withSourceFile,
  import: importNative,
  userData: () => ({ downloadMode: 0 }),
  selfContainedMeta: true,
  settings: { downloadMode: [0, [0, 1]] },
};

export const video: Kind = {
  ...plainKind('video-clip', 'cc.VideoClip'),
  extensions: '.mp4',
  recognises: ({ fileType = '' }) => /^(mp4|m4v|mov|webm)$/.test(fileType),
  signature: NO_WEB_PAGE,
  libraryFiles: withSourceFile,
  import: importNative,
};
