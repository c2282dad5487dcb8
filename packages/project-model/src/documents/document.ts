import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject } from '../json';
import { itemsOf, type Piece, parsePieces } from './json-pieces';
import { parseJsonText, rewriteJsonText } from './json-text';
import { rewritePieces } from './rewrite-pieces';

/** The position that a `{"__id__": n}` names. */
export function indexOf(value: Json | undefined): number | undefined {
  return isJsonObject(value) && typeof value.__id__ === 'number' ? value.__id__ : undefined;
}

export function linkTo(index: number): JsonObject {
  return { __id__: index };
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** The flat array of a scene or prefab. */
export class ElementList {
  constructor(readonly elements: readonly JsonObject[]) {}

  /** The object that a value stands for, whether linked or written in place. */
  follow(value: Json | undefined): JsonObject | undefined {
    const index = indexOf(value);
    if (index !== undefined) return this.elements[index];
    return isJsonObject(value) ? value : undefined;
  }

  followAll(list: Json | undefined): JsonObject[] {
    return listOf(list)
      .map((item) => this.follow(item))
      .filter((object) => object !== undefined);
  }

  /** The path of fileIds in a `cc.TargetInfo`. */
  localID(targetInfo: Json | undefined): string[] {
    return listOf(this.follow(targetInfo)?.localID).map(String);
  }
}

/** One version of a scene or prefab. It never changes: an edit makes another. */
export class CocosDocument extends ElementList {
  readonly kind: 'scene' | 'prefab';
  readonly rootIndex: number;
  private pieces: Piece[] | undefined;

  /** Shares the elements whose text is as it was in an `earlier` version, which makes a small change quick to read. */
  static parse(url: string, text: string, earlier?: CocosDocument): CocosDocument {
    const pieces = parsePieces(text, earlier?.pieces);
    const document = new CocosDocument(url, text, pieces && itemsOf(pieces));
    document.pieces = pieces;
    return document;
  }

  constructor(
    readonly url: string,
    readonly text: string,
    elements: Json = parseJsonText(text, url),
  ) {
    const broken = (cause: string): ModelError => new ModelError('UNREADABLE_FILE', `${url} ${cause}.`);
    if (!Array.isArray(elements) || !elements.every(isJsonObject)) {
      throw broken('is not a scene or prefab: it should be an array of objects');
    }
    super(elements);
    const head = elements[0];
    if (head?.__type__ !== 'cc.SceneAsset' && head?.__type__ !== 'cc.Prefab') {
      throw broken('does not start with a cc.SceneAsset or cc.Prefab');
    }
    this.kind = head.__type__ === 'cc.Prefab' ? 'prefab' : 'scene';
    this.rootIndex = indexOf(head.data ?? head.scene) ?? -1;
    const root = elements[this.rootIndex];
    if (!root || !isNodeElement(root)) throw broken('has no root node');
    if (!('_lpos' in root) && ('_trs' in root || '_contentSize' in root)) {
      throw broken('was saved by Creator 2.x; import it into a 3.x project with Creator first');
    }
  }

  /** The text for other elements, as `rewriteJsonText` gives it. */
  textFor(after: JsonObject[], origins?: readonly number[]): string {
    return this.pieces
      ? rewritePieces(this.text, this.pieces, after, origins)
      : rewriteJsonText(this.text, this.elements as JsonObject[], after, origins);
  }
}

export function isNodeElement(element: JsonObject): boolean {
  const type = element.__type__;
  return type === 'cc.Node' || type === 'cc.Scene' || type === 'cc.PrivateNode';
}

export function isComponentElement(element: JsonObject): boolean {
  return 'node' in element && ('_objFlags' in element || '_enabled' in element);
}
