import { applyEdits, type Edit, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { ModelError } from '../errors';
import { lineAt, whyNoContent } from '../files/text';
import { isJsonObject, type Json } from '../json';

const BOM = '\uFEFF';

const MERGE_MARKER = /^(<{7,}|={7,}|>{7,}|\|{7,})( |\r?$)/m;

export function hasMergeMarkers(text: string): boolean {
  return MERGE_MARKER.test(text);
}

/** Parses a project file, and names the cause when it is broken. */
export function parseJsonText(text: string, name: string): Json {
  try {
    return JSON.parse(text.startsWith(BOM) ? text.slice(1) : text);
  } catch (error) {
    throw new ModelError(
      'UNREADABLE_FILE',
      `${name} ${causeOf(text, error as Error)}.`,
      'Fix the file, or restore it with Git.',
    );
  }
}

function causeOf(text: string, error: Error): string {
  const marker = MERGE_MARKER.exec(text);
  if (marker) return `has Git merge markers at line ${lineAt(text, marker.index)}`;
  const missing = whyNoContent(text);
  if (missing) return missing;
  const position = Number(/position (\d+)/.exec(error.message)?.[1] ?? -1);
  const truncated = /end of JSON/.test(error.message) || position >= text.replace(BOM, '').trimEnd().length;
  if (truncated) return `is truncated: ${error.message}`;
  // For most faults, Node's own message has no position.
  const errors: ParseError[] = [];
  if (position < 0) parseTree(text.replace(BOM, ' '), errors, { disallowComments: true });
  // Node quotes the text around a token, and the file may be one that must not be shown.
  const fault = error.message.endsWith('is not valid JSON') ? 'Unexpected token' : error.message;
  return `is not valid JSON at line ${lineAt(text, errors[0]?.offset ?? position)}: ${fault}`;
}

/** How a file is laid out, beyond what it says. */
interface TextForm {
  head: string;
  tail: string;
  indent: string;
  lineEnd: string;
}

export function formOf(text: string): TextForm {
  const head = /^\s*/.exec(text)?.[0] ?? '';
  const firstBreak = /(\r?\n)([ \t]+)/.exec(text.slice(head.length, head.length + 1000));
  const tail = text.slice(text.trimEnd().length);
  const empty = text.length - head.length - tail.length <= 2;
  return { head, tail, indent: firstBreak?.[2] ?? (empty ? '  ' : ''), lineEnd: firstBreak?.[1] ?? '\n' };
}

function print(value: Json | undefined, form: TextForm, margin: string = ''): string {
  const text = JSON.stringify(value, null, form.indent);
  return form.lineEnd + margin === '\n' ? text : text.replaceAll('\n', form.lineEnd + margin);
}

/** A value with the byte order mark, indentation and line ends of another text. */
export function printLike(text: string, value: Json): string {
  const form = formOf(text);
  return form.head + print(value, form) + form.tail;
}

/**
 * The text for `after`, given the text that holds `before`. Whatever did not change keeps its bytes.
 * For an array whose items moved, `origins` gives each item's index in `before`, or -1 for a new one.
 */
export function rewriteJsonText(
  text: string,
  before: Json,
  after: Json,
  origins?: readonly number[],
): string {
  const form = formOf(text);
  const body = text.slice(form.head.length, text.length - form.tail.length);
  return form.head + rewriteBody(body, form, before, after, origins) + form.tail;
}

/** The same for a text with nothing around its value. */
export function rewriteBody(
  body: string,
  form: TextForm,
  before: Json,
  after: Json,
  origins?: readonly number[],
): string {
  const tree = print(before, form) === body ? undefined : parseTree(body);
  return tree ? new Splicer(body, form).rewrite(tree, before, after, origins) : print(after, form);
}

/** For files that `JSON.stringify` cannot reproduce: reuses the source of each part that stayed. */
class Splicer {
  constructor(
    private readonly source: string,
    private readonly form: TextForm,
  ) {}

  rewrite(
    node: Node,
    before: Json | undefined,
    after: Json | undefined,
    origins?: readonly number[],
  ): string {
    const parts = node.children ?? [];
    if (before === after) return this.slice(node);
    if (Array.isArray(before) && Array.isArray(after) && parts.length > 0 && after.length > 0) {
      const items = after.map((item, index) => {
        const origin = origins?.[index] ?? index;
        const part = parts[origin];
        const text = part ? this.rewrite(part, before[origin], item) : this.print(item, parts[0] as Node);
        return { text, part };
      });
      return this.join(node, items);
    }
    if (isJsonObject(before) && isJsonObject(after) && parts.length > 0 && Object.keys(after).length > 0) {
      const known = new Map(parts.map((part) => [part.children?.[0]?.value as string, part]));
      const keys = [...new Set([...known.keys(), ...Object.keys(after)])].filter(
        (key) => after[key] !== undefined,
      );
      return this.join(
        node,
        keys.map((key) => this.member(key, known.get(key), before[key], after[key], parts[0] as Node)),
      );
    }
    return JSON.stringify(before) === JSON.stringify(after) ? this.slice(node) : this.print(after, node);
  }

  private member(
    key: string,
    part: Node | undefined,
    before: Json | undefined,
    after: Json | undefined,
    sibling: Node,
  ): Piece {
    const value = part?.children?.[1];
    if (!part || !value) return { text: `${JSON.stringify(key)}: ${this.print(after, sibling)}` };
    const edit: Edit = {
      offset: value.offset - part.offset,
      length: value.length,
      content: this.rewrite(value, before, after),
    };
    return { text: applyEdits(this.slice(part), [edit]), part };
  }

  /** Puts pieces between the container's own brackets, each after the separator that it had. */
  private join(container: Node, pieces: Piece[]): string {
    const parts = container.children as Node[];
    const [first, last] = [parts[0] as Node, parts.at(-1) as Node];
    const opening = this.source.slice(container.offset, first.offset);
    const separators = new Map<Node | undefined, string>(
      parts
        .slice(1)
        .map((part, index) => [part, this.source.slice(endOf(parts[index] as Node), part.offset)]),
    );
    const usual = separators.get(last) ?? `,${opening.slice(1)}`;
    const inside = pieces.map(
      ({ text, part }, index) => (index === 0 ? '' : (separators.get(part) ?? usual)) + text,
    );
    return opening + inside.join('') + this.source.slice(endOf(last), endOf(container));
  }

  private print(value: Json | undefined, beside: Node): string {
    if (this.form.indent === '') return JSON.stringify(value);
    const line = this.source.slice(this.source.lastIndexOf('\n', beside.offset) + 1, beside.offset);
    return print(value, this.form, /^[ \t]*/.exec(line)?.[0]);
  }

  private slice(node: Node): string {
    return this.source.slice(node.offset, endOf(node));
  }
}

interface Piece {
  text: string;
  part?: Node;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
