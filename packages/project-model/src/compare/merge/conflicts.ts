import { shortId } from '../../tree/hash';
import type { SceneObject, Value } from '../../tree/objects';
import type { Side, Three } from './sides';

/** What a side did that keeps a deletion from being applied. */
export interface Use {
  did: 'changed' | 'moved' | 'added' | 'reordered' | 'referred';
  object: SceneObject;
  field?: string;
  was?: Value;
  now?: Value;
}

export interface Conflict {
  /** The same for as long as the three files are. */
  id: string;
  kind: 'value' | 'deleted' | 'parent' | 'cycle' | 'order' | 'components' | 'uuid' | 'file';
  /** The node or component, as one of the three files has it. */
  object?: SceneObject;
  /** To the value, by saved names. */
  path: string[];
  /** Undefined on a side that has no such thing. */
  values: Partial<Three<Value>>;
  /** For a deletion, in place of the value of the side that kept it. */
  uses?: Use[];
  message?: string;
}

/** Which side a conflict takes. `base` is for merging two common ancestors, which must favour neither. */
export type Chooser = (id: string) => Side | undefined;

/** The conflicts of one file. */
export class Conflicts {
  private readonly found = new Map<string, Conflict>();

  constructor(
    private readonly name: string,
    private readonly choose: Chooser | undefined,
  ) {}

  /** In the order of the file. */
  get all(): Conflict[] {
    const placeOf = ({ object }: Conflict): number => (object?.owner?.root ?? object)?.element ?? 0;
    return [...this.found.values()].sort((a, b) => placeOf(a) - placeOf(b));
  }

  /** Notes a conflict, and answers with the side to take. */
  raise(conflict: Omit<Conflict, 'id'>): Side {
    const id = shortId('c', JSON.stringify([this.name, conflict.kind, conflict.object?.key, conflict.path]));
    if (!this.found.has(id)) this.found.set(id, { id, ...conflict });
    return this.choose?.(id) ?? 'ours';
  }
}
