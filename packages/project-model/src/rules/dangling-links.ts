import type { AssetIndex } from '../assets/asset-index';
import { mainUuid } from '../assets/metas';
import type { Json, JsonObject } from '../json';
import type { Problem } from '../problem';
import type { FileInput } from './rule';

type Found = Problem<'bad_reference' | 'missing_asset'>;

/** The commonest elements, with the keys that can hold a link. */
const LINK_KEYS = new Map([
  ['cc.Node', ['_parent', '_children', '_components', '_prefab']],
  ['cc.UITransform', ['node', '__prefab']],
  ['cc.CompPrefabInfo', []],
  ['cc.TargetInfo', []],
  ['CCPropertyOverrideInfo', ['targetInfo', 'value']],
]);

/** Links to an element or an asset that is not there. */
export function danglingLinks({ project: { assets }, assetOf, elements, byType }: FileInput): Found[] {
  const problems: Found[] = [];
  const visit = (value: Json | undefined, element: number, field: string): void => {
    if (typeof value !== 'object' || value === null) return;
    if (Array.isArray(value)) for (const item of value) visit(item, element, field);
    else if (value.__id__ !== undefined) {
      if (elements[value.__id__ as number]) return;
      const message = `It links to element ${JSON.stringify(value.__id__)}, which the file does not have.`;
      problems.push({ kind: 'bad_reference', message, element, field });
    } else if (typeof value.__uuid__ === 'string') {
      const uuid = value.__uuid__;
      if (uuid === '' || assetOf(uuid)) return;
      problems.push({
        kind: 'missing_asset',
        uuid,
        group: uuid,
        message: causeOf(assets, uuid),
        element,
        field,
      });
    } else if (value.__type__ !== 'cc.Vec3' && value.__type__ !== 'cc.Color') {
      for (const key in value) visit(value[key], element, field);
    }
  };
  for (const [type, positions] of byType) {
    const keys = LINK_KEYS.get(type);
    for (const element of positions) {
      const saved = elements[element] as JsonObject;
      for (const field of keys ?? Object.keys(saved)) visit(saved[field], element, field);
    }
  }
  return problems;
}

function causeOf(assets: AssetIndex, uuid: string): string {
  const file = assets.byUuid(mainUuid(uuid));
  const part = uuid.endsWith('@f9941') ? 'sprite frame: its type is not sprite-frame' : 'such sub-asset';
  if (file) return `${file.url} has no ${part}.`;
  const gone = assets.formerUrl(mainUuid(uuid));
  return gone ? `${gone} is gone, and only its meta is left.` : 'No asset has this uuid.';
}
