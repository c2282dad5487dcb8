/// <reference path="./plugins.d.ts" />
import { type PluginItem, type PluginObj, parseSync, transformFromAstSync, types } from '@babel/core';
import decorators from '@babel/plugin-proposal-decorators';
import classProperties from '@babel/plugin-transform-class-properties';
import staticBlocks from '@babel/plugin-transform-class-static-block';
import dynamicImport from '@babel/plugin-transform-dynamic-import';
import exportNamespace from '@babel/plugin-transform-export-namespace-from';
import systemJs from '@babel/plugin-transform-modules-systemjs';
import privateMethods from '@babel/plugin-transform-private-methods';
import typescript from '@babel/plugin-transform-typescript';
import { decode } from '@jridgewell/sourcemap-codec';
import type { CompiledScript, Tools } from './port';

/** Creator compiles with Babel too, and a `@property` depends on how its decorators initialise a field. */
function pluginsFor(name: string, allowDeclareFields: boolean): PluginItem[] {
  return [
    ...(/\.ts$/i.test(name) ? [[typescript, { allowDeclareFields }]] : []),
    [decorators, { version: 'legacy' }],
    staticBlocks,
    [classProperties, { loose: true }],
    [privateMethods, { loose: true }],
    exportNamespace,
    dynamicImport,
  ];
}

function literalCalls(file: types.File, isCallee: (callee: types.Node) => boolean): string[] {
  const found: string[] = [];
  types.traverseFast(file, (node) => {
    const first = node.type === 'CallExpression' && isCallee(node.callee) ? node.arguments[0] : undefined;
    if (first?.type === 'StringLiteral') found.push(first.value);
  });
  return found;
}

/** Runs after the imports of mere types have gone. */
function noteImports(script: Pick<CompiledScript, 'specifiers' | 'engineNames'>): PluginObj {
  const note = (statement: types.Statement): void => {
    if (!('source' in statement) || !statement.source) return;
    script.specifiers.push(statement.source.value);
    if (statement.type !== 'ImportDeclaration' || statement.source.value !== 'cc') return;
    for (const specifier of statement.specifiers) {
      if (specifier.type === 'ImportSpecifier' && specifier.imported.type === 'Identifier')
        script.engineNames.push(specifier.imported.name);
    }
  };
  return { visitor: { Program: { exit: ({ node }) => node.body.forEach(note) } } };
}

export const compile: Tools['compile'] = (text, name, allowDeclareFields) => {
  const options = {
    filename: name,
    configFile: false,
    babelrc: false,
    browserslistConfigFile: false,
    highlightCode: false,
  } as const;
  const plugins = pluginsFor(name, allowDeclareFields);
  const sourceType = /\.(ts|mjs)$/i.test(name) ? 'module' : 'unambiguous';
  const file = parseSync(text, {
    ...options,
    plugins,
    sourceType,
    parserOpts: { allowReturnOutsideFunction: true },
  }) as types.File;
  if (file.program.sourceType === 'script') {
    const specifiers = literalCalls(
      file,
      (callee) => callee.type === 'Identifier' && callee.name === 'require',
    );
    return { code: text, commonJs: true, specifiers, engineNames: [] };
  }
  const specifiers = /\bimport\s*\(/.test(text) ? literalCalls(file, ({ type }) => type === 'Import') : [];
  const script = { specifiers, engineNames: [] };
  const result = transformFromAstSync(file, text, {
    ...options,
    plugins: [...plugins, noteImports(script), systemJs],
    cloneInputAst: false,
    sourceMaps: true,
    inputSourceMap: false as never,
    comments: false,
    compact: false,
  });
  const lines = decode(result?.map?.mappings ?? '').map(
    (segments) => (segments.find((each) => each.length > 1)?.[2] ?? 0) + 1,
  );
  return { ...script, code: result?.code ?? '', lines };
};
