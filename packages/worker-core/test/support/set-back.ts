import { writeFileSync } from 'node:fs';
import { listOf, nodeOf, Project, SceneComponent, SceneObject, savedPath, targetKey } from '@cocos-mcp/project-model';
import { batch, fileOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { componentLabel } from '../../src/scene/names';
import { propertiesOf, propertiesOfValue } from '../../src/values/properties';
import { ValuePrinter } from '../../src/values/show-value';

/** Another value of the same type, or nothing where there is no simple one. */
function otherValue(project: Project, { type, min = -1e9, max = 1e9 }, value): unknown {
  const shown = new ValuePrinter(project).value(value, type);
  const kind = project.classes.byId(type.type)?.kind;
  if (Array.isArray(value)) return value.length > 1 ? shown.toReversed() : value.length > 0 ? [] : undefined;
  if (type.enum) return Object.keys(project.classes.enumOf(type.enum) ?? {}).find((name) => name !== shown);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1 <= max ? value + 1 : (min + value) / 2;
  if (typeof value === 'string') return `${value}改`;
  if (!value) return undefined;
  if (type.type === 'cc.SpriteFrame') return 'db://internal/default_ui/default_btn_pressed.png';
  if (kind === 'node') return '.';
  if (kind === 'asset' || kind === 'component') return null;
  if (value.__type__ === 'cc.Color') return '#01020304';
  if (type.type === 'cc.CurveRange') return value.mode === 3 ? 7 : [1, 2];
  if (type.type === 'cc.GradientRange') return ['#010203', '#040506'];
  if (type.type === 'any' && (value instanceof SceneObject || value.__uuid__)) return null;
  if (value.outsideTree) return undefined;
  if (Array.isArray(shown)) return shown.map((part) => part + 0.5);
  const properties = propertiesOfValue(project.classes, value);
  const members = properties.all
    .filter((member) => member.shown && member.fields[0] in value)
    .map((member) => [member.name, otherValue(project, member, properties.read(member, value))])
    .filter(([, other]) => other !== undefined);
  return members.length > 0 ? Object.fromEntries(members.slice(0, 2)) : undefined;
}

/** The fields that the document itself holds for an object: in place, or as whole overrides. */
function storedFields({ document }, object): string[] {
  if (!object.owner) return Object.keys(object.saved);
  return document
    .followAll(document.elements[object.owner.element].propertyOverrides)
    .filter(({ targetInfo }) => object.owner.targets.get(targetKey(document.localID(targetInfo))) === object)
    .map(({ propertyPath }) => savedPath(object, listOf(propertyPath).map(String)))
    .flatMap((path) => (path.length === 1 ? path : []));
}

export interface SetBack {
  /** Such as `cc.Label.string`, with `override` in front where it is one. */
  kind: string;
  where: string;
  outcome: 'restored' | 'refused' | 'differs';
  detail?: string;
}

/** Changes a few stored values of each class and property, and sets each back from its manifest. */
export async function setAndSetBack(root: string, perKind: number, maxBytes = 100_000): Promise<SetBack[]> {
  const project = new Project(root);
  const agent = inProcess(root);
  const counts = new Map<string, number>();
  const results: SetBack[] = [];
  for (const asset of project.documents.assets()) {
    const original = textOf(root, asset.url);
    if (original === '' || original.length > maxBytes) continue;
    const tree = project.documents.tree(project.documents.read(asset));
    for (const object of tree.root.objects()) {
      const properties = propertiesOf(project.classes, object);
      const stored = storedFields(tree, object);
      for (const accessor of properties.all) {
        const kind = `${object.owner ? 'override ' : ''}${properties.className}.${accessor.name}`;
        const isStored = accessor.shown && accessor.fields.every((field) => stored.includes(field));
        if (!isStored || (counts.get(kind) ?? 0) >= perKind) continue;
        const value = otherValue(project, accessor, properties.read(accessor, object.fields));
        if (value === undefined) continue;
        const component = object instanceof SceneComponent ? componentLabel(project.classes, object) : undefined;
        const op = { op: 'set', node: nodeOf(object).id, component, props: { [accessor.name]: value } };
        const { body } = await batch(agent, asset.url, op);
        if (body.status === 'unchanged') continue;
        counts.set(kind, (counts.get(kind) ?? 0) + 1);
        const undo = body.manifest?.changes.map((change) => ({
          op: 'set',
          node: change.id,
          component: change.component,
          props: { [change.property]: change.before },
        }));
        const last = body.status === 'applied' ? (await batch(agent, asset.url, ...undo)).body : body;
        const text = textOf(root, asset.url);
        const where = `${asset.url} ${nodeOf(object).path}`;
        if (last.status !== 'applied') results.push({ kind, where, outcome: 'refused', detail: JSON.stringify(last) });
        else if (text === original) results.push({ kind, where, outcome: 'restored' });
        else results.push({ kind, where, outcome: 'differs', detail: firstDifference(original, text) });
        if (text !== original) writeFileSync(fileOf(root, asset.url), original);
      }
    }
  }
  return results;
}

function firstDifference(before: string, after: string): string {
  const [old, now] = [before, after].map((text) => text.split('\n').map((line) => line.trim().replace(/,$/, '')));
  const line = old.findIndex((text, index) => text !== now[index] && !text.includes('__id__'));
  return `${now.length - old.length} lines: ${[old, now].map((lines) => lines.slice(line - 1, line + 2).join(' ')).join(' -> ')}`;
}
