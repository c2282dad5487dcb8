import ts from 'typescript';
import type { Checker, Renaming, Span } from './port';
import { slashed } from './project-files';
import { serviceFor } from './service';

/** These answer with the components of the class that a text names. */
const FINDS_COMPONENTS = /^(get|add)Components?(In\w+)?$/;

function nodesIn<Found extends ts.Node>(file: ts.Node, test: (node: ts.Node) => node is Found): Found[] {
  const found: Found[] = [];
  const visit = (node: ts.Node): void => {
    if (test(node)) found.push(node);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

function spanOf(node: ts.Node): Span {
  const quote = ts.isStringLiteralLike(node) ? 1 : 0;
  return { path: node.getSourceFile().fileName, start: node.getStart() + quote, end: node.end - quote };
}

function keyOf({ path, start }: Span): string {
  return `${start} ${path}`;
}

/** The name in `@ccclass('Name')`, or else the one that the class is declared with. */
function registeredName(node: ts.ClassDeclaration): string | undefined {
  const stated = ts.getDecorators(node)?.find((each) => /\bccclass\b/.test(each.getText()));
  return ((stated && nodesIn(stated, ts.isStringLiteralLike)[0]) ?? node.name)?.text;
}

/** Games often cast to `any`, and ask for a component by a text. This finds what such a value, or its items, can be. */
class Origins {
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly classes: ts.ClassDeclaration[],
  ) {}

  /** Undefined stands for a value that cannot be traced. */
  typesOf(node: ts.Expression | undefined, met: Set<ts.Symbol> = new Set()): (ts.Type | undefined)[] {
    if (!node) return [undefined];
    const { checker } = this;
    const from = (...sources: (ts.Expression | undefined)[]): (ts.Type | undefined)[] =>
      sources.flatMap((source) => this.typesOf(source, met));
    if (/^(null|undefined|\[\s*\])$/.test(node.getText())) return [];
    if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      const [name] = node.arguments;
      if (name && ts.isStringLiteralLike(name) && FINDS_COMPONENTS.test(node.expression.name.text)) {
        const named = this.classes.find((each) => registeredName(each) === name.text);
        return [named && checker.getTypeAtLocation(named)];
      }
    }
    if (ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || ts.isParenthesizedExpression(node))
      return from(node.expression);
    if (
      ts.isElementAccessExpression(node) &&
      checker.getTypeAtLocation(node.argumentExpression).flags & ts.TypeFlags.NumberLike
    )
      return from(node.expression);
    if (ts.isConditionalExpression(node)) return from(node.whenTrue, node.whenFalse);
    if (ts.isBinaryExpression(node) && /^(\|\||\?\?)$/.test(node.operatorToken.getText()))
      return from(node.left, node.right);
    const stated = checker.getNonNullableType(checker.getTypeAtLocation(node));
    const type = (checker.isArrayType(stated) && stated.getNumberIndexType()) || stated;
    const isVague = type.flags & ts.TypeFlags.Any || /^(Component|__object)$/.test(type.symbol?.name ?? '');
    if (!isVague) return [type];
    const symbol = checker.getSymbolAtLocation(node);
    const declaration = symbol?.valueDeclaration;
    if (!declaration || !(ts.isVariableDeclaration(declaration) || ts.isPropertyDeclaration(declaration)))
      return [undefined];
    if (met.has(symbol)) return [];
    met.add(symbol);
    const loop = declaration.parent.parent;
    const assigned = nodesIn(declaration.getSourceFile(), ts.isBinaryExpression).filter(
      ({ left, operatorToken }) =>
        operatorToken.kind === ts.SyntaxKind.EqualsToken && checker.getSymbolAtLocation(left) === symbol,
    );
    const first = ts.isForOfStatement(loop) ? loop.expression : declaration.initializer;
    return from(...(first ? [first] : []), ...assigned.map(({ right }) => right));
  }
}

