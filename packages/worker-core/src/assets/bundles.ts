import { posix } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { bundleNameOf, bundlePlaceOf, bundlesIn, isUnder } from '@cocos-mcp/project-model/assets';
import { type Asset, isFolder, RESOURCES_URL } from '@cocos-mcp/project-model/kinds';
import { type Entry, entryAt } from './entries';

const RESERVED_BUNDLES = ['main', 'internal', 'resources', 'start-scene'];

function bundlesBesides(project: Project, url: string): Asset[] {
  return project.assets.all().filter((other) => other.url !== url && bundleNameOf(other) !== undefined);
}

function isTaken(name: string, others: Asset[]): boolean {
  return RESERVED_BUNDLES.includes(name) || others.some((other) => bundleNameOf(other) === name);
}

export function refuseBundleClash(name: string): never {
  throw new Refusal(
    'INVALID_VALUE',
    `The bundle name ${JSON.stringify(name)} is taken.`,
    'Give another bundleName or folder name.',
  );
}

function refuseNesting(url: string, other: string): never {
  throw new Refusal(
    'INVALID_VALUE',
    `Bundles cannot nest, and ${url} overlaps the bundle ${JSON.stringify(other)}.`,
  );
}

function bundleAround(project: Project, url: string): string | undefined {
  return bundlePlaceOf(project.assets, posix.dirname(url), true)?.bundle;
}

/** The bundles from which code could load something at or under the url. */
export function bundlesLoading(project: Project, url: string): string[] {
  const { assets } = project;
  const around = bundlePlaceOf(assets, url);
  if (around) return [around.bundle];
  if (!entryAt(project, url)?.isFolder) return [];
  return [...bundlesIn(assets)].flatMap(([name, folder]) => (isUnder(folder.url, url) ? name : []));
}

/** Refuses a folder's settings if they would break the build. */
export function checkBundle(project: Project, folder: Asset): void {
  const name = bundleNameOf(folder);
  if (name === undefined) return;
  if (folder.url === RESOURCES_URL) {
    if (folder.userData.isBundle !== false && (folder.userData.bundleName || name) === name) return;
    throw new Refusal('INVALID_VALUE', 'db://assets/resources is always the bundle "resources".');
  }
  const others = bundlesBesides(project, folder.url);
  if (isTaken(name, others)) refuseBundleClash(name);
  const inner = others.find(({ url }) => isUnder(url, folder.url));
  const nested = inner ? bundleNameOf(inner) : bundleAround(project, folder.url);
  if (nested) refuseNesting(folder.url, nested);
}

/** For folders that get these values in one write, which `checkBundle` sees one at a time. */
export function requireSeparateBundles(project: Project, urls: string[], values: JsonObject): void {
  const bundles = new Map<string, string>();
  for (const asset of urls.flatMap((url) => project.assets.byUrl(url) ?? []).filter(isFolder)) {
    const name = bundleNameOf({ ...asset, userData: { ...asset.userData, ...values } });
    if (name === undefined) continue;
    if (bundles.has(name)) refuseBundleClash(name);
    for (const [other, url] of bundles)
      if (isUnder(url, asset.url) || isUnder(asset.url, url)) refuseNesting(asset.url, other);
    bundles.set(name, asset.url);
  }
}

/** The bundles in a folder's contents, as they would be with the folder at `to`. Refuses to put one in another. */
export function bundlesAt(
  project: Project,
  contents: Entry[],
  to: string,
): { name: string; before: string; taken: boolean }[] {
  const from = contents[0]?.url ?? '';
  return contents.flatMap(({ asset }) => {
    const before = asset && bundleNameOf(asset);
    if (!asset || before === undefined) return [];
    const url = to + asset.url.slice(from.length);
    const around = bundleAround(project, url);
    if (around && around !== bundleAround(project, asset.url)) refuseNesting(url, around);
    const name = bundleNameOf({ ...asset, url });
    if (name === undefined) return [];
    return {
      name,
      before,
      taken: url !== RESOURCES_URL && isTaken(name, bundlesBesides(project, url)),
    };
  });
}
