import { type ActionInput, isRecord, LIMITS, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { propertiesOf } from '@cocos-mcp/project-model/components';
import { cureOf, staleValues } from '@cocos-mcp/project-model/rules';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { SceneComponent, type SceneNode } from '@cocos-mcp/project-model/tree';
import { openDocumentOrModel } from '../../lookup/documents';
import { componentLabel } from '../../lookup/names';
import { componentsNamed, findClass, findComponent, findNode } from '../../lookup/nodes';
import { findProperty } from '../../lookup/properties';
import { type Page, pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { propertyOf, readProperty } from '../../scene/read-property';
import { instanceFields, ValuePrinter } from '../../values/show-value';

type Values = Record<string, unknown>;

/** Replaces the longest values with their size until the reply fits. */
function shorten(holders: Values[], excess: number): void {
  const values = holders.flatMap((holder) =>
    Object.keys(holder)
      .filter((key) => key !== 'components')
      .map((key) => ({ holder, key, size: JSON.stringify(holder[key] ?? 0).length })),
  );
  let left = excess;
  for (const { holder, key, size } of values.sort((a, b) => b.size - a.size)) {
    if (left <= 0 || size < 100) return;
    holder[key] = { omittedCharacters: size };
    left -= size - 40;
  }
}

/** The part of a list, an object or a text that fits a page. */
function partOf(
  value: unknown,
  cursor: string | undefined,
  revision: string,
): { part: unknown; cursor?: string } {
  const paged = <Item>(items: Item[]): Page<Item> => pageOf(items, cursor, (item) => item, revision);
  if (typeof value === 'string') {
    const page = paged(value.match(/.{1,500}/gsu) ?? []);
    return { part: page.entries.join(''), cursor: page.cursor };
  }
  if (!isRecord(value) && !Array.isArray(value)) return { part: value };
  const page = paged(Object.entries(value));
  const part = Array.isArray(value) ? page.entries.map(([, item]) => item) : Object.fromEntries(page.entries);
  return { part, cursor: page.cursor };
}

/** A node in the shape of a spec, down to `depth` levels. `holders` gets every object of values in it. */
function specOf(
  project: Project,
  { defaults, component: only, depth: asked = 1 }: ActionInput<'scene_query.get'>,
  top: SceneNode,
  depth: number,
): { spec: Values; holders: Values[]; components: SceneComponent[] } {
  const { classes } = project;
  const printer = new ValuePrinter(project, defaults);
  const [holders, components]: [Values[], SceneComponent[]] = [[], []];
  const describe = (node: SceneNode, levels: number): Values => {
    const chosen =
      only === undefined
        ? node.components
        : asked > 1
          ? componentsNamed(classes, node, only, true)
          : [findComponent(classes, node, only)];
    const values = chosen.map((each) => [componentLabel(classes, each), printer.object(each)] as const);
    const spec: Values = {
      id: node.id,
      name: node.name,
      ...(node === top && { path: node.path }),
      ...instanceFields(project, node),
      ...printer.object(node),
    };
    components.push(...chosen);
    holders.push(spec, ...values.map(([, own]) => own));
    spec.components = Object.fromEntries(values);
    if (asked === 1 || node.children.length === 0) return spec;
    if (levels > 1) spec.children = node.children.map((child) => describe(child, levels - 1));
    else spec.omittedChildren = node.children.length;
    return spec;
  };
  return { spec: describe(top, depth), holders, components };
}

export const readNode: Handler<'scene_query.get'> = async (input, context) => {
  const { project } = context;
  const { classes } = project;
  const { tree } = await openDocumentOrModel(context, input.document);
  const node = findNode(tree, input.node);
  const revision = revisionOf(tree);
  const { component, property, depth: asked = 1 } = input;
  if (property !== undefined) {
    if (asked > 1) throw new Refusal('INVALID_ARGUMENT', 'property takes no depth.', 'Use find with select.');
    const objects =
      component === undefined ? [node, ...node.components] : [findComponent(classes, node, component)];
    const [name = ''] = property.split('.');
    const holder = objects.find((each) => propertyOf(project, each, name));
    if (!holder) findProperty(propertiesOf(classes, objects[0] ?? node), name);
    const { part, cursor } = partOf(readProperty(project, holder ?? node, property), input.cursor, revision);
    const values = { [property]: part };
    const shown =
      holder instanceof SceneComponent
        ? { components: { [componentLabel(classes, holder)]: values } }
        : values;
    return { revision, node: { id: node.id, ...shown }, cursor };
  }
  if (component !== undefined && asked > 1) findClass(classes, component);
  const facts = { project, scripts: new ScriptFacts(project) };
  const printer = new ValuePrinter(project, input.defaults);
  for (let depth = Math.min(asked, LIMITS.specDepth); ; depth = Math.floor(depth * 0.75)) {
    const { spec, holders, components } = specOf(project, input, node, depth);
    const stale = components.flatMap((each) =>
      staleValues(facts, each).map((problem) => ({
        kind: problem.kind,
        id: each.node === node ? undefined : each.node.id,
        property: `${componentLabel(classes, each)}.${problem.field}`,
        value: printer.value(each.fields[problem.field]),
        message: `${problem.message} ${cureOf(problem)}`,
      })),
    );
    const body = { revision, node: spec, problems: stale.length > 0 ? stale : undefined };
    const excess = JSON.stringify(body).length - LIMITS.replyCharacters;
    if (excess <= 0) return body;
    if (depth > 1) continue;
    shorten([...holders, ...stale], excess);
    return { ...body, next: 'Read an omitted value with property.' };
  }
};
