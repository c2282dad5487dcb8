import type { Problem } from '../problem';
import type { Asset } from './kind';
import type { Import } from './library';

// These help a kind say what is wrong with one of its files.

export type Fault = Pick<Problem, 'message' | 'cure' | 'warning'>;

export interface Inspection extends Import {
  byUuid(uuid: string): Asset | undefined;
  /** The urls of what refers to it. */
  usersOf(asset: Asset): string[];
  /** Whether a path from the file leads to one, with or without a meta. */
  hasBeside(path: string, from?: Asset): boolean;
}

/** The signature of a binary format whose start says little. It still tells a download's error page from the file. */
export const NO_WEB_PAGE = /^(?!\s*<(!doctype|html|\?xml))/i;

/** For a kind whose meta holds, under these keys, the uuids of images that it cannot do without. */
export function lostImages(...keys: string[]): (file: Inspection) => Fault[] {
  return ({ asset, byUuid }) =>
    keys.flatMap((key) => {
      const uuid = asset.userData[key];
      if (typeof uuid !== 'string' || uuid === '' || byUuid(uuid)) return [];
      const image = byUuid(uuid.replace(/@.*/, ''));
      return image
        ? {
            message: `Its image ${image.url} no longer has the part that it uses.`,
            cure: 'Give the image its former type.',
          }
        : { message: `Its image (${uuid}) is gone.`, cure: 'Restore the image with its meta.' };
    });
}

/** For a kind whose import throws when a part is missing. */
export function faultsOfImport(importer: (file: Import) => unknown): (file: Inspection) => Fault[] {
  return (file) => {
    importer(file);
    return [];
  };
}

export function missingBeside(path: string): Fault {
  return {
    message: `It names ${path}, which is not there.`,
    cure: 'Restore that file, or correct its path.',
  };
}
