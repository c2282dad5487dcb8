import {
  type FBXObjectMap,
  getChildren,
  resolveConnections,
} from '@babylonjs/loaders/FBX/interpreter/connections.js';
import {
  extractPropertyTemplates,
  type FBXPropertyTemplate,
  getPropertyTemplate,
  resolveNumberProperty,
} from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import {
  cleanFBXName,
  type FBXArrayValue,
  type FBXNode,
  findChildByName,
  findDocumentNode,
  getNodeArray,
} from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { Unmatched } from './checks';
import { parseFbx } from './fbx-parse';

export interface FbxObject {
  id: number;
  node: FBXNode;
  /** The property of its owner that it is connected to. */
  propertyName?: string;
}

/** An FBX file's objects and how they are connected. */
export class FbxFile {
  readonly nodeDefaults: FBXPropertyTemplate | undefined;
  readonly objects: FBXObjectMap;
  private readonly settings: FBXNode;

  constructor(content: Uint8Array) {
    const document = parseFbx(content);
    if (!findDocumentNode(document, 'Objects') || !findDocumentNode(document, 'Connections'))
      throw new Error('it has no objects, or is cut short');
    const settings = findDocumentNode(document, 'GlobalSettings');
    if (document.version < 7000 || !settings) throw new Unmatched('it is older than FBX 7');
    this.settings = settings;
    this.objects = resolveConnections(document);
    this.nodeDefaults = getPropertyTemplate(extractPropertyTemplates(document), 'Model');
  }

  setting(name: string, fallback: number): number {
    return resolveNumberProperty(this.settings, undefined, name, fallback);
  }

  /** What is connected to an object, in the file's order. The scene's root is 0. */
  under(id: number, type: string, subType?: string): FbxObject[] {
    return getChildren(this.objects, id, type).filter(
      ({ node }) => subType === undefined || node.properties[2]?.value === subType,
    );
  }

  all(type: string): FbxObject[] {
    return this.objects.objectEntries.filter(({ node }) => node.name === type);
  }
}

export function arrayOf(node: FBXNode, name: string): FBXArrayValue {
  return getNodeArray(findChildByName(node, name)) ?? new Float64Array();
}

/** The converter leaves an empty name out. */
export function nameOf({ node }: FbxObject): string | undefined {
  const name = cleanFBXName(String(node.properties[1]?.value ?? ''));
  if (/\uFFFD|FBXASC\d{3}/.test(name)) throw new Unmatched('a name in it is escaped, or is not UTF-8');
  return name || undefined;
}
