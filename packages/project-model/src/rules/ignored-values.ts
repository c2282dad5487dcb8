import { behaviourOf } from '../components/lookup';
import { ignoredGlobals } from '../components/scene-globals';
import type { Problem } from '../problem';
import { type DocumentInput, withCureApart } from './rule';

/** Saved values that do nothing in the game. Those that a prefab supplies are reported in the prefab. */
export function ignoredValues({ project, tree }: DocumentInput): Problem<'ignored_value'>[] {
  const inGlobals = tree.root.isScene ? ignoredGlobals(tree.root) : [];
  const inComponents = tree
    .nodes()
    .flatMap(({ components }) => components)
    .flatMap((object) => {
      const { ignores } = behaviourOf(object.type);
      if (!ignores || object.element === undefined || !object.enabled) return [];
      return ignores(object, project).map((ignored) => ({ ...ignored, object }));
    });
  return [...inGlobals.map((ignored) => ({ ...ignored, object: tree.root })), ...inComponents].map(
    (ignored) => withCureApart({ ...ignored, kind: 'ignored_value', warning: true } as const),
  );
}
