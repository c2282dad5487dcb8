// The judge of the two-host tests. It ignores nothing on the product's word: the simulator's engine loads each file
// and lays it out, so what the engine works out comes out the same, and all else has to be equal as saved.
import { readFileSync } from 'node:fs';
import { Project } from '@cocos-mcp/project-model';
import { classes } from '../../creator-simulator/src/scene/classes';
import { measureLabel, runFrame } from '../../creator-simulator/src/scene/frame';
import { loadTree } from '../../creator-simulator/src/scene/load';
import {
  dataKeys,
  destroyed,
  isComponent,
  isNode,
  type LiveNode,
  nodesOf,
  type Part,
} from '../../creator-simulator/src/scene/objects';
import { componentOn } from '../../creator-simulator/src/scene/ui-geometry';

/** Enough for the deepest nest of Layouts and Widgets in these tests. */
const FRAMES = 8;

function pathOf(node: LiveNode): string {
  if (node.__type__ === 'cc.Scene') return '/';
  return node._parent && node._parent.__type__ !== 'cc.Scene'
    ? `${pathOf(node._parent)}/${node._name}`
    : node._name;
}

function plain(value: unknown): unknown {
  if (typeof value === 'number') return Math.round(value * 1e4) / 1e4 + 0;
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (destroyed.has(value)) return null;
  if (isComponent(value)) return `${pathOf(value.node)}:${value.__type__}`;
  if (isNode(value)) return pathOf(value);
  if (Array.isArray(value)) return value.map(plain);
  if ('__uuid__' in value) return value.__uuid__;
  return plainMembers(value);
}

function plainMembers(value: object) {
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}

function fieldsOf(part: Part) {
  const fields = Object.fromEntries(dataKeys(part).map((key) => [key, part[key]]));
  // A Button with no target acts on its own node.
  if (isComponent(part) && '_transition' in fields) fields._target ??= part.node;
  // The size that a Widget goes back to when it stops stretching. A live engine notes it from the size of that moment.
  if (part.__type__ === 'cc.Widget') Object.assign(fields, { _originalWidth: 0, _originalHeight: 0 });
  // The engine writes the exposure here whenever it starts a scene.
  const sky = fields._globals?.ambient?._skyColorHDR;
  if (sky) sky.w = 0;
  return plainMembers(fields);
}

/** Inactive nodes too, as they would be once they are shown. */
function layOut(root: LiveNode) {
  const inactive = nodesOf(root).filter((node) => !node._active);
  for (const label of nodesOf(root).flatMap((node) => componentOn(node, 'cc.Label') ?? []))
    measureLabel(label);
  for (const node of inactive) node._active = true;
  for (let frame = 0; frame < FRAMES; frame++) runFrame(root, (_node, change) => change());
  for (const node of inactive) node._active = false;
}

/** What a saved document is once it runs, node by node, without its ids. */
export function meaningOf(root: string, url: string) {
  const project = new Project(root);
  const textOf = (uuid: string) => {
    // A model's prefab is in the library.
    const path = uuid.includes('@')
      ? `${root}/library/${uuid.slice(0, 2)}/${uuid}.json`
      : project.assets.byUuid(uuid)?.path;
    return path && readFileSync(path, 'utf8');
  };
  const uuid = project.assets.byUrl(url)?.uuid;
  if (!uuid) throw new Error(`${url} does not exist.`);
  classes.register(project.classes, () => true);
  const tree = loadTree(textOf(uuid), textOf, uuid);
  layOut(tree.root);
  return nodesOf(tree.root).map((node) => ({
    path: pathOf(node),
    prefab: node._prefab?.instance ? project.assets.byUuid(node._prefab.asset?.__uuid__)?.url : undefined,
    fields: fieldsOf(node),
    components: node._components.map((component) => ({ type: component.__type__, ...fieldsOf(component) })),
  }));
}
