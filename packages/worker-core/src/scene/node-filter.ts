import { isRecord, type NodeFilter, Refusal } from '@cocos-mcp/contract';
import { type Project, uuidOfClassId } from '@cocos-mcp/project-model';
import { isUnder, withSubAssets } from '@cocos-mcp/project-model/assets';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { propertiesOfClass } from '@cocos-mcp/project-model/components';
import { isFolder } from '@cocos-mcp/project-model/kinds';
import { nodeOf, type SceneNode, type SceneObject, type SceneTree } from '@cocos-mcp/project-model/tree';
import { findAsset, holdsAsset } from '../lookup/assets';
import { findClass } from '../lookup/nodes';
import { findProperty } from '../lookup/properties';
import { splitDotted, ValueParser } from '../values/parse-value';
import { propertyOf, readProperty, requireKnownProperty } from './read-property';

const COMPARISONS = new Map<string, (value: number, limit: number) => boolean>([
  ['above', (value, limit) => value > limit],
  ['below', (value, limit) => value < limit],
  ['atLeast', (value, limit) => value >= limit],
  ['atMost', (value, limit) => value <= limit],
]);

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
    this.where = Object.entries(where);
    // The id of a script that is gone still finds its components.
    const info =
      component === undefined || uuidOfClassId(component) ? undefined : findClass(project.classes, component);
    this.classId = info?.id ?? component;
    if (info?.menu && !info.abstract)
      for (const [key] of this.where) findProperty(propertiesOfClass(project.classes, info), firstName(key));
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
    for (const [key] of this.where) {
      const complaint = this.complaints.get(key);
      if (complaint) throw complaint;
      if (complaint !== null) requireKnownProperty(this.project, firstName(key));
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

  private holds(tree: SceneTree, holder: SceneObject, [key, wanted]: [string, unknown]): boolean {
    const { project } = this;
    const [name, input] = splitDotted(key, wanted);
    const property = propertyOf(project, holder, name);
    if (!property) return false;
    try {
      const current = property.read(holder.fields);
      const parser = new ValueParser({ project, tree, holder: nodeOf(holder) });
      const holds = isComparison(wanted)
        ? compares(key, readProperty(project, holder, key), wanted)
        : sameValue(parser.property(input, property, current, name), current);
      this.complaints.set(key, null);
      return holds;
    } catch (error) {
      if (!this.complaints.has(key)) this.complaints.set(key, error as Error);
      return false;
    }
  }
}

function firstName(key: string): string {
  return splitDotted(key, undefined)[0];
}

function isComparison(wanted: unknown): wanted is Record<string, unknown> {
  const keys = isRecord(wanted) ? Object.keys(wanted) : [];
  return keys.length > 0 && keys.every((key) => COMPARISONS.has(key));
}

function compares(key: string, value: unknown, limits: Record<string, unknown>): boolean {
  const other = [value, ...Object.values(limits)].find((each) => typeof each !== 'number');
  if (other !== undefined)
    throw new Refusal('INVALID_VALUE', `${key}: ${JSON.stringify(other)} is no number to compare.`);
  return Object.entries(limits).every(([name, limit]) =>
    COMPARISONS.get(name)?.(Number(value), Number(limit)),
  );
}

function uses(holder: SceneObject, uuids: Set<string>): boolean {
  return uuids.has(uuidOfClassId(holder.type) ?? '') || holdsAsset(holder, uuids);
}
