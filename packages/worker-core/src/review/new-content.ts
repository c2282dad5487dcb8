import type { Change } from '@cocos-mcp/contract';
import { append, type Project } from '@cocos-mcp/project-model';
import { placeText } from '@cocos-mcp/project-model/compare';
import { overridesOf } from '@cocos-mcp/project-model/prefabs';
import type { Instance, SceneNode, SceneTree } from '@cocos-mcp/project-model/tree';
import { componentLabel } from '../lookup/names';
import { describeOverride } from '../manifest/overrides';
import { instanceFields, ValuePrinter } from '../values/show-value';

/** How many levels to show, tried in turn until they fit. */
const DEPTHS = [Number.POSITIVE_INFINITY, 2, 1, 0];

/** Says what the new nodes of one version of a document hold. */
export class NewContent {
  private overrides: Map<Instance, ReturnType<typeof overridesOf>> | undefined;

  constructor(
    private readonly project: Project,
    private readonly tree: SceneTree | undefined,
  ) {}

  /** A `created` change gains its subtree as `after`, in the form of a spec, within `room` characters. */
  filledIn(change: Change, room: number = Number.POSITIVE_INFINITY): Change {
    const node = change.id === undefined ? this.tree?.root : this.tree?.byId(change.id);
    if (change.kind !== 'created' || !node) return change;
    for (const depth of DEPTHS) {
      const { name: _, ...after } = this.specOf(node, depth);
      if (JSON.stringify(after).length <= room) return { ...change, after };
    }
    return { ...change, after: 'It is too large to show: use scene_query get.' };
  }

  private specOf(node: SceneNode, depth: number): Record<string, unknown> {
    const { project } = this;
    const printer = new ValuePrinter(project);
    const isInstance = node.owner?.root === node;
    const own = node.components.filter(({ element }) => !isInstance || element !== undefined);
    const components = own.map((each) => [componentLabel(project.classes, each), printer.object(each)]);
    const children = isInstance ? [] : node.children;
    return {
      name: node.name,
      ...instanceFields(project, node),
      ...printer.object(node),
      ...(own.length > 0 && { components: Object.fromEntries(components) }),
      ...(isInstance && this.changesIn(node, depth)),
      ...(children.length > 0 &&
        (depth > 0
          ? { children: children.map((child) => this.specOf(child, depth - 1)) }
          : { omittedChildren: children.length })),
    };
  }

  /** An instance is its prefab, so only what it changes is shown. */
  private changesIn(root: SceneNode, depth: number): Record<string, unknown> {
    const { project } = this;
    const tree = this.tree as SceneTree;
    if (!this.overrides) {
      this.overrides = new Map();
      for (const override of overridesOf(tree)) append(this.overrides, override.instance, override);
    }
    const shown = (this.overrides.get(root.owner as Instance) ?? []).flatMap((override) => {
      const { kind, subject, added, state } = override;
      if (state === 'inert' || (subject === root && kind !== 'child')) return [];
      const { node, component, property, value } = describeOverride(project, tree, override);
      const place = placeText({ node: node.slice(root.path.length + 1), component, property });
      if (kind === 'removal') return [[place, 'removed']];
      if (!added) return [[place, value]];
      return [
        [
          place,
          kind === 'child'
            ? this.specOf(added as SceneNode, depth - 1)
            : new ValuePrinter(project).object(added),
        ],
      ];
    });
    return shown.length > 0 ? { overrides: Object.fromEntries(shown) } : {};
  }
}
