import type { Class, Node, Program, Statement } from '@babel/types';
import { nameOf, parseScript, walk } from './syntax';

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

export interface ScriptString {
  text: string;
  line: number;
  /** More is joined to it at run time, as in `'ui/' + name`. */
  open?: boolean;
  /** The name of the function that it is passed to. */
  callee?: string;
}

export interface ScriptModule {
  scope: Scope;
  classes: DeclaredClass[];
  strings: ScriptString[];
  /** Why it could not be parsed; it then declares nothing. */
  error?: string;
}

function newScope(url: string, outer?: Scope): Scope {
  return { url, outer, names: new Map(), exports: new Map(), reexports: [], namespaces: new Map() };
}

export function readModule(text: string, url: string): ScriptModule {
  const module: ScriptModule = { scope: newScope(url), classes: [], strings: [] };
  try {
    const program = parseScript(text, url);
    collectStrings(program, module);
    for (const statement of program.body) declare(statement, module.scope, module.classes);
  } catch (error) {
    module.error = (error as Error).message;
    module.strings = stringsByPattern(text);
  }
  return module;
}

const QUOTED = /(?:(\w{1,80})\(\s*)?(['"`])([^'"`$\n]+)(\$\{|\2(?:\s*\+)?)/g;

/** A script that does not parse will load the same assets once it is mended. */
function stringsByPattern(source: string): ScriptString[] {
  return source.split('\n').flatMap((code, index) =>
    [...code.matchAll(QUOTED)].map(([, callee, quote, text = '', end]) => ({
      text,
      line: index + 1,
      open: end !== quote,
      callee,
    })),
  );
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

function takenBy(specifier: Node): string[] {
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

function collectStrings(program: Program, module: ScriptModule): void {
  const callees = new Map<Node | undefined, string | undefined>();
  const bodies: { body: Statement[] }[] = [];
  walk(program, (node, parent) => {
    if (node.type === 'CallExpression') {
      const { callee } = node;
      const name =
        callee.type === 'Import' ? 'import' : nameOf('property' in callee ? callee.property : callee);
      for (const argument of node.arguments) callees.set(argument, name);
    } else if (parent?.type === 'BinaryExpression' || parent?.type === 'ArrayExpression') {
      if (callees.has(parent)) callees.set(node, callees.get(parent));
    }
    if ((node.type === 'ClassMethod' && node.kind === 'method') || node.type === 'FunctionDeclaration') {
      bodies.push(node.body);
    }
    const line = node.loc?.start.line ?? 0;
    const callee = callees.get(node);
    if (node.type === 'StringLiteral') {
      const imported = (parent && 'source' in parent) || callee === 'import' || callee === 'require';
      const open = parent?.type === 'BinaryExpression' && parent.operator === '+';
      if (!imported && node.value) module.strings.push({ text: node.value, line, open, callee });
    } else if (node.type === 'TemplateLiteral') {
      const text = node.quasis[0]?.value.cooked;
      if (text) module.strings.push({ text, line, open: node.expressions.length > 0, callee });
    }
  });
  module.strings.sort((a, b) => a.line - b.line);
  // Method bodies are most of a syntax tree, and nothing reads them again.
  for (const block of bodies) block.body = [];
}
