import { engineClass, oncePerClass } from '../classes/engine';
import { indexOf } from '../documents/document';
import type { Json, JsonObject } from '../json';
import { memoized } from '../maps';
import type { Problem } from '../problem';
import { type FileInput, oncePerCheck } from './rule';

// The engine takes a link on trust, so ids that a merge or a generator has shifted fail far from their cause.

type Found = Problem<'bad_reference'>;

const LINKED_KINDS = new Set(['object', 'node', 'component']);

/** The fields of an engine class that hold other elements, with the class that each takes. */
const linkFields = oncePerClass(({ id, fields, customFormat }) =>
  // The table has the classes of a graph's default parts, and not of all that it takes.
  Object.entries(customFormat || id.startsWith('cc.animation.') ? {} : fields).flatMap(([name, { type }]) => {
    const wanted = type === 'cc.Object' ? undefined : engineClass(type);
    return wanted && LINKED_KINDS.has(wanted.kind) ? [[name, wanted.id] as const] : [];
  }),
);

/** By the class wanted, and then the one found. A class that is not known, or not whole, may be anything. */
const fitting = oncePerCheck(({ project, scripts }) =>
  memoized((wanted: string) =>
    memoized((type: string): boolean => {
      const info = scripts.classOf(type);
      if (!info || info.script?.complete === false || type === 'cc.MissingScript') return true;
      return project.classes.isA(info.id, wanted) || (wanted === 'cc.Node' && info.kind === 'node');
    }),
  ),
);

export function linkClasses(file: FileInput): Found[] {
  const { elements, byType, scripts } = file;
  const problems: Found[] = [];
  for (const [holder, positions] of byType) {
    const isComponent = scripts.classOf(holder)?.kind === 'component';
    for (const [field, wanted] of linkFields(holder) ??
      (isComponent ? linkFields('cc.Component') : undefined) ??
      []) {
      const fits = fitting(file)(wanted);
      const visit = (value: Json | undefined, element: number): void => {
        if (typeof value !== 'object' || value === null) return;
        if (Array.isArray(value)) for (const item of value) visit(item, element);
        const type = elements[indexOf(value) ?? -1]?.__type__;
        if (typeof type !== 'string' || fits(type)) return;
        const message = `${scripts.nameOf(holder) ?? holder}.${field} links to a ${scripts.nameOf(type) ?? type} where a ${wanted} belongs.`;
        problems.push({ kind: 'bad_reference', message, element, field, group: holder });
      };
      for (const element of positions) visit((elements[element] as JsonObject)[field], element);
    }
  }
  return problems;
}
