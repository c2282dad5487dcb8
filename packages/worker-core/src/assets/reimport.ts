import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@cocos-mcp/contract';
import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { neededBy, parseMeta, reimportedMeta, type UuidAt } from '@cocos-mcp/project-model/assets';
import { isLfsPointer, whyNoContent } from '@cocos-mcp/project-model/files';
import { type Asset, kindOf, kindsOfFile, type Meta } from '@cocos-mcp/project-model/kinds';
import { Seen } from '../disk/seen';
import { listText, urlsOf } from '../lists';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { entryAt } from './entries';
import { readBytes } from './text-files';

/** The urls of which a file needs one, such as a sheet's image. None for a file that cannot be read. */
export function neighboursOf(project: Project, url: string): string[] {
  const entry = kindsOfFile(url).some(({ needs }) => needs) && entryAt(project, url);
  const needed = entry && !entry.isFolder ? attempt(() => neededBy(url, readBytes(project, entry))) : [];
  return needed instanceof ModelError ? [] : needed;
}

/**
 * Headless, the sheets, fonts and skeletons among these whose file has changed, or whose neighbour has come or is
 * `arriving` in this write. Creator sees to them by itself.
 */
export function reimportSteps(
  context: ActionContext,
  assets: readonly Asset[],
  arriving: string[],
): WriteStep[] {
  const { assets: index } = context.project;
  const uuidAt: UuidAt = (url) => index.uuidAt(url) ?? arriving.find((one) => one === url);
  return assets
    .filter((asset) => followsItsFile(context, asset))
    .flatMap((asset) => unlessUnreadable(asset.url, () => reimportStep(context, asset, uuidAt)));
}

function followsItsFile({ host }: ActionContext, asset: Asset): boolean {
  return host.mode === 'headless' && asset.origin === 'project' && kindOf(asset).needs !== undefined;
}

/** A step that changes nothing, and only warns. */
export function passedOver(url: string, warnings: string[]): WriteStep {
  const observe: WriteStep['observe'] = async () => ({ changes: [], notApplied: [], revisions: {} });
  return { url, unchanged: true, warnings, planned: () => [], execute: async () => undefined, observe };
}

/** One unreadable file does not stop the import of the others, but the reply names it. */
export function unlessUnreadable(url: string, plan: () => WriteStep[]): WriteStep[] {
  const steps = attempt(plan);
  return steps instanceof ModelError ? [passedOver(url, [`Not imported again: ${steps.message}`])] : steps;
}

function storedText({ files }: Project, { url, path }: Asset): string {
  return files.requireUtf8(`${path}.meta`, `${url}.meta`);
}

/** An asset's meta as this content makes it, and why that falls short of the content, if it does. */
function reimported(
  project: Project,
  asset: Asset,
  content: Buffer,
  uuidAt: UuidAt = project.assets.uuidAt,
): { meta: Meta; shortfall?: string } {
  const { url } = asset;
  const stored = parseMeta(storedText(project, asset), url);
  const head = content.toString('utf8', 0, 100);
  if (content.length === 0 || isLfsPointer(head))
    return { meta: stored, shortfall: `Not imported again: ${url} ${whyNoContent(head)}.` };
  const metaWith = (uuids: UuidAt): Meta => reimportedMeta(url, stored, () => content, uuids);
  const meta = metaWith(uuidAt);
  const isWaiting = meta === stored && metaWith(() => asset.uuid) !== stored;
  if (isWaiting)
    return {
      meta,
      shortfall: `${url} is not imported until ${neededBy(url, content, kindOf(asset))[0]} is.`,
    };
  return { meta, shortfall: meta.imported ? undefined : `Only Creator can finish importing ${url}.` };
}

/** For new content of an asset whose meta will not follow it. */
export function reimportWarnings(context: ActionContext, asset: Asset, content: Buffer): string[] {
  const shortfall = followsItsFile(context, asset) && reimported(context.project, asset, content).shortfall;
  return shortfall ? [shortfall] : [];
}

function reimportStep({ project, host }: ActionContext, asset: Asset, plannedUuidAt: UuidAt): WriteStep[] {
  const { url, path = '', subAssets } = asset;
  const text = (): string => storedText(project, asset);
  const wanted = (uuidAt?: UuidAt): ReturnType<typeof reimported> =>
    reimported(project, asset, readBytes(project, { path, url }), uuidAt);
  const isCurrent = (meta: Meta): boolean => isDeepStrictEqual(parseMeta(text(), url), meta);
  const { meta: planned, shortfall } = wanted(plannedUuidAt);
  const warnings = shortfall ? [shortfall] : [];
  if (isCurrent(planned)) return shortfall ? [passedOver(url, warnings)] : [];
  const before = text();
  const seen = new Seen(project.root).read(`${path}.meta`, Buffer.from(before));
  const change: Change = { kind: 'written', asset: `${url}.meta` };
  const lost = subAssets.filter(({ uuid }) => !planned.subMetas[uuid.slice(asset.uuid.length + 1)]);
  if (lost.length > 0)
    warnings.push(`No longer in the file, so any use breaks: ${listText(urlsOf(lost), 10)}.`);
  const observe: WriteStep['observe'] = async () => ({
    changes: text() === before ? [] : [change],
    notApplied: isCurrent(wanted().meta) ? [] : [{ ...change, reason: 'it is not in line with its file' }],
    revisions: {},
  });
  // Saving a meta imports its file again.
  const execute = (): Promise<void> => host.assets.saveMeta(url, before, seen);
  return [{ url, seen, warnings, planned: () => [change], execute, observe }];
}

/** For the files beside a new one that have waited for it. */
export function waitingSteps(context: ActionContext, url: string): WriteStep[] {
  const { project } = context;
  const folder = entryAt(project, posix.dirname(url));
  const waiting = ((folder && project.files.entries(folder.path)) ?? [])
    .map(({ name }) => `${folder?.url}/${name}`)
    .sort()
    .flatMap((other) => (neighboursOf(project, other).includes(url) && project.assets.byUrl(other)) || []);
  return reimportSteps(context, waiting, [url]);
}
