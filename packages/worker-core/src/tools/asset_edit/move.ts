import type { Handler } from '../../ports/context';
import { followMove } from '../../refactor/follow-move';
import { planMove, withMove } from '../../refactor/move-step';
import { runRefactor } from '../../refactor/run-refactor';
import { followInClicks } from '../../refactor/scene-clicks';
import { ScriptEdits } from '../../refactor/script-edits';

export const moveAsset: Handler<'asset_edit.move'> = async (input, context) => {
  const { project, permissions } = context;
  const move = planMove(project, input.asset, input.to);
  const edits = new ScriptEdits(project);
  const warnings = followMove(project, move, permissions.has('script') ? edits : undefined);
  const clicks = await followInClicks(context, move);
  const rewrites = [...(await edits.steps(context)), ...clicks.steps];
  const steps = await withMove(context, rewrites, move, [...warnings, ...clicks.warnings]);
  return runRefactor(context, input, move.from, steps);
};
