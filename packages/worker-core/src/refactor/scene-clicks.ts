import { posix } from 'node:path';
import { ASSETS_URL } from '@cocos-mcp/project-model/assets';
import { isScene } from '@cocos-mcp/project-model/kinds';
import { inHandlers, receiversOf } from '@cocos-mcp/project-model/repair';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import type { Fields } from '@cocos-mcp/project-model/tree';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { SavedFiles } from '../repair/saved-files';
import { scenesNamed } from './mentions';
import type { Move } from './move-step';

/** Gives a scene's new name to the clicks whose handler loads the scene in its `customEventData`. */
export async function followInClicks(
  context: ActionContext,
  { source, from, to }: Move,
): Promise<{ steps: WriteStep[]; warnings: string[] }> {
  const { project } = context;
  const [before, after] = [from, to].map((url) => posix.parse(url).name) as [string, string];
  if (!source.asset || !isScene(source.asset) || before === after) return { steps: [], warnings: [] };
  const isOnly = scenesNamed(project, before).length + scenesNamed(project, after).length === 1;
  const [scripts, files] = [new ScriptFacts(project), new SavedFiles(context, ASSETS_URL)];
  const loadsIt = (event: Fields): boolean => {
    const loads = receiversOf(project.classes, event).some((id) =>
      scripts.loadsSceneIn(id, String(event.handler)),
    );
    if (loads && isOnly) return true;
    files.warnings.add(
      `A click passes ${JSON.stringify(before)} to ${event.handler}: the scene becomes ${JSON.stringify(after)}.`,
    );
    return false;
  };
  const steps = await files.steps(inHandlers('customEventData', before, after, loadsIt), { before, after });
  return { steps, warnings: [...files.warnings] };
}
