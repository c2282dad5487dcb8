import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { isImage } from '@cocos-mcp/project-model/kinds';
import { locate } from '../../assets/entries';
import { passedOver, reimportSteps, unlessUnreadable } from '../../assets/reimport';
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
  const inScope = project.assets.all().filter((asset) => isUnder(asset.url, scope));
  const frames = inScope.filter((asset) => isImage(asset) && asset.userData.type === 'sprite-frame');
  const unread = project.assets
    .problems('unreadable', 'unreadable_meta')
    .filter((problem) => !problem.linked && isUnder(problem.url, scope));
  const steps = [
    step,
    ...unread.map((problem) => passedOver(problem.url, [`Not imported: ${problem.message}`])),
    ...frames.flatMap((asset) => unlessUnreadable(asset.url, () => remeasureStep(context, asset))),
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
