import { CANVAS_TEMPLATE, internalUuid } from '../assets/internal';
import { broadcast } from '../editor/bus';
import { raiseDialog } from '../editor/dialogs';
import { Selection } from '../editor/selection';
import { isOn } from '../editor/switches';
import type { LiveDocument } from '../scene/document';
import { adopt, dissolve, forgetFileIds, instantiate } from '../scene/instances';
import { createNode } from '../scene/load';
import { attach, type LiveNode, lineage, nodesOf, origins, vec3, visibleChildren } from '../scene/objects';
import { setWorldPosition, setWorldTransform, worldTransform } from '../scene/transform';
import { componentOn, needsCanvas } from '../scene/ui-geometry';
import { addWithRequired } from './component-messages';
import type { Stage } from './stage';

export interface CreateNodeOptions {
  parent?: string;
  name?: string;
  assetUuid?: string;
  type?: string;
  unlinkPrefab?: boolean;
  canvasRequired?: boolean;
  nameIncrease?: boolean;
  keepWorldTransform?: boolean;
  position?: { x?: number; y?: number; z?: number };
  snapshot?: boolean;
}

export function availableName(name: string, parent: LiveNode): string {
  const taken = new Set(parent._children.map((child) => child._name));
  const [, stem = name, digits = '0'] = /^(.*)-(\d+)$/.exec(name) ?? [];
  let result = name;
  for (let number = Number(digits) + 1; taken.has(result); number++)
    result = `${stem}-${`${number}`.padStart(3, '0')}`;
  return result;
}

export function insert(document: LiveDocument, node: LiveNode, parent: LiveNode): void {
  attach(node, parent);
  adopt(node, document.tree);
  broadcast('scene:add-node', node._id);
  document.noteStructure();
  document.change(parent, () => undefined);
}

function fromAsset(document: LiveDocument, uuid: string, linked: boolean): LiveNode {
  if (!uuid.includes('@') && !document.assets.text(uuid)) {
    throw new Error(`The simulator does not model the content of ${uuid}`);
  }
  const node = instantiate(uuid, document.assets.text, document.tree.root);
  if (!linked) {
    dissolve(node);
    forgetFileIds(node);
  }
  return node;
}

/** Where a UI node really goes. Undefined when the person cancels the dialog. */
async function canvasFor(document: LiveDocument, parent: LiveNode): Promise<LiveNode | undefined> {
  if (document.isPrefab) {
    if (lineage(parent).some((node) => componentOn(node, 'cc.UITransform'))) return parent;
    const answer = await raiseDialog('needs-canvas', parent._name, ['Add UITransform', 'Cancel']);
    if (answer === 'Cancel') return undefined;
    addWithRequired(document, document.tree.root, 'cc.UITransform');
    return parent;
  }
  if (lineage(parent).some((node) => componentOn(node, 'cc.Canvas'))) return parent;
  const existing = visibleChildren(parent).findLast((child) => componentOn(child, 'cc.Canvas'));
  if (existing) return existing;
  const canvas = fromAsset(document, internalUuid(CANVAS_TEMPLATE), false);
  insert(document, canvas, parent);
  return canvas;
}

export async function createNodeIn(stage: Stage, options: CreateNodeOptions): Promise<string | undefined> {
  const document = stage.current;
  const { assetUuid, position } = options;
  const named = document.node(options.parent ?? Selection.getSelected('node').at(-1));
  const wanted = named && lineage(named).includes(document.tree.root) ? named : document.tree.root;
  if (assetUuid && (stage.assets.typeOf(assetUuid) !== 'cc.Prefab' || assetUuid === document.uuid))
    return undefined;
  if (!document.isWritable(wanted)) return undefined;

  const linked = options.type === 'cc.Prefab' && !options.unlinkPrefab;
  const node = assetUuid ? fromAsset(document, assetUuid, linked) : createNode('New Node');
  const parent = options.canvasRequired || needsCanvas(node) ? await canvasFor(document, wanted) : wanted;
  if (!parent) return undefined;

  const name = (assetUuid ? options.name?.replace(/\.[^.]*$/, '') : options.name) || node._name;
  const finalName = options.nameIncrease === false ? name : availableName(name, parent);
  const world = worldTransform(node);
  insert(document, node, parent);
  document.change(node, () => {
    node._name = finalName;
    if (options.keepWorldTransform) setWorldTransform(node, world);
    if (assetUuid && position)
      setWorldPosition(node, vec3(position.x ?? 0, position.y ?? 0, position.z ?? 0));
  });
  if (!origins.has(node) && parent !== document.scene && parent._layer !== 0) {
    for (const created of nodesOf(node)) if (!origins.has(created)) created._layer = parent._layer;
  }
  if (!assetUuid && lineage(parent).some((above) => componentOn(above, 'cc.Canvas'))) {
    addWithRequired(document, node, 'cc.UITransform');
  }
  if (options.snapshot) document.undoPosition++;
  if (!isOn('creationKeepsSelection')) Selection.update('node', [node._id]);
  return node._id;
}
