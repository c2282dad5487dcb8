import type { Problem } from '../problem';
import { uuidOfClassId } from '../uuid';
import type { FileInput } from './rule';

/** Components and data objects whose class no script declares. */
export function missingScripts({ scripts, byType }: FileInput): Problem<'missing_script'>[] {
  return [...byType].flatMap(([type, positions]) => {
    const message = scripts.absence(type);
    if (!message) return [];
    const uuid = uuidOfClassId(type);
    return positions.map((element) => ({ kind: 'missing_script', uuid, message, group: type, element }));
  });
}
