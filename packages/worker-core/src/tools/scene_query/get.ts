import { LIMITS, Refusal } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { propertiesOf } from '@cocos-mcp/project-model/components';
import { cureOf, staleValues } from '@cocos-mcp/project-model/rules';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { SceneComponent } from '@cocos-mcp/project-model/tree';
import { openDocumentOrModel } from '../../lookup/documents';
import { componentLabel } from '../../lookup/names';
import { findClass, findComponent, findNode } from '../../lookup/nodes';
import { findProperty } from '../../lookup/properties';
import type { Handler } from '../../ports/context';
import { propertyOf, readProperty } from '../../scene/read-property';
import { partOf, shorten, specOf } from '../../scene/show-node';
import { ValuePrinter } from '../../values/show-value';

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
