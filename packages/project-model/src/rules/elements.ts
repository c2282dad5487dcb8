import { mainUuid } from '../assets/metas';
import { engineClass } from '../classes/engine';
import type { ValueType } from '../classes/types';
import { indexOf, isNodeElement } from '../documents/document';
import { isJsonObject, type Json, type JsonObject } from '../json';
import type { Asset } from '../kinds/kind';
import type { Project } from '../project/project';
import type { ScriptFacts } from '../scripts/script-facts';
import { uuidOfClassId } from '../uuid';
import type { Fault } from './finding';

/** A fault in one element of a file. */
interface ElementFault extends Fault {
  element: number;
}

const UUID_TEXT = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(@[0-9a-f]+)*$|^db:\/\//;
const REFERRED_KINDS = new Set(['asset', 'node', 'component']);
/** The commonest elements, with the keys that can hold a link. */
const LINK_KEYS = new Map([
  ['cc.Node', ['_parent', '_children', '_components', '_prefab']],
  ['cc.UITransform', ['node', '__prefab']],
  ['cc.CompPrefabInfo', []],
  ['cc.TargetInfo', []],
  ['CCPropertyOverrideInfo', ['targetInfo', 'value']],
]);

/** Checks what the elements of saved files refer to, leftovers included: the engine loads those too. */
export class ElementChecker {
  /** The types in the last file, the commonest left out. */
  readonly types = new Set<string>();
  private readonly referenceFields = new Map<string, [string, ValueType][]>();
  private readonly assets = new Map<string, Asset | undefined>();
  private elements: readonly JsonObject[] = [];
  private faults: ElementFault[] = [];
  private element = 0;
  private field = '';

  constructor(
    private readonly project: Project,
    private readonly scripts: ScriptFacts,
  ) {}

  check(elements: readonly JsonObject[]): ElementFault[] {
    this.elements = elements;
    this.faults = [];
    this.types.clear();
    for (this.element = 0; this.element < elements.length; this.element++) {
      const element = elements[this.element] as JsonObject;
      const type = typeof element.__type__ === 'string' ? element.__type__ : 'cc.Object';
      const keys = LINK_KEYS.get(type);
      if (keys) {
        for (const field of keys) this.visitField(field, element[field]);
        continue;
      }
      this.types.add(type);
      const references = this.referenceFields.get(type) ?? this.learn(type);
      for (const field in element) this.visitField(field, element[field]);
      for (const [field, declared] of references) this.report(this.mismatch(element[field], declared), field);
      if (references.length === 0 && !type.startsWith('cc.')) this.checkScripted(element, type);
    }
    return this.faults;
  }

  /** Why a saved value cannot go into a field that takes an asset, node or component. */
  mismatch(value: Json | undefined, declared: ValueType): Fault | undefined {
    if (value === null || value === undefined || value === '') return undefined;
    if (Array.isArray(value)) return value.map((item) => this.mismatch(item, declared)).find(Boolean);
    const wanted = this.project.classes.byId(declared.type);
    if (!wanted || !REFERRED_KINDS.has(wanted.kind)) return undefined;
    const holds = (what: string, uuid?: string): Fault => ({
      kind: 'bad_reference',
      uuid,
      message: `It holds ${what} where a reference to a ${wanted.name} belongs.`,
    });
    if (!isJsonObject(value))
      return holds(
        `the bare value ${JSON.stringify(value).slice(0, 80)}`,
        UUID_TEXT.test(String(value)) ? String(value) : undefined,
      );
    if (typeof value.__uuid__ === 'string') {
      const asset = this.asset(value.__uuid__);
      const known = asset && asset.type !== 'cc.Asset' && engineClass(asset.type);
      const fits = !known || this.project.classes.isA(asset.type, wanted.id);
      return fits ? undefined : holds(`${asset.url}, a ${asset.type},`, asset.uuid);
    }
    const index = indexOf(value);
    if (index === undefined)
      return value.__type__ === undefined || 'uuid' in value ? holds('a plain object') : undefined;
    const target = this.elements[index];
    if (!target || wanted.kind === 'asset' || isNodeElement(target) === (wanted.kind === 'node'))
      return undefined;
    return holds(isNodeElement(target) ? 'a node' : `a ${target.__type__}`);
  }

  private learn(type: string): [string, ValueType][] {
    const fields = Object.entries(engineClass(type)?.fields ?? {});
    // The links of the tree itself are checked by building it.
    const references = /^cc\.(Node|Scene|Prefab\w*|Target\w+|Mounted\w+)$/.test(type)
      ? []
      : fields.filter(
          ([name, field]) => name !== 'node' && REFERRED_KINDS.has(engineClass(field.type)?.kind ?? ''),
        );
    this.referenceFields.set(type, references);
    return references;
  }

  private checkScripted(element: JsonObject, type: string): void {
    const absence = this.scripts.absence(type);
    if (absence) {
      this.report({ kind: 'missing_script', uuid: uuidOfClassId(type), message: absence, group: type });
      return;
    }
    for (const field in element) {
      if (field === '_id' || !looksLikeBareReference(element[field])) continue;
      const declared = this.scripts.classOf(type)?.fields[field];
      if (declared) this.report(this.mismatch(element[field], declared), field);
    }
  }

  private visitField(field: string, value: Json | undefined): void {
    if (typeof value !== 'object' || value === null) return;
    this.field = field;
    this.visit(value);
  }

  private visit(value: Json[] | JsonObject): void {
    if (Array.isArray(value)) {
      for (const item of value) if (typeof item === 'object' && item !== null) this.visit(item);
    } else if (value.__id__ !== undefined) {
      if (this.elements[value.__id__ as number]) return;
      const message = `It links to element ${JSON.stringify(value.__id__)}, which the file does not have.`;
      this.report({ kind: 'bad_reference', message }, this.field);
    } else if (typeof value.__uuid__ === 'string') {
      this.report(this.assetFault(value.__uuid__), this.field);
    } else if (value.__type__ !== 'cc.Vec3' && value.__type__ !== 'cc.Color') {
      for (const key in value) {
        const member = value[key];
        if (typeof member === 'object' && member !== null) this.visit(member);
      }
    }
  }

  private asset(uuid: string): Asset | undefined {
    if (!this.assets.has(uuid)) this.assets.set(uuid, this.project.assets.byUuid(uuid));
    return this.assets.get(uuid);
  }

  private assetFault(uuid: string): Fault | undefined {
    if (uuid === '' || this.asset(uuid)) return undefined;
    const { assets } = this.project;
    const [file, gone] = [assets.byUuid(mainUuid(uuid)), assets.formerUrl(mainUuid(uuid))];
    const part = uuid.endsWith('@f9941') ? 'sprite frame: its type is not sprite-frame' : 'such sub-asset';
    const cause = gone ? `${gone} is gone, and only its meta is left.` : 'No asset has this uuid.';
    return {
      kind: 'missing_asset',
      uuid,
      group: uuid,
      message: file ? `${file.url} has no ${part}.` : cause,
    };
  }

  private report(fault: Fault | undefined, field?: string): void {
    if (fault) this.faults.push({ ...fault, field, element: this.element });
  }
}

/** Worth the cost of reading a script to learn whether the field takes a reference. */
export function looksLikeBareReference(value: Json | undefined): boolean {
  if (typeof value === 'string') return UUID_TEXT.test(value);
  return Array.isArray(value) ? value.some(looksLikeBareReference) : isJsonObject(value) && 'uuid' in value;
}
