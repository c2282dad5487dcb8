import { attempt, ModelError } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { isImage } from '@cocos-mcp/project-model/kinds';
import { locate } from '../../assets/entries';
import { reimportSteps } from '../../assets/reimport';
import { remeasureStep } from '../../assets/remeasure-step';
import { planImport } from '../../assets/unimported';
import { reloadStep } from '../../editor/reload-step';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';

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
