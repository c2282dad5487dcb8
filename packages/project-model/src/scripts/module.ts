import type { Class, Node, Program, Statement } from '@babel/types';
import { nameOf } from './syntax';

/** What a name stands for: a declaration here or another module, then members of it. */
export type Binding = { members: string[] } & ({ node: Node; scope: Scope } | { from: string });

/** The names of a module or of a `namespace` in it. */
export interface Scope {
  url: string;
  outer?: Scope;
  names: Map<string, Binding>;
  exports: Map<string, Binding>;
  /** The modules of `export * from`. */
  reexports: string[];
  namespaces: Map<Node, Scope>;
}

export interface DeclaredClass {
  node: Class;
  scope: Scope;
}

export interface ScriptModule {
  scope: Scope;
  classes: DeclaredClass[];
  /** Why it could not be parsed; it then declares nothing. */
  error?: string;
}

function newScope(url: string, outer?: Scope): Scope {
  return { url, outer, names: new Map(), exports: new Map(), reexports: [], namespaces: new Map() };
}

/** It empties the methods of the program. */
export function readModule(program: Program | Error, url: string): ScriptModule {
  const module: ScriptModule = { scope: newScope(url), classes: [] };
  if (program instanceof Error) return { ...module, error: program.message };
  for (const statement of program.body) declare(statement, module.scope, module.classes);
  return module;
}

function declare(statement: Statement, scope: Scope, classes: DeclaredClass[]): string[] {
  const here = (node: Node): Binding => ({ node, scope, members: [] });
  const bind = (name: string | undefined, node: Node): string[] => {
    if (name === undefined) return [];
    scope.names.set(name, here(node));
    return [name];
  };
  switch (statement.type) {
    case 'ImportDeclaration':
      for (const specifier of statement.specifiers) {
        scope.names.set(specifier.local.name, { from: statement.source.value, members: takenBy(specifier) });
      }
      return [];
    case 'ExportAllDeclaration':
      scope.reexports.push(statement.source.value);
      return [];
    case 'ExportNamedDeclaration':
      for (const name of statement.declaration ? declare(statement.declaration, scope, classes) : []) {
        scope.exports.set(name, scope.names.get(name) as Binding);
      }
      for (const specifier of statement.specifiers) {
        const from = statement.source?.value;
        const local = specifier.type === 'ExportSpecifier' ? specifier.local : specifier;
        scope.exports.set(
          nameOf(specifier.exported) ?? '',
          from ? { from, members: takenBy(specifier) } : here(local),
        );
      }
      return [];
    case 'ExportDefaultDeclaration':
      if (statement.declaration.type === 'ClassDeclaration') declare(statement.declaration, scope, classes);
      scope.exports.set('default', here(statement.declaration));
      return [];
    case 'ClassDeclaration':
      classes.push({ node: statement, scope });
      // Method bodies are most of a syntax tree, and nothing reads them.
      for (const member of statement.body.body)
        if (member.type === 'ClassMethod' && member.kind === 'method') member.body.body = [];
      return bind(statement.id?.name, statement);
    case 'TSEnumDeclaration':
      return bind(statement.id.name, statement);
    case 'TSImportEqualsDeclaration':
      return bind(statement.id.name, statement.moduleReference);
    case 'TSModuleDeclaration': {
      if (statement.body?.type !== 'TSModuleBlock' || statement.declare) return [];
      const name = nameOf(statement.id) ?? '';
      const earlier = scope.names.get(name);
      // A namespace merges with a class, an enum or another namespace of its name.
      const owner = earlier && 'node' in earlier ? earlier.node : statement;
      const inner = scope.namespaces.get(owner) ?? newScope(scope.url, scope);
      scope.namespaces.set(owner, inner);
      for (const member of statement.body.body) declare(member, inner, classes);
      return bind(name, owner);
    }
    case 'VariableDeclaration':
      return statement.declarations.flatMap(({ id, init }) =>
        init ? bindPattern(id, here(init), scope) : [],
      );
    default:
      return [];
  }
}

export function takenBy(specifier: Node): string[] {
  if (specifier.type === 'ImportSpecifier') return [nameOf(specifier.imported) ?? ''];
  if (specifier.type === 'ExportSpecifier') return [nameOf(specifier.local) ?? ''];
  return specifier.type === 'ImportDefaultSpecifier' ? ['default'] : [];
}

function bindPattern(pattern: Node, binding: Binding, scope: Scope): string[] {
  if (pattern.type === 'Identifier') {
    scope.names.set(pattern.name, binding);
    return [pattern.name];
  }
  if (pattern.type !== 'ObjectPattern') return [];
  return pattern.properties.flatMap((property) => {
    if (property.type !== 'ObjectProperty') return [];
    const members = [...binding.members, nameOf(property.key, property.computed) ?? ''];
    return bindPattern(property.value, { ...binding, members }, scope);
  });
}
