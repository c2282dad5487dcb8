import typings from 'bundled:typings';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import ts from 'typescript';
import { withoutValues } from './blank-values';
import type { Sources } from './port';

/** Where the bundled typings appear to be. */
export const TYPINGS = '/cocos-mcp-typings';

const ENVIRONMENT = /declare module "cc\/editor\/populate-internal-constants" \{[\s\S]*?\n\}/;

/** What Creator declares in `temp/declarations`, which a project has only after Creator has opened it. */
const CREATOR_DECLARATIONS = `
${ENVIRONMENT.exec(typings['cc.editor.d.ts'] ?? '')?.[0].replace('cc/editor/populate-internal-constants', 'cc/env')}
declare module 'cc/userland/macro';
declare module 'db://internal/*';
declare var jsb: any;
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

function realOf(path: string): string | undefined {
  return existsSync(path) ? slashed(realpathSync.native(path)) : undefined;
}

/** From the folder's slash on, if the path is in the folder. */
function below(folder: string | undefined, path: string | undefined): string | undefined {
  return `${path}/`.startsWith(`${folder}/`) ? path?.slice(folder?.length) : undefined;
}

/**
 * The files that the checker may see. An error can print any value in them, so they are the assets, which an agent
 * may read anyway, the installed packages, and linked scripts and the project's other declarations without their values.
 */
export class ProjectFiles {
  /** The texts in the types of those files, which no error may print. */
  readonly withheldTexts = new Set<string>();
  private readonly given: Map<string, string>;
  /** Those behind a link too. */
  private readonly scripts: Set<string>;
  private readonly realRoot: string | undefined;
  private readonly realMounts: (string | undefined)[];

  constructor({ root, scripts, mounts, drafts = {} }: Sources) {
    this.scripts = new Set(scripts.map(slashed));
    this.realRoot = realOf(root);
    this.realMounts = Object.values(mounts).map(realOf);
    this.given = new Map(Object.entries(drafts).map(([path, text]) => [slashed(path), text]));
    this.given.set(`${slashed(root)}/temp/tsconfig.cocos.json`, JSON.stringify(CREATOR_CONFIG));
  }

  /** Any file in the project, to follow configurations and manifests. None of these texts enters the program. */
  readonly lookup = {
    fileExists: (path: string): boolean =>
      BUNDLED.has(path) || this.given.has(path) || (ts.sys.fileExists(path) && this.isInside(path)),
    readFile: (path: string): string | undefined =>
      BUNDLED.get(path) ?? this.given.get(path) ?? (this.isInside(path) ? ts.sys.readFile(path) : undefined),
  };

  readonly fileExists = (path: string): boolean =>
    BUNDLED.has(path) ||
    this.given.has(path) ||
    this.scripts.has(path) ||
    (this.lookup.fileExists(path) && (basename(path) === 'package.json' || this.accessTo(path) !== 'none'));

  sourceText(path: string): string | undefined {
    const known = BUNDLED.get(path) ?? this.given.get(path);
    if (known !== undefined) return known;
    const access = this.accessTo(path);
    const text = access === 'none' ? undefined : ts.sys.readFile(path);
    return text !== undefined && access === 'types' ? withoutValues(path, text, this.withheldTexts) : text;
  }

  /** Whether an import leads to a file that the game can use and the checker does not read. */
  isWithheld(specifier: string, importer: string, options: ts.CompilerOptions): boolean {
    const path = ts.resolveModuleName(specifier, importer, options, this.lookup).resolvedModule
      ?.resolvedFileName;
    const place = path && below(this.realRoot, realOf(path));
    return !!place && !place.includes('/.') && this.accessTo(path) === 'none';
  }

  private accessTo(path: string): 'whole' | 'types' | 'none' {
    const real = realOf(path);
    if (this.realMounts.some((mount) => below(mount, real)?.includes('/.') === false)) return 'whole';
    if (this.scripts.has(path)) return 'types';
    // pnpm keeps the packages in a hidden folder.
    const place = below(this.realRoot, real)?.replace('/node_modules/.pnpm/', '/node_modules/');
    if (place === undefined || place.includes('/.')) return 'none';
    if (place.includes('/node_modules/')) return 'whole';
    return /\.d\.[cm]?ts$/.test(place) ? 'types' : 'none';
  }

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

  private isInside(path: string): boolean {
    return below(this.realRoot, realOf(path)) !== undefined;
  }
}
