import ts from 'typescript';

/** There a literal names a member or a module, and is no value. */
function takesKeys(node: ts.Node): boolean {
  return ts.isTypeReferenceNode(node) || ts.isIndexedAccessTypeNode(node) || ts.isImportTypeNode(node);
}

/** Such a type spells a text otherwise than the file does, so no message could be cleared of it. */
function makesText(node: ts.Node): boolean {
  const name = ts.isTypeReferenceNode(node) ? node.typeName.getText() : '';
  return ts.isTemplateLiteralTypeNode(node) || /^((Upper|Lower)case|(Unc|C)apitalize)$/.test(name);
}

/**
 * A file with the values of their constants taken out, as an error would print them. Names and types stay, and the
 * texts that those types need are added to `kept`, in quotes.
 */
export function withoutValues(path: string, text: string, kept: Set<string>): string {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  let [result, copied] = ['', 0];
  const replace = (start: number, end: number, by: string): void => {
    result += text.slice(copied, start) + by;
    copied = end;
  };
  const visit = (node: ts.Node, inValue: boolean): void => {
    const holdsValue =
      ts.isVariableDeclaration(node) ||
      ts.isPropertyDeclaration(node) ||
      ts.isExportAssignment(node) ||
      ts.isReturnStatement(node);
    if (ts.isEnumMember(node) && node.initializer && ts.isStringLiteralLike(node.initializer)) {
      replace(node.name.end, node.end, ` = ${JSON.stringify(node.name.getText())}`);
    } else if (file.isDeclarationFile && holdsValue && 'initializer' in node && node.initializer) {
      replace(node.name.end, node.end, ': any');
    } else if (makesText(node)) {
      replace(node.getStart(), node.end, 'any');
    } else if (ts.isTemplateExpression(node)) {
      replace(node.getStart(), node.end, '(0 as any)');
    } else if (ts.isStringLiteralLike(node)) {
      if (inValue && ts.getNameOfDeclaration(node.parent as ts.Declaration) !== node)
        replace(node.getStart(), node.end, '(0 as any)');
    } else if (ts.isLiteralTypeNode(node)) {
      const isValue = inValue || ts.isTypeAliasDeclaration(node.parent);
      if (isValue && !takesKeys(node.parent) && node.literal.kind !== ts.SyntaxKind.NullKeyword)
        replace(node.getStart(), node.end, 'any');
      else if (ts.isStringLiteralLike(node.literal)) kept.add(JSON.stringify(node.literal.text));
    } else ts.forEachChild(node, (child) => visit(child, inValue || holdsValue));
  };
  visit(file, false);
  return result + text.slice(copied);
}

/** A message without the `kept` texts, except those that the script itself has. TypeScript cuts a long type with `...`. */
export function withoutTexts(message: string, kept: Set<string>, script: string): string {
  const isWithheld = (quoted: string): boolean =>
    !script.includes(quoted) && !script.includes(`'${quoted.slice(1, -1)}'`);
  let result = message;
  for (const quoted of kept)
    if (result.includes(quoted) && isWithheld(quoted)) result = result.replaceAll(quoted, '"…"');
  return result.replace(/"(?:\\"|[^"])*?(?=\.\.\.')/g, (start) =>
    [...kept].some((quoted) => quoted.startsWith(start)) ? '"' : start,
  );
}
