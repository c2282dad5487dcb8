// A node as a reply shows it, within the reply's size.
import { type ActionInput, isRecord } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { SceneComponent, SceneNode } from '@cocos-mcp/project-model/tree';
import { componentLabel } from '../lookup/names';
import { componentsNamed, findComponent } from '../lookup/nodes';
import { type Page, pageOf } from '../paging';
import { instanceFields, ValuePrinter } from '../values/show-value';

type Values = Record<string, unknown>;

/** Replaces the longest values with their size until the reply fits. */
export function shorten(holders: Values[], excess: number): void {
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
export function partOf(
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
export function specOf(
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
