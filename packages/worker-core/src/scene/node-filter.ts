import { didYouMean, type NodeFilter, Refusal } from '@cocos-mcp/contract';
import { type Project, uuidOfClassId } from '@cocos-mcp/project-model';
import { isUnder, withSubAssets } from '@cocos-mcp/project-model/assets';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { propertiesOf, propertiesOfClass } from '@cocos-mcp/project-model/components';
import { isFolder } from '@cocos-mcp/project-model/kinds';
import { nodeOf, type SceneNode, type SceneObject, type SceneTree } from '@cocos-mcp/project-model/tree';
import { findAsset, holdsAsset } from '../lookup/assets';
import { findClass } from '../lookup/nodes';
import { findProperty } from '../lookup/properties';
import { splitDotted, ValueParser } from '../values/parse-value';
import { TRANSFORM_SHORTHANDS } from './requests';

/** Whether a name fits a pattern that was split at its stars. Unlike a regular expression, it cannot backtrack. */
export function fitsPattern(name: string, parts: string[]): boolean {
  if (parts.length === 1) return name === parts[0];
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  let position = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = name.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && position <= name.length - last.length;
}

/** The conditions of a `find`, checked once and then tried on the nodes of any document. */
export class NodeMatcher {
  private readonly pattern: string[] | undefined;
  private readonly classId: string | undefined;
  private readonly uuids: Set<string> | undefined;
  private readonly where: [string, unknown][];
  /** By property: why its value fitted no object so far, or null once one understood it. */
  private readonly complaints = new Map<string, Error | null>();

  constructor(
    private readonly project: Project,
    { name, component, where = {}, asset }: NodeFilter,
  ) {
    this.pattern = name?.toLowerCase().split('*');
    this.where = Object.entries(where).map(([key, value]) => splitDotted(key, value));
    // The id of a script that is gone still finds its components.
    const info =
      component === undefined || uuidOfClassId(component) ? undefined : findClass(project.classes, component);
    this.classId = info?.id ?? component;
    if (info?.menu && !info.abstract)
      for (const [key] of this.where) findProperty(propertiesOfClass(project.classes, info), key);
    if (asset === undefined) return;
    const used = /[/\\]/.test(asset) ? findAsset(project, asset) : project.assets.byUuid(asset);
    const all =
      used && isFolder(used)
        ? project.assets.all().filter(({ url }) => isUnder(url, used.url))
        : [used ?? []].flat();
    this.uuids = new Set(used ? all.flatMap(withSubAssets).map(({ uuid }) => uuid) : [asset]);
  }

  select(tree: SceneTree): SceneNode[] {
    return tree.nodes().filter((node) => this.matches(tree, node));
  }

  /** Call when nothing matched: a misspelt property or value would otherwise look like a true "none". */
  explainEmpty(): void {
    const { classes } = this.project;
    for (const [name] of this.where) {
      const complaint = this.complaints.get(name);
      if (complaint) throw complaint;
      if (complaint === null || TRANSFORM_SHORTHANDS.has(name)) continue;
      const infos = [...classes.components(), findClass(classes, 'cc.Node')];
      const known = new Set(
        infos.flatMap((info) => propertiesOfClass(classes, info).all.map((property) => property.name)),
      );
      if (!known.has(name))
        throw new Refusal('UNKNOWN_PROPERTY', `No class has a property "${name}".${didYouMean(name, known)}`);
    }
  }

  private matches(tree: SceneTree, node: SceneNode): boolean {
    const { pattern, classId, uuids, where } = this;
    if (pattern && !fitsPattern(node.name.toLowerCase(), pattern)) return false;
    const holders = classId
      ? node.components.filter(({ type }) => this.project.classes.isA(type, classId))
      : [node, ...node.components];
    const isInstance = uuids?.has(node.instance?.prefabUuid ?? '');
    if (uuids && !isInstance && !holders.some((holder) => uses(holder, uuids))) return false;
    if (classId)
      return holders.some((holder) => where.every((condition) => this.holds(tree, holder, condition)));
    return where.every((condition) => holders.some((holder) => this.holds(tree, holder, condition)));
  }

  private holds(tree: SceneTree, holder: SceneObject, [name, input]: [string, unknown]): boolean {
    const { project } = this;
    const properties = propertiesOf(project.classes, holder);
    const property = properties.find(
      (holder.type === 'cc.UITransform' && TRANSFORM_SHORTHANDS.get(name)) || name,
    );
    if (!property) return false;
    const current = property.read(holder.fields);
    try {
      const parser = new ValueParser({ project, tree, holder: nodeOf(holder) });
      const wanted = parser.property(input, property, current, name);
      this.complaints.set(name, null);
      return sameValue(wanted, current);
    } catch (error) {
      if (!this.complaints.has(name)) this.complaints.set(name, error as Error);
      return false;
    }
  }
}

function uses(holder: SceneObject, uuids: Set<string>): boolean {
  return uuids.has(uuidOfClassId(holder.type) ?? '') || holdsAsset(holder, uuids);
}
