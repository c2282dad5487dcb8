import { Project } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { isFields, SceneObject } from '@cocos-mcp/project-model/tree';

export const LEVEL = 'db://assets/scenes/Level.scene';
export const MENU = 'db://assets/scenes/Menu.scene';
export const prefab = (name: string) => `db://assets/prefabs/${name}.prefab`;

/** A write with the revisions of its own dry run. A refusal comes back as it is. */
export async function change(agent, action: string, args: Record<string, unknown>) {
  const planned = await agent.call(action, { ...args, dryRun: true });
  if (planned.isError) return { ...planned.body, planned: planned.body };
  const { body } = await agent.call(action, { ...args, expectedRevisions: planned.body.revisions });
  return { ...body, planned: planned.body };
}

export function treeOf(root: string, url: string) {
  const project = new Project(root);
  return project.documents.tree(project.documents.read(project.assets.byUrl(url)));
}

/** An override may repeat a value under the older key of its field. */
function currentFields({ type, fields }) {
  const older = Object.values(engineClass(type)?.fields ?? {}).map((field) => field.formerlySerializedAs);
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !older.includes(key)));
}

/** A subtree with all its values and no ids. A reference is its target's place in the subtree, or `outside`. */
export function contentOf(top, outside: unknown = 'outside') {
  const places = new Map(top.objects().map((object, place) => [object, place]));
  const plain = (value) => {
    if (value instanceof SceneObject)
      return value.removed ? null : places.has(value) ? `#${places.get(value)}` : outside;
    if (Array.isArray(value)) return value.map(plain);
    if (!isFields(value)) return value ?? null;
    return (
      value.__uuid__ ?? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]))
    );
  };
  return top.objects().map((object) => ({
    type: object.type,
    children: object.children?.length,
    ...plain(currentFields(object)),
  }));
}

/** The same for the tree that the real engine builds: every saved field of every node and component. */
export function engineContentOf(cc, root) {
  const objects = [];
  root.walk((node) => objects.push(node, ...node.components));
  const skipped = /^(_id|_objFlags|__editorExtras__|__prefab|node|_globals)$/;
  const saved = (object, depth) => {
    const keys = (object.constructor.__values__ ?? Object.keys(object)).filter((key) => !skipped.test(key));
    return Object.fromEntries(keys.map((key) => [key, plain(object[key], depth + 1)]));
  };
  const plain = (value, depth) => {
    if (value === null || typeof value !== 'object' || depth > 6)
      return typeof value === 'object' ? null : (value ?? null);
    if (value instanceof cc.Node || value instanceof cc.Component)
      return objects.includes(value) ? `#${objects.indexOf(value)}` : null;
    if (value instanceof cc.Asset) return value.uuid;
    if (value instanceof cc.ValueType) return value.toString();
    return Array.isArray(value) ? [...value].map((item) => plain(item, depth + 1)) : saved(value, depth);
  };
  const content = objects.map((object) =>
    object instanceof cc.Node
      ? plain(
          [
            object.name,
            object.active,
            object.layer,
            object.children.length,
            object.position,
            object.rotation,
            object.scale,
          ],
          0,
        )
      : [cc.js.getClassName(object), saved(object, 0)],
  );
  return JSON.parse(JSON.stringify(content));
}
