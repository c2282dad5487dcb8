import { attempt, ModelError } from '../errors';
import { isScene } from '../kinds/document';
import type { Problem } from '../problem';
import { textOf } from './load-names';
import { mayBeMade, nodeAt } from './node-names';
import { oncePerCheck, type ScriptInput } from './rule';

const scenesOf = oncePerCheck(({ project }) =>
  project.assets.all().filter((asset) => isScene(asset) && asset.origin === 'project'),
);

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Paths for `find` that no scene has. Any scene will do, as a node may persist from another. */
export function findPaths(script: ScriptInput): Problem<'broken_name'>[] {
  const { project, url, code } = script;
  return code.calls.flatMap((call) => {
    const path = call.asks === 'node' ? textOf(script, call) : undefined;
    if (!path || path.open) return [];
    const lacking = new Set<string>();
    // The scene is most often near its script, which spares reading the others.
    for (const scene of scenesOf(script).toSorted(
      (a, b) => sharedStart(b.url, url) - sharedStart(a.url, url),
    )) {
      const tree = attempt(() => project.documents.saved(scene));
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
