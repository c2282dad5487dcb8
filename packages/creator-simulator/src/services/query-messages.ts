import type { Handlers } from '../editor/bus';
import { classes } from '../scene/classes';
import { dumpComponent, dumpNode, dumpTree } from '../scene/dump';
import { prefabText } from '../scene/instances';
import type { Stage } from './stage';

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
  };
}
