import { type Kind, plainKind } from './kind';

export const RESOURCES_URL = 'db://assets/resources';

export const folder: Kind = {
  ...plainKind('directory', 'cc.Asset', '1.2.0'),
  libraryFiles: () => [],
  userData: (url) =>
    url === RESOURCES_URL
      ? { isBundle: true, bundleConfigID: 'default', bundleName: 'resources', priority: 8 }
      : {},
  settings: {
    isBundle: [false],
    bundleName: [''],
    priority: [1, { min: 1, max: 20 }],
    bundleConfigID: ['default'],
  },
};

export function isFolder({ importer }: { importer?: string }): boolean {
  return importer === folder.importer;
}
