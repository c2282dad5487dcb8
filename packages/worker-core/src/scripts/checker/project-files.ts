import typings from 'bundled:typings';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import ts from 'typescript';

/** Where the bundled typings appear to be. */
export const TYPINGS = '/cocos-mcp-typings';

const ENVIRONMENT = /declare module "cc\/editor\/populate-internal-constants" \{[^}]*\}/;

/** What Creator declares in `temp/declarations`, which a project has only after Creator has opened it. */
const CREATOR_DECLARATIONS = `
${ENVIRONMENT.exec(typings['cc.editor.d.ts'] ?? '')?.[0].replace('cc/editor/populate-internal-constants', 'cc/env')}
declare module 'cc/userland/macro';
declare module 'db://internal/*';
declare const jsb: any;
`;

/** The options of Creator's `temp/tsconfig.cocos.json`, with the libraries that its compiler lets scripts use. */
const CREATOR_CONFIG = {
  compilerOptions: {
    target: 'ES2015',
    module: 'ES2015',
    lib: ['ES2022', 'DOM', 'DOM.Iterable'],
    strict: true,
    types: [],
    experimentalDecorators: true,
    isolatedModules: true,
    moduleResolution: 'node',
    forceConsistentCasingInFileNames: true,
  },
};

const BUNDLED = new Map(
  [...Object.entries(typings), ['creator.d.ts', CREATOR_DECLARATIONS] as const].map(([name, text]) => [
    `${TYPINGS}/${name}`,
    text,
  ]),
);

export function slashed(path: string): string {
  return path.replaceAll('\\', '/');
}

/** The files that the checker may see: the project's own, drafts, and the bundled typings. */
export class ProjectFiles {
  private readonly given: Map<string, string>;
  private readonly realRoot: string;

  constructor(root: string, drafts: Record<string, string>) {
    this.realRoot = `${slashed(realpathSync.native(root))}/`;
    this.given = new Map(Object.entries(drafts).map(([path, text]) => [slashed(path), text]));
    this.given.set(`${slashed(root)}/temp/tsconfig.cocos.json`, JSON.stringify(CREATOR_CONFIG));
  }

  readonly fileExists = (path: string): boolean =>
    BUNDLED.has(path) || this.given.has(path) || (ts.sys.fileExists(path) && this.isInside(path));

  readonly readFile = (path: string): string | undefined =>
    BUNDLED.get(path) ?? this.given.get(path) ?? (this.isInside(path) ? ts.sys.readFile(path) : undefined);

  /** As in a workspace, whose packages are in a folder above, or linked from one. */
  isInstalledOutside(name: string, importer: string): boolean {
    const places = createRequire(importer).resolve.paths(name) ?? [];
    // Node's list ends with global folders, where Creator does not look.
    const found = places
      .filter((folder) => slashed(importer).startsWith(slashed(dirname(folder))))
      .map((folder) => join(folder, name))
      .find(existsSync);
    return found !== undefined && !this.isInside(found);
  }

  isInside(path: string): boolean {
    return existsSync(path) && `${slashed(realpathSync.native(path))}/`.startsWith(this.realRoot);
  }
}
