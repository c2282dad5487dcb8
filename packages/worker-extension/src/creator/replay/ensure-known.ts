import { mainUuid } from '@cocos-mcp/project-model/assets';
import { forEachReference } from '@cocos-mcp/project-model/tree';
import type { Primitive } from '@cocos-mcp/worker-core';
import type { Session } from '../session';

/**
 * Makes sure that Creator knows the assets and scripts that the steps use: it notices no file that another
 * program wrote, and silently drops what it does not know. False when a script's class stays unknown.
 */
export async function ensureKnown(
  { project, database, compiler }: Session,
  steps: Primitive[],
): Promise<boolean> {
  const assets = new Set<string>();
  const types = new Set<string>();
  for (const step of steps) {
    if (step.op === 'create' && step.prefabUuid) assets.add(mainUuid(step.prefabUuid));
    else if (step.op === 'addComponent') types.add(step.component.type);
    else if (step.op === 'set') {
      types.add(step.target.type);
      forEachReference(step.value, (target) => typeof target === 'string' && assets.add(mainUuid(target)));
    }
  }
  for (const uuid of assets) {
    const asset = project.assets.byUuid(uuid);
    if (asset?.origin === 'project') await database.ensureImported(asset.url);
  }
  return compiler.knows(
    [...types].flatMap((type) => project.classes.byId(type) ?? []).filter(({ script }) => script),
  );
}
