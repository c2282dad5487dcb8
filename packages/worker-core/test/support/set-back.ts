import { writeFileSync } from 'node:fs';
import { Project } from '@cocos-mcp/project-model';
import { diffTrees } from '@cocos-mcp/project-model/compare';
import { propertiesOf, propertiesOfValue } from '@cocos-mcp/project-model/components';
import { listOf } from '@cocos-mcp/project-model/documents';
import { nodeOf, SceneComponent, SceneObject, savedPath, targetKey } from '@cocos-mcp/project-model/tree';
import { batch, fileOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { componentLabel } from '../../src/lookup/names';
import { ValuePrinter } from '../../src/values/show-value';

const MAX_CHARACTERS = 100_000;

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
    .map((member) => [member.name, otherValue(project, member, member.read(value))])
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

/** As in Creator, a Widget notes its node's length whenever a stretch begins. */
const withoutStretchLengths = (text) => text.replaceAll(/"_original(Width|Height)": ?[-\d.e]+/g, '');

interface SetBack {
  /** Such as `cc.Label.string`, with `override` in front where it is one. */
  kind: string;
  where: string;
  /** `rewritten` is the same values in other bytes. */
  outcome: 'restored' | 'rewritten' | 'refused' | 'differs';
  hasLinks: boolean;
  detail?: string;
}

/** Changes one stored value of each class and property, and sets each back from its manifest. */
export async function setAndSetBack(root: string): Promise<SetBack[]> {
  const project = new Project(root);
  const agent = inProcess(root);
  const done = new Set<string>();
  const results: SetBack[] = [];
  for (const asset of project.documents.assets()) {
    const original = textOf(root, asset.url);
    if (original === '' || original.length > MAX_CHARACTERS) continue;
    const tree = project.documents.tree(project.documents.read(asset));
    for (const object of tree.root.objects()) {
      const properties = propertiesOf(project.classes, object);
      const stored = storedFields(tree, object);
      for (const property of properties.all) {
        const kind = `${object.owner ? 'override ' : ''}${properties.className}.${property.name}`;
        const isStored = property.shown && property.fields.every((field) => stored.includes(field));
        // The root's name is that of its file.
        if (!isStored || done.has(kind) || (object === tree.root && property.name === 'name')) continue;
        const value = otherValue(project, property, property.read(object.fields));
        if (value === undefined) continue;
        const component =
          object instanceof SceneComponent ? componentLabel(project.classes, object) : undefined;
        const op = { op: 'set', node: nodeOf(object).id, component, props: { [property.name]: value } };
        const { body } = await batch(agent, asset.url, op);
        if (body.status === 'unchanged') continue;
        done.add(kind);
        const undo = body.manifest?.changes
          .filter(({ kind }) => kind !== 'orphaned')
          .map((change) => ({
            op: 'set',
            node: change.id,
            component: change.component,
            props: { [change.property]: change.before },
          }));
        const last = body.status === 'applied' ? (await batch(agent, asset.url, ...undo)).body : body;
        const text = textOf(root, asset.url);
        const where = `${asset.url} ${nodeOf(object).path}`;
        project.refresh();
        const isSame = diffTrees(tree, project.documents.tree(project.documents.read(asset))).length === 0;
        const isRestored = withoutStretchLengths(text) === withoutStretchLengths(original);
        const landed = isRestored ? 'restored' : isSame ? 'rewritten' : 'differs';
        const held = property.read(object.fields);
        results.push({
          kind,
          where,
          outcome: last.status === 'applied' ? landed : 'refused',
          hasLinks: held instanceof SceneObject || (Array.isArray(held) && !held[0]?.__uuid__),
          detail: JSON.stringify(last.error),
        });
        if (text !== original) writeFileSync(fileOf(root, asset.url), original);
      }
    }
  }
  return results;
}
