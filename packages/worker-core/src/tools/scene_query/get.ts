import { type ActionOutput, didYouMean, isRecord, LIMITS, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { propertiesOf } from '@cocos-mcp/project-model/components';
import { cureOf, staleValues } from '@cocos-mcp/project-model/rules';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { SceneComponent, type SceneObject } from '@cocos-mcp/project-model/tree';
import { openDocumentOrModel } from '../../lookup/documents';
import { componentLabel } from '../../lookup/names';
import { findComponent, findNode } from '../../lookup/nodes';
import { findProperty } from '../../lookup/properties';
import { type Page, pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { instanceFields, ValuePrinter } from '../../values/show-value';

type Values = Record<string, unknown>;

/** Replaces the longest values with their size until the reply fits. */
function shorten(holders: Values[], excess: number): void {
  const values = holders.flatMap((holder) =>
    Object.keys(holder).map((key) => ({ holder, key, size: JSON.stringify(holder[key]).length })),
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

/** A dotted property of the first of the objects that has it. */
function readProperty(project: Project, objects: SceneObject[], property: string): [SceneObject, unknown] {
  const [name = '', ...members] = property.split('.');
  const holder =
    objects.find((object) => propertiesOf(project.classes, object).find(name)) ?? (objects[0] as SceneObject);
  const { read, type } = findProperty(propertiesOf(project.classes, holder), name);
  const whole = new ValuePrinter(project, true).value(read(holder.fields), type);
  const value = members.reduce((part, member) => {
    const known = typeof part === 'object' && part !== null ? Object.keys(part) : [];
    if (known.includes(member)) return (part as Values)[member];
    throw new Refusal(
      'UNKNOWN_PROPERTY',
      `${property} leads nowhere at "${member}".${didYouMean(member, known)}`,
    );
  }, whole);
  return [holder, value];
}

export const readNode: Handler<'scene_query.get'> = async (input, context) => {
  const { project } = context;
  const { tree } = await openDocumentOrModel(context, input.document);
  const node = findNode(tree, input.node);
  const printer = new ValuePrinter(project, input.defaults);
  const chosen =
    input.component === undefined ? node.components : [findComponent(project.classes, node, input.component)];
  if (input.property !== undefined) {
    const revision = revisionOf(tree);
    const objects = input.component === undefined ? [node, ...chosen] : chosen;
    const [holder, value] = readProperty(project, objects, input.property);
    const { part, cursor } = partOf(value, input.cursor, revision);
    const values = { [input.property]: part };
    const shown =
      holder instanceof SceneComponent
        ? { components: { [componentLabel(project.classes, holder)]: values } }
        : values;
    return { revision, node: { id: node.id, ...shown }, cursor };
  }
  const components = chosen.map(
    (component) => [componentLabel(project.classes, component), printer.object(component)] as const,
  );
  const shown: Values = {
    id: node.id,
    name: node.name,
    path: node.path,
    ...instanceFields(project, node),
    ...printer.object(node),
  };
  const facts = { project, scripts: new ScriptFacts(project) };
  const stale = chosen.flatMap((component) =>
    staleValues(facts, component).map((problem) => ({
      kind: problem.kind,
      property: `${componentLabel(project.classes, component)}.${problem.field}`,
      value: printer.value(component.fields[problem.field]),
      message: `${problem.message} ${cureOf(problem)}`,
    })),
  );
  const body = (): ActionOutput<'scene_query.get'> => ({
    revision: revisionOf(tree),
    node: { ...shown, components: Object.fromEntries(components) },
    problems: stale.length > 0 ? stale : undefined,
  });
  const excess = JSON.stringify(body()).length - LIMITS.replyCharacters;
  if (excess <= 0) return body();
  shorten([shown, ...stale, ...components.map(([, values]) => values)], excess);
  return { ...body(), next: 'Read an omitted value with property.' };
};
