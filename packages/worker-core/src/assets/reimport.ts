import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@cocos-mcp/contract';
import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { neededBy, parseMeta, reimportedMeta } from '@cocos-mcp/project-model/assets';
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
  if (context.host.mode !== 'headless') return [];
  return assets
    .filter((asset) => asset.origin === 'project' && kindOf(asset).needs)
    .map((asset) => attempt(() => reimportStep(context, asset, arriving)))
    .flatMap((step) => (step instanceof ModelError ? [] : step));
}

function reimportStep({ project, host }: ActionContext, asset: Asset, arriving: string[]): WriteStep[] {
  const { url, path = '', subAssets } = asset;
  const text = (): string => project.files.requireUtf8(`${path}.meta`, `${url}.meta`);
  const wanted = (uuidAt = project.assets.uuidAt): Meta =>
    reimportedMeta(url, parseMeta(text(), url), () => readBytes(project, { path, url }), uuidAt);
  const isCurrent = (meta: Meta): boolean => isDeepStrictEqual(parseMeta(text(), url), meta);
  const planned = wanted((other) => project.assets.uuidAt(other) ?? arriving.find((one) => one === other));
  if (isCurrent(planned)) return [];
  const before = text();
  const seen = new Seen(project.root).read(`${path}.meta`, Buffer.from(before));
  const change: Change = { kind: 'written', asset: `${url}.meta` };
  const lost = subAssets.filter(({ uuid }) => !planned.subMetas[uuid.slice(asset.uuid.length + 1)]);
  const warnings =
    lost.length > 0 ? [`No longer in the file, so any use breaks: ${listText(urlsOf(lost), 10)}.`] : [];
  const observe: WriteStep['observe'] = async () => ({
    changes: text() === before ? [] : [change],
    notApplied: isCurrent(wanted()) ? [] : [{ ...change, reason: 'it is not in line with its file' }],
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
