import type { Handlers } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { log } from '../editor/logger';
import { classes } from '../scene/classes';
import { addComponent, type LiveDocument } from '../scene/document';
import { adjustNewComponent } from '../scene/new-component';
import {
  destroyed,
  type LiveComponent,
  type LiveNode,
  origins,
  targetInfo,
  visibleChildren,
} from '../scene/objects';
import { applyPatch, arrayAt } from '../scene/patch';
import { componentOn } from '../scene/ui-geometry';
import type { Stage } from './stage';

interface PropertyOptions {
  uuid: string;
  path: string;
  dump?: unknown;
}

/** Adds a component after those that it requires. False when the engine refuses. */
export function addWithRequired(document: LiveDocument, node: LiveNode, id: string): boolean {
  const shape = classes.get(id);
  if (shape?.kind !== 'component') return false;
  const rival = shape.disallowMultiple && componentOn(node, shape.disallowMultiple);
  if (rival) {
    log(
      'error',
      `Can't add component '${shape.name}' because ${node._name} already contains '${rival.__type__}'.`,
    );
    return false;
  }
  for (const required of shape.requires ?? []) {
    if (!componentOn(node, required) && !addWithRequired(document, node, required)) return false;
  }
  const component = addComponent(node, id);
  if (document.isPrefab) component.__prefab = { __type__: 'cc.CompPrefabInfo', fileId: component._id };
  return true;
}

function isRequired(component: LiveComponent): boolean {
  return component.node._components.some(
    (other) =>
      other !== component &&
      classes.get(other.__type__)?.requires?.some((id) => classes.isA(component.__type__, id)),
  );
}

function removeComponent(component: LiveComponent): void {
  const { node } = component;
  const origin = origins.get(component);
  node._components = node._components.filter((other) => other !== component);
  destroyed.add(component);
  origin?.root._prefab?.instance?.removedComponents.push(targetInfo(origin.localID));
}

function moveElement(node: LiveNode, path: string, target: number, offset: number): void {
  const list = path === 'children' ? node._children : arrayAt(node, path);
  const counted: unknown[] = path === 'children' ? visibleChildren(node) : (list ?? []);
  if (!list || !(target in counted) || !(target + offset in counted)) return;
  const [moved, displaced] = [counted[target], counted[target + offset]];
  const structural = path === 'children' || path === '__comps__';
  const own = (part: unknown): boolean =>
    origins.has(node) && origins.get(part as object)?.root === origins.get(node)?.root;
  if (structural && (own(moved) || own(displaced))) return;
  const all: unknown[] = list;
  const [from, to] = structural ? [all.indexOf(moved), all.indexOf(displaced)] : [target, target + offset];
  all.splice(to, 0, ...all.splice(from, 1));
}

export function componentMessages(stage: Stage): Handlers {
  /** True whenever the node exists, whatever became of the edit. */
  const edit = (uuid: string | undefined, work: (node: LiveNode) => void): boolean => {
    const document = stage.current;
    const node = document.node(uuid);
    // In animation mode a write becomes a keyframe, and the scene does not keep it.
    if (node && document.isWritable(node) && stage.mode !== 'animation')
      document.change(node, () => work(node));
    return node !== undefined;
  };
  return {
    'set-property': ({ uuid, path, dump }: PropertyOptions) =>
      edit(uuid, (node) => applyPatch(node, path, dump, stage.current)),
    'move-array-element': ({
      uuid,
      path,
      target,
      offset,
    }: PropertyOptions & { target: number; offset: number }) =>
      edit(uuid, (node) => moveElement(node, path, target, offset)),
    'create-component': ({ uuid, component }: { uuid: string; component: string }): void => {
      const id = classes.named(component)?.id;
      edit(uuid, (node) => {
        const document = stage.current;
        if (!id || node === document.scene || !addWithRequired(document, node, id)) return;
        adjustNewComponent(node._components.at(-1) as LiveComponent, stage.assets.text);
        document.noteStructure();
        if (document.isPrefab && componentOn(node, 'cc.UITransform'))
          later(DELAY.treeUpdate, () => document.ensureCanvas());
      });
    },
    'remove-component': ({ uuid }: { uuid: string }): void => {
      const component = stage.current.component(uuid);
      if (!component || isRequired(component)) return;
      edit(component.node._id, () => removeComponent(component));
      stage.current.noteStructure();
      stage.current.forgetParts();
    },
  };
}
