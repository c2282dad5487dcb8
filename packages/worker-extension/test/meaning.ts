import { Project } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { recomputedOf, withoutRecomputed } from '@cocos-mcp/project-model/components';
import { isFields, SceneComponent, SceneObject, type Value } from '@cocos-mcp/project-model/tree';

function plain(value: Value): unknown {
  if (value instanceof SceneObject && value.removed) return null;
  if (value instanceof SceneComponent) return `${value.node.path}:${value.type}`;
  if (value instanceof SceneObject) return (value as unknown as { path: string }).path;
  if (typeof value === 'number') return Math.round(value * 1e4) / 1e4 + 0;
  if (Array.isArray(value)) return value.map(plain);
  if (!isFields(value)) return value ?? null;
  if (value.__uuid__) return value.__uuid__;
  // Creator saves some values under an older key as well.
  const repeated = Object.values(engineClass(String(value.__type__))?.fields ?? {}).map(
    (field) => field.formerlySerializedAs,
  );
  const members = Object.entries(value).filter(([key]) => !repeated.includes(key));
  return Object.fromEntries(members.map(([key, member]) => [key, plain(member)]));
}

function fieldsOf(object: SceneObject) {
  const recomputed = recomputedOf(object);
  const fields = { ...object.fields };
  // A Button with no target acts on its own node, and Creator rewrites the ambient colours on loading.
  if (object instanceof SceneComponent && '_transition' in fields) fields._target ??= object.node;
  if (isFields(fields._globals)) fields._globals = { ...fields._globals, ambient: null };
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, plain(withoutRecomputed(value, recomputed?.[key]))]),
  );
}

/** What a saved document means, node by node, without its ids and what the engine recomputes. */
export function meaningOf(root: string, url: string) {
  const project = new Project(root);
  const asset = project.assets.byUrl(url);
  if (!asset) throw new Error(`${url} does not exist.`);
  const tree = project.documents.tree(project.documents.read(asset));
  return tree.root.subtree().map((node) => ({
    path: node.path,
    prefab: node.instance && project.assets.byUuid(node.instance.prefabUuid)?.url,
    fields: fieldsOf(node),
    components: node.components.map((component) => ({ type: component.type, ...fieldsOf(component) })),
  }));
}
