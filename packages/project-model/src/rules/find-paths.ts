import { attempt, ModelError } from '../errors';
import { isScene } from '../kinds/document';
import type { Problem } from '../problem';
import { textOf } from './load-names';
import { mayBeMade, nodeAt } from './node-names';
import type { ScriptInput } from './rule';

/** Paths for `find` that no scene has. Any scene will do, as a node may persist from another. */
export function findPaths(script: ScriptInput): Problem<'broken_name'>[] {
  const { documents } = script.project;
  return script.code.calls.flatMap((call) => {
    const path = call.asks === 'node' ? textOf(script, call) : undefined;
    if (!path || path.open) return [];
    const lacking = new Set<string>();
    for (const scene of documents.assets().filter(isScene)) {
      const tree = attempt(() => documents.saved(scene));
      const found = tree instanceof ModelError ? undefined : nodeAt(tree.root, path.text);
      if (typeof found !== 'string') return [];
      lacking.add(found);
    }
    // What counts is the scene that comes nearest.
    const name = path.text.split('/').findLast((each) => lacking.has(each));
    if (name === undefined || mayBeMade(script, name)) return [];
    const message = `No scene has a node at ${JSON.stringify(path.text)}.`;
    return { kind: 'broken_name', warning: true, line: call.line, message };
  });
}
