import type { Problem } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { type Counted, cureOf } from '@cocos-mcp/project-model/rules';
import type { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { nodeOf, SceneComponent } from '@cocos-mcp/project-model/tree';
import { componentLabel } from '../lookup/names';
import { propertyName } from './overrides';

/** The call that cures a kind, where there is one. */
export const REPAIRS: Partial<Record<Problem['kind'], string>> = {
  missing_script: 'project_edit {"action":"repair","fix":"script"} ranks replacements, and changes nothing.',
  orphaned_value:
    'project_edit {"action":"repair","fix":"property","class","from","to"} renames saved values.',
};

/** A problem as replies show it. */
export function problemEntry(
  { project, scripts }: { project: Project; scripts: ScriptFacts },
  problem: Counted,
): Problem {
  const { kind, warning, url, line, object, field, uuid, message, count } = problem;
  const node = object && nodeOf(object);
  const names = { byId: (type: string) => ({ name: scripts.nameOf(type) }) };
  return {
    kind,
    severity: warning && 'warning',
    asset: url,
    line,
    node: node?.path,
    id: node?.id,
    component: object instanceof SceneComponent ? componentLabel(names, object) : undefined,
    property: object && field && engineClass(object.type) ? propertyName(project, object, field) : field,
    uuid,
    message,
    cure: cureOf(problem),
    count: count > 1 ? count : undefined,
  };
}
