import { engineClass } from '../classes/engine';
import { isFields, type SceneObject, type Value } from './objects';
import { structuralKeysOf } from './scope';
import { withValueAt } from './values';

/** An override's path by saved names; older files name setters, such as `position` for `_lpos`. */
export function savedPath(target: SceneObject, path: readonly string[]): string[] {
  let type: Value = target.type;
  let holder: Value = target.fields;
  return path.map((step) => {
    const info = typeof type === 'string' ? engineClass(type) : undefined;
    const property = info && !(step in info.fields) ? info.props[step] : undefined;
    const name = property?.field ?? property?.reads ?? step;
    holder = isFields(holder) ? holder[name] : Array.isArray(holder) ? holder[Number(name)] : undefined;
    type = isFields(holder) ? holder.__type__ : undefined;
    return name;
  });
}

/** As in the engine, a setter's name reaches its field and nothing else: `rotation` leaves the Euler angles. */
export function applyOverride(target: SceneObject, path: readonly string[], value: Value): void {
  const [field, ...rest] = savedPath(target, path);
  if (field === undefined || structuralKeysOf(target.type).has(field)) return;
  const { fields } = target;
  fields[field] = withValueAt(fields[field], rest, value);
}
