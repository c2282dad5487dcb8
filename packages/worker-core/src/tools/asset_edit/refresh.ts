import type { Change } from '@cocos-mcp/contract';
import { attempt, jsonAt, ModelError } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder, parseMeta, reimportedMeta } from '@cocos-mcp/project-model/assets';
import { rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, isImage, type Meta, pictureSize, SPRITE_FRAME_ID } from '@cocos-mcp/project-model/kinds';
import { locate } from '../../assets/entries';
import { reimportSteps } from '../../assets/reimport';
import { readBytes } from '../../assets/text-files';
import { planImport } from '../../assets/unimported';
import { Seen } from '../../disk/seen';
import { reloadStep } from '../../editor/reload-step';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

const CHECKOUT_MILLISECONDS = 20;
const FRAME_BOX = ['trimX', 'trimY', 'width', 'height', 'rawWidth', 'rawHeight'];

function frameBoxOf(meta: Meta): string {
  return JSON.stringify(FRAME_BOX.map((key) => jsonAt(meta, 'subMetas', SPRITE_FRAME_ID, 'userData', key)));
}

/** For an image that another program replaced, whose sprite frame still has the old size. */
function remeasureStep({ project, host }: ActionContext, { url, path = '', subAssets }: Asset): WriteStep[] {
  const storedMeta = (): Meta => parseMeta(project.files.text(`${path}.meta`) ?? '', url);
  const newerBy =
    Number(project.files.info(path)?.changedAt) - Number(project.files.info(`${path}.meta`)?.changedAt);
  if (newerBy < 0) return [];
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

export const refreshAssets: Handler<'asset_edit.refresh'> = async (input, context) => {
  const { project, host } = context;
  const { entry, url } = locate(project, input.asset ?? ASSETS_URL);
  const scope = entry?.url ?? url;
  project.assets.pathOf(scope);
  const { step, imported } = planImport(
    context,
    project.assets.unimported().filter((other) => isUnder(other, scope) || isUnder(scope, other)),
  );
  const frames = project.assets
    .all()
    .filter((asset) => isImage(asset) && asset.userData.type === 'sprite-frame' && isUnder(asset.url, scope));
  const remeasured = frames.map((asset) => attempt(() => remeasureStep(context, asset)));
  const inScope = project.assets.all().filter((asset) => isUnder(asset.url, scope));
  const steps = [
    step,
    ...remeasured.flatMap((own) => (own instanceof ModelError ? [] : own)),
    ...reimportSteps(context, inScope, imported),
  ];
  if (!host.editor) return runWrite(context, input, steps);
  // An editor also has to take in files whose content changed, which leaves no trace in the project.
  const outdated = await host.editor.outdated(scope);
  if (outdated.length > 0 || steps.some(({ unchanged }) => !unchanged))
    steps.push(reloadStep(context, scope, outdated));
  else if (!input.dryRun) await host.assets.refresh(scope);
  return runWrite(context, input, steps);
};
