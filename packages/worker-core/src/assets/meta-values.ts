import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Change, Refusal } from '@cocos-mcp/contract';
import type { JsonObject } from '@cocos-mcp/project-model';
import { parseMeta } from '@cocos-mcp/project-model/assets';
import { rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, isFolder, kindOf } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import type { Seen } from '../disk/seen';
import type { ActionContext } from '../ports/context';
import type { Observation } from '../ports/write-step';
import { requirePreset } from '../settings/builder';
import { blindSpotsOf, requireNoBlindSpots } from './blind-spots';
import { checkBundle } from './bundles';
import { checkImporterValues, importerValues, withImporterValues } from './importer-settings';
import { describeUser, usersOf } from './users';

export function valueChanges(
  before: JsonObject,
  after: JsonObject,
  names: string[] = Object.keys({ ...before, ...after }),
): Change[] {
  return names
    .filter((name) => !isDeepStrictEqual(before[name], after[name]))
    .map((property) => ({ kind: 'set', property, before: before[property], after: after[property] }));
}

/** For content whose whole state was planned: what changed, and which planned values are not there. */
export function observedState(
  before: JsonObject,
  wanted: JsonObject,
  found: JsonObject,
): Omit<Observation, 'revisions'> {
  const planned = valueChanges(before, wanted).map(({ property = '' }) => property);
  return { changes: valueChanges(before, found), notApplied: missedValues(found, wanted, planned) };
}

function missedValues(found: JsonObject, wanted: JsonObject, names: string[]): Change[] {
  return valueChanges(found, wanted, names).map((change) => ({
    ...change,
    reason: 'the value did not land',
  }));
}

/** What changed in an asset's importer settings, and which of the wanted values are not there. */
export function observedSettings(
  { project }: ActionContext,
  url: string,
  before: JsonObject,
  wanted: JsonObject,
): Omit<Observation, 'revisions'> {
  const asset = project.assets.byUrl(url);
  const found = asset ? importerValues(asset, true) : {};
  // Settings that come or go with a sub-asset would drown out the ones that changed.
  const names = Object.keys({ ...before, ...found }).filter(
    (name) => name in wanted || (name in before && name in found),
  );
  return {
    changes: valueChanges(before, found, names),
    notApplied: missedValues(found, wanted, Object.keys(wanted)),
  };
}

/** Refuses importer settings that are wrong, or that would break the build or a reference. */
export async function checkMetaValues(
  context: ActionContext,
  asset: Asset,
  values: JsonObject,
  /** The asset as new content would import. */
  replacement?: Asset,
): Promise<void> {
  checkImporterValues(asset, values);
  requirePreset(context.project, values['compressSettings.presetId']);
  const { checkSettings, parts } = kindOf(asset);
  const userData = { ...asset.userData, ...values };
  checkSettings?.(asset, values, replacement);
  if (isFolder(asset)) checkBundle(context.project, { ...asset, userData });
  if (!parts || userData.type === asset.userData.type) return;
  const lost = asset.subAssets.filter(({ url }) => !(posix.basename(url) in parts(userData)));
  const users = (await usersOf(context, lost)).filter(
    ({ loads }) => loads === undefined || lost.some(({ url }) => loads.endsWith(posix.basename(url))),
  );
  if (users.length === 0) return requireNoBlindSpots(lost.length > 0 ? blindSpotsOf(context.project) : []);
  throw new Refusal(
    'ASSET_IN_USE',
    `The type ${values.type} would remove ${lost.map(({ url }) => url).join(' and ')}, used by ${users.slice(0, 10).map(describeUser).join(', ')}.`,
    'Copy the image and configure the copy.',
  );
}

/** A new image type brings sub-assets with settings of their own, so it can take two rounds. */
export async function saveMetaValues(
  { project, host }: ActionContext,
  url: string,
  values: JsonObject,
  seen: Seen,
): Promise<void> {
  for (const _round of ['asset', 'new sub-assets']) {
    project.refresh();
    const asset = project.assets.byUrl(url);
    if (!asset || valueChanges(importerValues(asset, true), values, Object.keys(values)).length === 0) return;
    const file = fileAssetOf(asset);
    seen.look(`${file.path}.meta`);
    const text = project.files.requireUtf8(`${file.path}.meta`, `${file.url}.meta`);
    const meta = parseMeta(text, file.url);
    await host.assets.saveMeta(
      file.url,
      rewriteJsonText(text, meta, withImporterValues(meta, asset, values)),
      seen,
    );
  }
}
