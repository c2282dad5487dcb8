import type { Change } from '@cocos-mcp/contract';
import { jsonAt } from '@cocos-mcp/project-model';
import { parseMeta, reimportedMeta } from '@cocos-mcp/project-model/assets';
import { rewriteJsonText } from '@cocos-mcp/project-model/documents';
import {
  type Asset,
  kindOfFile,
  type Meta,
  pictureSize,
  SPRITE_FRAME_ID,
} from '@cocos-mcp/project-model/kinds';
import { Seen } from '../disk/seen';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { passedOver } from './reimport';
import { readBytes } from './text-files';

const CHECKOUT_MILLISECONDS = 20;
const FRAME_BOX = ['trimX', 'trimY', 'width', 'height', 'rawWidth', 'rawHeight'];

function frameBoxOf(meta: Meta): string {
  return JSON.stringify(FRAME_BOX.map((key) => jsonAt(meta, 'subMetas', SPRITE_FRAME_ID, 'userData', key)));
}

/** For an image that another program replaced, whose sprite frame still has the old size. */
export function remeasureStep(
  { project, host }: ActionContext,
  { url, path = '', subAssets }: Asset,
): WriteStep[] {
  const storedMeta = (): Meta => parseMeta(project.files.text(`${path}.meta`) ?? '', url);
  const newerBy =
    Number(project.files.info(path)?.changedAt) - Number(project.files.info(`${path}.meta`)?.changedAt);
  if (newerBy < 0) return [];
  if (kindOfFile(url).needsCreator) {
    const isBehind = host.mode === 'headless' && newerBy >= CHECKOUT_MILLISECONDS;
    return isBehind
      ? [passedOver(url, [`${url} is newer than its meta, and only Creator can measure it.`])]
      : [];
  }
  // Decoding is slow, and a checkout gives a file and its meta the same time.
  const { width, height } = pictureSize(readBytes(project, { path, url }), url);
  const sameSize = subAssets.some(
    ({ userData }) => userData.rawWidth === width && userData.rawHeight === height,
  );
  if (sameSize && newerBy < CHECKOUT_MILLISECONDS) return [];
  const seen = new Seen(project.root).read(
    `${path}.meta`,
    Buffer.from(project.files.requireUtf8(`${path}.meta`)),
  );
  const before = storedMeta();
  const measured = reimportedMeta(url, before, () => readBytes(project, { path, url }));
  if (frameBoxOf(measured) === frameBoxOf(before)) return [];
  const change: Change = { kind: 'written', asset: `${url}.meta` };
  const observe: WriteStep['observe'] = async () => {
    const landed = frameBoxOf(storedMeta()) !== frameBoxOf(before);
    return {
      changes: landed ? [change] : [],
      notApplied: landed ? [] : [{ ...change, reason: 'it has the old size' }],
      revisions: {},
    };
  };
  const text = rewriteJsonText(project.files.requireUtf8(`${path}.meta`), before, measured);
  return [
    {
      url,
      planned: () => [change],
      execute: () => host.assets.saveMeta(url, text, seen),
      observe,
    },
  ];
}
