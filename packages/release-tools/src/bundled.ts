import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { sha256 } from '@cocos-mcp/contract';
import { globSync } from 'tinyglobby';
import type { Files } from './files';
import { type Manifest, outputOf, type Repository, readJson } from './repository';

interface Metafile {
  outputs: Record<string, { inputs: Record<string, { bytesInOutput: number }> }>;
}

/** Another author's package, of which a bundle holds code. */
export interface BundledPackage {
  name: string;
  version: string;
  license: string;
  /** From the lockfile, in hex. */
  sha512?: string;
  licenceText: string;
}

export interface Contents {
  packages: BundledPackage[];
  /** The README of each `data` folder that was bundled, which credits its source. */
  credits: string[];
}

export function isScript(path: string): boolean {
  return /\.[cm]?js$/.test(path);
}

/** What went into each built file. Files are known by their content, as packages carry copies of each other's. */
export class BundleIndex {
  private readonly inputsByDigest = new Map<string, string[]>();
  private readonly inputsByPath = new Map<string, string[]>();
  private readonly locked: Record<string, { integrity?: string }>;

  private constructor(private readonly root: string) {
    this.locked = readJson<{ packages: BundleIndex['locked'] }>(join(root, 'package-lock.json')).packages;
  }

  static async of({ root, workspaces }: Repository): Promise<BundleIndex> {
    const index = new BundleIndex(root);
    const sources = await outputOf(
      root,
      'git',
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
    );
    for (const path of sources.split('\0').filter(isScript)) index.add(join(root, path), []);
    for (const { folder } of workspaces) {
      for (const path of globSync('dist/**/metafile-*.json', { cwd: folder, dot: true })) {
        index.addMetafile(folder, readJson(join(folder, path)));
      }
    }
    return index;
  }

  /** Whether the script is a bundle with known inputs, or one of the repository's own files. */
  knows(script: Buffer): boolean {
    return this.inputsByDigest.has(sha256(script));
  }

  contentsOf(files: Files): Contents {
    const inputs = new Set(
      [...files.values()].flatMap((bytes) => this.inputsByDigest.get(sha256(bytes)) ?? []),
    );
    // A Set visits what is added on the way, which follows bundles that were bundled again.
    for (const input of inputs) for (const inner of this.inputsByPath.get(input) ?? []) inputs.add(inner);

    const folders = new Set<string>();
    const readmes = new Set<string>();
    for (const input of inputs) {
      const path = relative(this.root, input).replaceAll('\\', '/');
      const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0];
      if (folder) folders.add(folder);
      else if (basename(dirname(input)) === 'data') readmes.add(join(dirname(input), 'README.md'));
    }
    return {
      packages: distinctPackages([...folders].map((folder) => this.describe(folder))),
      credits: [...readmes].sort().map((path) => readFileSync(path, 'utf8').trim()),
    };
  }

  private addMetafile(folder: string, { outputs }: Metafile): void {
    for (const [output, { inputs }] of Object.entries(outputs)) {
      const used = Object.entries(inputs).filter(([, { bytesInOutput }]) => bytesInOutput > 0);
      // An input that a plugin loaded has its namespace in front.
      const paths = used.map(([input]) => resolve(folder, input.replace(/^[\w-]{2,}:/, '')));
      this.add(resolve(folder, output), paths);
    }
  }

  private add(path: string, inputs: string[]): void {
    if (!existsSync(path)) return;
    this.inputsByPath.set(path, inputs);
    this.inputsByDigest.set(sha256(readFileSync(path)), inputs);
  }

  private describe(folder: string): BundledPackage {
    const cwd = join(this.root, folder);
    const { name, version, license } = readJson<Manifest>(join(cwd, 'package.json'));
    if (typeof license !== 'string') {
      throw new Error(`${name}@${version} is bundled but declares no licence, so it cannot be shipped.`);
    }
    const texts = globSync(['{licence,license,copying}*', '*notice*'], { cwd, caseSensitiveMatch: false })
      .sort()
      .map((path) => readFileSync(join(cwd, path), 'utf8').replaceAll('\r\n', '\n').trim());
    const integrity = /sha512-(\S+)/.exec(this.locked[folder]?.integrity ?? '')?.[1];
    const sha512 = integrity && Buffer.from(integrity, 'base64').toString('hex');
    return { name, version, license, sha512, licenceText: texts.join('\n\n') };
  }
}

export function packageUrl({ name, version }: Pick<Manifest, 'name' | 'version'>): string {
  return `pkg:npm/${name.replace('@', '%40')}@${encodeURIComponent(version)}`;
}

/** Each name and version once, in an order that no locale changes. */
export function distinctPackages(packages: BundledPackage[]): BundledPackage[] {
  const byUrl = new Map(packages.map((entry) => [packageUrl(entry), entry]));
  return [...byUrl].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}
