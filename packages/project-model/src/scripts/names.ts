// The names that a script declares, imports and uses as values.
import type { Identifier, Program } from '@babel/types';
import { append } from '../maps';
import { takenBy } from './module';
import { closest, isFunction, lineOf, type Place, wrapped } from './places';

export interface NameUse {
  line: number;
  /** It is needed while the script loads: as a base class, in a decorator, to call or read from, or to keep. */
  atLoad?: 'base' | 'decorator' | 'read' | 'kept';
}

export interface ScriptImport {
  specifier: string;
  line: number;
  /** What it takes and uses as a value. The whole module has no name. */
  values: (NameUse & { name?: string })[];
}

const BINDING = /^(id|params?)$/;
const PATTERN = /Pattern$|^RestElement$|^TSParameterProperty$/;
const NOT_A_USE = /^(Export\w*Specifier|ExportDefaultDeclaration|PrivateName)$/;

function isBinding({ key, parent }: Place): boolean {
  if (BINDING.test(key)) return true;
  if (!parent || key === 'right' || key === 'decorators') return false;
  return (PATTERN.test(parent.node.type) || parent.node.type === 'ObjectProperty') && isBinding(parent);
}

function loadUse(start: Place): NameUse['atLoad'] {
  const limit = closest(start, ({ node, key }) => {
    if (key === 'superClass' || key === 'decorators') return true;
    return isFunction(node) || (/^Class\w*Property$/.test(node.type) && !('static' in node && node.static));
  });
  if (!limit) return /^(object|callee)$/.test(wrapped(start).key) ? 'read' : 'kept';
  const owner =
    limit.key === 'decorators' ? closest(limit, ({ node }) => 'superClass' in node) : limit.parent;
  if (!/^(superClass|decorators)$/.test(limit.key) || !owner || !loadUse(owner)) return undefined;
  return limit.key === 'superClass' ? 'base' : 'decorator';
}

const URGENCY: NameUse['atLoad'][] = [undefined, 'kept', 'decorator', 'read', 'base'];

/** The outermost function around a place. A function's own name is outside it. */
function scopeOf(start: Place): Place | undefined {
  let scope: Place | undefined;
  for (let place: Place = start; place.parent; place = place.parent)
    if (
      isFunction(place.parent.node) &&
      !(place.key === 'id' && place.parent.node.type === 'FunctionDeclaration')
    )
      scope = place.parent;
  return scope;
}

/** Scopes within a method are not told apart, so a name that is declared anywhere in it is taken for that one. */
export class Names {
  readonly exports = new Set<string>();
  readonly variables = new Set<string>();
  /** By name: the outermost functions that declare it, and undefined for the script's top. */
  private readonly declared = new Map<string, (Place | undefined)[]>();
  private readonly uses = new Map<string, Place[]>();

  visit(place: Place): void {
    const { node, key, parent } = place as Place & { node: Identifier };
    if (!parent) return;
    const isKey =
      key === 'property' || key === 'key' || (key === 'right' && parent.node.type === 'TSQualifiedName');
    if (isKey && !('computed' in parent.node && parent.node.computed)) return;
    const isDeclared = isBinding(place);
    const isAssigned = key === 'left' && parent.node.type === 'AssignmentExpression';
    if (isAssigned || (isDeclared && closest(parent, (each) => isFunction(each.node))))
      this.variables.add(node.name);
    const top = isDeclared ? closest(parent, (each) => each.parent?.node.type === 'Program') : undefined;
    if (key === 'exported' || top?.node.type === 'ExportNamedDeclaration') this.exports.add(node.name);
    if (isDeclared) append(this.declared, node.name, scopeOf(place));
    else if (
      !NOT_A_USE.test(parent.node.type) &&
      !('operator' in parent.node && parent.node.operator === 'typeof')
    )
      append(this.uses, node.name, place);
  }

  /** The imports that the compiler keeps: it drops one that brings only types. */
  importsOf({ body }: Program): ScriptImport[] {
    return body.flatMap((statement): ScriptImport | [] => {
      if (!('source' in statement) || !statement.source) return [];
      const place = { specifier: statement.source.value, line: lineOf(statement) };
      if (statement.type !== 'ImportDeclaration')
        return 'exportKind' in statement && statement.exportKind === 'type' ? [] : { ...place, values: [] };
      const values = statement.specifiers.flatMap((specifier) => {
        const use = this.useOf(specifier.local.name);
        this.uses.delete(specifier.local.name);
        return use ? { ...use, name: takenBy(specifier)[0] } : [];
      });
      const isDropped = statement.specifiers.length > 0 && values.length === 0;
      return isDropped || statement.importKind === 'type' ? [] : { ...place, values };
    });
  }

  /** By name: the first line that uses what the script neither declares nor imports. Ask for the imports first. */
  free(): Map<string, number> {
    const free = new Map<string, number>();
    for (const [name, places] of this.uses) {
      const first = places.find((place) => !this.isDeclaredAt(name, place));
      if (first) free.set(name, lineOf(first.node));
    }
    return free;
  }

  private isDeclaredAt(name: string, place: Place): boolean {
    const scopes = this.declared.get(name);
    return scopes !== undefined && (scopes.includes(undefined) || scopes.includes(scopeOf(place)));
  }

  private useOf(name: string): NameUse | undefined {
    const places = this.uses.get(name) ?? [];
    const uses = places
      .filter((place) => !this.isDeclaredAt(name, place))
      .map((place) => ({ line: lineOf(place.node), atLoad: loadUse(place) }));
    return uses.sort((a, b) => URGENCY.indexOf(b.atLoad) - URGENCY.indexOf(a.atLoad))[0];
  }
}