export const findRename: Checker['findRename'] = (request) => {
  const { service, program } = serviceFor(request);
  const { member, to } = request;
  const checker = program.getTypeChecker();
  const refused = (obstacle: Renaming['obstacle']): Renaming => ({ edits: [], doubts: [], obstacle });
  const scripts = request.scripts.flatMap((path) => program.getSourceFile(slashed(path)) ?? []);
  const classes = scripts.flatMap((file) => nodesIn(file, ts.isClassDeclaration));
  const own = classes.find(
    (node) => spanOf(node).path === slashed(request.path) && node.pos <= request.at && request.at < node.end,
  );
  if (!own) throw new Error(`${request.path} could not be read`);
  const sidesOf = (node: ts.ClassDeclaration): ts.Type[] => {
    const instance = checker.getTypeAtLocation(node);
    return [instance, checker.getTypeOfSymbol(instance.symbol)];
  };
  const declarationsIn = (type: ts.Type, name: string): ts.Declaration[] =>
    type.getProperty(name)?.declarations ?? [];
  const [declared] =
    member === undefined ? [own] : sidesOf(own).flatMap((type) => declarationsIn(type, member));
  if (!declared)
    return refused({ kind: 'unknown', members: own.members.flatMap(({ name }) => name?.getText() ?? []) });
  const name = ts.getNameOfDeclaration(declared);
  const from = member ?? name?.getText();
  if (!name || from === to) return { edits: [], doubts: [] };

  const { path, start } = spanOf(name);
  const locations = service.findRenameLocations(path, start, false, false, {
    providePrefixAndSuffixTextForRename: true,
  });
  const edits = (locations ?? []).map(({ fileName, textSpan, prefixText = '', suffixText = '' }) => ({
    path: fileName,
    start: textSpan.start,
    end: textSpan.start + textSpan.length,
    text: prefixText + to + suffixText,
  }));
  const foreign = [spanOf(name), ...edits].find(
    (edit) => !scripts.some(({ fileName }) => fileName === edit.path),
  );
  if (foreign) return refused({ kind: 'foreign', where: foreign.path });
  const changed = new Set(edits.map(keyOf));
  const isChanged = (node: ts.Node | undefined): boolean =>
    node !== undefined && changed.has(keyOf(spanOf(node)));
  const hasMember = (type: ts.Type | undefined): boolean =>
    type !== undefined &&
    declarationsIn(type, String(member)).some((each) => isChanged(ts.getNameOfDeclaration(each)));
  const words = scripts
    .filter(({ text }) => text.includes(String(from)))
    .flatMap((file) => nodesIn(file, (node) => ts.isIdentifier(node) || ts.isStringLiteralLike(node)));

  const touched = new Set(edits.map((edit) => edit.path));
  const clash =
    member === undefined
      ? // The new name would hide one that the script uses, or be hidden by it.
        words.find(
          (word) =>
            word.text === to &&
            ts.isIdentifier(word) &&
            touched.has(spanOf(word).path) &&
            checker.resolveName(to, word, ts.SymbolFlags.All, false),
        )
      : classes.find((node) => sidesOf(node).some((type) => hasMember(type) && type.getProperty(to)));
  if (clash) return refused({ kind: 'clash', where: spanOf(clash).path });

  const origins = new Origins(checker, classes);
  const doubts: Span[] = [];
  for (const word of words.filter((each) => each.text === member && !isChanged(each))) {
    const { parent } = word;
    const isAccess = ts.isPropertyAccessExpression(parent)
      ? parent.name === word
      : ts.isElementAccessExpression(parent) && !ts.isIdentifier(word);
    const holder = ts.isBindingElement(parent) ? checker.getTypeAtLocation(parent.parent) : undefined;
    if (isAccess && !checker.getSymbolAtLocation(word)?.declarations?.length) {
      const types = origins.typesOf((parent as ts.AccessExpression).expression);
      if (types.length > 0 && types.every(hasMember) && !(word.text in []))
        edits.push({ ...spanOf(word), text: to });
      else if (types.length === 0 || types.some((type) => !type?.getProperty(word.text) || hasMember(type)))
        doubts.push(spanOf(word));
    } else if (holder ? holder.flags & ts.TypeFlags.Any : !isAccess && !ts.isIdentifier(word))
      doubts.push(spanOf(word));
  }
  return { edits, doubts, declaredIn: path };
};
