import { XMLBuilder, XMLParser, XMLValidator } from 'fast-xml-parser';
import { ModelError } from '../errors';

/** As the library keeps an element: its children under its name, and its attributes under `:@`. */
export type XmlNode = Record<string, XmlNode[]> & { ':@'?: Record<string, string>; '#text'?: string };

const FORM = { preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: '' };

const MAX_CHARACTERS = 8 * 1024 * 1024;
const MAX_PARTS = 250_000;

/** Parsing takes some hundred times the memory of such a text. */
export function requireParsable(text: string, name: string, parts: 'tags' | 'lines'): void {
  const limit =
    text.length > MAX_CHARACTERS
      ? '8 MiB'
      : text.split(parts === 'tags' ? '<' : '\n', MAX_PARTS + 2).length > MAX_PARTS + 1 && `250,000 ${parts}`;
  if (limit) throw new ModelError('LIMIT_EXCEEDED', `${name} is past the limit of ${limit}.`);
}

/** Unless it is `lenient`, a file that is cut short is refused, and not read as a smaller one. */
export function parseXml(text: string, name: string, lenient: boolean = false): XmlNode[] {
  requireParsable(text, name, 'tags');
  try {
    const verdict = lenient || XMLValidator.validate(text.trimStart());
    if (verdict !== true) throw new Error(verdict.err.msg.replace(/\s+/g, ' '));
    return new XMLParser({ ...FORM, parseTagValue: false, htmlEntities: true }).parse(text);
  } catch (error) {
    throw new ModelError(
      'UNREADABLE_FILE',
      `${name} is not valid XML: ${(error as Error).message.slice(0, 100)}`,
    );
  }
}

export function xmlText(nodes: XmlNode[], format: boolean = false): string {
  return new XMLBuilder({ ...FORM, format, suppressEmptyNode: format }).build(nodes);
}

/** At any depth, in the order of the file. */
export function elementsNamed(nodes: XmlNode[], name: string): XmlNode[] {
  return nodes.flatMap((node) => {
    const below = elementsNamed(childrenOf(node), name);
    return name in node ? [node, ...below] : below;
  });
}

export function childrenOf(node: XmlNode | undefined): XmlNode[] {
  return Object.values(node ?? {}).find(Array.isArray) ?? [];
}

export function textIn(node: XmlNode | undefined): string | undefined {
  return childrenOf(node)[0]?.['#text'];
}
