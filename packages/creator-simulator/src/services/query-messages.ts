import type { Handlers } from '../editor/bus';
import { classes } from '../scene/classes';
import { dumpComponent, dumpNode, dumpTree } from '../scene/dump';
import { prefabText } from '../scene/instances';
import { dataKeys, isPart, type LiveNode, nodesOf } from '../scene/objects';
import type { Stage } from './stage';

function usesAsset(node: LiveNode, uuid: string): boolean {
  if (node._prefab?.instance && node._prefab.asset?.__uuid__ === uuid) return true;
  return node._components.some((component) => {
    const data = dataKeys(component).map((key) => component[key]);
    const text = JSON.stringify(data, (_key, value: unknown) => (isPart(value) ? null : value));
    return text.includes(`"${uuid}"`) || classes.get(component.__type__)?.script?.uuid === uuid;
  });
}

export function queryMessages(stage: Stage): Handlers {
  return {
    'query-node-tree': (uuid?: string) => {
      if (!stage.mode) return null;
      const node = uuid ? stage.current.node(uuid) : stage.current.scene;
      return node ? dumpTree(node, stage.current) : null;
    },
    'query-node': (uuid: string) => {
      const node = stage.current.node(uuid);
      return node && dumpNode(node, stage.current);
    },
    'query-component': (uuid: string) => {
      const component = stage.current.component(uuid);
      return component ? dumpComponent(component) : null;
    },
    'getdata-prefab': (uuid: string) => {
      const node = stage.current.node(uuid);
      return node && node !== stage.current.scene ? prefabText(node) : null;
    },
    'query-nodes-by-asset-uuid': (uuid: string) =>
      nodesOf(stage.current.tree.root)
        .filter((node) => usesAsset(node, uuid))
        .map((node) => node._id),
    'query-components': () =>
      classes
        .all()
        .filter((shape) => shape.kind === 'component' && (shape.menu || shape.script?.uuid))
        .map(({ name, id, menu, script }) => ({
          name,
          cid: id,
          path: menu ?? `Custom Script/${name}`,
          assetUuid: script?.uuid,
        })),
    'query-classes': (options?: { extends?: string | string[] }) =>
      classes
        .all()
        .filter((shape) =>
          [options?.extends ?? []]
            .flat()
            .some((base) => classes.isA(shape.id, classes.named(base)?.id ?? base)),
        )
        .map(({ name }) => ({ name })),
    'query-component-has-script': (name: string) => classes.named(name)?.kind === 'component',
    'query-script-name': (uuid: string) =>
      classes.all().find((shape) => shape.script?.uuid === uuid)?.name ?? null,
    'query-script-cid': (uuid: string) =>
      classes.all().find((shape) => shape.script?.uuid === uuid)?.id ?? null,
  };
}
