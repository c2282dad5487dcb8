import { posix } from 'node:path';
import type { Problem } from '../problem';
import { exportedClass } from '../scripts/engine-values';
import type { Step } from '../scripts/lookups';
import { escaped, wholeName } from '../scripts/script-facts';
import { DOTTED_NAME, NAME_CHARACTER } from '../scripts/syntax';
import { nodeOf, type SceneComponent, SceneNode, SceneObject } from '../tree/objects';
import { isUnseen, mayBeMade, nodeAt } from './node-names';
import type { DocumentInput } from './rule';
import { type Need, needsOf } from './script-needs';

// The commonest error of all, "cannot read properties of null": a script uses a property that is empty, a child that
// is not there, or a component that the node lacks.

type Found = Problem<'unset_property' | 'broken_name' | 'missing_component'>;
/** What a step leads to: nothing when that cannot be told. */
type Outcome = SceneObject | Found | undefined;

export function unmetNeeds(document: DocumentInput): Found[] {
  const { tree } = document;
  const needs = needsOf(document);
  const problems: Found[] = [];
  for (const node of tree.root.subtree()) {
    for (const object of node.components) {
      for (const need of needs(object.type)) {
        const found = follow(document, object, need);
        if (!found || found instanceof SceneObject) continue;
        const isPrefab = tree.document.kind === 'prefab';
        const throws = need.atStart && !isPrefab && object.enabled && isActive(node);
        const use = need.needed === undefined ? 'looks for' : 'needs';
        problems.push({
          ...found,
          object,
          message: `${found.message}, and ${posix.basename(need.url)}:${need.line} ${use} it${need.atStart ? ' at the start' : ''}.`,
          group: `${object.type} ${need.key}`,
          warning: throws ? undefined : true,
          mayBeMeant: need.isOptional || undefined,
          unlessInstanced: isPrefab || undefined,
        });
      }
    }
  }
  return problems;
}

function isActive(node: SceneNode | undefined): boolean {
  return !node || (node.active && isActive(node.parent));
}

/** A miss before the last step is another need's. */
function follow(document: DocumentInput, start: SceneComponent, need: Need): Outcome {
  let outcome: Outcome = start;
  for (const step of need.steps) {
    if (!(outcome instanceof SceneObject)) return undefined;
    outcome = take(document, outcome, step, need);
  }
  return outcome;
}

function take(document: DocumentInput, from: SceneObject, step: Step, need: Need): Outcome {
  const { root } = document.tree;
  switch (step.to) {
    case 'node':
      return nodeOf(from);
    case 'parent':
      return from instanceof SceneNode ? from.parent : undefined;
    case 'scene':
      return root.isScene ? root : undefined;
    case 'field':
      return fieldOf(document, from, step.name);
    case 'child': {
      const found = from instanceof SceneNode ? nodeAt(from, step.name) : undefined;
      if (typeof found !== 'string') return found;
      // A path from the scene's root has a rule of its own.
      if (nodeOf(from).isScene || mayBeMade(document, found)) return undefined;
      return {
        kind: 'broken_name',
        message: `${nodeOf(from).path} has no ${JSON.stringify(step.name)} below it`,
      };
    }
    default:
      return componentOf(document, nodeOf(from), step, need.url);
  }
}

function fieldOf({ project, scripts, records }: DocumentInput, object: SceneObject, field: string): Outcome {
  const declared = scripts.classOf(object.type)?.fields[field];
  const kind = declared && !declared.array && project.classes.byId(declared.type)?.kind;
  if (!declared || !/^(node|component|asset)$/.test(kind || '')) return undefined;
  const {
    [field]: value = declared.formerlySerializedAs ? object.fields[declared.formerlySerializedAs] : undefined,
  } = object.fields;
  if (value instanceof SceneObject && !value.removed) return value;
  if (value && !(value instanceof SceneObject)) return undefined;
  const isHidden = records.some(
    ({ subject, state, path }) => subject === object && state === 'unseen' && path[0] === field,
  );
  // Whoever spawns a prefab may fill it in.
  if (isHidden || scripts.anyMatches(String.raw`(?<!\bthis)\.${escaped(field)}\s*=[^=]`)) return undefined;
  return { kind: 'unset_property', field, message: `${field} is empty` };
}

function componentOf(
  document: DocumentInput,
  node: SceneNode,
  step: Step & { to: `component${string}` },
  url: string,
): Outcome {
  const { project, scripts } = document;
  const constant = scripts.constantOf(url, step.type);
  const [wanted, ...others] =
    constant?.kind === 'engine'
      ? [exportedClass(constant.path)]
      : constant?.kind === 'class'
        ? project.classes.inScript(constant.declared.scope.url).filter(({ kind }) => kind === 'component')
        : constant?.kind === 'primitive'
          ? project.classes.find(step.name)
          : [];
  const isOwnClass =
    constant?.kind !== 'class' ||
    project.classes.componentsDeclaredIn(constant.declared.scope.url)[0] === constant.declared.node;
  if (!wanted || others.length > 0 || !isOwnClass) return undefined;
  const nodes = step.to === 'component' ? [node] : node.subtree();
  const components = nodes.flatMap((each) => each.components);
  const found = components.find(({ type }) => project.classes.isA(type, wanted.id));
  if (found || nodes.some(isUnseen) || components.some(({ type }) => scripts.isUnread(type))) return found;
  const name = wanted.name.replace(/^cc\./, '');
  // Many components bring a UITransform, and a Mask its Graphics.
  const isBrought = wanted.id === 'cc.UITransform' || wanted.id === 'cc.Graphics';
  if (
    isBrought ||
    scripts.anyMatches(
      String.raw`[aA]ddComponent(<${DOTTED_NAME}>)?\(\s*['"]?(${NAME_CHARACTER}+\.)?${wholeName(step.name)}`,
    )
  )
    return undefined;
  const place = step.to === 'component' ? '' : ' on or below it';
  return {
    kind: 'missing_component',
    message: `${node.path} has no ${name}${place}`,
    cure: `Add a ${name} there.`,
  };
}
