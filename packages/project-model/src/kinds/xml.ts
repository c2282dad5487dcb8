import { XMLBuilder, XMLParser } from 'fast-xml-parser';
import { ModelError } from '../errors';

/** As the library keeps an element: its children under its name, and its attributes under `:@`. */
export type XmlNode = Record<string, XmlNode[]> & { ':@'?: Record<string, string>; '#text'?: string };

const FORM = { preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: '' };

export function parseXml(text: string, name: string): XmlNode[] {
  try {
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
