import { behaviourOf } from '../components/lookup';
import { attempt, ModelError } from '../errors';
import type { Problem } from '../problem';
import { SceneComponent } from '../tree/objects';
import type { DocumentInput } from './rule';

/** Fields that name a part of an asset, such as a Spine skeleton's animation. The asset may have been exported again. */
export function chosenNames({ project, tree, byType }: DocumentInput): Problem<'broken_name'>[] {
  return [...byType].flatMap(([type, positions]) =>
    Object.entries(behaviourOf(type).choices ?? {}).flatMap(([field, namesFor]) =>
      positions.flatMap((element) => {
        const object = tree.builder.scope.objects[element];
        const name = object?.fields[field];
        const names = object instanceof SceneComponent && name && attempt(() => namesFor(object, project));
        // Creator saves its menu's entry for no choice.
        if (!names || names instanceof ModelError || names.includes(String(name)) || name === '<None>')
          return [];
        const message = `Its asset has no ${JSON.stringify(name)}.`;
        return {
          kind: 'broken_name' as const,
          warning: true as const,
          object,
          field,
          message,
          cure: `Choose one of ${names.slice(0, 10).join(', ')}.`,
        };
      }),
    ),
  );
}
