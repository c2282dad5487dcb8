import { posix } from 'node:path';
import { LIMITS, Refusal } from '@cocos-mcp/contract';
import { append, type Project } from '@cocos-mcp/project-model';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { type Edit, type Property, propertiesOf } from '@cocos-mcp/project-model/components';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import { DocumentEditor } from '@cocos-mcp/project-model/edit';
import { isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import { duplicateSupplied, zipped } from '@cocos-mcp/project-model/prefabs';
import {
  isNestedObject,
  type PrefabSource,
  type SceneComponent,
  type SceneNode,
  type SceneObject,
  type SceneTree,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { findAsset } from '../lookup/assets';
import { componentLabel, shortClassName } from '../lookup/names';
import { findProperty } from '../lookup/properties';
import type { Primitive } from '../ports/host';
import { Postponed } from './postponed';

/** A value that the call itself gives, and no template or setter. */
export interface Asked {
  target: SceneObject;
  property: Property;
  /** What the property's field held. */
  previous: Value;
  changed: boolean;
}

/** An edit being planned: applies Creator's rules to a copy of the document, and lists the steps for the host. */
export class SceneEdit implements Edit {
  readonly editor: DocumentEditor;
  readonly tree: SceneTree;
  readonly primitives: Primitive[] = [];
  readonly asked: Asked[] = [];
  private readonly askedOf = new Map<SceneObject, Asked[]>();
  private readonly setsOf = new Map<SceneObject, (Primitive & { op: 'set' })[]>();
  readonly warnings = new Set<string>();
  readonly postponed = new Postponed();
  /** Nodes of specs so far, against the limit of one call. */
  specNodes = 0;
  private duplicatedNodes = 0;
  private added: SceneComponent[] = [];

  constructor(
    readonly project: Project,
    document: CocosDocument,
    prefabs: PrefabSource = project.documents.prefabs,
  ) {
    this.editor = new DocumentEditor(document, prefabs);
    this.tree = this.editor.tree;
  }

  /** A new node takes its parent's layer, and a UITransform where it is part of a UI. */
  createNode(parent: SceneNode, name: string): SceneNode {
    const node = this.editor.createNode(parent, name);
    this.primitives.push({ op: 'create', node, parent, name });
    if (!parent.isScene) this.editor.setField(node, '_layer', parent.fields._layer);
    if (isInUserInterface(parent))
      this.addComponent(node, this.project.classes.byId('cc.UITransform') as ClassInfo);
    return node;
  }

  instantiate(parent: SceneNode, prefab: string, name?: string): SceneNode {
    const prefabUuid = this.prefabUuid(prefab);
    const node = this.editor.instantiate(parent, prefabUuid, name);
    this.primitives.push({ op: 'create', node, parent, name: node.name, prefabUuid });
    return node;
  }

  /** A model file stands for its prefab sub-asset. */
  prefabUuid(reference: string): string {
    const asset = findAsset(this.project, reference);
    const prefab = [asset, ...asset.subAssets].find(({ type }) => type === 'cc.Prefab');
    if (prefab?.origin === 'builtin' && isDocumentAsset(prefab)) {
      throw new Refusal('INVALID_VALUE', `${asset.url} is one of Creator's own.`, 'Use a template instead.');
    }
    if (prefab) return prefab.uuid;
    throw new Refusal('INVALID_VALUE', `${asset.url} is a ${asset.type}, not a prefab or model.`);
  }

  duplicate(source: SceneNode): SceneNode {
    this.duplicatedNodes += source.subtree().length;
    if (this.duplicatedNodes > LIMITS.duplicatedNodes) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `The call is past the limit of ${LIMITS.duplicatedNodes} duplicated nodes.`,
      );
    }
    const node =
      source.element === undefined ? duplicateSupplied(this.editor, source) : this.editor.duplicate(source);
    const copied = new Map(source.objects().map((object) => [object, { ...object.fields }]));
    this.primitives.push({ op: 'duplicate', node, source, copies: zipped(source, node), copied });
    return node;
  }

  /** With no index, the node comes last. */
  move(node: SceneNode, parent: SceneNode, place?: number): void {
    const last = parent.children.length - (node.parent === parent ? 1 : 0);
    const index = place ?? last;
    if (index > last)
      throw new Refusal(
        'INVALID_ARGUMENT',
        `The index under ${parent.path} is at most ${last}, not ${index}.`,
      );
    if (parent.children[index] === node) return;
    this.editor.move(node, parent, index);
    this.primitives.push({ op: 'move', node, parent, index });
  }

  remove(node: SceneNode): void {
    this.editor.remove(node);
    this.primitives.push({ op: 'remove', node });
  }

  /** What the class requires is added first. */
  addComponent(node: SceneNode, info: ClassInfo, dependents: string[] = []): SceneComponent {
    const { classes } = this.project;
    if (info.kind !== 'component' || info.abstract) {
      throw new Refusal(
        'UNKNOWN_CLASS',
        `${info.name} is not a component that can be added.`,
        'scene_query describe_class',
      );
    }
    const sole = info.disallowMultiple;
    const rival = sole && node.components.find(({ type }) => classes.isA(type, sole));
    if (rival) {
      const other = componentLabel(classes, rival);
      const problem =
        rival.type === info.id
          ? `already has a ${other}`
          : `has a ${other}, which cannot share a node with a ${shortClassName(classes, info.id)}`;
      throw new Refusal('COMPONENT_CONFLICT', `${node.path} ${problem}.`, 'Put it on a child node.');
    }
    for (const id of info.requires ?? []) {
      const required = classes.byId(id);
      const present = dependents.includes(id) || node.components.some(({ type }) => classes.isA(type, id));
      if (required && !present) this.addComponent(node, required, [...dependents, info.id]);
    }
    const component = this.editor.addComponent(node, info);
    this.primitives.push({ op: 'addComponent', component });
    this.added.push(component);
    return component;
  }

  /** The components that the node has gained since this was last asked of any node, required ones too. */
  takeAdded(node: SceneNode): SceneComponent[] {
    return this.added.splice(0).filter((component) => component.node === node);
  }

  removeComponent(component: SceneComponent): void {
    const { classes } = this.project;
    const others = component.node.components.filter((other) => other !== component);
    const lost = (id: string): boolean =>
      classes.isA(component.type, id) && !others.some(({ type }) => classes.isA(type, id));
    const dependent = others.find(({ type }) => classes.byId(type)?.requires?.some(lost));
    if (dependent) {
      const [needs, needed] = [dependent, component].map((each) => componentLabel(classes, each));
      throw new Refusal(
        'COMPONENT_CONFLICT',
        `The ${needs} on ${component.node.path} requires its ${needed}.`,
        `Remove the ${needs} first.`,
      );
    }
    this.editor.removeComponent(component);
    this.primitives.push({ op: 'removeComponent', component });
  }

  /** Whether this edit made it. */
  isNew({ element }: SceneObject): boolean {
    return element !== undefined && element >= this.tree.document.elements.length;
  }

  read(target: SceneObject, name: string): Value {
    return findProperty(propertiesOf(this.project.classes, target), name).read(target.fields);
  }

  /** As it was before this edit. */
  readBefore(target: SceneObject, name: string): Value {
    const first = this.setsOf.get(target)?.find(({ property }) => property === name);
    return first ? first.previous : this.read(target, name);
  }

  store(target: SceneObject, field: string, value: Value): void {
    if (!sameValue(target.fields[field], value)) this.editor.setField(target, field, value);
  }

  ask(value: Asked): void {
    this.asked.push(value);
    append(this.askedOf, value.target, value);
  }

  wasAsked(target: SceneObject, field: string): boolean {
    return this.askedOf.get(target)?.some(({ property }) => property.fields[0] === field) ?? false;
  }

  /** Sets one property, and says whether that changed it. */
  set(target: SceneObject, which: string | Property, value: Value): boolean {
    const properties = propertiesOf(this.project.classes, target);
    const property = typeof which === 'string' ? findProperty(properties, which) : which;
    const previous = property.read(target.fields);
    if (property.alias && !sameValue(value, previous)) {
      const next = { ...target.fields, ...property.set(target.fields, value) };
      const parts = properties.showing(property.fields);
      return parts.map((part) => this.set(target, part, part.read(next))).includes(true);
    }
    const [field = ''] = property.fields;
    const stored = target.fields[field] ?? previous;
    if (sameValue(value, previous)) {
      // A reference into a model that we cannot see reads as null, and still has to be cleared.
      if (value === null && target.fields[field] === null) this.editor.setField(target, field, null);
      // Nor are the model's own values known: only an override makes sure of one.
      if (target.owner?.content === 'unknown')
        for (const key of property.fields)
          this.editor.instances.override(target, [key], target.fields[key], undefined);
      return false;
    }
    if (target === this.tree.root && property.name === 'name') requireFileName(this.tree.document.url, value);
    for (const [key, saved] of Object.entries(property.set(target.fields, value)))
      this.editor.setField(target, key, saved);
    const step: Primitive = {
      op: 'set',
      target,
      property: property.name,
      type: property.type,
      // A nested object goes to the editor member by member, as it is saved.
      ...(isNestedObject(value) ? { value: target.fields[field], previous: stored } : { value, previous }),
    };
    this.primitives.push(step);
    append(this.setsOf, target, step);
    return true;
  }
}

function requireFileName(url: string, name: Value): void {
  if (name === posix.parse(url).name) return;
  throw new Refusal(
    'INVALID_VALUE',
    `Creator names the root of ${url} after its file at each import, so no other name would last.`,
    'Rename the file with asset_edit move.',
  );
}

function isInUserInterface(node: SceneNode | undefined): boolean {
  if (node?.component('cc.UITransform')) return true;
  for (let above = node; above; above = above.parent) if (above.component('cc.Canvas')) return true;
  return false;
}
