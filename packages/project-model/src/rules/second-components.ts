import type { Problem } from '../problem';
import { lineOf } from '../scripts/places';
import type { ScriptInput } from './rule';

/** The engine refuses to register a second component class in a script. */
export function secondComponents({ project, url, code }: ScriptInput): Problem<'script_error'>[] {
  if (code.classes.size < 2) return [];
  const [, ...others] = project.classes.componentsDeclaredIn(url);
  return others.map((node) => ({
    kind: 'script_error',
    line: lineOf(node),
    message: `${node.id?.name ?? 'This class'} is a second component with @ccclass, and a script may have only one.`,
    cure: 'Move it to a script of its own.',
  }));
}
