import type { CallExpression, Class, Program } from '@babel/types';
import { type ClassLookups, LookupReader } from './lookups';
import { methodNames } from './members';
import { type NamedCall, namedCalls } from './named-calls';
import { Names, type ScriptImport } from './names';
import { closest, type Place, visitCode } from './places';
import { calleeOf } from './syntax';

/** What a script's code does, as far as rules ask. It holds on to little of the syntax tree. */
export interface ScriptCode {
  imports: ScriptImport[];
  /** It may have more than the true ones, and lacks what `export *` brings. */
  exports: Set<string>;
  /** The names that it declares inside a function, or may give another value. */
  variables: Set<string>;
  /** By name: the first line that uses what it neither declares nor imports. */
  free: Map<string, number>;
  calls: NamedCall[];
  /** Those with a decorator called `ccclass`, wherever that comes from, by where they start. */
  classes: Map<number, ClassLookups>;
}

function isRegistered({ decorators }: Class): boolean {
  return decorators?.some(({ expression }) => calleeOf(expression) === 'ccclass') ?? false;
}

/** `this` means something else in a `function`, and in an object's method. */
function memberOf(place: Place): Place | undefined {
  const member = closest(
    place,
    ({ node, parent }) =>
      parent?.node.type === 'ClassBody' || node.type === 'ObjectMethod' || node.type.startsWith('Function'),
  );
  return member && !('static' in member.node && member.node.static) ? member : undefined;
}

export function readCode(program: Program): ScriptCode {
  const names = new Names();
  const calls: NamedCall[] = [];
  const readers = new Map<Class, LookupReader>();
  visitCode(program, (place) => {
    const { node } = place;
    if (node.type === 'Identifier') names.visit(place);
    else if (node.type === 'ExportDefaultDeclaration') names.exports.add('default');
    else if (node.type === 'CallExpression')
      calls.push(...namedCalls(place as Place & { node: CallExpression }));
    else if (node.type === 'ClassDeclaration' && isRegistered(node)) readers.set(node, new LookupReader());
    if (readers.size === 0 || !LookupReader.reads(place)) return;
    const member = memberOf(place);
    if (member) readers.get(member.parent?.parent?.node as Class)?.visit(place, member);
  });
  const imports = names.importsOf(program);
  const classes = [...readers].map(
    ([node, reader]) => [Number(node.start), reader.read(methodNames({ node }))] as const,
  );
  return {
    imports,
    exports: names.exports,
    variables: names.variables,
    free: names.free(),
    calls,
    classes: new Map(classes),
  };
}
